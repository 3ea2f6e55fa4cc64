"""This module pays mana costs for a player, from their pool, lands, rocks and creatures."""

from __future__ import annotations

from typing import Final, cast

from mypy_extensions import i64

from sim.engine.abilities import Static
from sim.engine.cards import NOTHING_PINNED, Card
from sim.engine.events import has_uses_left, new_event
from sim.engine.index import lowest_bit
from sim.engine.moves import move, set_tapped
from sim.engine.query import abilities, conditions_hold, is_modified, modifiers_on, value
from sim.engine.scopes import AbilityInstance, Scope
from sim.engine.terms import (
    ABILITIES,
    ABILITIES_LOST,
    BY_ABILITY,
    COLORS,
    GRAVEYARD,
    HAND,
    NOBODY,
    POWER,
    STACK,
    TYPES,
)
from sim.magic.rules.cards import MagicDefinition, ManaAbility, face, magic_card
from sim.magic.rules.costs import NO_COST, ManaCost
from sim.magic.rules.mechanics import ExtraMana, Yield, code_of, note_deed
from sim.magic.rules.solver import FROM_POOL, ManaBatch
from sim.magic.rules.state import Magic
from sim.magic.terms import (
    ANY_COLOR,
    ARTIFACT,
    CANNOT_ACTIVATE,
    CONVOKE,
    DELVE,
    EXILE,
    EXTRA_MANA,
    IMPROVISE,
    IS_CAST,
    MANA_KINDS,
    MANA_VALUE,
    SNOW,
)

# What it costs a player to use a source, beyond the colours that it could have given later.
_PAINFUL: Final = 200
_A_CREATURE: Final = 300
_USED_UP: Final = 600
_HAS_OTHER_USES: Final = 60

PAYMENT_KEYWORDS: Final = CONVOKE | DELVE | IMPROVISE
_BY_TAPPING: Final = ManaAbility([], NO_COST, True)
_BY_EXILING: Final = ManaAbility([], NO_COST, False)


def gather_mana(game: Magic, seat: i64, payment_keywords: i64 = 0) -> None:
    """Makes `game.solver` one that knows all the mana that the player could pay with now."""
    if payment_keywords or game.imagines_a_tap or seat == NOBODY:
        game.solver = game.spare_solver
        _gather_anew(game, seat, payment_keywords)
        return
    solver = game.solver = game.solvers[seat]
    decision = i64(NOBODY) if game.decider == NOBODY else game.decisions
    stands = solver.is_steady or (decision != NOBODY and decision == solver.decision)
    if stands and solver.stamp == game.stamp(seat) and game.steady.is_on:
        solver.gathered = True
        game.count_steps(solver.steps)
        return
    reads, work = game.steady.unsteady_reads, game.work.done
    solver.stamp = NOBODY
    _gather_anew(game, seat, 0)
    solver.stamp, solver.decision = game.stamp(seat), decision
    solver.is_steady = game.steady.unsteady_reads == reads
    solver.steps = game.work.done - work


def _gather_anew(game: Magic, seat: i64, payment_keywords: i64) -> None:
    solver = game.solver
    solver.clear()
    if not game.has_resources(seat):
        return
    if game.floating >> seat & 1:
        for kind in range(MANA_KINDS):
            if game.pools[seat * MANA_KINDS + kind]:
                solver.add(NOBODY, FROM_POOL, 1 << kind, game.pools[seat * MANA_KINDS + kind], True)
    for card in game.field(seat):
        if (game.modifiers.kinds | card.modified) & (1 << ABILITIES | 1 << ABILITIES_LOST) == 0:
            for printed in face(card).mana_abilities:
                _add_if_ready(game, card, printed)
        else:
            for ability in abilities(game, card):
                if isinstance(ability, ManaAbility):
                    _add_if_ready(game, card, ability)
        if payment_keywords and not card.tapped:
            _add_keyword_payment(game, card, payment_keywords)
    if payment_keywords & DELVE:
        for card in game.zone(seat, GRAVEYARD).cards:
            if card.zone == GRAVEYARD:  # one that counts as the spell cannot pay for itself
                solver.add(card.index, _BY_EXILING, 0, 1, True)


def payment_keywords_of(game: Magic, spell: Card) -> i64:
    """Returns which of convoke, delve and improvise a card has, if it is a spell."""
    if game.keywords_named & PAYMENT_KEYWORDS == 0 or spell.zone != STACK:
        return 0
    return game.keywords(spell) & PAYMENT_KEYWORDS


def _add_keyword_payment(game: Magic, card: Card, payment_keywords: i64) -> None:
    if payment_keywords & CONVOKE and game.is_creature(card):
        game.solver.add(card.index, _BY_TAPPING, value(game, card, COLORS), 1, True)
    elif payment_keywords & IMPROVISE and value(game, card, TYPES) & ARTIFACT:
        game.solver.add(card.index, _BY_TAPPING, 0, 1, True)


def _add_if_ready(game: Magic, card: Card, ability: ManaAbility) -> None:
    if _is_ready(game, card, ability):
        _add_source(game, card, ability)


def _is_ready(game: Magic, card: Card, ability: ManaAbility) -> bool:
    if ability.taps and (card.tapped or game.is_too_new_to_tap(card)):
        return False
    if ability.costs or ability.conditions or ability.uses_per_turn:
        game.steady.unsteady_reads += 1
    for cost in ability.costs:
        if not cost.possible(game, card.scope()):
            return False
    if ability.conditions and not conditions_hold(game, ability, card.scope()):
        return False
    return has_uses_left(game, ability, card.ref) and not game.has_keyword(card, CANNOT_ACTIVATE)


def _add_source(game: Magic, card: Card, ability: ManaAbility) -> None:
    enriched = is_modified(game, card, EXTRA_MANA) and ability.taps
    extras = modifiers_on(game, card, EXTRA_MANA) if enriched else NOTHING_PINNED
    for way in ability.ways:
        first = game.solver.size
        for part in way:
            _add_batches(game, card, ability, part, card.scope(), first)
        for instance in extras:
            extra = cast(ExtraMana, cast(Static, instance.ability).modifier)
            if game.solver.size > first and len(extra.yields) == 0:
                game.solver.enlarge(first)
            for part in extra.yields:
                _add_batches(game, card, ability, part, game.card(instance.source).scope(), first)


def _add_batches(
    game: Magic, card: Card, ability: ManaAbility, part: Yield, scope: Scope, first: i64
) -> None:
    """Gives the solver one yield. `first` is where the batches of this use of the source begin."""
    game.steady.unsteady_reads += part.variable_colors is not None or not part.amount.is_steady()
    left = part.amount.value(game, scope)
    kinds = kinds_of(game, scope, part)
    while left > 0 and kinds:
        amount = i64(1) if part.mixed else left
        left -= amount
        batch = game.solver.add(card.index, ability, kinds, amount, game.solver.size == first)
        batch.snow = card.definition.stats[TYPES] & SNOW != 0


def kinds_of(game: Magic, scope: Scope, part: Yield) -> i64:
    if part.kinds:
        return part.kinds
    if part.variable_colors is not None:
        return part.variable_colors.kinds(game, scope)
    commander = game.commanders[scope.controller]
    if commander == NOBODY:
        return 0
    return cast(MagicDefinition, game.cards[commander].printed).identity


def can_pay(game: Magic, seat: i64, cost: ManaCost, extra: i64, payee: Card, taps: bool) -> bool:
    """Returns whether the gathered mana pays the cost, with `extra` added to its generic part.

    With `taps`, the payee cannot be tapped for mana.
    """
    solver = game.solver
    generic = max(cost.generic + extra, 0)
    if cost.least + generic > solver.most:
        return False
    for at in range(solver.size):
        batch = solver.batches[at]
        only_for = batch.ability.only_for
        batch.usable = not (taps and batch.card == payee.index) and (
            only_for is None or only_for.matches(game, game.cards[batch.card].scope(), payee)
        )
    return solver.solve(cost, generic, game.life_to_spend(seat))


def largest_x(game: Magic, seat: i64, cost: ManaCost, extra: i64, payee: Card, taps: bool) -> i64:
    """Returns the largest X that the gathered mana pays for. X = 0 must be payable."""
    x: i64 = 0
    while cost.xs and can_pay(game, seat, cost, extra + (x + 1) * cost.xs, payee, taps):
        x += 1
    return x


def available(game: Magic, seat: i64) -> i64:
    """Returns how much mana the player could pay now."""
    gather_mana(game, seat)
    game.solver.free_all()
    game.solver.solve(NO_COST, 0, 0)
    return game.solver.spare(False)


def pay(game: Magic, seat: i64, cost: ManaCost, extra: i64, payee: Card, taps: bool) -> bool:
    """Pays with the sources that are least missed. Their side effects may start frames."""
    if len(cost.pips) == 0 and cost.generic + extra <= 0:
        return True
    gather_mana(game, seat, payment_keywords_of(game, payee))
    solver = game.solver
    solver.stamp = NOBODY  # the order by price is for this payment alone
    _set_prices(game, seat, payee)
    if not can_pay(game, seat, cost, extra, payee, taps):
        return False
    solver.choose_the_rest()
    owed = solver.generic
    used: list[ManaBatch] = []
    for position in range(solver.size):
        at = solver.order.at(position)
        batch = solver.batches[at]
        if solver.is_chosen(batch):
            used.append(batch)
            if batch.way == at:
                owed += batch.ability.mana.generic
    for batch in used:
        spent = min(owed, batch.left)
        owed -= spent
        if payee.zone == STACK and (batch.card == NOBODY or len(batch.ability.ways) > 0):
            magic_card(payee).mana_spent += batch.amount - batch.left + spent
        _settle_with_pool(game, seat, batch, batch.left - spent)
    for batch in used:
        if batch.card != NOBODY and solver.batches[batch.way] is batch:
            if payee.zone == STACK:  # what fed a source was not spent on the spell
                magic_card(payee).mana_spent -= batch.ability.mana.mana_value
            _use(game, game.cards[batch.card], batch.ability, payee)
    game.lose_life(seat, solver.life)
    return True


def _settle_with_pool(game: Magic, seat: i64, batch: ManaBatch, left: i64) -> None:
    if batch.card == NOBODY:
        game.add_mana(seat, lowest_bit(batch.kinds), left - batch.amount)
    elif left and batch.ability.only_for is None and len(batch.ability.ways) > 0:
        game.add_mana(seat, lowest_bit(batch.open_kinds), left)


def _earns_bonus(game: Magic, card: Card, ability: ManaAbility, payee: Card) -> bool:
    spells = ability.bonus_for
    return spells is not None and payee.zone == STACK and spells.matches(game, card.scope(), payee)


def _use(game: Magic, card: Card, ability: ManaAbility, payee: Card) -> None:
    if ability.bonus is not None and _earns_bonus(game, card, ability, payee):
        instance = AbilityInstance(ability.bonus, card.scope())
        instance.event = new_event(game, IS_CAST, payee)
        game.waiting.append(instance)
    if game.heeds_deeds and len(ability.ways) > 0:
        note_mana_ability(game, card, ability.taps)
    if ability is _BY_EXILING:
        move(game, card, EXILE)
    if ability.taps:
        set_tapped(game, card, True)
    if ability.uses_per_turn:
        game.used.append(AbilityInstance(ability, card.scope()))
    if ability.costs or ability.side_effects:
        for effect in reversed(ability.costs + ability.side_effects):
            game.begin(effect, card.scope(), BY_ABILITY)


def note_mana_ability(game: Magic, card: Card, taps: bool) -> None:
    note_deed(game, card, _MANA_ACTIVATION)
    if taps:
        note_deed(game, card, _TAPPING_FOR_MANA)


_MANA_ACTIVATION: Final = code_of("mana activation")
_TAPPING_FOR_MANA: Final = code_of("tapping for mana")


def _set_prices(game: Magic, seat: i64, payee: Card) -> None:
    """Prices each batch. A colour is dear if the hand needs much of it and few sources give it."""
    solver = game.solver
    for at in range(solver.size):
        batch = solver.batches[at]
        batch.price = i64(-1000) if batch.card == NOBODY else _drawback(game, batch, payee)
    kinds = solver.kinds & ANY_COLOR
    several = kinds & (kinds - 1) != 0
    while kinds:
        bit: i64 = 1 << lowest_bit(kinds)
        kinds ^= bit
        dearness = 4 + _scarcity(game, seat, bit) if several else i64(4)
        for at in range(solver.size):
            if solver.batches[at].kinds & bit:
                solver.batches[at].price += dearness
    solver.sort_by_price()


def _drawback(game: Magic, batch: ManaBatch, payee: Card) -> i64:
    card = game.cards[batch.card]
    if batch.ability is _BY_EXILING:
        return -500 + card.printed.stats[MANA_VALUE]
    price: i64 = _A_CREATURE if card is payee else 0
    if _earns_bonus(game, card, batch.ability, payee):
        price -= 100
    if batch.ability.costs:
        price += _USED_UP
    if batch.ability.side_effects:
        price += _PAINFUL
    if game.is_creature(card):
        price += _A_CREATURE + 10 * min(card.definition.stats[POWER], 10) - min(batch.amount, 20)
    if face(card).activated_zones:
        price += _HAS_OTHER_USES
    return price - 20 if batch.ability.only_for is not None else price


def pips_in_hand(game: Magic, seat: i64, kinds: i64) -> i64:
    count: i64 = 0
    for card in game.zone(seat, HAND).cards:
        for pip in face(card).spell.mana.pips:
            if pip & kinds:
                count += 1
    return count


def _scarcity(game: Magic, seat: i64, color: i64) -> i64:
    sources: i64 = 0
    for at in range(game.solver.size):
        if game.solver.batches[at].kinds & color:
            sources += 1
    return min(10 * pips_in_hand(game, seat, color) // sources, 50)
