"""A replay of Ijinden has its own layout and commentary."""
