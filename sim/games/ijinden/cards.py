"""Ijinden's cards, and the kinds of ability that only it has."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Ability, Grant, Static
from sim.engine.cards import Card, Definition
from sim.engine.judge import Judge
from sim.engine.nodes import Effect, Selector
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import NOBODY, TYPES
from sim.engine.words.references import Host
from sim.engine.words.selections import OnCards, Some
from sim.games.ijinden.terms import GUARDIAN, LEVEL

GUARDIAN_BACK: Final = Definition("", "guardian", {TYPES: GUARDIAN}, frozenset(), [])
MANA_BACK: Final = Definition("", "", {LEVEL: 1}, frozenset(), [])


@final
class IjindenCard(Card):
    def __init__(self, index: i64) -> None:
        super().__init__(index)
        self.destroyed: i64 = 0
        """When it was destroyed, or 0. It stays on the battlefield until its triggers are done."""
        self.drained = False
        self.equipped_from: i64 = NOBODY

    def clear(self) -> None:
        super().clear()
        self.destroyed = 0
        self.drained = False
        self.equipped_from = NOBODY

    def copy_from(self, other: Card) -> None:
        super().copy_from(other)
        twin = cast(IjindenCard, other)
        self.destroyed = twin.destroyed
        self.drained = twin.drained
        self.equipped_from = twin.equipped_from


def ijinden_card(card: Card) -> IjindenCard:
    return cast(IjindenCard, card)


@final
class Spell(Ability):
    """What a Mahou does. It can be used only if `effect` is possible, when that is a demand."""

    def __init__(self, effect: Effect, is_demand: bool) -> None:
        super().__init__()
        self.effect = effect
        self.is_demand = is_demand


@final
class Evasion(Ability):
    def __init__(self, blockers: Selector) -> None:
        super().__init__()
        self.blockers = blockers

    def rating(self, judge: Judge) -> i64:
        return 20


@final
class Equip(Ability):
    """Lets its card go onto an Ijin as that is summoned."""

    def __init__(self, wearers: Selector, granted: Ability) -> None:
        super().__init__()
        self.wearers = wearers
        self.granted = granted
        worn: list[Ability] = [Static(Host(), Grant(granted))]
        self.worn = Definition("", "", {}, frozenset(), worn)
        """What the card counts as while it is equipped."""


@final
class Escort(Ability):
    """Lets its card enter from hand together with an Ijin that is summoned."""

    def __init__(self, summoned: Selector) -> None:
        super().__init__()
        self.summoned = summoned


@final
class Discount(Ability):
    """Lowers a card's level or magic cost as it is played, by 1 for each card that pays."""

    def __init__(self, played: Selector, payment: OnCards, payers: Some, stat: i64) -> None:
        super().__init__()
        self.played = played
        self.payment = payment
        self.payers = payers
        self.stat = stat

    def rating(self, judge: Judge) -> i64:
        return 20


@final
class Ambush(Ability):
    """Works while its card lies face down in the mana zone, as the enemy's block step begins."""

    def __init__(self, effect: Effect) -> None:
        super().__init__()
        self.effect = effect


@final
class Lending(Effect):
    """Stands in for the effect of a trigger that is lent to other abilities: `lending` puts those
    in its place before anything resolves."""

    def __init__(self, kinds: i64, borrowers: Selector, once_a_turn: bool) -> None:
        self.kinds = kinds
        self.borrowers = borrowers
        self.once_a_turn = once_a_turn

    def run(self, state: State, frame: Frame) -> None:
        raise NotImplementedError

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return 0
