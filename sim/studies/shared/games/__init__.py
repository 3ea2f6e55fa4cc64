"""These blocks tell one point's games: who wins, how long it takes, and each turn."""
