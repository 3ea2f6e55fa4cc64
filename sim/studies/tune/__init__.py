"""A tuning finds the values of some knobs that meet some targets."""
