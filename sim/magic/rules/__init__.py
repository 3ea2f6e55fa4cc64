"""These modules follow Magic's Comprehensive Rules."""
