"""Adjectives, and the qualifiers and features that follow a noun."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card, tag_bit
from sim.engine.nodes import Amount, Filter, Selector
from sim.engine.query import abilities, has, tags
from sim.engine.scopes import Scope
from sim.engine.state import State
from sim.engine.terms import (
    COLORS,
    KEYWORDS,
    NOBODY,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.amounts import compare
from sim.engine.words.references import This

WORDS: Final = Vocabulary()


@final
class Other(Filter):
    """Any card but these."""

    def __init__(self, cards: Selector) -> None:
        self.cards = cards

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return not self.cards.matches(state, scope, card)


WORDS.add("adjective", "other|another", Other, This())
WORDS.add("qualifier", "except {reference}", Other)


@final
class Not(Filter):
    def __init__(self, word: Filter) -> None:
        self.word = word

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return not self.word.passes(state, scope, card)


WORDS.add("adjective", "non-{adjective}", Not)
WORDS.add("adjective", "non-{noun}", Not)
WORDS.same("qualifier", "with {feature}")
WORDS.add("qualifier", "without {feature}", Not)


@final
class AnyOf(Filter):
    def __init__(self, first: Filter, rest: list[Filter]) -> None:
        self.words = [first, *rest]

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return any(word.passes(state, scope, card) for word in self.words)


WORDS.add("adjective", "({adjective} or {adjective/or})", AnyOf)


@final
class Tapped(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return card.tapped


@final
class FaceDown(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return card.face_down


@final
class Attacking(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return card.attacking


@final
class Blocking(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return card.blocks != NOBODY


@final
class Token(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return card.token


WORDS.add("adjective", "tapped", Tapped)
WORDS.add("adjective", "untapped", Not, Tapped())
WORDS.add("adjective", "face-down", FaceDown)
WORDS.add("adjective", "face-up", Not, FaceDown())
WORDS.add("adjective", "attacking", Attacking)
WORDS.add("adjective", "blocking", Blocking)
WORDS.add("adjective", "token", Token)


@final
class HasBits(Filter):
    def __init__(self, stat: i64, bits: i64) -> None:
        self.stat = stat
        self.bits = bits

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return has(state, card, self.stat, self.bits)


WORDS.add("adjective", "{color}", HasBits, COLORS)
WORDS.add("adjective", "colorless", Not, HasBits(COLORS, -1))
WORDS.add("feature", "{keyword}", HasBits, KEYWORDS)


@final
class Tagged(Filter):
    """A trait or a subtype."""

    def __init__(self, tag: str) -> None:
        self.tag = tag

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return self.tag in tags(state, card)

    def tag_bits(self) -> i64:
        return tag_bit(self.tag)


WORDS.add("adjective", "{quoted}", Tagged)


@final
class Called(Filter):
    def __init__(self, name: str) -> None:
        self.name = name

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return card.definition.name == self.name


WORDS.add("qualifier", "named {quoted}", Called)


@final
class Labelled(Filter):
    def __init__(self, label: str) -> None:
        self.label = label

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return any(ability.label == self.label for ability in abilities(state, card))


WORDS.add("feature", "{label}", Labelled)


@final
class StatIs(Filter):
    def __init__(self, stat: i64, comparison: i64, amount: Amount) -> None:
        self.stat = stat
        self.comparison = comparison
        self.amount = amount

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        limit = self.amount.value(state, scope)
        return compare(state.number(card, self.stat), self.comparison, limit)


WORDS.add("feature", "{stat} {comparison} {amount}", StatIs)
