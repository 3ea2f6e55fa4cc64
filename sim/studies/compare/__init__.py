"""A comparison sets a base against one change, or the best of several, on the same shuffles."""
