"""Ijinden (イジンデン), a two-player game published by Daiso."""
