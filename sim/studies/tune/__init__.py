"""A tuning finds the value of a knob that gives a target."""
