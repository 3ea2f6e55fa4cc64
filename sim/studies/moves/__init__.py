"""`moves` plays each legal move of a given position, on the same seeds."""
