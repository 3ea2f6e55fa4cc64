"""Ijinden (イジンデン) is a two-player game published by Daiso."""
