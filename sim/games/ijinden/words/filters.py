"""These words are Ijinden's adjectives, features and qualifiers."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.limits import FACE_HIDDEN, NO_SORTS, PLAYER, CardSorts, Requirement
from sim.engine.nodes import (
    Amount,
    Filter,
    Selector,
)
from sim.engine.query import abilities
from sim.engine.review import Review
from sim.engine.scopes import Scope
from sim.engine.state import State
from sim.engine.terms import (
    ATTACKS,
    BATTLEFIELD,
    BLOCKS,
    KEYWORDS,
    NOBODY,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.amounts import compare
from sim.engine.words.filters import STAT_IS, HasBits, StatIs
from sim.games.ijinden import terms
from sim.games.ijinden.rules.battle import face_of
from sim.games.ijinden.rules.cards import ijinden_card
from sim.games.ijinden.rules.limits import AN_IJIN, ON_FIELD
from sim.games.ijinden.rules.state import ijinden
from sim.games.ijinden.terms import LEVEL
from sim.messages import _

WORDS: Final = Vocabulary()


@final
class Equipped(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return card.attachments > 0

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        return review.require(self, sorts, AN_IJIN)


WORDS.add("adjective", "equipped", Equipped)


@final
class Worn(Filter):
    """This filter passes worn equipment: any, or only that of the given wearers."""

    def __init__(self, wearers: Selector | None = None) -> None:
        self.wearers = wearers

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        if card.host == NOBODY:
            return False
        return self.wearers is None or self.wearers.matches(state, scope, state.cards[card.host])

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        self.review_parts(review)
        reason = _("A worn card is on the battlefield, and has no type. Write 'worn card'.")
        return review.require(self, sorts, Requirement(FACE_HIDDEN, 1 << BATTLEFIELD, reason))


WORDS.add("adjective", "worn", Worn)
WORDS.add("qualifier", "worn by {reference}", Worn)


@final
class Destroyed(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return ijinden_card(card).destroyed != 0

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        return review.require(self, sorts, ON_FIELD)


WORDS.add("adjective", "destroyed", Destroyed)


@final
class Blocks(Filter):
    def __init__(self, attackers: Selector) -> None:
        self.attackers = attackers

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        if card.blocks == NOBODY:
            return False
        return self.attackers.matches(state, scope, state.cards[card.blocks])

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        attacks = review.in_battle(self, self.attackers.sorts(review), ATTACKS)
        return review.in_battle(self, sorts, BLOCKS) if attacks else NO_SORTS


@final
class BlockedBy(Filter):
    def __init__(self, blockers: Selector) -> None:
        self.blockers = blockers

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return any(other.blocks == card.index for other in self.blockers.collect(state, scope))

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        blocks = review.in_battle(self, self.blockers.sorts(review), BLOCKS)
        return review.in_battle(self, sorts, ATTACKS) if blocks else NO_SORTS


WORDS.add("qualifier", "blocking {reference}", Blocks)
WORDS.add("qualifier", "blocked by {reference}", BlockedBy)


def shows_its_face(card: Card) -> bool:
    """Returns False for face-down cards and worn equipment, which have no name and no level."""
    return not card.face_down and card.host == NOBODY


def _with_faces(review: Review, word: Filter, sorts: CardSorts) -> CardSorts:
    word.review_parts(review)
    shown = frozenset(sort for sort in sorts if not sort.types & (FACE_HIDDEN | PLAYER))
    if sorts and not shown:
        review.fault(word, _("Only a face-up card has a name or a level. See 'whose face is'."))
    return shown


@final
class LevelIs(Filter):
    def __init__(self, comparison: i64, amount: Amount) -> None:
        self.comparison = comparison
        self.amount = amount

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        level = state.number(card, LEVEL)
        return shows_its_face(card) and compare(
            level, self.comparison, self.amount.value(state, scope)
        )

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        return _with_faces(review, self, sorts)


def _stat_is(stat: int, comparison: int, amount: Amount) -> Filter:
    return LevelIs(comparison, amount) if stat == LEVEL else StatIs(stat, comparison, amount)


WORDS.adapt(STAT_IS, _stat_is)


@final
class InName(Filter):
    def __init__(self, part: str) -> None:
        self.part = part

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return shows_its_face(card) and self.part in card.definition.name

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        return _with_faces(review, self, sorts)


WORDS.add("feature", "{quoted} in its name", InName)


@final
class HasNamesake(Filter):
    def __init__(self, others: Selector) -> None:
        self.others = others

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        if shows_its_face(card):
            for other in self.others.collect(state, scope):
                readable = other.index != card.index and shows_its_face(other) and scope.sees(other)
                if readable and other.definition.name == card.definition.name:
                    return True
        return False

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        return _with_faces(review, self, sorts)


WORDS.add("feature", "a namesake among {reference}", HasNamesake)


def is_hidden_from(scope: Scope, card: Card) -> bool:
    """Tells whether an agent that reads the ability does not know what the card says."""
    return scope.viewer != NOBODY and card.seen >> scope.viewer & 1 == 0


@final
class Face(Filter):
    """This filter looks at a face-down card as it would be once turned up."""

    def __init__(self, group: Selector) -> None:
        self.group = group

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        if is_hidden_from(scope, card):
            return True
        return self.group.describes(state, scope, face_of(ijinden(state), card))


WORDS.add("qualifier", "whose face is ({selector})", Face)


@final
class HasKind(Filter):
    def __init__(self, kinds: i64) -> None:
        self.kinds = kinds

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        game = ijinden(state)
        return any(game.kinds(ability) & self.kinds for ability in abilities(game, card))


WORDS.add("feature", "{sort}", HasKind)
WORDS.add("feature", "any pressure", HasBits, KEYWORDS, terms.PRESSURE)
