"""The error of a run that was asked for rightly, and could not go on."""


class RunError(RuntimeError):
    """A disk filled, workers kept dying or a cluster went away. Stored games are safe."""
