"""This package draws charts with matplotlib."""
