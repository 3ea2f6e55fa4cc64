"""The one record in which a game declares itself to the layers above."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from sim.engine.spec import CardSpec, Deck, Options, Setup

if TYPE_CHECKING:
    from sim.engine.agent import Agent
    from sim.engine.cards import Definition
    from sim.engine.state import State
    from sim.engine.vocabulary import Vocabulary
    from sim.formats.pool import CardPool

DeckCheck = Callable[[Deck, Mapping[str, Any], Any], list[str]]
"""From a deck, the cards by id and the options: a sentence for each rule that the deck breaks."""

Read = Callable[[str, str], Any]
"""From a category of the notation and a text in it: the text's tree."""


@dataclass(frozen=True)
class Caution:
    """A legal card that does much more, or less, in this game than its owner may think."""

    card: str
    """The card's id."""
    kind: Literal["ends_game", "idle"]
    """Either the card can end the game by itself, or some of its text cannot work."""
    text: str
    """One whole sentence, which names the card."""


CautionCheck = Callable[
    [Deck, bool, Mapping[str, Any], Mapping[str, "Definition"], Any], list[Caution]
]
"""From a deck, whether it is the enemy's, the cards and their definitions by id, and the options:
the cautions about the deck's cards and its leader, with those that end the game first."""


def _no_cautions(*_: object) -> list[Caution]:
    return []


@dataclass(frozen=True)
class StandInRules:
    """How a card that is not modelled gets a stand-in."""

    distance: Callable[[Any, Any, Sequence[Any]], float | None]
    """From that card, a modelled one and the cards of the list: how unlike the two are, where 1 is
    about one step of cost. None if the model is of another kind, or the list could not use it."""
    make_stand_in: Callable[[Any, Any], CardSpec]
    """From the two cards: the first, with the text of the second and what that text needs."""


@dataclass(frozen=True)
class Statistic:
    """A column of the `turns` table."""

    name: str
    label: str


@dataclass(frozen=True)
class Enemy:
    """The self-playing opponent of a co-operative game."""

    default: str
    """The bundled enemy that plays when none is named."""
    plain_boss: CardSpec
    """The leader of an enemy list that names none."""
    players: range
    team_name: str
    check_deck: DeckCheck
    pressure: Sequence[str] = ()
    """The statistics that the reveal curve draws together. All are counts of cards."""


@dataclass(frozen=True)
class Schedule:
    """A count for each turn, which the options decide and players follow at the table."""

    label: str
    """What is counted: "cards revealed"."""
    counts: Callable[[Any, int], list[int]]
    """From the options and a number of turns: the count on each of them, from turn 1."""
    breaks: Mapping[str, Callable[[Any, int], Sequence[Fraction]]]
    """For each real-valued knob that acts only through `counts`, by its address. From the options
    and a number of turns: the knob's exact values, in any order, at which `counts` can change.
    A step holds from its break up to, but not including, the next. Steps so extreme that nobody
    would play them may be left out at either end."""
    explicit: str
    """The knob that sets the counts as a list, its last number repeating."""
    fine_tuning: Sequence[str] = ()
    """Numeric knobs that move the result in smaller steps than the schedule can."""


@dataclass(frozen=True)
class SearchPlan:
    """How the `search` agent spends its time in a game."""

    iterations: int = 64
    """The default budget."""
    horizon: int = 2
    """A rollout stops at the first decision this many turns on."""
    scale: int = 500
    """The lead, by its heuristic's `appraise`, with which a side wins three games in four."""
    extra_spread: float = 0.25
    """Added to the spread of an action's gains, as a share of a win: small ones prove nothing."""


@dataclass(frozen=True)
class Imported:
    """`tenbin cards fetch` and `tenbin cards import` report these counts of cards."""

    read: int
    unplayable: int
    stored: int
    japanese_names: int
    path: str


@dataclass(frozen=True)
class CardData:
    """A game may have published card data, which Tenbin stores for every deck to use."""

    fetch: Callable[[Callable[[str, int, int | None], None], Callable[[str], None]], Imported]
    """It gets a listener to a download's label, progress and size, and one to warnings."""
    import_files: Callable[[Sequence[Path]], Imported]


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    title: str
    version: int
    """Raised whenever a seed would play out differently, so that no old study is extended."""
    options: type[Options]
    card_type: type[CardSpec]
    vocabulary: Vocabulary
    define: Callable[[Any, Read], Definition]
    """Builds a `card_type` card. Raises `InputError` for one that makes no sense."""
    new_state: Callable[[Setup, Mapping[str, Definition]], State]
    heuristic: Callable[[], Agent]
    check_deck: DeckCheck
    blank: CardSpec
    """A card that does as little as the game allows, against which others are measured."""
    stand_in_rules: StandInRules
    statistics: Sequence[Statistic]
    """In the order of `State.measure`. One is `lead`: how far ahead the row's side stands."""
    endings: Sequence[str]
    """How a game can be decided, indexed by `State.ending`."""
    enemy: Enemy | None = None
    """None for a duel."""
    schedule: Schedule | None = None
    search: SearchPlan = SearchPlan()
    cautions: CautionCheck = _no_cautions
    squares: Mapping[str, tuple[str, int, int]] = field(default_factory=dict)
    """For each event that happens on a board: `stands` or `dies`, its line and its area."""
    card_pool: type[CardPool] | None = None
    """A game has its own where its lists say more than counts and names."""
    card_data: CardData | None = None
