"""A sweep plays every combination of the values of one or two knobs, on shared seeds."""
