"""These functions sort spells and abilities by when they are best played, from their trees."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.abilities import Static
from sim.engine.cards import Card
from sim.engine.nodes import Node
from sim.engine.terms import (
    ADJUSTING,
    BATTLEFIELD,
    INDEFINITELY,
    POWER,
    TOUGHNESS,
)
from sim.engine.words.effects import Put
from sim.engine.words.modifiers import ChangeNumber
from sim.engine.words.selections import All
from sim.engine.words.selectors import Group
from sim.games.city.player.boosts import HINDRANCES
from sim.games.city.rules.state import City
from sim.magic.rules.cards import Spell, Usable
from sim.magic.rules.mechanics import Permit
from sim.magic.rules.targets import Target
from sim.magic.rules.usable import (
    taps_source,
)
from sim.magic.terms import (
    ATTACK_TAX,
    CANNOT_ATTACK,
)
from sim.magic.words.life import Fog
from sim.magic.words.permanents import Regenerate, Sacrifice, Tap
from sim.magic.words.qualities import Boost
from sim.magic.words.spells import Counter

# The kinds of play, which differ in when they are best made.
PLAIN: Final = 0
ANSWER: Final = 1  # it has a target, and a better one may come
TRICK: Final = 2  # it lasts for the turn
BARRIER: Final = 3  # it hinders attacks, and so lasts for one of the enemy's turns
RESCUE: Final = 4  # it only keeps off combat damage, and so waits for the enemy's attack
COUNTER: Final = 5  # it is the one kind that cannot wait for a spell to resolve


def classify(card: Card, usable: Usable) -> i64:
    effect = usable.effect
    nodes: list[Node] = [] if effect is None else effect.walk()
    if isinstance(effect, (Fog, Regenerate)):
        return RESCUE
    if any(isinstance(node, Counter) for node in nodes):
        return COUNTER
    if isinstance(usable, Spell) and any(_hinders(ability) for ability in card.printed.abilities):
        return BARRIER
    if any(_lasts_for_the_turn(node) for node in nodes):
        return TRICK
    return ANSWER if any(_targets_the_enemy(node) for node in nodes) else PLAIN


def _targets_the_enemy(node: Node) -> bool:
    """Returns whether the node is a target that may be one of the enemy's permanents."""
    if not isinstance(node, Target) or node.selector.side_sign() > 0:
        return False
    groups = [part for part in node.walk() if isinstance(part, Group)]
    return any(group.zones >> BATTLEFIELD & 1 for group in groups)


def _hinders(ability: Node) -> bool:
    if not isinstance(ability, Static) or ability.self_only:
        return False
    return (
        ability.modifier.stat == ATTACK_TAX
        or ability.modifier.plain_keywords() & CANNOT_ATTACK != 0
    )


def strengthens(game: City, card: Card, usable: Usable) -> bool:
    """Returns whether a play adds to an attack, and costs no attacker."""
    for cost in usable.costs:
        if isinstance(cost, (Put, Sacrifice, Tap)):
            is_itself = isinstance(cost.selection, All) and cost.selection.selector.is_source()
            if not is_itself or (card.zone == BATTLEFIELD and game.is_creature(card)):
                return False
    if taps_source(usable) and game.is_creature(card) and game.race.will_attack(card):
        return False
    effect = usable.effect
    return isinstance(effect, Boost) and not any(
        isinstance(change, ChangeNumber) and change.amount.typical() < 0
        for change in effect.modifiers
    )


def spends_other_permanents(usable: Usable) -> bool:
    for cost in usable.costs:
        if isinstance(cost, (Sacrifice, Tap)) and not isinstance(cost.selection, All):
            return True
    return False


def is_a_mere_pump(usable: Usable) -> bool:
    """Returns whether a trick only makes creatures stronger, and so is of no use after combat."""
    effect = usable.effect
    if usable.costs or not isinstance(effect, Boost):
        return False
    for change in effect.modifiers:
        if isinstance(change, ChangeNumber) and (change.stat == POWER or change.stat == TOUGHNESS):
            if change.layer != ADJUSTING or change.amount.typical() < 0:
                return False
        elif change.plain_keywords() == 0 or change.plain_keywords() & HINDRANCES:
            return False
    return True


def _lasts_for_the_turn(node: Node) -> bool:
    if isinstance(node, Boost) and node.until != INDEFINITELY:
        return not all(isinstance(modifier, Permit) for modifier in node.modifiers)
    return isinstance(node, Fog)
