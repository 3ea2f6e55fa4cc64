"""This module holds the version, so that the runner need not import the package's API."""

__version__ = "0.2.0"
