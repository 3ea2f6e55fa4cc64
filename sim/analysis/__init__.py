"""This package holds the statistics, as pure functions on tables."""
