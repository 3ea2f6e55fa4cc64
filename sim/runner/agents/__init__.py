"""Users' own agents are found, checked for edits and shown the game here."""
