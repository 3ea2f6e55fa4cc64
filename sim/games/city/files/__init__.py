"""Only City Defense's lists have a mayor."""
