"""A list is a count for each card. These modules search among such lists, and know no game."""
