"""A build searches for the best legal list near a deck, or for the list that suits an enemy."""
