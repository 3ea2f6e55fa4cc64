"""Tenbin: a Monte Carlo balance simulator for card games."""
