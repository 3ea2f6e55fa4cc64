"""Tokens, described where they are made: `create 2 (1/1 red "Goblin" creature) tokens`."""

from __future__ import annotations

import sys
from typing import Final, final

from mypy_extensions import i64

from sim.engine.abilities import Ability, Grant, Static
from sim.engine.cards import Definition
from sim.engine.errors import InputError
from sim.engine.index import bestow
from sim.engine.judge import Judge
from sim.engine.moves import create_tokens
from sim.engine.nodes import Amount, Effect, Modifier, Node
from sim.engine.scopes import IT, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import (
    COLORS,
    DEFINING,
    INDEFINITELY,
    KEYWORDS,
    POWER,
    TAPPED,
    TOUGHNESS,
    TYPES,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.amounts import Constant
from sim.engine.words.references import This
from sim.games.city.magic.cards import Creator, MagicDefinition
from sim.games.city.magic.terms import ATTACKING, CREATURE, PERMANENT
from sim.games.city.magic.words.qualities import sized

WORDS: Final = Vocabulary()

_PLAIN_TOKENS: Final[dict[str, Definition]] = {}
"""Those with nothing but keywords, so that like tokens from two cards are one option."""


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
        """Where that is known only as the token is made."""

    def subtypes(self) -> frozenset[str]:
        is_creature = self.definition.stats[TYPES] & CREATURE
        return self.definition.tags if is_creature else frozenset[str]()


def _described(
    size: Size | None,
    colors: list[int],
    subtypes: list[str],
    types: list[int],
    name: str | None,
    qualities: list[Modifier] | None,
) -> Token:
    stats = {TYPES: sum(set(types)), COLORS: sum(set(colors)), KEYWORDS: 0}
    if stats[TYPES] & PERMANENT == 0 or (stats[TYPES] & CREATURE and size is None):
        raise InputError('a token needs a type, and a creature a size: (1/1 "Elf" creature).')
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
WORDS.add(
    "token", "({size?} {color*} {quoted*} {card_type*} {token_name?} {token_text?})", _described
)
WORDS.add("token", "{card}", Token)


def _add_artifact(name: str, text: str) -> None:
    text = text.replace("{", "{{").replace("}", "}}")
    WORDS.alias("token", name, f'("{name}" artifact with ({text}))')


_add_artifact("Treasure", "{T}, sacrifice this: add 1 mana of any color")
_add_artifact("Clue", "{2}, sacrifice this: draw 1")
_add_artifact("Food", "{2}, {T}, sacrifice this: you gain 3 life")
_add_artifact("Blood", "{1}, {T}, discard 1, sacrifice this: draw 1")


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
        definition, size = self.token.definition, self.token.size
        count = self.count.value(state, frame)
        sizes = [] if size is None else sized(DEFINING, size.power, size.toughness)
        sizes = [modifier.fixed(state, frame) for modifier in sizes]
        tokens = create_tokens(state, definition, frame.controller, count, self.manner)
        for modifier in sizes:
            bestow(state, Static(This(), modifier), frame, tokens, INDEFINITELY)
        if frame.hands_back:
            frame.bind(IT, tokens)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        each, size = judge.token(self.token.definition), self.token.size
        if size is not None:
            each += judge.number(POWER, size.power.value(judge.state, scope))
            each += judge.number(TOUGHNESS, size.toughness.value(judge.state, scope))
        return max(self.count.value(judge.state, scope), 0) * each


WORDS.constant("manner", "tapped", TAPPED)
WORDS.constant("manner", "attacking", ATTACKING)
WORDS.constant("manner", "tapped and attacking", TAPPED | ATTACKING)
WORDS.add("effect", "create {count} {token} token|tokens {manner?}", Create)
