"""Before a study, its decks practise against one another."""
