"""What only Ijinden decks need: deck codes, and ids that look like dates."""
