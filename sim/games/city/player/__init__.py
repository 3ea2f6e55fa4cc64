"""This heuristic plays each seat for the good of the whole team."""
