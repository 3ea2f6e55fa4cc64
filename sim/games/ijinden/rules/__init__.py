"""These modules follow Ijinden's rule book."""
