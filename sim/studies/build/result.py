"""These records hold the list that was built, and what it gains."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from sim.analysis.scores import Estimate
from sim.messages import Message
from sim.runner.figures.encoding import Inline, Listed, Main
from sim.runner.figures.records import Common
from sim.studies.shared.search.result import Effort
from sim.studies.tune.result import Measured

DECK_FILE, ENEMY_FILE = "deck.txt", "enemy.toml"

Task = Literal["swap", "cut", "complete"]
"""A list is legal as it is, or too long, or else short once its illegal cards have left."""


class Copies(Struct):
    id: str
    name: str
    count: int
    reason: Message | None = None
    """Why the copies left, if the games did not decide it."""


class Swap(Struct):
    remove: str
    remove_name: str
    add: str
    add_name: str
    count: int
    gain: Main
    """The change in the win rate, once the swaps before this one are made."""


class Rates(Struct):
    before: Estimate
    after: Estimate


class Listing(Struct, kw_only=True):
    """This is the list to play, and how it differs from the given one apart from the swaps."""

    name: str
    task: Task
    deck: Listed[Copies]
    mayor: str | None = None
    removed: Listed[Copies] = ()
    added: Listed[Copies] = ()
    text: str
    code: str | None = None
    candidates: int
    remarks: Sequence[Message]


class Result(Struct, kw_only=True):
    side: str
    difference: Main
    pairs: int
    rates: Inline[Rates]
    recommended: bool
    """Whether the fresh seeds show that the list that was found is the better one."""
    swaps: Listed[Swap]
    rejected: Listed[Swap] = ()
    """The best swaps that were found, if the fresh seeds did not bear them out."""
    listing: Inline[Listing]
    set: dict[str, int] = {}
    as_asked: Rates | None = None
    """The lists were compared under `set`, if there is one. These rates are without it."""
    targets: Listed[Measured] = ()
    targets_before: Listed[Measured] = ()
    reached: bool | None = None
    effort: Inline[Effort]
    common: Inline[Common]
