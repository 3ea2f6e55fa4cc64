"""In City Defense, a team of Magic players faces a deck that plays itself."""
