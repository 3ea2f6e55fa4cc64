"""This package keeps and trains the weights of the practised player. No game in play runs it."""
