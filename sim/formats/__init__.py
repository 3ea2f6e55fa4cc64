"""This package reads users' files into cards and decks."""
