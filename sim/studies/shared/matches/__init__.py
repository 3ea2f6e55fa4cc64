"""A match is the best of three games, with side decks."""
