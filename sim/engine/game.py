"""A game declares itself to the layers above in one `Game` record."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Protocol

from msgspec.structs import asdict, replace

from sim.engine.actions import ACCEPT, OPTION, PASS, PICK, verb_of
from sim.engine.construction import Building
from sim.engine.replay.commentary import Commentary
from sim.engine.replay.layout import Layout
from sim.engine.spec import CardSpec, Deck, Options, Setup
from sim.messages import Message, _

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from sim.agents.senses import Senses
    from sim.engine.agent import Agent
    from sim.engine.cards import Card, Definition
    from sim.engine.state import State
    from sim.engine.vocabulary import Vocabulary
    from sim.formats.pool import CardPool
    from sim.positions.rules import PositionRules

DeckCheck = Callable[[Deck, Mapping[str, Any], Any], list[Message]]
"""A function from a deck, the cards by id and the options to a sentence for each broken rule."""

SHARED_METRICS = ("win_rate", "first_player", "turns", "comebacks")
"""The names of the metrics that no game has to declare."""

Read = Callable[[str, str], Any]
"""A function from a category of the notation and a text in it to the text's tree."""


@dataclass(frozen=True)
class Caution:
    """A caution is about a legal card that does much more, or less, than its owner may think."""

    card: str
    """The card's id."""
    kind: Literal["ends_game", "idle"]
    """Either the card can end the game by itself, or some of its text cannot work."""
    text: Message
    """One whole sentence, which names the card."""


CautionCheck = Callable[
    [Deck, bool, Mapping[str, Any], Mapping[str, "Definition"], Any], list[Caution]
]
"""A function that returns the cautions about a deck and its leader, game-ending ones first.

It takes the deck, whether that is the enemy's, the cards and definitions by id, and the options.
"""


def _no_cautions(*_: object) -> list[Caution]:
    return []


def _any_deck_is_legal(*_: object) -> list[Message]:
    return []


@dataclass(frozen=True)
class StandInRules:
    """These rules choose and make a stand-in for a card that is not modelled."""

    distance: Callable[[Any, Any, Sequence[Any]], float | None]
    """How unlike a card and a model are, given the list's cards. 1 is about one step of cost.

    It gives None if the model is of another kind, or the list could not use it.
    """
    make_stand_in: Callable[[Any, Any], CardSpec]
    """A function that gives a card its model's text, and whatever that text needs."""


def _numbers_apart(card: CardSpec, model: CardSpec, _listed: Sequence[CardSpec]) -> float | None:
    """Cards of one `type` are as far apart as their numbers, each relative to its size."""
    ours, theirs = asdict(card), asdict(model)
    if ours.get("type") != theirs.get("type"):
        return None
    return sum(
        abs(number - theirs[name]) / max(abs(number), abs(theirs[name]), 1)
        for name, number in ours.items()
        if isinstance(number, int) and isinstance(theirs[name], int)
        if name not in card.filing_fields
    )


def _with_abilities_of(card: CardSpec, model: CardSpec) -> CardSpec:
    return replace(card, abilities=model.abilities)


@dataclass(frozen=True)
class Statistic:
    """A statistic is a column of the `turns` table."""

    name: str
    label: str
    is_standing: bool = False
    """If so, it says where a side stands at any moment, and `games` keeps its final value."""


class Played(Protocol):
    """A metric scores these games. Each array has an item for each game."""

    @property
    def turns(self) -> NDArray[np.int64]: ...

    @property
    def finished(self) -> NDArray[np.bool_]:
        """Whether the game had a winner or was drawn."""

    @property
    def won(self) -> NDArray[np.bool_]:
        """Whether the first side won: the first deck, or the players of a co-operative game."""

    @property
    def lost(self) -> NDArray[np.bool_]: ...

    def final(self, statistic: str, side: int = 0) -> NDArray[np.int64]:
        """Returns a standing as the game ended, or one of `Game.totals`."""

    def most(self, statistic: str) -> NDArray[np.int64]:
        """Returns a statistic's highest value as any turn ended, and at least 0."""


@dataclass(frozen=True)
class MetricSpec:
    """A game declares such a metric for `--metric`: a share of its games, or a mean over them."""

    name: str
    title: str
    score: Callable[[Played], ArrayLike]
    """It gives each game a whole number of 0 or more, or with no `unit` true or false."""
    unit: str | None = None
    among: Callable[[Played], ArrayLike] | None = None
    """It picks the games that count, such as the wins. By default all do."""
    subject: str | None = None
    """This names it within a sentence. By default the title does."""
    margin: float | None = None
    """By default a smaller difference does not matter, and a tuning may miss by twice this."""

    @property
    def is_share_of_all(self) -> bool:
        return self.unit is None and self.among is None


def length_metrics(short: int, long: int) -> tuple[MetricSpec, MetricSpec]:
    """Returns the shares of games that last at most `short` turns, and at least `long`."""
    return (
        MetricSpec(
            "short_games",
            _("Over by turn {turn}", turn=short),
            lambda games: games.finished & (games.turns <= short),
            subject=_("the share of games that are over by turn {turn}", turn=short),
        ),
        MetricSpec(
            "long_games",
            _("Reach turn {turn}", turn=long),
            lambda games: games.turns >= long,
            subject=_("the share of games that reach turn {turn}", turn=long),
        ),
    )


@dataclass(frozen=True)
class Enemy:
    """An enemy is the self-playing opponent of a co-operative game."""

    default: str
    """The bundled enemy that plays when none is named."""
    plain_boss: CardSpec
    """The leader of an enemy list that names none."""
    players: range
    team_name: str
    check_deck: DeckCheck
    pressure: Sequence[str] = ()
    """The statistics that the reveal curve draws together. All are counts of cards."""
    arc: Sequence[str] = ()
    """The standings that the arc of a typical game follows, beside the chance of winning."""


@dataclass(frozen=True)
class Schedule:
    """A schedule is a count for each turn, which the options decide and players follow."""

    label: str
    """What is counted: "cards revealed"."""
    counts: Callable[[Any, int], list[int]]
    """A function from the options and a number of turns to the count on each, from turn 1."""
    breaks: Mapping[str, Callable[[Any, int], Sequence[Fraction]]]
    """A function for each real-valued knob that acts only through `counts`, by the knob's address.

    From the options and a number of turns it gives the knob's exact values, in any order, at which
    `counts` can change. A step holds from its break up to, but not including, the next. Steps so
    extreme that nobody would play them may be left out at either end.
    """
    explicit: str
    """The knob that sets the counts as a list, its last number repeating."""
    fine_tuning: Sequence[str] = ()
    """Numeric knobs that move the result in smaller steps than the schedule can."""


@dataclass(frozen=True)
class WordedAbility:
    text: Message
    rolls: Sequence[tuple[str, Message]] = ()
    """Each is some faces of a die, and what happens on them."""


@dataclass(frozen=True)
class CardPlan:
    """This plan says what a co-operative game prints on its table card, beside the schedule."""

    set_up: Callable[[Any, Any, int], Sequence[tuple[Message, int]]]
    """A function from the options, the boss's card and the number of players to named figures."""
    any_turn: Callable[[Any], Message]
    """A function from the options to the schedule's rule, for the turns that the card lacks."""
    abilities: Callable[[Any, Read], Sequence[WordedAbility]]
    """A function from the boss's card to what it does."""
    reminder: Callable[[Any], Sequence[Message]]
    """A function from the options to the rules, in a few lines."""
    covers: Sequence[str]
    """The knobs that all this shows. A change to any other gets a line of its own."""


@dataclass(frozen=True)
class TuningPlan:
    """This plan says what `tune` varies and aims at, where the user does not."""

    knobs: Mapping[str, tuple[float, float]]
    """The least and the greatest value of each."""
    targets: Mapping[str, float | tuple[float, float]]
    """A value or a range for each metric, the most important first."""
    tolerance: float = 0.02
    """How near a rate must come to its value, where there are several knobs or targets."""
    limits: Mapping[str, float] = field(default_factory=dict)
    """Nobody would play a setting at which the mean of one of these metrics is higher."""
    levels: Mapping[Literal["easy", "normal", "hard"], float] = field(default_factory=dict)
    """The win rate at each. If there are any, one is `normal`."""
    team_knob: str | None = None
    """Where teams differ widely, each gets a value of its own for this knob of the boss."""
    card: CardPlan | None = None


@dataclass(frozen=True)
class Cost:
    """A cost is a number on a card that is paid to play it."""

    name: str
    title: str
    values: range
    """`price` tries these, and the one that is written."""
    of: Callable[[Any], int | None]
    at: Callable[[Any, int], CardSpec | None]
    """A card's cost, and the card at another. Each gives None where there can be none."""
    spelled: Callable[[Any], str] | None = None
    """A card's cost as it is printed, if that is more than the number."""


@dataclass(frozen=True)
class Pricing:
    """This says what `price` varies, and what it measures a card against."""

    costs: Sequence[Cost]
    """The first is the default."""
    decks: Sequence[str]
    """Bundled decks. By default they are the hosts and the opponents, and set the standard."""
    kind: Callable[[Any], str | None] = lambda _card: "card"
    """A card is measured against its own kind. One that is not paid for has None."""
    can_pay: Callable[[Any, Sequence[Any]], bool] = lambda _card, _deck: True
    """Whether a deck of these cards has the colours for a card."""
    transplant: Callable[[Any, Sequence[Any]], CardSpec | None] = lambda card, _deck: card
    """A card as such a deck would have it printed, or None if its text ties it to its own."""


@dataclass(frozen=True)
class Board:
    """A run draws a heat map of each side's squares, for each verb that the game notes there."""

    squares: Mapping[str, tuple[str, int, int]]
    """The verb, line and area of each such event."""
    captions: Callable[[str, str], tuple[Message, Message]]
    """A function from a verb and a side's name to a map's title and the label of its scale."""
    axes: tuple[Message, Message]
    """The labels of the areas and of the lines."""
    note: Message


class Choices:
    """This tells a user's agent what kind of thing each action does, and on which square."""

    def __init__(
        self,
        verbs: Mapping[int, str] | None = None,
        questions: Mapping[tuple[type, int], str] | None = None,
    ) -> None:
        """`verbs` names the game's own. `questions` renames a verb where one class of node asks."""
        shared = {PASS: "pass", ACCEPT: "accept", PICK: "pick", OPTION: "option"}
        self._verbs, self._questions = shared | dict(verbs or {}), dict(questions or {})

    def kinds(self) -> list[str]:
        return list(dict.fromkeys([*self._verbs.values(), *self._questions.values()]))

    def kind(self, state: State, option: int) -> str:
        verb = verb_of(option)
        return self._questions.get((type(state.frame.node), verb)) or self._verbs.get(verb, "other")

    def squares(self) -> list[str]:
        return []

    def square_of(self, card: Card) -> str | None:
        return None

    def square_chosen(self, state: State, option: int) -> str | None:
        return None


@dataclass(frozen=True)
class SearchPlan:
    """This plan says how the `search` agent spends its time in a game."""

    iterations: int = 64
    """The default number of rollouts for one decision."""
    horizon: int = 2
    """The number of turns after which a rollout stops, at the next decision."""
    scale: int = 500
    """The lead, by its heuristic's `appraise`, with which a side wins three games in four."""
    extra_spread: float = 0.25
    """A share of a win that is added to the spread of an action's gains, to discount small ones."""


@dataclass(frozen=True)
class Learning:
    """A duel may have a learned player, which stands on its heuristic."""

    senses: Callable[[], Senses]
    weights: Path
    """The general weights from which practice starts, as `benchmarks/train.py` writes them."""
    practice: int
    """The games that each deck practises before a study, unless the user says otherwise."""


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

    fetch: Callable[[Callable[[str, int, int | None], None], Callable[[Message], None]], Imported]
    """The download. One listener hears its label, progress and size, and one its warnings."""
    import_files: Callable[[Sequence[Path]], Imported]


@dataclass(frozen=True)
class Demo:
    """`tenbin demo` asks this of these bundled decks: by `tune` if the game plans one, or `run`."""

    question: str
    decks: tuple[str, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    """An entry point of the group `tenbin.games`, under the game's name, refers to one of these."""

    name: str
    title: str
    version: int
    """A number that rises whenever a seed would play differently, so no old study is extended."""
    options: type[Options]
    card_type: type[CardSpec]
    vocabulary: Vocabulary
    define: Callable[[Any, Read], Definition]
    """A function that builds a card's definition, or raises `InputError` if it makes no sense."""
    new_state: Callable[[Setup, Mapping[str, Definition]], State]
    blank: CardSpec
    """A card that does as little as the game allows, against which others are measured."""
    endings: Sequence[str]
    """How a game can be decided, indexed by `State.ending`."""
    folder: Path | None = None
    """It holds `*.txt` decks, `cards/` and `enemies/`. By default it is Tenbin's `decks/NAME`."""
    heuristic: Callable[[], Agent] | None = None
    """A game that has none is played by the `GeneralHeuristic`."""
    general: Callable[[], Agent] | None = None
    """What `practised` is without practice: a trained player, or by default the heuristic."""
    learning: Learning | None = None
    """Without it, the decks do not practise."""
    check_deck: DeckCheck = _any_deck_is_legal
    building: Building | None = None
    """Without it, `build` keeps a list's size, and knows no mana base."""
    stand_in_rules: StandInRules = StandInRules(_numbers_apart, _with_abilities_of)
    statistics: Sequence[Statistic] = (Statistic("lead", "lead", is_standing=True),)
    """They are in the order of `State.measure`. One is `lead`, how far ahead a side stands."""
    totals: Mapping[str, Callable[[Any], int]] = field(default_factory=dict)
    """More columns of `games`. Each is a function of the state, as a game ends."""
    metrics: Sequence[MetricSpec] = ()
    """What `--metric` can look at, beside the `SHARED_METRICS`."""
    enemy: Enemy | None = None
    """The self-playing opponent, or None for a duel."""
    schedule: Schedule | None = None
    tuning: TuningPlan | None = None
    pricing: Pricing | None = None
    search: SearchPlan = SearchPlan()
    cautions: CautionCheck = _no_cautions
    board: Board | None = None
    layout: type[Layout] = Layout
    """How a replay's page lays out the table."""
    commentary: type[Commentary] = Commentary
    """How a replay tells the players' choices."""
    card_pool: type[CardPool] | None = None
    """The game's own card pool, if its lists say more than counts and names."""
    card_data: CardData | None = None
    choices: Choices = Choices()  # noqa: RUF009 (it never changes)
    positions: PositionRules | None = None
    """Without these, `--given` can fix only the cards of a deal."""
    mana_standing: Callable[[State, int], tuple[int, bool]] | None = None
    """A seat's mana, and whether a card in its hand needs a colour that it lacks."""
    demo: Demo | None = None
    rank: int = 100
    """Games are listed by rank and then by name. A command that needs no game takes the first."""

    @property
    def statistic_names(self) -> list[str]:
        return [statistic.name for statistic in self.statistics]
