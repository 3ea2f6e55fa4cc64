"""The grid game adds these words to the notation."""
