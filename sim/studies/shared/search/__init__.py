"""A search tries many variants within one budget, and confirms its choice on fresh seeds."""
