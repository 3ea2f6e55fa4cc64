"""A replay of City Defense has its own layout and commentary."""
