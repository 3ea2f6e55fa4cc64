"""The heuristic plays the grid game as a competent person would."""
