"""This module holds the error of a run that was asked for rightly, and could not go on."""

from typing import TYPE_CHECKING

from sim.messages import Message


class RunError(RuntimeError):
    """A disk filled, workers kept dying or a cluster went away. Stored games are safe."""

    if TYPE_CHECKING:  # Tenbin's own must be translatable. A user's code may give any text.

        def __init__(self, message: Message) -> None: ...
