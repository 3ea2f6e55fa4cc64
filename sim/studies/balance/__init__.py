"""`balance` finds the smallest patch that evens a format."""
