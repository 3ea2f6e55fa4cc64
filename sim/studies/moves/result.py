"""These records hold how each move does."""

from msgspec import Struct

from sim.analysis.scores import Estimate
from sim.messages import Message
from sim.runner.figures.encoding import Inline, Listed, Main
from sim.runner.figures.records import Common


class Move(Struct, kw_only=True):
    move: Message
    kind: str
    win_rate: Main
    difference: Estimate
    """This is the move's win rate minus that of the first move, which is measured the best."""
    worse: bool
    """Whether the games show that the first move is better."""


class Result(Struct, kw_only=True):
    player: str
    side: str
    pairs: int
    best: str | None
    """The move that is shown to be better than every other, if there is one."""
    moves: Listed[Move]
    common: Inline[Common]
