"""What one specification's games show: who wins, how long it takes, and each turn."""
