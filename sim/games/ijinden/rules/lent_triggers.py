"""One card can lend its trigger to the abilities of others, so that they fire more often.

A borrowed ability waits like any other, with the lender as its `granted_by`.
"""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.abilities import Triggered
from sim.engine.query import abilities, works_here
from sim.engine.scopes import AbilityInstance
from sim.games.ijinden.rules.ability_kinds import lent_trigger_of
from sim.games.ijinden.rules.cards import LentTrigger
from sim.games.ijinden.rules.state import Ijinden


def lend_triggers(game: Ijinden, oldest: i64) -> None:
    """Swaps each waiting lender for its borrowers, and drops those whose lender is used up."""
    for instance in game.waiting[oldest:]:
        lending = lent_trigger_of(instance.ability)
        if lending is not None:
            game.waiting.remove(instance)
            if not _is_used_up(game, instance):
                _lend(game, instance, lending, oldest)
        elif instance.granted_by is not None and _is_used_up(game, instance.granted_by):
            game.waiting.remove(instance)


def _lend(game: Ijinden, lender: AbilityInstance, lending: LentTrigger, oldest: i64) -> None:
    for card in lending.borrowers.collect(game, lender):
        for ability in abilities(game, card):
            wanted = isinstance(ability, Triggered) and game.kinds(ability) & lending.kinds != 0
            if wanted and works_here(ability, card):
                instance = AbilityInstance(ability, card.scope())
                instance.event = lender.event
                instance.granted_by = lender
                instance.held_since = 0
                unaided = any(twin.granted_by is None for twin in _twins(game, instance, oldest))
                if not unaided and game.lets_react(instance):
                    game.waiting.append(instance)


def take_loan(game: Ijinden, instance: AbilityInstance, oldest: i64) -> bool:
    """Drops the other loans of a borrowed ability, and tells whether it counts as a use."""
    loans = [instance]
    for twin in _twins(game, instance, oldest):
        if twin.granted_by is not None:
            game.waiting.remove(twin)
            loans.append(twin)
    lenders = [loan.granted_by for loan in loans if loan.granted_by is not None]
    if all(_is_limited(lender) for lender in lenders):
        game.used.append(lenders[0])
        return True
    return False


def _twins(game: Ijinden, instance: AbilityInstance, oldest: i64) -> list[AbilityInstance]:
    waiting = game.waiting[oldest:]
    return [
        twin
        for twin in waiting
        if twin.ability is instance.ability and twin.source == instance.source
    ]


def _is_limited(lender: AbilityInstance) -> bool:
    lending = lent_trigger_of(lender.ability)
    return lending is not None and lending.once_a_turn


def _is_used_up(game: Ijinden, lender: AbilityInstance) -> bool:
    """Tells whether a lender has had its one use, which all of a player's copies share."""
    return any(
        use.ability is lender.ability and use.controller == lender.controller for use in game.used
    )
