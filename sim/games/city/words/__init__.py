"""City Defense adds these words to Magic's."""
