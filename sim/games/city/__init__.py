"""City Defense: a team of Magic players against a deck that plays itself."""
