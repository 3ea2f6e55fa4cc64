"""`openings` shows when a deck draws and plays its cards, and what each is worth at the start."""
