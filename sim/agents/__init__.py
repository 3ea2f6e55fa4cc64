"""Agents that can play any game."""
