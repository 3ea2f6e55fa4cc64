"""These functions work out the result of a block from the creatures' numbers."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.knowledge import look_alike
from sim.magic.rules.cards import magic_card
from sim.magic.rules.state import Magic
from sim.magic.terms import (
    DEATHTOUCH,
    DOUBLE_STRIKE,
    FIRST_STRIKE,
    INDESTRUCTIBLE,
    PROTECTED,
    TRAMPLE,
    UNPREVENTABLE,
    WITHER,
)

DESPERATE: Final = 10_000
"""The price of life while an attack would be lethal."""


@final
class Fighter:
    def __init__(self, game: Magic, card: Card) -> None:
        self.card = card
        self.power = max(game.assigned_damage(card), 0)
        self.health = game.toughness(card) - card.damage
        self.keywords = game.keywords(card)
        if magic_card(card).regenerations:
            self.keywords |= INDESTRUCTIBLE
        self.worth: i64 = 0

    def damage(self) -> i64:
        return 2 * self.power if self.keywords & DOUBLE_STRIKE else self.power


@final
class Squad:
    """A squad is the creatures that look alike, which are weighed as one."""

    def __init__(self, card: Card) -> None:
        self.card: Final = card
        self.cards: Final = [card]
        self.fighter: Fighter | None = None
        """The numbers of each, once a judge has been asked for them."""

    def size(self) -> i64:
        return len(self.cards)


def enlist(game: Magic, squads: list[Squad], card: Card) -> None:
    """Adds a creature to the squad of its like, or starts one."""
    at: i64 = len(squads)
    while at > 0:
        at -= 1
        squad = squads[at]
        if squad.card.definition is card.definition and look_alike(
            game, game.decider, squad.card, card
        ):
            squad.cards.append(card)
            return
    squads.append(Squad(card))


def is_protected_from(game: Magic, dealer: Fighter, victim: Fighter) -> bool:
    if victim.keywords & PROTECTED == 0 or dealer.keywords & UNPREVENTABLE:
        return False
    return game.is_protected(victim.card, dealer.card)


def _is_lethal(game: Magic, dealer: Fighter, victim: Fighter, damage: i64) -> bool:
    if damage <= 0 or is_protected_from(game, dealer, victim):
        return False
    if victim.keywords & INDESTRUCTIBLE:
        return dealer.keywords & WITHER != 0 and damage >= victim.health
    return damage >= victim.health or dealer.keywords & DEATHTOUCH != 0


def kills_first(game: Magic, dealer: Fighter, victim: Fighter) -> bool:
    """Returns whether the victim dies before it can deal any damage."""
    early = FIRST_STRIKE | DOUBLE_STRIKE
    is_faster = dealer.keywords & early != 0 and victim.keywords & early == 0
    return is_faster and _is_lethal(game, dealer, victim, dealer.power)


def kills(game: Magic, dealer: Fighter, victim: Fighter) -> bool:
    is_enough = _is_lethal(game, dealer, victim, dealer.damage())
    return is_enough and not kills_first(game, victim, dealer)


def stopped(game: Magic, blocker: Fighter, attacker: Fighter) -> i64:
    """Returns the attacker's damage that the block keeps from the city."""
    if attacker.keywords & TRAMPLE == 0 or kills_first(game, blocker, attacker):
        return attacker.damage()
    return min(attacker.damage(), i64(1) if attacker.keywords & DEATHTOUCH else blocker.health)


def block_gain(game: Magic, blocker: Fighter, attacker: Fighter, life_price: i64) -> i64:
    return life_price * stopped(game, blocker, attacker) + exchange(game, blocker, attacker)


def exchange(game: Magic, own: Fighter, other: Fighter) -> i64:
    """Returns the worth of the creatures that die, to the first one's side."""
    gain = other.worth if kills(game, own, other) else i64(0)
    return gain - own.worth if kills(game, other, own) else gain
