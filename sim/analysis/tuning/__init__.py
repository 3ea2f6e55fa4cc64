"""These modules find the setting of several knobs that meets several targets, under noise."""
