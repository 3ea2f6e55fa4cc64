"""A result folder keeps a study's games, tallies and answer."""
