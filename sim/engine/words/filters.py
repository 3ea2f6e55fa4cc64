"""These words are adjectives, and the qualifiers and features that follow a noun."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card, tag_bit
from sim.engine.limits import FACE_HIDDEN, CardSorts, Requirement
from sim.engine.nodes import Amount, Filter, Selector
from sim.engine.query import abilities, has, tags
from sim.engine.review import Review
from sim.engine.scopes import Scope
from sim.engine.state import State
from sim.engine.terms import (
    ATTACKS,
    BLOCKS,
    COLORS,
    EVERY_ZONE,
    KEYWORDS,
    NOBODY,
    TAGS,
    TYPES,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.amounts import Constant, compare
from sim.engine.words.references import This
from sim.messages import _

WORDS: Final = Vocabulary()


@final
class Other(Filter):
    """This filter passes any card but the given ones."""

    def __init__(self, cards: Selector) -> None:
        self.cards = cards

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return not self.cards.matches(state, scope, card)

    def is_steady(self) -> bool:
        return self.cards.is_steady()


WORDS.add("adjective", "other|another", Other, This())
WORDS.add("qualifier", "except {reference}", Other)


@final
class Not(Filter):
    def __init__(self, word: Filter) -> None:
        self.word = word

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return not self.word.passes(state, scope, card)

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        return self.word.narrow_to_others(review, sorts) if self.word.text else sorts

    def is_steady(self) -> bool:
        return self.word.is_steady()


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

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        return frozenset(sort for word in self.words for sort in word.narrow(review, sorts))

    def is_steady(self) -> bool:
        return all(word.is_steady() for word in self.words)


WORDS.add("adjective", "({adjective} or {adjective/or})", AnyOf)


@final
class Tapped(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return card.tapped

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        return review.require(self, sorts, review.limits.tappable)


@final
class FaceDown(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return card.face_down

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        reason = _("No such card is face down, since a back hides its type. Write 'card'.")
        return review.require(self, sorts, Requirement(FACE_HIDDEN, EVERY_ZONE, reason))


@final
class Attacking(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return card.attacking

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        return review.in_battle(self, sorts, ATTACKS)

    def is_steady(self) -> bool:
        return True


@final
class Blocking(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return card.blocks != NOBODY

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        return review.in_battle(self, sorts, BLOCKS)


@final
class Token(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return card.token

    def is_steady(self) -> bool:
        return True


WORDS.add("adjective", "tapped", Tapped)
WORDS.add("adjective", "untapped", Not, Tapped())
WORDS.add("adjective", "face-down", FaceDown)
WORDS.add("adjective", "face-up", Not, FaceDown())
WORDS.add("adjective", "attacking", Attacking)
WORDS.add("adjective", "blocking", Blocking)
IS_TOKEN: Final = WORDS.add("adjective", "token", Token)


@final
class HasBits(Filter):
    def __init__(self, stat: i64, bits: i64) -> None:
        self.stat = stat
        self.bits = bits

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return has(state, card, self.stat, self.bits)

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        for bits, need in review.limits.bits.get(self.stat, {}).items():
            if self.bits & ~bits == 0:
                return review.require(self, sorts, need.anywhere())
        return review.with_stat(self, sorts, self.stat)

    def is_steady(self) -> bool:
        return self.stat == TYPES or self.stat == COLORS


WORDS.add("adjective", "{color}", HasBits, COLORS)
COLORLESS: Final = WORDS.add("adjective", "colorless", Not, HasBits(COLORS, -1))
WORDS.add("feature", "{keyword}", HasBits, KEYWORDS)


@final
class Tagged(Filter):
    """This filter passes the cards that have a trait or a subtype."""

    def __init__(self, tag: str) -> None:
        self.tag = tag

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return self.tag in tags(state, card)

    def tag_bits(self) -> i64:
        return tag_bit(self.tag)

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        return review.with_stat(self, sorts, TAGS)

    def is_steady(self) -> bool:
        return True


TAGGED: Final = WORDS.add("adjective", "{quoted}", Tagged)


@final
class Called(Filter):
    def __init__(self, name: str) -> None:
        self.name = name

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return card.definition.name == self.name

    def is_steady(self) -> bool:
        return True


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

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        self.amount.review(review)
        having = review.with_stat(self, sorts, self.stat)
        limit = self.amount
        excludes_0 = isinstance(limit, Constant) and not compare(0, self.comparison, limit.number)
        return having if excludes_0 else sorts


STAT_IS: Final = WORDS.add("feature", "{stat} {comparison} {amount}", StatIs)
