"""Loops that decide which games to play next."""
