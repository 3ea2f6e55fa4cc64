"""These modules hold the formats that only the grid game has."""
