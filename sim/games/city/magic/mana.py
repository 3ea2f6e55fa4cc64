"""Pays mana costs for a player, from their pool, lands, rocks and creatures."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.events import has_uses_left
from sim.engine.index import lowest_bit
from sim.engine.moves import set_tapped
from sim.engine.query import abilities, conditions_hold
from sim.engine.scopes import Live
from sim.engine.terms import ABILITIES, BY_ABILITY, HAND, MUTED, NOBODY, POWER, TYPES
from sim.games.city.magic.cards import ManaAbility, Yield, face
from sim.games.city.magic.costs import NO_COST, ManaCost
from sim.games.city.magic.solver import FROM_POOL, Lot
from sim.games.city.magic.state import Magic
from sim.games.city.magic.terms import ANY_COLOR, CANNOT_ACTIVATE, MANA_KINDS, SNOW

# What it costs a player to use a source, beyond the colours that it could have given later.
_PAINFUL: Final = 200
_A_CREATURE: Final = 300
_USED_UP: Final = 600
_HAS_OTHER_USES: Final = 60


def gather(game: Magic, seat: i64) -> None:
    """Tells the solver of all that the player could pay with now."""
    solver = game.solver
    solver.clear()
    if not game.has_resources(seat):
        return
    if game.floating >> seat & 1:
        for kind in range(MANA_KINDS):
            if game.pools[seat * MANA_KINDS + kind]:
                solver.add(NOBODY, FROM_POOL, 1 << kind, game.pools[seat * MANA_KINDS + kind], True)
    for card in game.field(seat):
        changed = (game.modifiers.kinds | card.modified) & (1 << ABILITIES | 1 << MUTED) != 0
        for ability in abilities(game, card) if changed else face(card).mana_abilities:
            if isinstance(ability, ManaAbility) and _is_ready(game, card, ability):
                _add_source(game, card, ability)


def _is_ready(game: Magic, card: Card, ability: ManaAbility) -> bool:
    if ability.taps and (card.tapped or game.is_sick(card)):
        return False
    for cost in ability.costs:
        if not cost.possible(game, card.scope()):
            return False
    if ability.conditions and not conditions_hold(game, ability, card.scope()):
        return False
    return has_uses_left(game, ability, card.ref) and not game.keywords(card) & CANNOT_ACTIVATE


def _add_source(game: Magic, card: Card, ability: ManaAbility) -> None:
    scope = card.scope()
    for way in ability.ways:
        new_way = True
        for part in way:
            amount = part.amount.value(game, scope)
            kinds = kinds_of(game, card.controller, part)
            if amount > 0 and kinds:
                lot = game.solver.add(card.index, ability, kinds, amount, new_way)
                lot.snow = card.definition.stats[TYPES] & SNOW != 0
                new_way = False


def kinds_of(game: Magic, seat: i64, part: Yield) -> i64:
    if part.kinds or game.commanders[seat] == NOBODY:
        return part.kinds
    return face(game.cards[game.commanders[seat]]).identity


def can_pay(game: Magic, seat: i64, cost: ManaCost, extra: i64, payee: Card, taps: bool) -> bool:
    """After `gather`. `extra` changes the generic part, and with `taps` the payee cannot help."""
    solver = game.solver
    generic = max(cost.generic + extra, 0)
    if cost.least + generic > solver.most:
        return False
    for at in range(solver.size):
        lot = solver.lots[at]
        only_for = lot.ability.only_for
        lot.usable = not (taps and lot.card == payee.index) and (
            only_for is None or only_for.describes(game, game.cards[lot.card].scope(), payee)
        )
    return solver.solve(cost, generic, game.life(seat))


def largest_x(game: Magic, seat: i64, cost: ManaCost, extra: i64, payee: Card, taps: bool) -> i64:
    """After `gather`, for a cost that can be paid with X = 0."""
    x: i64 = 0
    while cost.xs and can_pay(game, seat, cost, extra + (x + 1) * cost.xs, payee, taps):
        x += 1
    return x


def available(game: Magic, seat: i64) -> i64:
    """How much mana the player could pay now."""
    gather(game, seat)
    game.solver.solve(NO_COST, 0, 0)
    return game.solver.spare(False)


def pay(game: Magic, seat: i64, cost: ManaCost, extra: i64, payee: Card, taps: bool) -> bool:
    """Uses the sources that are least missed. This may start frames, for what else they do."""
    if len(cost.pips) == 0 and cost.generic + extra <= 0:
        return True
    solver = game.solver
    gather(game, seat)
    _set_prices(game, seat)
    if not can_pay(game, seat, cost, extra, payee, taps):
        return False
    solver.choose_the_rest()
    owed = solver.generic
    used: list[Lot] = []
    for position in range(solver.size):
        at = solver.order.at(position)
        lot = solver.lots[at]
        if solver.is_chosen(lot):
            used.append(lot)
            if lot.way == at:
                owed += lot.ability.mana.generic
    for lot in used:
        spent = min(owed, lot.left)
        owed -= spent
        _settle_with_pool(game, seat, lot, lot.left - spent)
    for lot in used:
        if lot.card != NOBODY and solver.lots[lot.way] is lot:
            _use(game, game.cards[lot.card], lot.ability)
    game.lose_life(seat, solver.life)
    return True


def _settle_with_pool(game: Magic, seat: i64, lot: Lot, left: i64) -> None:
    if lot.card == NOBODY:
        game.add_mana(seat, lowest_bit(lot.kinds), left - lot.amount)
    elif left and lot.ability.only_for is None:
        game.add_mana(seat, lowest_bit(lot.open_kinds), left)


def _use(game: Magic, card: Card, ability: ManaAbility) -> None:
    if ability.taps:
        set_tapped(game, card, True)
    if ability.uses_per_turn:
        game.used.append(Live(ability, card.scope()))
    if ability.costs or ability.riders:
        for effect in reversed(ability.costs + ability.riders):
            game.begin(effect, card.scope(), BY_ABILITY)


def _set_prices(game: Magic, seat: i64) -> None:
    """A colour is dear when the hand asks for much of it and few sources give it."""
    solver = game.solver
    for at in range(solver.size):
        lot = solver.lots[at]
        lot.price = i64(-1000) if lot.card == NOBODY else _drawback(game, lot)
    kinds = solver.kinds & ANY_COLOR
    several = kinds & (kinds - 1) != 0
    while kinds:
        bit: i64 = 1 << lowest_bit(kinds)
        kinds ^= bit
        dearness = 4 + _scarcity(game, seat, bit) if several else i64(4)
        for at in range(solver.size):
            if solver.lots[at].kinds & bit:
                solver.lots[at].price += dearness
    solver.sort_by_price()


def _drawback(game: Magic, lot: Lot) -> i64:
    card = game.cards[lot.card]
    price: i64 = 0
    if lot.ability.costs:
        price += _USED_UP
    if lot.ability.riders:
        price += _PAINFUL
    if game.is_creature(card):
        price += _A_CREATURE + 10 * min(card.definition.stats[POWER], 10) - min(lot.amount, 20)
    if face(card).activated_zones:
        price += _HAS_OTHER_USES
    return price - 20 if lot.ability.only_for is not None else price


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
        if game.solver.lots[at].kinds & color:
            sources += 1
    return min(10 * pips_in_hand(game, seat, color) // sources, 50)
