"""This record says what a search spent."""

from msgspec import Struct


class Effort(Struct, kw_only=True):
    budget: int
    """With the seed and any `stop_at`, this many games give the same answer on any machine."""
    searched: int
    confirmed: int
    """These two count the games that made the choice, and the fresh ones that measured it."""
    variants: int
    minutes: float | None = None
    stop_at: int | None = None
    point: str | None = None
    """The point whose games a replay shows by default."""
