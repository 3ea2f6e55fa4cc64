"""These words say what a permanent can have or gain: sizes, types, protection and evasion."""

from __future__ import annotations

import sys
from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Grant, Static
from sim.engine.cards import Card
from sim.engine.errors import InputError
from sim.engine.index import pin_to_cards
from sim.engine.judge import Judge
from sim.engine.limits import CardSorts
from sim.engine.nodes import Amount, Condition, Modifier, Node, Selection, Selector
from sim.engine.query import modifiers_on
from sim.engine.review import Review
from sim.engine.scopes import AbilityInstance, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import (
    ABILITIES_LOST,
    ADJUSTING,
    COLORS,
    DEFINING,
    INDEFINITELY,
    KEYWORDS,
    POWER,
    SEAT,
    TAGS,
    TOUGHNESS,
    TYPES,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.amounts import Per
from sim.engine.words.damage import sized
from sim.engine.words.effects import GAIN, Gain
from sim.engine.words.modifiers import AddBits, ChangeNumber, RemoveBits
from sim.engine.words.references import This
from sim.engine.words.selections import OnCards
from sim.engine.words.sentences import EVADES
from sim.magic.rules.cards import Restriction
from sim.magic.rules.judge import magic_judge
from sim.magic.rules.limits import A_PERMANENT
from sim.magic.rules.state import magic
from sim.magic.rules.subtypes import OTHER_SUBTYPES, SUBTYPES_BY_TYPE
from sim.magic.terms import (
    ANY_COLOR,
    BLOCKS_ONLY,
    CANNOT_LOSE_LIFE,
    CREATURE,
    DEFENDER,
    DESPITE_DEFENDER,
    EVASIVE,
    EVERY_CREATURE_TYPE,
    PERMANENT,
    PROTECTED,
    WHILE_IT_HOLDS,
)
from sim.messages import _

WORDS: Final = Vocabulary()


def _defined(amount: Amount) -> list[Modifier]:
    return sized(DEFINING, amount, amount)


WORDS.add("quality", "size equal to {amount}", _defined)
WORDS.add("modifier", "{stat} equal to {amount}", ChangeNumber, DEFINING, False)
WORDS.add("modifier", "type {card_type}", AddBits, TYPES)
WORDS.add("modifier", "no type {card_type}", RemoveBits, ADJUSTING, TYPES)


@final
class ReplaceBits(Modifier):
    def __init__(self, stat: i64, replaced: i64, bits: i64) -> None:
        super().__init__(stat)
        self.replaced = replaced
        self.bits = bits

    def apply(
        self, state: State, scope: Scope, instance: AbilityInstance, card: Card, value: i64
    ) -> i64:
        return value & ~self.replaced | self.bits

    def rating(self, judge: Judge) -> i64:
        return -100 if self.stat == TYPES and self.bits & CREATURE == 0 else 0

    def is_steady(self) -> bool:
        return True


WORDS.add("modifier", "only type {card_type}", ReplaceBits, TYPES, PERMANENT)
WORDS.add("modifier", "only color {color}", ReplaceBits, COLORS, ANY_COLOR)


@final
class Retype(Modifier):
    """This modifier gives a subtype, perhaps in place of the others of its kind."""

    def __init__(self, replaces: bool, subtype: str) -> None:
        super().__init__(TAGS)
        self.replaces = replaces
        self.subtype = sys.intern(subtype)
        kinds = [names.split() for names in SUBTYPES_BY_TYPE.values()]
        self.rivals = frozenset([name for kind in kinds if subtype in kind for name in kind])
        """The subtypes of the same card type, or none for a creature type."""

    def retag(self, state: State, scope: Scope, tags: frozenset[str]) -> frozenset[str]:
        if self.replaces:
            tags = tags - self.rivals if self.rivals else tags & OTHER_SUBTYPES
        return tags | frozenset([self.subtype])

    def rating(self, judge: Judge) -> i64:
        return 5

    def is_steady(self) -> bool:
        return True


WORDS.add("modifier", "only trait {quoted}", Retype, True)
WORDS.add("modifier", "every creature type", Retype, False, EVERY_CREATURE_TYPE)


@final
class _LosePrintedAbilities(Modifier):
    """This modifier takes a card's abilities as of the first moment, so granted ones stay."""

    def __init__(self) -> None:
        super().__init__(ABILITIES_LOST)

    def apply(
        self, state: State, scope: Scope, instance: AbilityInstance, card: Card, value: i64
    ) -> i64:
        return max(value, 1)

    def rating(self, judge: Judge) -> i64:
        return -judge.recurring_ability()


WORDS.add("modifier", "no printed abilities", _LosePrintedAbilities)


@final
class _Individual(Node):
    def __init__(self, name: str) -> None:
        self.name = name

    def binds_names(self) -> list[str]:
        return [self.name]


@final
class _ByIndividual(Modifier):
    """This modifier works out its number anew for each card, which a letter names."""

    def __init__(self, individual: _Individual, change: Modifier) -> None:
        super().__init__(change.stat, change.layer, change.is_ability)
        if not isinstance(change, ChangeNumber):
            raise InputError(_("'each as' is for sizes and other numbers. Write the rest apart."))
        self.name = individual.name
        self.change = change
        self.parts = (individual, change)
        self.only_raises = change.layer == ADJUSTING and isinstance(change.amount, Per)

    def apply(
        self, state: State, scope: Scope, instance: AbilityInstance, card: Card, value: i64
    ) -> i64:
        about = scope.fork()
        about.bind(self.name, [card])
        return self.change.apply(state, about, instance, card, value)

    def rating(self, judge: Judge) -> i64:
        return self.change.rating(judge)


def _by_individual(name: str, changes: list[Modifier]) -> list[Modifier]:
    return [_ByIndividual(_Individual(name), change) for change in changes]


WORDS.add("quality", "each as {letter} ({qualities})", _by_individual)


def _restricted(keyword: int, cards: Selector) -> list[Modifier]:
    grant = Grant(Restriction(keyword, cards))
    grant.parts = (cards,)
    return [AddBits(KEYWORDS, keyword), grant]


WORDS.add("quality", "protection from {group}", _restricted, PROTECTED)
WORDS.alias("quality", "protection from {color}", "protection from {0} cards")
WORDS.add("quality", "cannot be blocked by {selector}", _restricted, EVASIVE)
WORDS.add("quality", "can block only {group}", _restricted, BLOCKS_ONLY)
WORDS.reword(EVADES, "{0} has cannot be blocked by {1}")
WORDS.alias("quality", "fear", "cannot be blocked by non-artifact non-black creatures")


_NO_DEFENDER: Final = RemoveBits(ADJUSTING, KEYWORDS, DEFENDER)


@final
class Boost(OnCards):
    """This effect is `Gain`, judged as a whole: +3/+3 wins a fight that neither half would."""

    def __init__(self, selection: Selection, modifiers: list[Modifier], until: i64) -> None:
        super().__init__(selection)
        self.gain = Gain(selection, modifiers, until)
        self.modifiers = modifiers
        self.until = until
        self.as_long_as: Condition | None = None

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        if self.as_long_as is None:
            self.gain.apply(state, frame, cards)
        else:
            for modifier in self.modifiers:
                static = Static(This(), modifier.fixed(state, frame))
                static.conditions.append(self.as_long_as)
                pin_to_cards(state, static, frame, cards, WHILE_IT_HOLDS)
            if state.narrating:
                state.say_affected(cards)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        power: i64 = 0
        toughness: i64 = 0
        keywords: i64 = 0
        animates = False
        rest: i64 = 0
        for modifier in self.modifiers:
            is_size = modifier.stat == POWER or modifier.stat == TOUGHNESS
            if is_size and isinstance(modifier, ChangeNumber):
                change = modifier.amount.value(judge.state, scope)
                if modifier.layer != ADJUSTING:
                    change -= base_of(judge.state, card, modifier.stat)
                if modifier.stat == POWER:
                    power += change
                else:
                    toughness += change
            elif makes_creature(modifier):
                animates = not magic(judge.state).is_creature(card)
            elif modifier.plain_keywords() == DESPITE_DEFENDER:
                rest += judge.modifier(card, _NO_DEFENDER, self.until)
            elif modifier.plain_keywords():
                keywords |= modifier.plain_keywords()
            else:
                rest += judge.modifier(card, modifier, self.until)
        if card.zone == SEAT and keywords & (PROTECTED | CANNOT_LOSE_LIFE):
            is_attacked = card.index == magic(judge.state).defender
            rest += magic_judge(judge).fog(card.index) if is_attacked else i64(0)
        if animates:
            rest += magic_judge(judge).animation(card, power, self.until)
        gain = rest + magic_judge(judge).boost(card, power, toughness, keywords, self.until)
        return judge.favor(scope, card.controller) * gain

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        if all(modifier.stat in (POWER, TOUGHNESS) for modifier in self.modifiers):
            sorts = review.require(self, sorts, A_PERMANENT)
        return not self.modifiers or self.gain.review_on(review, sorts)


WORDS.adapt(GAIN, Boost)


def base_of(state: State, card: Card, stat: i64) -> i64:
    """Returns a number as it is before anything is added to it."""
    base = card.definition.stats[stat]
    for instance in modifiers_on(state, card, stat):
        modifier = cast(Static, instance.ability).modifier
        if modifier.layer < ADJUSTING:
            base = modifier.apply(state, instance, instance, card, base)
    return base


def makes_creature(modifier: Modifier) -> bool:
    """Returns whether the modifier makes a card a creature."""
    if modifier.stat == TYPES and isinstance(modifier, (AddBits, ReplaceBits)):
        return modifier.bits & CREATURE != 0
    return False


def _as_long_as(selection: Selection, modifiers: list[Modifier], as_long_as: Condition) -> Boost:
    for modifier in modifiers:
        if isinstance(modifier, Grant) and any(a.needs_index() for a in modifier.abilities):
            raise InputError(
                _(
                    "{text} cannot be gained 'for as long as'. Put 'while' in it.",
                    text=modifier.text,
                )
            )
    boost = Boost(selection, modifiers, INDEFINITELY)
    boost.as_long_as = as_long_as
    return boost


WORDS.add("effect", "{selection} gains|gain {qualities} for as long as ({condition})", _as_long_as)
