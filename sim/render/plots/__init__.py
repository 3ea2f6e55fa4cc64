"""Draws charts with matplotlib."""
