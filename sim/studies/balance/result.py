"""These records hold a patch, and the format before and after it."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from sim.analysis.scores import Estimate
from sim.runner.figures.encoding import Inline, Listed, Main
from sim.runner.figures.records import Common
from sim.studies.matchups.result import FirstPlayer, Matchup, Mean, Standing
from sim.studies.shared.search.result import Effort

Verdict = Literal["met", "missed", "undecided"]


class Goal(Struct, kw_only=True):
    """A goal is met if its whole interval lies within its bounds, and missed if none of it does."""

    kind: Literal["deck", "pairing", "first_player"]
    name: str | None
    opponent: str | None
    """In a pairing, `name` is the deck that won more."""
    measured: Main
    low: float
    high: float
    verdict: Verdict


class Measured(Struct):
    decks: Sequence[Standing]
    matchups: Sequence[Matchup]
    first_player: FirstPlayer
    turns: Mean


class Turn(Struct, kw_only=True):
    """A turn is one knob's part in a change."""

    knob: str
    card: str | None
    """This is the card's name. A rule has none."""
    deck: str | None
    """Only a number of copies has one."""
    field: str
    old: Any
    new: Any
    old_text: str | None = None
    new_text: str | None = None
    """A number within an ability has the ability, as it was and with this change alone."""


class Note(Struct, kw_only=True):
    knobs: Sequence[Turn]
    deck: str | None
    """This deck's win rate is the one that moves. With none, it is the first player's."""
    difference: Main


class Rung(Struct, kw_only=True):
    """A rung is the best patch that was found with so many knobs."""

    changes: int
    set: dict[str, Any]
    highest: str
    highest_rate: Estimate
    lowest: str
    lowest_rate: Estimate
    most_lopsided: Estimate
    first_player: Estimate


class Result(Struct, kw_only=True):
    set: dict[str, Any]
    reached: bool
    band: Sequence[float]
    lopsided: float
    max_changes: int
    was_searched: bool
    """If not, no goal was shown to be missed, and so no change was tried."""
    goals: Listed[Goal]
    notes: Sequence[Note]
    ladder: Listed[Rung]
    before: Measured
    after: Measured
    effort: Inline[Effort]
    common: Inline[Common]
