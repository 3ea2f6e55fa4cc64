"""This module defines Ijinden's cards, and the kinds of ability that only Ijinden has."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Ability, Grant, Static
from sim.engine.cards import Card, Definition
from sim.engine.judge import Judge
from sim.engine.limits import ANY_CARD, CardSorts, Limits, Requirement
from sim.engine.nodes import Effect, Node, Selector
from sim.engine.review import PRINTED, THIS, Referent, Review
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, DECK, GRAVEYARD, HAND, NOBODY, STACK, TYPES
from sim.engine.words.references import Host
from sim.engine.words.selections import OnCards, Some
from sim.games.ijinden.rules.limits import A_BLOCKER, AN_IJIN, SUMMONED
from sim.games.ijinden.terms import BLOCK_STEP, EQUIPMENT, GUARDIAN, LEVEL, MANA
from sim.messages import _

GUARDIAN_BACK: Final = Definition("", _("guardian"), {TYPES: GUARDIAN}, frozenset(), [])
MANA_BACK: Final = Definition("", "", {LEVEL: 1}, frozenset(), [])


@final
class IjindenCard(Card):
    def __init__(self, index: i64) -> None:
        super().__init__(index)
        self.destroyed: i64 = 0
        """When the card was destroyed, or 0. It stays in play until its triggers are done."""
        self.drained = False
        self.borrowed = False
        """Whether it goes back to the other player as the turn ends."""
        self.equipped_from: i64 = NOBODY

    def clear(self) -> None:
        super().clear()
        self.destroyed = 0
        self.drained = self.borrowed = False
        self.equipped_from = NOBODY

    def copy_from(self, other: Card) -> None:
        super().copy_from(other)
        twin = cast(IjindenCard, other)
        self.destroyed = twin.destroyed
        self.drained = twin.drained
        self.borrowed = twin.borrowed
        self.equipped_from = twin.equipped_from


def ijinden_card(card: Card) -> IjindenCard:
    return cast(IjindenCard, card)


@final
class Spell(Ability):
    """A spell is what a Mahou does.

    With `is_demand`, it can be used only if `effect` is possible.
    """

    def __init__(self, effect: Effect, is_demand: bool) -> None:
        super().__init__()
        self.effect = effect
        self.is_demand = is_demand

    def uses_zones(self) -> bool:
        return False

    def allowed_holdings(self) -> int:
        return PRINTED

    def can_work(self, review: Review) -> bool:
        review.names[THIS] = Referent(review.this_in())  # another ability may resolve it anywhere
        return self.conditions_can_hold(review) and self.effect.review(review)


def can_evade(review: Review, node: Node, attackers: CardSorts, blockers: Selector) -> bool:
    sides = {not sort.own for sort in attackers}
    able = frozenset(s for s in A_BLOCKER.met_by(review.limits.everything) if s.own in sides)
    reason = _("Only the other player's Ijin and guardians block. Name those.")
    return bool(attackers) and bool(review.matching(node, blockers, able, reason))


def _can_join(review: Review, node: Node, summoned: Selector) -> bool:
    able = frozenset(sort for sort in SUMMONED.met_by(review.limits.everything) if sort.own)
    reason = _("It goes only with an Ijin that its own player summons. Write 'an ijin'.")
    if summoned.is_source():
        return review.fault(node, reason)
    return bool(review.matching(node, summoned, able, reason))


@final
class Evasion(Ability):
    """This ability keeps some cards from blocking its card."""

    def __init__(self, blockers: Selector) -> None:
        super().__init__()
        self.blockers = blockers

    def rating(self, judge: Judge) -> i64:
        return 20

    def can_work(self, review: Review) -> bool:
        attacks = review.require(self, review.find(self, THIS), AN_IJIN)
        evades = can_evade(review, self, attacks, self.blockers)
        return evades and self.conditions_can_hold(review)


@final
class Equip(Ability):
    """This ability lets its card go onto an Ijin as that is summoned."""

    def __init__(self, wearers: Selector, granted: Ability) -> None:
        super().__init__()
        self.wearers = wearers
        self.granted = granted
        worn: list[Ability] = [Static(Host(), Grant(granted))]
        self.worn = Definition("", "", {}, frozenset(), worn)
        """What the card counts as while it is equipped."""

    def can_work(self, review: Review) -> bool:
        reason = _("A card equips from the mana zone, the battlefield or the graveyard. Name one.")
        need = Requirement(ANY_CARD, 1 << MANA | 1 << BATTLEFIELD | 1 << GRAVEYARD, reason)
        is_there = bool(review.require(self, review.find(self, THIS), need))
        # To be equipped matters by itself, so only the notes of this count.
        Grant(self.granted).review_on(review, AN_IJIN.met_by(review.limits.everything), False)
        return (
            is_there and _can_join(review, self, self.wearers) and self.conditions_can_hold(review)
        )


@final
class EntersWithSummon(Ability):
    """This ability lets its card enter from hand together with an Ijin that is summoned."""

    def __init__(self, summoned: Selector) -> None:
        super().__init__()
        self.summoned = summoned

    def uses_zones(self) -> bool:
        return False

    def can_work(self, review: Review) -> bool:
        review.names[THIS] = Referent(review.this_in(1 << HAND))
        return _can_join(review, self, self.summoned) and self.conditions_can_hold(review)


@final
class Discount(Ability):
    """A discount lowers a played card's level or magic cost by 1 for each card that pays."""

    def __init__(self, played: Selector, payment: OnCards, payers: Some, stat: i64) -> None:
        super().__init__()
        self.played = played
        self.payment = payment
        self.payers = payers
        self.stat = stat

    def rating(self, judge: Judge) -> i64:
        return 20

    def needs_of_its_card(self, limits: Limits) -> list[Requirement]:
        return [limits.stats[self.stat]] if self.played.is_source() else []

    def can_work(self, review: Review) -> bool:
        reason = _("It works from the battlefield, the mana zone or the graveyard. Name one.")
        need = Requirement(ANY_CARD, ~(1 << DECK | 1 << STACK), reason)
        is_there = bool(review.require(self, review.find(self, THIS), need))
        lowered = review.limits.stats[self.stat]
        own = frozenset(sort for sort in lowered.met_by(review.limits.everything) if sort.own)
        applies = bool(review.matching(self, self.played, own, lowered.reason))
        self.payment.review(review.fork())
        return is_there and applies and self.conditions_can_hold(review)


@final
class Ambush(Ability):
    """An ambush works from face down in the mana zone, as the enemy's block step begins."""

    def __init__(self, effect: Effect) -> None:
        super().__init__()
        self.effect = effect

    def uses_zones(self) -> bool:
        return False

    def allowed_holdings(self) -> int:
        return PRINTED

    def can_work(self, review: Review) -> bool:
        review.names[THIS] = Referent(review.limits.as_moved(review.this_in(), 1 << MANA))
        review.turns = frozenset([False])
        review.phases = 1 << BLOCK_STEP
        self.effect.review(review.fork())  # to turn face up matters by itself
        return self.conditions_can_hold(review)


@final
class LentTrigger(Effect):
    """This effect marks a trigger that is lent to other abilities.

    `lend_triggers` puts those abilities in its place before anything resolves.
    """

    def __init__(self, kinds: i64, borrowers: Selector, once_a_turn: bool) -> None:
        self.kinds = kinds
        self.borrowers = borrowers
        self.once_a_turn = once_a_turn

    def run(self, state: State, frame: Frame) -> None:
        raise NotImplementedError

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return 0

    def review(self, review: Review) -> bool:
        if self.kinds == EQUIPMENT:
            return review.fault(self, _("Equipping is no trigger. Name another kind of ability."))
        return bool(self.borrowers.sorts(review))


class ChangesControl(OnCards):
    """This effect takes cards from the other player. Without one, no turn's end looks for them."""
