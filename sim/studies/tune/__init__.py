"""The value of a knob that gives a target: searched on shared seeds, confirmed on fresh ones."""
