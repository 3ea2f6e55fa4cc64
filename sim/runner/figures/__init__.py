"""This package turns tallies into typed records, and records into a summary and tables."""
