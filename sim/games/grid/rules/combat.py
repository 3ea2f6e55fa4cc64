"""In its turn a unit either moves or attacks. This module holds the rules for both."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import NO_ANSWER, PASS, PICK, action, card_of, detail_of
from sim.engine.cards import Card
from sim.engine.events import happened_between
from sim.engine.index import expire
from sim.engine.moves import deal_damage, set_tapped
from sim.engine.nodes import Effect
from sim.engine.query import has, value
from sim.engine.scopes import Frame
from sim.engine.state import State
from sim.engine.terms import ATTACKS, BLOCKS, KEYWORDS, NOBODY, POWER, SEAT, THIS_COMBAT
from sim.games.grid.rules.cards import GridCard, grid_card, is_a
from sim.games.grid.rules.placing import OnSquare, ask_square, destinations, step_to
from sim.games.grid.rules.spells import open_answers
from sim.games.grid.rules.squares import (
    SQUARES,
    blocked_for,
    facing_line,
    neighbours,
    squares_in,
    within_reach,
)
from sim.games.grid.rules.state import Grid, grid
from sim.games.grid.rules.timing import settle
from sim.games.grid.terms import (
    A_MOVE,
    AN_ATTACK,
    ATTACK,
    ATTACKS_UNTAPPED,
    CANNOT_ATTACK,
    CANNOT_ATTACK_PLAYERS,
    CANNOT_BE_ATTACKED,
    CANNOT_BE_BLOCKED,
    CANNOT_MOVE,
    COUNTER,
    CREATURE,
    EXTRA_TARGETS,
    IGNORES_COUNTER,
    IGNORES_GUARDS,
    IS_ATTACKED,
    MOBILE,
    MOVE,
    MOVES_FREELY,
    MOVES_UNTAPPED,
    REACH,
    SHROUD,
)
from sim.messages import _

THE_PLAYER: Final = 1 << SQUARES
"""The bit of the defending player in a set of target squares."""
_NO_TARGET: Final = SHROUD | CANNOT_BE_ATTACKED


def is_fighter(game: Grid, unit: Card) -> bool:
    return is_a(unit, CREATURE) and not has(game, unit, KEYWORDS, CANNOT_ATTACK)


def offer_units(game: Grid) -> None:
    field = game.field(game.active)
    free = field.free_for_units()
    for square in squares_in(field.units.untapped):
        unit = field.units.at(square)
        if game.can_act(unit):
            if is_fighter(game, unit) and _has_a_target(game, unit):
                game.offer(action(ATTACK, unit.index))
            if free and _is_mobile(game, unit) and destinations(game, unit):
                game.offer(action(MOVE, unit.index))


def _is_mobile(game: Grid, unit: GridCard) -> bool:
    keywords = value(game, unit, KEYWORDS)
    if keywords & CANNOT_MOVE or unit.moved_freely:
        return False
    return is_a(unit, CREATURE) or keywords & MOBILE != 0


def _has_a_target(game: Grid, attacker: GridCard) -> bool:
    if _line_is_open(game, attacker):
        return True
    enemy = game.field(1 - attacker.controller).units
    for square in squares_in(reached_by(game, attacker)):
        if not has(game, enemy.at(square), KEYWORDS, _NO_TARGET):
            return True
    return False


def targets_of(game: Grid, attacker: GridCard) -> i64:
    return _units_in_reach(game, attacker) | (THE_PLAYER if _line_is_open(game, attacker) else 0)


def _line_is_open(game: Grid, attacker: GridCard) -> bool:
    enemy = game.field(1 - attacker.controller).units
    in_the_way = enemy.filled & facing_line(attacker.square)
    keywords = value(game, attacker, KEYWORDS)
    if keywords & CANNOT_ATTACK_PLAYERS:
        return False
    if in_the_way == 0 or keywords & IGNORES_GUARDS:
        return True
    if game.objects_guard_line and game.shroud_guards_line:
        return False
    for square in squares_in(in_the_way):
        if game.guards_line(enemy.at(square)):
            return False
    return True


def reached_by(game: Grid, attacker: GridCard) -> i64:
    own = game.field(attacker.controller).units.filled
    enemy = game.field(1 - attacker.controller).units.filled
    return within_reach(attacker.square, value(game, attacker, REACH), own, enemy)


def _units_in_reach(game: Grid, attacker: GridCard) -> i64:
    """Returns the squares of the enemy units in reach, leaving out any that it cannot name."""
    enemy = game.field(1 - attacker.controller).units
    reached = reached_by(game, attacker)
    for square in squares_in(reached):
        if has(game, enemy.at(square), KEYWORDS, _NO_TARGET):
            reached &= ~(1 << square)
    return reached


# The field of a `Moving` frame.
_DESTINATION: Final = 0  # a square


@final
class Moving(OnSquare):
    """A unit moves once the move has been answered, if it still can. It taps either way."""

    def run(self, state: State, frame: Frame) -> None:
        game = grid(state)
        unit = grid_card(game.card(frame.source))
        answer = frame.take_answer()
        if answer != NO_ANSWER:
            frame.step = 1
            frame[_DESTINATION] = detail_of(answer)
            unit.moved_freely = has(game, unit, KEYWORDS, MOVES_FREELY)
            unit.acted = not unit.moved_freely
            open_answers(game, frame.controller, A_MOVE)
        elif frame.step == 0:
            ask_square(game, frame.controller, unit, destinations(game, unit))
        else:
            frame.finish()
            if unit.ref == frame.source and not unit.tapped:
                if destinations(game, unit) >> frame[_DESTINATION] & 1:
                    step_to(game, unit, frame[_DESTINATION])
                if not has(game, unit, KEYWORDS, MOVES_FREELY | MOVES_UNTAPPED):
                    set_tapped(game, unit, True)


# The steps of an attack.
DECLARE: Final = 0
BLOCK: Final = 1
_DAMAGE: Final = 2
_END: Final = 3


@final
class Attacking(Effect):
    """The frame's source makes one attack.

    `frame.picked` has the refs of all that were ever its targets. Those that still are have
    `targeted`.
    """

    def run(self, state: State, frame: Frame) -> None:
        game = grid(state)
        attacker = grid_card(game.card(frame.source))
        answer = frame.take_answer()
        if frame.step == DECLARE:
            _declare(game, frame, attacker, answer)
        elif answer != NO_ANSWER:
            frame.step = _DAMAGE
            if answer != PASS:
                _block(game, frame, game.cards[card_of(answer)], game.cards[detail_of(answer)])
        elif settle(game):
            return
        elif frame.step == _END or attacker.ref != frame.source or attacker.tapped:
            frame.finish()
            _end_attack(game, frame, attacker)
        else:
            _drop_lost_targets(game, frame, attacker)
            if frame.step == BLOCK and _offer_blocks(game, frame, attacker):
                game.ask(1 - game.active)
            else:
                frame.step = _END
                _deal_damage(game, frame, attacker)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        if answer == PASS:
            return _("target no more") if frame.step == DECLARE else _("block with nothing")
        name = state.name(state.cards[card_of(answer)])
        if frame.step == DECLARE:
            return _("target {card}", card=name)
        return _(
            "block with {blocker} for {target}",
            blocker=name,
            target=state.name(state.cards[detail_of(answer)]),
        )


def _declare(game: Grid, frame: Frame, attacker: GridCard, answer: i64) -> None:
    if answer != NO_ANSWER and answer != PASS:
        _aim_at(frame, game.cards[card_of(answer)])
    wants_more = answer != PASS and frame.picked.size <= game.number(attacker, EXTRA_TARGETS)
    if wants_more and _offer_targets(game, attacker):
        if frame.picked.size:
            game.offer(PASS)
        game.ask(game.active)
        return
    frame.step = BLOCK
    attacker.attacking = attacker.acted = True
    happened_between(game, ATTACKS, attacker, frame.picked.at(0))
    for position in range(frame.picked.size):
        happened_between(game, IS_ATTACKED, game.card(frame.picked.at(position)), attacker.ref)
    open_answers(game, game.active, AN_ATTACK)


def _offer_targets(game: Grid, attacker: GridCard) -> bool:
    defender = 1 - game.active
    units = game.field(defender).units
    targets = targets_of(game, attacker)
    if targets & THE_PLAYER and not grid_card(game.cards[defender]).targeted:
        game.offer(action(PICK, defender))
    for square in squares_in(targets):
        if not units.at(square).targeted:
            game.offer(action(PICK, units.at(square).index))
    return game.options.size > 0


def _aim_at(frame: Frame, target: Card) -> None:
    grid_card(target).targeted = True
    frame.picked.add(target.ref)


def _drop_lost_targets(game: Grid, frame: Frame, attacker: GridCard) -> None:
    """Drops each target that could no longer be declared, unless it is a blocker."""
    for position in range(frame.picked.size):
        target = grid_card(game.card(frame.picked.at(position)))
        if target.targeted and target.blocks == NOBODY:
            if target.zone == SEAT:
                target.targeted = _line_is_open(game, attacker)
            else:
                reached = reached_by(game, attacker) >> target.square & 1 != 0
                target.targeted = reached and not has(game, target, KEYWORDS, _NO_TARGET)
            if game.narrating and not target.targeted:
                game.say(_("{card} can no longer be attacked", card=game.name(target)))


def _offer_blocks(game: Grid, frame: Frame, attacker: Card) -> bool:
    if has(game, attacker, KEYWORDS, CANNOT_BE_BLOCKED):
        return False
    units = game.field(1 - game.active).units
    for position in range(frame.picked.size):
        protected = grid_card(game.card(frame.picked.at(position)))
        if protected.targeted and protected.zone != SEAT:
            for square in squares_in(neighbours(protected.square) & units.untapped):
                if _can_block(game, units.at(square), protected):
                    game.offer(action(PICK, units.at(square).index, protected.index))
    if game.options.size:
        game.offer(PASS)
    return game.options.size > 0


def _can_block(game: Grid, blocker: GridCard, protected: GridCard) -> bool:
    if blocker.targeted or not is_a(blocker, CREATURE):
        return False
    return blocked_for(blocker.square, value(game, blocker, KEYWORDS)) >> protected.square & 1 != 0


def _block(game: Grid, frame: Frame, blocker: Card, protected: Card) -> None:
    grid_card(protected).targeted = False
    _aim_at(frame, blocker)
    blocker.blocks = game.card(frame.source).index
    happened_between(game, BLOCKS, blocker, frame.source)
    happened_between(game, IS_ATTACKED, blocker, frame.source)


def _deal_damage(game: Grid, frame: Frame, attacker: Card) -> None:
    """Deals all the damage before anything is destroyed, so a dying target still counters."""
    power = game.number(attacker, POWER)
    for position in range(frame.picked.size):
        target = grid_card(game.card(frame.picked.at(position)))
        if target.targeted:
            deal_damage(game, attacker, target, power)
            counter = game.number(target, COUNTER)
            if counter and not has(game, attacker, KEYWORDS, IGNORES_COUNTER):
                deal_damage(game, target, attacker, counter)


def _end_attack(game: Grid, frame: Frame, attacker: GridCard) -> None:
    for position in range(frame.picked.size):
        target = grid_card(game.card(frame.picked.at(position)))
        target.targeted = False
        target.blocks = NOBODY
    if game.durations >> THIS_COMBAT & 1:
        expire(game, THIS_COMBAT)
        game.safe_at = NOBODY
    if attacker.ref == frame.source:
        attacker.attacking = False
        if not has(game, attacker, KEYWORDS, ATTACKS_UNTAPPED):
            set_tapped(game, attacker, True)


MOVING: Final = Moving()
ATTACKING: Final = Attacking()
