"""A replay of the grid game has its own layout and commentary."""
