"""A result as one page that needs no other file: its findings, plots, tables and warnings."""
