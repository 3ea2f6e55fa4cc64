"""The `tenbin` command: a thin layer over `sim.api`."""
