"""The compiled core, which knows no game."""
