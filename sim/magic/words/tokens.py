"""These words describe tokens in place: `create 2 (1/1 red "Goblin" creature) tokens`."""

from __future__ import annotations

import sys
from typing import Final, final

from mypy_extensions import i64

from sim.engine.abilities import Ability, Grant, Static
from sim.engine.cards import Card, Definition
from sim.engine.errors import InputError
from sim.engine.events import after_replacements, announce, matters, new_event
from sim.engine.index import pin_to_cards
from sim.engine.judge import Judge
from sim.engine.moves import create_tokens
from sim.engine.nodes import Amount, Effect, EventChange, Modifier, Node, Trigger
from sim.engine.review import Review
from sim.engine.scopes import IT, Event, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import (
    BATTLEFIELD,
    COLORS,
    INDEFINITELY,
    KEYWORDS,
    POWER,
    TAPPED,
    TOUGHNESS,
    TYPES,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.amounts import Constant
from sim.engine.words.modifiers import AddTag
from sim.engine.words.references import This
from sim.engine.words.selections import OnCards, Some
from sim.engine.words.selectors import OWN, Group, Noun, Side
from sim.magic.rules.cards import Creator, MagicDefinition, stats_of
from sim.magic.rules.judge import magic_judge
from sim.magic.rules.state import magic
from sim.magic.terms import (
    ATTACKING,
    COLOR_NAMES,
    CREATES_TOKENS,
    CREATURE,
    INSTANT,
    PERMANENT,
    PLUS_ONE,
    SORCERY,
)
from sim.magic.words.descriptions import Subtype
from sim.messages import _

WORDS: Final = Vocabulary()

_PLAIN_TOKENS: Final[dict[str, Definition]] = {}
"""The tokens that have only keywords, shared so that like tokens from two cards are one option."""


@final
class Size(Node):
    def __init__(self, power: Amount, toughness: Amount) -> None:
        self.power = power
        self.toughness = toughness


@final
class Token(Creator):
    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        self.size: Size | None = None
        """The token's size, where that is known only as the token is made."""
        self._sized: dict[tuple[int, int], Definition] = {}

    def made(self, state: State, scope: Scope) -> Definition:
        size, plain = self.size, self.definition
        if size is None:
            return plain
        key = (int(size.power.value(state, scope)), int(size.toughness.value(state, scope)))
        if key not in self._sized:
            stats = stats_of(plain) | {POWER: key[0], TOUGHNESS: key[1]}
            self._sized[key] = MagicDefinition(
                plain.id, plain.name, stats, plain.tags, plain.abilities
            )
        return self._sized[key]

    def subtypes(self) -> frozenset[str]:
        is_creature = self.definition.stats[TYPES] & CREATURE
        return self.definition.tags if is_creature else frozenset[str]()

    def review(self, review: Review) -> bool:
        return super().review(review.of_another_card())


def _described(
    needed: int,
    size: Size | None,
    colors: list[int],
    subtypes: list[str],
    types: list[int],
    name: str | None,
    qualities: list[Modifier] | None,
) -> Token:
    stats = {TYPES: sum(set(types)), COLORS: sum(set(colors)), KEYWORDS: 0}
    if stats[TYPES] & needed == 0 or (stats[TYPES] & CREATURE and size is None):
        raise InputError(_('it needs a type, and a creature a size: (1/1 "Elf" creature).'))
    if size and isinstance(size.power, Constant) and isinstance(size.toughness, Constant):
        stats[POWER], stats[TOUGHNESS] = size.power.number, size.toughness.number
        size = None
    abilities: list[Ability] = []
    for modifier in qualities or []:
        stats[KEYWORDS] |= modifier.plain_keywords()
        if isinstance(modifier, Grant):
            abilities += modifier.abilities
        elif not modifier.plain_keywords():
            abilities.append(Static(This(), modifier))
    name = name or " ".join(subtypes) or "Token"
    definition: Definition = MagicDefinition(
        f"{name} token", name, stats, frozenset([sys.intern(s) for s in subtypes]), abilities
    )
    if not abilities:
        definition = _PLAIN_TOKENS.setdefault(f"{name} {subtypes} {stats}", definition)
    token = Token(definition)
    token.size = size
    return token


WORDS.add("size", "{count}/{count}", Size)
WORDS.same("token_name", "named {quoted}")
WORDS.same("token_text", "with {qualities}")
_DESCRIPTION: Final = "({size?} {color*} {quoted*} {card_type*} {token_name?} {token_text?})"
WORDS.add("token", _DESCRIPTION, _described, PERMANENT)
WORDS.add("face", _DESCRIPTION, _described, PERMANENT | INSTANT | SORCERY)
WORDS.add("token", "{card}", Token)


def _add_artifact(name: str, text: str) -> None:
    text = text.replace("{", "{{").replace("}", "}}")
    WORDS.alias("token", name, f'("{name}" artifact with ({text}))')


_add_artifact("Treasure", "{T}, sacrifice this: add 1 mana of any color")
_add_artifact("Clue", "{2}, sacrifice this: draw 1")
_add_artifact("Food", "{2}, {T}, sacrifice this: you gain 3 life")
_add_artifact("Blood", "{1}, {T}, discard 1, sacrifice this: draw 1")
_add_artifact("Gold", "sacrifice this: add 1 mana of any color")
_add_artifact("Map", "as a sorcery: {1}, {T}, sacrifice this: target own creature explores")
_add_artifact(
    "Junk",
    "as a sorcery: {T}, sacrifice this: exile top 1 of own deck; it gains playable this turn",
)
_add_artifact("Powerstone", "only for (artifact spells or permanents or players): {T}: add {C}")
WORDS.alias("token", "Spawn", '(0/1 "Eldrazi" "Spawn" creature with (sacrifice this: add {{C}}))')
WORDS.alias("token", "Scion", '(1/1 "Eldrazi" "Scion" creature with (sacrifice this: add {{C}}))')


def make_tokens(
    state: State, definition: Definition, seat: i64, count: i64, manner: i64
) -> list[Card]:
    """Creates as many tokens as replacement effects make of `count`."""
    player = state.cards[seat]
    if count > 0 and matters(state, player, 1 << CREATES_TOKENS):
        event = after_replacements(state, new_event(state, CREATES_TOKENS, player, count))
        if event is None:
            return []
        count = event.amount
        announce(state, CREATES_TOKENS, event)
    return create_tokens(state, definition, seat, count, manner)


@final
class Create(Effect):
    def __init__(self, count: Amount, token: Token, manner: int | None) -> None:
        self.count = count
        self.token = token
        self.manner: i64 = manner or 0

    def binds_names(self) -> list[str]:
        return [IT]

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        definition, count = self.token.made(state, frame), self.count.value(state, frame)
        tokens = make_tokens(state, definition, frame.controller, count, self.manner)
        if frame.hands_back:
            frame.bind(IT, tokens)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        each = judge.token(self.token.made(judge.state, scope))
        return max(self.count.value(judge.state, scope), 0) * each


WORDS.constant("manner", "tapped", TAPPED)
WORDS.constant("manner", "attacking", ATTACKING)
WORDS.constant("manner", "tapped and attacking", TAPPED | ATTACKING)
WORDS.add("effect", "create {count} {token} token|tokens {manner?}", Create)


@final
class _MoreTokens(EventChange):
    def __init__(self, count: Amount, token: Token) -> None:
        self.count = count
        self.token = token

    def change_event(self, state: State, scope: Scope, event: Event) -> bool:
        seat = state.card(event.subject).controller
        create_tokens(state, self.token.made(state, scope), seat, self.count.value(state, scope))
        return True


WORDS.add("event", "{selector} creates|create tokens", Trigger, 1 << CREATES_TOKENS)
WORDS.add("amendment", "add {count} {token} token|tokens", _MoreTokens)

_ARMY: Final = "Army"


@final
class Amass(OnCards):
    def __init__(self, subtype: str, count: Amount) -> None:
        self.armies = Group([Side(OWN), Subtype(_ARMY)], Noun(CREATURE, BATTLEFIELD), [])
        super().__init__(Some(Constant(1), Constant(1), self.armies))
        self.count = count
        self.tribe = Subtype(subtype)
        self.joining = Static(This(), AddTag(subtype))
        size = Size(Constant(0), Constant(0))
        black = [1 << COLOR_NAMES.index("black")]
        self.army = _described(CREATURE, size, black, [subtype, _ARMY], [CREATURE], None, None)
        self.parts = (self.army,)

    def run(self, state: State, frame: Frame) -> None:
        if frame.step == 0:
            frame.step = 1
            if self.armies.count(state, frame) == 0:
                make_tokens(state, self.army.definition, frame.controller, 1, 0)
        else:
            super().run(state, frame)

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            magic(state).put_counters(card, PLUS_ONE, max(self.count.value(state, frame), 0))
            if not self.tribe.passes(state, frame, card):
                pin_to_cards(state, self.joining, frame, [card], INDEFINITELY)

    def possible(self, state: State, scope: Scope) -> bool:
        return True

    def worth(self, judge: Judge, scope: Scope) -> i64:
        count = self.count.value(judge.state, scope)
        return judge.number(POWER, count) + judge.number(TOUGHNESS, count)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return magic_judge(judge).counters(card, PLUS_ONE, self.count.value(judge.state, scope))


WORDS.add("effect", "amass {quoted} {count}", Amass)
