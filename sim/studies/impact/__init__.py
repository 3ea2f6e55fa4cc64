"""Each card's worth: the same seeds again, with all of its copies replaced by a blank."""
