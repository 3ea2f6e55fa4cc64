"""Stored games are played again here, to show them or to examine them."""
