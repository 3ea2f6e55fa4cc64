"""A replay is shown as text to read, or as a page to watch."""
