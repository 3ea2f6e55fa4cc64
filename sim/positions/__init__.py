"""What `--given` fixes: some cards of the deal, or a whole position.

A file is read (`reading`) into `records`, which a specification holds. `building` makes the
engine's start of them. `describing` and `writing` go the other way, from a game to a file.
"""
