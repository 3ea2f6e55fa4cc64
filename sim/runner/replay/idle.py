"""This module finds the abilities that changed nothing in a study's games.

The games are played again, each beside a copy for every ability, in which the card lacks it. An
ability is cleared once its copy cannot play the same game, which is usually at once.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from msgspec.structs import asdict, replace

from sim import notation
from sim.agents import is_built_in
from sim.engine.errors import InputError
from sim.engine.game import Game
from sim.engine.lockstep import LockstepCopy, RecordedGame, play_in_lockstep
from sim.engine.playout import GameTable
from sim.engine.spec import CardSpec, Deck
from sim.engine.state import State
from sim.messages import Message, _
from sim.notation.reader import Reader
from sim.registry import load_game
from sim.runner.spec import Spec
from sim.runner.spec.coverage import as_played, reachable
from sim.runner.workers.jobs import Simulation

FEWEST_GAMES = 400
"""The games that are examined whatever they cost. With fewer, sound abilities lack a chance."""
ALLOWANCE = 150_000
"""The decisions that the search may always spend, which take about a second."""
SHARE = 0.1
"""The share of the study's own decisions that the search may spend, if that is more."""
SLOW_AGENT = 20
"""The number of decisions that one by `search` or by a user's agent counts as."""

_EMPTY_SPELL = "on use: do nothing"


@dataclass(frozen=True)
class IdleAbility:
    card: str
    """The card's id."""
    name: str
    text: str
    games: int
    """The number of the study's games that were examined, from the first."""
    of_games: int

    @property
    def message(self) -> Message:
        values = {"name": self.name, "text": self.text, "games": self.games, "all": self.of_games}
        if self.games == self.of_games:
            return _(
                "{name}: {text!r} changed nothing in any game ({all:,} played). "
                "Either it cannot work as written, or it never got its chance.",
                **values,
            )
        return _(
            "{name}: {text!r} changed nothing in the first {games:,} of the {all:,} games, which "
            "are those that were examined. Either it cannot work as written, or it seldom gets "
            "its chance.",
            **values,
        )


@dataclass(frozen=True, eq=False)
class _Candidate:
    text: str
    without: CardSpec
    is_spell: bool


def idle_abilities(
    spec: Spec, seed: int, games: int, card_ids: Collection[str]
) -> list[IdleAbility]:
    """Returns the lines of these cards that changed nothing in the first `games` games of `seed`.

    The answer depends on nothing else. A card that none of the games can hold is passed over.
    """
    game = load_game(spec.game)
    own = [card for card in spec.cards if card in card_ids]
    held = _in_play(game, spec, [*map(as_played, spec.all_decks())]) if own else []
    candidates = [each for card in own if card in held for each in _candidates(game, spec, card)]
    if not candidates:
        return []
    simulation, lead = (
        Simulation(spec),
        [statistic.name for statistic in game.statistics].index("lead"),
    )

    named = {card: set(reachable(game, [card], spec.cards)) for card in spec.cards}

    @cache
    def cards_at(table: GameTable) -> list[str]:
        return _in_play(game, spec, table.state.setup.decks)

    @cache
    def copy_at(table: GameTable, candidate: _Candidate) -> LockstepCopy:
        return _copy_without(game, table.state, candidate, named)

    weight = SLOW_AGENT if any(map(_is_slow, spec.agents)) else 1
    tried: set[_Candidate] = set()
    looked = played = spent = 0
    while candidates and looked < games:
        is_due = looked * weight < FEWEST_GAMES
        if not is_due and spent > max(ALLOWANCE, SHARE * games * played / looked):
            break
        table, recording = (
            simulation.tables[simulation.table_order[looked % len(simulation.table_order)]],
            RecordedGame(seed, looked),
        )
        looked += 1
        if not (seated := [s for s in candidates if s.without.id in cards_at(table)]):
            continue
        tried.update(seated)
        try:
            recording.record(table)
        except Exception:  # the study reports it, and any card that took part may be its cause
            candidates = [s for s in candidates if not recording.has(s.without.id)]
            continue
        copies = {s: copy_at(table, s) for s in seated if recording.has(s.without.id)}
        try:
            play_in_lockstep(table.state, recording, [*copies.values()], lead)
        except Exception:  # a card cannot be played without one of these lines
            candidates = [s for s in candidates if s not in copies]
        candidates = [s for s in candidates if not (s in copies and copies[s].has_diverged)]
        played += len(recording.choices) * weight
        spent += len(recording.choices) * (weight + bool(copies) + len(copies))
    idle = [candidate for candidate in candidates if candidate in tried]
    return [IdleAbility(s.without.id, s.without.name, s.text, looked, games) for s in idle]


def _in_play(game: Game, spec: Spec, decks: Sequence[Deck]) -> list[str]:
    held = [card for deck in decks for card in (*deck.cards, deck.leader) if card]
    return reachable(game, held, spec.cards)


def _is_slow(agent: str) -> bool:
    return not is_built_in(agent) or agent.startswith("search")


def _candidates(game: Game, spec: Spec, card_id: str) -> Iterator[_Candidate]:
    """Yields each text that the card can do without, with the card as it then is."""
    card, reader, trees = spec.cards[card_id], Reader(game, spec.cards), {}

    def read(category: str, text: str) -> object:
        trees[text] = reader.read(category, text)
        return trees[text]

    game.define(card, read)
    spell: tuple[type, ...] = ()
    with suppress(InputError):  # a game need not have spells
        spell = (type(reader.read("ability", _EMPTY_SPELL)),)
    found = []
    for at, text in enumerate(card.abilities):
        is_spell = isinstance(trees.get(text), spell)
        rest = (*card.abilities[:at], *[_EMPTY_SPELL] * is_spell, *card.abilities[at + 1 :])
        found.append(_Candidate(text, replace(card, abilities=rest), is_spell))
    for field, value in asdict(card).items():
        if field not in CardSpec.__struct_fields__ and isinstance(value, str) and value in trees:
            found.append(_Candidate(value, replace(card, **{field: ""}), False))
    for candidate in found:
        with suppress(InputError):
            notation.define_card(game, candidate.without, spec.cards)
            if candidate.without != card:
                yield candidate


def _copy_without(
    game: Game, real: State, candidate: _Candidate, named: Mapping[str, set[str]]
) -> LockstepCopy:
    """Returns a copy of the game without one text.

    `named` gives the cards that each card leads to. The others share their definitions.
    """
    card = candidate.without
    cards = {**real.setup.cards, card.id: card}
    reader = Reader(game, cards)
    reader.definitions = {id: real.definitions[id] for id in cards if card.id not in named[id]}
    for id, each in cards.items():
        reader.define(each).bit = real.definitions[id].bit
    state = game.new_state(replace(real.setup, cards=cards), reader.definitions)
    return LockstepCopy(state, card.id if candidate.is_spell else "")
