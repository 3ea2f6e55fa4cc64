"""A game is watched, and kept as a story. Ordinary play runs none of this, so it is interpreted."""
