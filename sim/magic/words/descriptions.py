"""These words are Magic's nouns, adjectives, steps and events."""

from __future__ import annotations

import sys
from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card, tag_bit
from sim.engine.nodes import Condition, Filter, Selector, Trigger
from sim.engine.query import tags
from sim.engine.review import Review
from sim.engine.scopes import Scope
from sim.engine.state import State
from sim.engine.terms import (
    BATTLEFIELD,
    COLORS,
    KEYWORDS,
    NOBODY,
    STACK,
    THIS_COMBAT,
    TYPES,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.conditions import IT_IS_THE_PHASE
from sim.engine.words.effects import THIS_BATTLE
from sim.engine.words.filters import IS_TOKEN, TAGGED, HasBits
from sim.engine.words.selectors import Noun
from sim.engine.words.triggers import BECOMES_BLOCKED, between
from sim.magic import terms
from sim.magic.rules.cards import magic_card
from sim.magic.rules.departures import attachments_of
from sim.magic.rules.limits import COMBAT
from sim.magic.rules.state import magic
from sim.magic.rules.subtypes import OTHER_SUBTYPES
from sim.magic.terms import CHANGELING, EVERY_CREATURE_TYPE, IS_CAST, TOKEN_CARD

WORDS: Final = Vocabulary()


def _add_the_plain_words() -> None:
    for name, bit in terms.TYPE_BITS.items():
        WORDS.constant("card_type", name, bit)
        if bit & terms.PERMANENT:
            WORDS.add("noun", f"{name}|{name}s", Noun, bit, BATTLEFIELD)
    for position, name in enumerate(terms.COLOR_NAMES):
        WORDS.constant("color", str(name), 1 << position)
    for name, bit in terms.KEYWORD_BITS.items():
        WORDS.constant("keyword", name, bit)
    for step, name in enumerate(terms.STEP_NAMES):
        if step not in (terms.UNTAP, terms.FIRST_STRIKE_DAMAGE, terms.CLEANUP):
            is_also_a_phase = step in (terms.DRAW_STEP, terms.END_STEP)
            WORDS.constant("phase", f"{name}|phase" if is_also_a_phase else str(name), step)


_add_the_plain_words()
WORDS.add("noun", "permanent|permanents", Noun, terms.PERMANENT | terms.UNTOUCHABLE, BATTLEFIELD)
WORDS.add("noun", "spell|spells", Noun, 0, STACK)
WORDS.add("adjective", "{card_type}", HasBits, TYPES)
WORDS.constant("zone", "exile", terms.EXILE)
WORDS.constant("zone", "command zone", terms.COMMAND)
WORDS.constant("zone", "stack|chain", STACK)
WORDS.constant("stat", "mana value", terms.MANA_VALUE)
WORDS.constant("stat", "cost", terms.COST_CHANGE)
WORDS.constant("stat", "attack tax", terms.ATTACK_TAX)
WORDS.constant("stat", "land plays", terms.EXTRA_LANDS)
WORDS.constant("stat", "hand size", terms.EXTRA_HAND_SIZE)
WORDS.adapt(THIS_BATTLE, int, THIS_COMBAT)
WORDS.constant("duration", "through own next turn", terms.THROUGH_OWN_TURN)


def has_subtype(state: State, card: Card, subtype: str, of_creatures: bool) -> bool:
    subtypes = tags(state, card)
    if subtype in subtypes:
        return True
    if not of_creatures:
        return False
    retyped = subtypes is not card.definition.tags or card.frozen or card.token
    is_changeling = card.definition.stats[KEYWORDS] & CHANGELING != 0
    return is_changeling or (retyped and EVERY_CREATURE_TYPE in subtypes)


@final
class Subtype(Filter):
    def __init__(self, subtype: str) -> None:
        self.subtype = sys.intern(subtype)
        self.of_creatures = subtype not in OTHER_SUBTYPES

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return has_subtype(state, card, self.subtype, self.of_creatures)

    def tag_bits(self) -> i64:
        return tag_bit(self.subtype)

    def is_steady(self) -> bool:
        return True


WORDS.adapt(TAGGED, Subtype)

# Facts about a card that need no more than a look.
_TOKEN: Final = 0
_MULTICOLORED: Final = 1
_COMMANDER: Final = 2
_ACTIVE: Final = 3
_DEFENDING: Final = 4
_BLOCKED: Final = 5
_NEW: Final = 6


@final
class Fact(Filter):
    def __init__(self, fact: i64) -> None:
        self.fact = fact

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        game = magic(state)
        if self.fact == _TOKEN:
            return card.token or card.printed.stats[TYPES] & TOKEN_CARD != 0
        if self.fact == _MULTICOLORED:
            colors = game.number(card, COLORS)
            return colors & (colors - 1) != 0
        if self.fact == _COMMANDER:
            return game.is_commander(card)
        if self.fact == _ACTIVE:
            return game.is_active(card.controller)
        if self.fact == _DEFENDING:
            return card.controller == game.defender
        if self.fact == _BLOCKED:
            return magic_card(card).blocked
        return magic_card(card).arrived == game.turns_taken

    def is_steady(self) -> bool:
        return self.fact == _TOKEN or self.fact == _MULTICOLORED or self.fact == _COMMANDER


WORDS.adapt(IS_TOKEN, Fact, _TOKEN)
WORDS.add("adjective", "multicolored", Fact, _MULTICOLORED)
WORDS.add("adjective", "commander", Fact, _COMMANDER)
WORDS.add("adjective", "active", Fact, _ACTIVE)
WORDS.add("adjective", "defending", Fact, _DEFENDING)
WORDS.add("adjective", "blocked", Fact, _BLOCKED)
WORDS.add("qualifier", "that entered this turn", Fact, _NEW)


@final
class HasAttachment(Filter):
    """This filter passes a card that has an attachment of some description."""

    def __init__(self, attachments: Selector) -> None:
        self.attachments = attachments

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return any(self.attachments.describes(state, scope, c) for c in attachments_of(state, card))


WORDS.add("qualifier", "bearing ({selector})", HasAttachment)


@final
class ControlledBy(Filter):
    def __init__(self, players: Selector) -> None:
        self.players = players

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        seat = card.controller
        return seat != NOBODY and self.players.matches(state, scope, state.cards[seat])


WORDS.add("qualifier", "controlled by {reference}", ControlledBy)


@final
class InStep(Condition):
    def __init__(self, step: i64) -> None:
        self.phases: i64 = COMBAT if step == terms.BEGINNING_OF_COMBAT else 1 << step

    def holds(self, state: State, scope: Scope) -> bool:
        return self.phases >> magic(state).phase & 1 != 0

    def review(self, review: Review) -> bool:
        return review.can_be_phase(self, self.phases)

    def assume(self, review: Review) -> None:
        review.phases &= self.phases


WORDS.adapt(IT_IS_THE_PHASE, InStep)


@final
class IsCast(Trigger):
    def zones(self) -> i64:
        return 1 << STACK


WORDS.add("event", "{selector} is|are cast", IsCast, 1 << IS_CAST)
WORDS.add("event", "{selector} is|are sacrificed", Trigger, 1 << terms.IS_SACRIFICED)
WORDS.adapt(BECOMES_BLOCKED, Trigger, 1 << terms.IS_BLOCKED)
WORDS.add("event", "{selector} is|are targeted", Trigger, 1 << terms.IS_TARGETED)
WORDS.add("event", "{selector} is|are targeted from {selector}", between, terms.IS_TARGETED)
