"""This package holds the public calls and their results. The commands are a thin layer over it."""
