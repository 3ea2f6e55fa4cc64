"""This module lets the team's agents think as one, as people at a table with open hands do."""

from __future__ import annotations


class TeamMemory:
    """An agent's subclass holds what the team has worked out. It is no part of the position."""

    def forget(self) -> None:
        """Drops all that concerns the position, which has been reset or copied into."""
