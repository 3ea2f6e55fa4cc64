"""A scene is the table at one moment, as a game lays it out and a page draws it.

Its parts are tuples, so that whatever two scenes have in common is stored once.
"""

from typing import Literal, NamedTuple

Look = Literal["small", "tapped", "face-down", "attacking", "blocking", "hurt", "involved"]


class Face(NamedTuple):
    """A face is what is printed on a card."""

    name: str
    figures: str = ""
    """Its numbers, such as 3/2."""
    text: tuple[str, ...] = ()
    kind: str = ""
    cost: str = ""
    colors: tuple[str, ...] = ()
    """A page can paint red, blue, green, yellow, purple, black and white."""


class Piece(NamedTuple):
    """A piece is a card as it lies on the table, or a stack of cards that look alike."""

    face: Face
    figures: str = ""
    """Its numbers as they stand."""
    notes: tuple[str, ...] = ()
    looks: tuple[Look, ...] = ()
    copies: int = 1


class Area(NamedTuple):
    """An area is a place for cards: a zone, a part of one, or a square."""

    label: str
    pieces: tuple[Piece, ...]
    shape: Literal["field", "strip", "square"] = "field"
    """A field keeps room for whole cards, and a strip for small ones."""


class Gauge(NamedTuple):
    """A gauge is a number that players keep track of."""

    label: str
    value: int
    full: int = 0
    """If it is not 0, the gauge has a bar, which this value fills."""
    pieces: tuple[Piece, ...] = ()
    """The cards of the pile that it counts, if anybody may look through them."""


class Panel(NamedTuple):
    """A panel is one player's part of the table."""

    title: str
    side: int
    gauges: tuple[Gauge, ...]
    rows: tuple[tuple[Area, ...], ...] = ()
    """The row that is nearest to the opponent comes first."""
    is_far: bool = False
    """Whether the player sits across the table, with the first row at the bottom."""


Scene = tuple[tuple[Panel, ...], ...]
"""The rows of panels, from the far end of the table."""
