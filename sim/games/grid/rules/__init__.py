"""These modules follow the grid game's rule book."""
