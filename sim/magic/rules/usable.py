"""This module tells whether a spell or an ability can be used, timing aside, and at what cost."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Ability, Static
from sim.engine.cards import Card
from sim.engine.events import has_uses_left
from sim.engine.query import conditions_hold, is_modified, modifiers_on, value, works_here
from sim.engine.scopes import Scope
from sim.engine.terms import STACK
from sim.magic.rules.cards import Activated, Spell, Usable, face, magic_card
from sim.magic.rules.mana import (
    PAYMENT_KEYWORDS,
    can_pay,
    gather_mana,
    largest_x,
    payment_keywords_of,
)
from sim.magic.rules.mechanics import Repricing
from sim.magic.rules.state import Magic
from sim.magic.rules.targets import can_choose
from sim.magic.terms import (
    ABILITY_COSTS,
    CANNOT_ACTIVATE,
    COMMAND,
    COST_CHANGE,
    ONLY_MANA_ABILITIES,
    UNCASTABLE,
)

COMMANDER_TAX: Final = 2
MOST_X: Final = 100
"""The largest X that is offered where no mana is paid for it."""


@final
class AsSpell:
    """This object makes a card count as the spell that it would be, until `end` is called."""

    def __init__(self, card: Card, seat: i64, spell: Spell) -> None:
        self.card = card
        self.zone = card.zone
        self.controller = card.controller
        self.definition = card.definition
        self.cast_from = magic_card(card).cast_from
        if card.zone != STACK:
            magic_card(card).cast_from = card.zone
        card.zone = STACK
        card.controller = seat
        if spell.new_face is not None:
            card.definition = spell.new_face

    def end(self) -> None:
        self.card.zone = self.zone
        magic_card(self.card).cast_from = self.cast_from
        self.card.controller = self.controller
        self.card.definition = self.definition


def keywords_as_spell(game: Magic, seat: i64, card: Card, spell: Spell) -> i64:
    as_spell = AsSpell(card, seat, spell)
    keywords = game.keywords(card)
    as_spell.end()
    return keywords


def scope_of(seat: i64, card: Card, spell: Spell) -> Scope:
    """Returns the point of view of a spell that is yet to be cast."""
    if spell.payments is None and seat == card.controller:
        return card.scope()
    scope = Scope(card.ref, seat)
    scope.bindings = spell.payments
    return scope


def cost_change(game: Magic, seat: i64, card: Card, spell: Spell) -> i64:
    """Returns the generic mana that casting the card costs beyond the spell's own."""
    change: i64 = 0
    if card.zone == COMMAND:
        change += COMMANDER_TAX * game.commander_casts[card.owner]
    for discount in (spell.new_face or face(card)).discounts:
        if conditions_hold(game, discount, scope_of(seat, card, spell)):
            change -= discount.amount.value(game, scope_of(seat, card, spell))
    if is_modified(game, card, COST_CHANGE):
        as_spell = AsSpell(card, seat, spell)
        change += value(game, card, COST_CHANGE)
        as_spell.end()
    return change


def can_cast(game: Magic, seat: i64, card: Card, spell: Spell) -> bool:
    """Returns whether the spell can be cast with the mana from `gather_mana`."""
    if is_forbidden(game, seat, card, spell):
        return False
    most = affordable_x(game, seat, card, spell, cost_change(game, seat, card, spell))
    return most >= 0 and _is_usable(game, scope_of(seat, card, spell), spell, most)


def is_forbidden(game: Magic, seat: i64, card: Card, spell: Spell) -> bool:
    named = game.keywords_named & UNCASTABLE != 0
    return named and keywords_as_spell(game, seat, card, spell) & UNCASTABLE != 0


def is_ready(game: Magic, card: Card, ability: Activated) -> bool:
    """Returns whether only timing, costs and targets can still stand in the ability's way."""
    if not works_here(ability, card) or (
        ability.taps and (card.tapped or game.is_too_new_to_tap(card))
    ):
        return False
    if ability.is_loyalty and _has_used_loyalty(game, card):
        return False
    if not ability.skips_stack and game.obeys(card, ONLY_MANA_ABILITIES):
        return False
    return has_uses_left(game, ability, card.ref) and not game.has_keyword(card, CANNOT_ACTIVATE)


def _has_used_loyalty(game: Magic, card: Card) -> bool:
    for use in game.used:
        if use.source == card.ref and isinstance(use.ability, Activated) and use.ability.is_loyalty:
            return True
    return False


def surcharge(game: Magic, card: Card, ability: Activated) -> i64:
    """Returns the generic mana that an ability costs beyond what is printed."""
    amount = ability.surcharge
    total = i64(0) if amount is None else amount.value(game, card.scope())
    if not is_modified(game, card, ABILITY_COSTS) or ability.skips_stack:
        return total
    for instance in modifiers_on(game, card, ABILITY_COSTS):
        repricing = cast(Repricing, cast(Static, instance.ability).modifier)
        if repricing.kind is None or repricing.kind == ability.label:
            change = repricing.change.value(game, instance)
            floor = repricing.least - ability.mana.mana_value
            total = max(total + change, min(total, floor)) if repricing.least else total + change
    return total


def can_activate(game: Magic, seat: i64, card: Card, ability: Activated) -> bool:
    """Returns whether an ability that `is_ready` can be used with the mana from `gather_mana`."""
    most = affordable_x(game, seat, card, ability, surcharge(game, card, ability))
    return most >= 0 and _is_usable(game, card.scope(), ability, most)


def affordable_x(game: Magic, seat: i64, card: Card, usable: Usable, extra: i64) -> i64:
    """Returns the largest X that the gathered mana allows, or -1 if it cannot pay at all."""
    if not isinstance(usable, Spell):
        return _affordable_x(game, seat, card, usable, extra)
    if game.keywords_named & PAYMENT_KEYWORDS == 0 and not game.solver.is_restricted:
        return _affordable_x(game, seat, card, usable, extra)
    as_spell = AsSpell(card, seat, usable)
    payment_keywords = payment_keywords_of(game, card)
    if payment_keywords:
        gather_mana(game, seat, payment_keywords)
    most = _affordable_x(game, seat, card, usable, extra)
    as_spell.end()
    if payment_keywords:
        gather_mana(game, seat)
    return most


def _affordable_x(game: Magic, seat: i64, card: Card, usable: Usable, extra: i64) -> i64:
    taps = taps_source(usable)
    if not can_pay(game, seat, usable.mana, extra, card, taps):
        return -1
    if usable.mana.xs:
        return largest_x(game, seat, usable.mana, extra, card, taps)
    return i64(MOST_X) if usable.has_x else i64(0)


def _is_usable(game: Magic, scope: Scope, usable: Usable, most_x: i64) -> bool:
    if is_possible(game, scope, usable):
        return True
    return usable.has_x and len(possible_xs(game, scope.fork(), usable, most_x)) > 0


def is_possible(game: Magic, scope: Scope, usable: Usable) -> bool:
    """Returns whether the conditions, the choices and the costs other than mana can be met."""
    if usable.costs and not _can_meet_costs(game, scope, usable):
        return False
    return conditions_hold(game, usable, scope) and can_choose(game, scope, usable.choices)


def _can_meet_costs(game: Magic, scope: Scope, usable: Usable) -> bool:
    card = game.card(scope.source)
    tapped = card.tapped
    card.tapped = tapped or taps_source(usable)  # it cannot be tapped for two costs
    game.imagines_a_tap = card.tapped != tapped
    possible = all(cost.possible(game, scope) for cost in usable.costs)
    card.tapped, game.imagines_a_tap = tapped, False
    return possible


def possible_xs(game: Magic, scope: Scope, usable: Usable, most: i64) -> list[int]:
    xs: list[int] = []
    for x in range(most + 1):
        imagined = with_x(scope, x)
        if is_possible(game, imagined, usable):
            xs.append(x)
        elif x > 0 and not _can_meet_costs(game, imagined, usable):
            break
    return xs


def with_x(scope: Scope, x: i64) -> Scope:
    imagined = scope.fork()
    imagined.bind_number("X", x)
    return imagined


def taps_source(ability: Ability) -> bool:
    return isinstance(ability, Activated) and ability.taps
