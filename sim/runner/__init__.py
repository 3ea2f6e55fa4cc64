"""A specification to stored tables."""
