"""These words say what cards can have, and what they can be forbidden or allowed."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Ability, Static
from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.limits import CardSorts
from sim.engine.nodes import (
    Amount,
    Effect,
    Filter,
    Modifier,
    Selection,
    Selector,
)
from sim.engine.query import modifiers_on
from sim.engine.review import Review
from sim.engine.scopes import AbilityInstance, Scope
from sim.engine.state import State
from sim.engine.terms import (
    ADJUSTING,
    ATTACKS,
    COLORS,
    EVERY_ZONE,
    KEYWORDS,
    NOBODY,
    POWER,
    THIS_COMBAT,
    TYPES,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.amounts import Constant
from sim.engine.words.colors import colors_of
from sim.engine.words.effects import Gain
from sim.engine.words.modifiers import (
    CHANGE_STAT,
    NO_ABILITIES,
    AddBits,
    ChangeNumber,
    LoseAbilities,
)
from sim.engine.words.selectors import ANYONE, ENEMY
from sim.engine.words.sentences import CANNOT_ATTACK, CANNOT_BLOCK, EVADES
from sim.games.ijinden import terms
from sim.games.ijinden.rules.cards import can_evade
from sim.games.ijinden.rules.rule_changes import AbilitySource, RuleChange
from sim.games.ijinden.rules.state import ijinden

WORDS: Final = Vocabulary()

# Power that a card gains is an ability of it, and is lost with the rest.

WORDS.adapt(CHANGE_STAT, ChangeNumber, ADJUSTING, True)
WORDS.add("modifier", "type ijin", AddBits, TYPES, terms.IJIN)
WORDS.add("modifier", "type haikei", AddBits, TYPES, terms.HAIKEI)
WORDS.adapt(NO_ABILITIES, LoseAbilities, True)


def _colors(first: int, rest: list[int]) -> Modifier:
    return AddBits(COLORS, sum({first, *rest}))


WORDS.add("modifier", "color {color} and {color/and}", _colors)


@final
class BattleBonus(Modifier):
    def __init__(self, attacking: bool, amount: Amount) -> None:
        super().__init__(POWER, is_ability=True)
        self.attacking = attacking
        self.amount = amount

    def apply(
        self, state: State, scope: Scope, instance: AbilityInstance, card: Card, value: i64
    ) -> i64:
        applies = card.attacking if self.attacking else card.blocks != NOBODY
        return value + self.amount.value(state, scope) if applies else value

    def fixed(self, state: State, scope: Scope) -> Modifier:
        return BattleBonus(self.attacking, Constant(self.amount.value(state, scope)))

    def rating(self, judge: Judge) -> i64:
        return judge.number(POWER, self.amount.typical()) // 2

    def review(self, review: Review) -> bool:
        return self.amount.review(review)


WORDS.add("modifier", "attack {change}", BattleBonus, True)
WORDS.add("modifier", "block {change}", BattleBonus, False)


@final
class HasBattleBonus(Filter):
    def __init__(self, attacking: bool) -> None:
        self.attacking = attacking

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        for instance in modifiers_on(state, card, POWER):
            modifier = cast(Static, instance.ability).modifier
            if isinstance(modifier, BattleBonus) and modifier.attacking == self.attacking:
                return True
        return False


WORDS.add("feature", "an attack bonus", HasBattleBonus, True)
WORDS.add("feature", "a block bonus", HasBattleBonus, False)


@final
class BorrowColors(Modifier):
    def __init__(self, cards: Selector) -> None:
        super().__init__(COLORS)
        self.cards = cards

    def apply(
        self, state: State, scope: Scope, instance: AbilityInstance, card: Card, value: i64
    ) -> i64:
        return value | colors_of(state, scope, self.cards)

    def rating(self, judge: Judge) -> i64:
        return 10


WORDS.add("modifier", "the colors of {reference}", BorrowColors)


# What follows is said of cards, and is not theirs to lose, unless it is granted in brackets.

WORDS.constant("deed", "leave", EVERY_ZONE)
WORDS.same("deed", "go to {zones}")
for _form, _bits in [
    ("be destroyed", terms.NO_DESTRUCTION),
    ("be chosen", terms.NO_CHOOSING),
    ("untap", terms.NO_UNTAPPING),
    ("be played", terms.NO_PLAYING),
    ("be placed face down", terms.NO_PLACING_FACE_DOWN),
    ("pay magic costs", terms.NO_PAYING),
    ("draw", terms.NO_DRAWING),
    ("gain placements", terms.NO_MORE_PLACEMENTS),
    ("battle", terms.NO_BATTLE),
]:
    WORDS.constant("deed", _form, _bits)
for _form, _bits in [
    ("be played without their color", terms.ANY_COLOR),
    ("be summoned for free", terms.FREE_SUMMON),
    ("be summoned with no summon left", terms.SUMMON_WITH_NONE_LEFT),
    ("be summoned with a placement", terms.SUMMON_BY_PLACEMENT),
    ("be placed with a summon", terms.PLACE_BY_SUMMON),
    ("be placed from there", terms.PLACE_FROM_GRAVEYARD),
    ("attack while tapped", terms.ATTACK_TAPPED),
]:
    WORDS.constant("liberty", _form, _bits)
WORDS.add("agency", "by abilities", AbilitySource, ANYONE, EVERY_ZONE)
WORDS.add("agency", "by enemy abilities", AbilitySource, ENEMY, EVERY_ZONE)
WORDS.add("agency", "by abilities in|on {zones}", AbilitySource, ANYONE)
WORDS.add("agency", "by enemy abilities in|on {zones}", AbilitySource, ENEMY)


def _forbidden(subject: Selector, deeds: list[int], against: AbilitySource | None) -> Ability:
    bits = 0
    for deed in deeds:
        bits |= deed
    return Static(subject, RuleChange(bits, against))


def _safe_in_battle(subject: Selector) -> Ability:
    return _forbidden(subject, [terms.NO_DESTRUCTION], AbilitySource(ANYONE, 0))


def _allowed(subject: Selector, liberty: int) -> Ability:
    return Static(subject, RuleChange(liberty, None))


def _bound(change: int, subject: Selector) -> Ability:
    return Static(subject, RuleChange(change, None))


def _kept_from(keyword: int, subject: Selector) -> Ability:
    modifier = AddBits(KEYWORDS, keyword)
    modifier.is_ability = False
    return Static(subject, modifier)


WORDS.add("ability", "{selector} cannot {deed/or} {agency?}", _forbidden)
WORDS.add("ability", "{selector} cannot be destroyed in battle", _safe_in_battle)
WORDS.add("ability", "{selector} can {liberty}", _allowed)
WORDS.add("ability", "{selector} is|are destroyed even in victory", _bound, terms.DOOMED)
WORDS.add("ability", "{selector} must attack", _bound, terms.MUST_ATTACK)
WORDS.adapt(CANNOT_ATTACK, _kept_from, terms.CANNOT_ATTACK)
WORDS.adapt(CANNOT_BLOCK, _kept_from, terms.CANNOT_BLOCK)


@final
class Evades(Modifier):
    def __init__(self, blockers: Selector) -> None:
        super().__init__(terms.EVADES)
        self.blockers = blockers

    def apply(
        self, state: State, scope: Scope, instance: AbilityInstance, card: Card, value: i64
    ) -> i64:
        blocker = ijinden(state).candidate_blocker  # None where a card is only being remembered
        return (
            1 if blocker is not None and self.blockers.describes(state, scope, blocker) else value
        )

    def rating(self, judge: Judge) -> i64:
        return 20

    def review_on(self, review: Review, sorts: CardSorts, printed: bool) -> bool:
        attackers = review.require(self, sorts, review.limits.stats[self.stat])
        return can_evade(review, self, attackers, self.blockers)


def _evading(subject: Selector, blockers: Selector) -> Ability:
    return Static(subject, Evades(blockers))


WORDS.adapt(EVADES, _evading)


@final
class MustBlock(Modifier):
    def __init__(self, attacker: Selector) -> None:
        super().__init__(terms.MUST_BLOCK)
        self.attacker = attacker

    def apply(
        self, state: State, scope: Scope, instance: AbilityInstance, card: Card, value: i64
    ) -> i64:
        attackers = self.attacker.collect(state, scope)
        return attackers[0].ref if attackers else value

    def rating(self, judge: Judge) -> i64:
        return -30

    def review(self, review: Review) -> bool:
        attackers = review.limits.events[ATTACKS].subject
        return bool(review.require(self, self.attacker.sorts(review), attackers))


def _compelled(blockers: Selection, attacker: Selector) -> Effect:
    return Gain(blockers, [MustBlock(attacker)], THIS_COMBAT)


WORDS.add("effect", "{selection} must block {reference}", _compelled)


@final
class Everything(Selector):
    """This selector matches cards in every zone. It is never asked to collect them."""

    def collect(self, state: State, scope: Scope) -> list[Card]:
        return []

    def matches(self, state: State, scope: Scope, card: Card) -> bool:
        return True

    def side_sign(self) -> i64:
        return 0


def _suppressed(kinds: int, holders: Selector | None = None) -> Ability:
    return Static(holders or Everything(), AddBits(terms.SUPPRESSED, kinds))


WORDS.add("ability", "{kind} abilities do not trigger", _suppressed)
WORDS.add("ability", "{kind} abilities of {selector} do not trigger", _suppressed)
