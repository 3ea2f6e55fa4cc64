"""These modules hold what City Defense changes in Magic's rules."""
