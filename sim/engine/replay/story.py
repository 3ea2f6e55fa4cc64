"""A story is one whole game, from which both the text and the page of a replay are made."""

from typing import NamedTuple

from sim.engine.replay.scene import Face, Scene
from sim.messages import Message


class Drawing(Message):
    """This is a line of a picture in text, in which a card keeps its name, and so its width."""


class Move(NamedTuple):
    """A move is a choice, an ability or a step of the rules, with all that follows from it."""

    lines: tuple[str, ...]
    scene: Scene = ()
    """The table afterwards. It is empty in a story that is only to be read."""
    subject: Face | None = None
    """The card that is played, or whose ability this is."""
    has_cause: bool = False
    """Whether the first sentence causes the rest, or they are equals, like a fight's blows."""


class Turn(NamedTuple):
    heading: str
    side: int
    """Whose turn it is, or `NOBODY` for the set-up."""
    moves: tuple[Move, ...]
    summary: tuple[str, ...]
    """The turn in a few lines."""
    standing: str
    """A sentence with the numbers that decide the game, as the turn ends."""
    sketch: tuple[str, ...]
    """The table as the turn ends, in text."""
    number: int
    """The turn's number in the `turns` table, or 0 if it has no row there."""
    chance: float | None = None
    """The first side's chance of winning as the turn ends, where it is known."""
    swing: float = 0.0
    """At a turning point, how far that chance has moved."""


class Story(NamedTuple):
    turns: tuple[Turn, ...]
    verdict: str
    winner: int
    sides: tuple[str, ...]
    japanese_names: tuple[tuple[str, str], ...]
    """Each card that has a second name in Japanese, with that name."""
    title: str = ""
    """What the game is called among the others of its replay."""
    notes: tuple[str, ...] = ()
    """What a reader should know first, such as why this game was picked."""
    opening_chance: float | None = None


class Replay(NamedTuple):
    """A replay is one game, the games of a match, or the games that a report shows."""

    title: str
    stories: tuple[Story, ...]
    conclusion: str = ""
    """A sentence about them all, such as who won the match."""
