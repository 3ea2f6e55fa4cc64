"""Files to cards and decks."""
