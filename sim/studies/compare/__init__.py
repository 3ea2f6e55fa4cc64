"""A base against one change, or against the best of several, on the same shuffles and dice."""
