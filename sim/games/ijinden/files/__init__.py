"""Only Ijinden's lists have deck codes, and a set after a name."""
