"""A run shows who wins, how often, and how fast."""
