"""`impact` measures each card's worth, by playing the same seeds with a blank in its place."""
