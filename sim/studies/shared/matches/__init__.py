"""Best-of-three matches, with side decks."""
