"""What a unit does with its turn: it moves, or it attacks."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import NO_ANSWER, PASS, PICK, action, card_of, detail_of
from sim.engine.cards import Card
from sim.engine.events import happened
from sim.engine.moves import deal_damage, set_tapped
from sim.engine.nodes import Effect
from sim.engine.query import has, value
from sim.engine.scopes import Frame
from sim.engine.state import State
from sim.engine.terms import ATTACKS, BLOCKS, KEYWORDS, NOBODY, POWER, SEAT
from sim.games.grid.cards import GridCard, grid_card, is_a
from sim.games.grid.placing import OnSquare, ask_square, destinations, step_to
from sim.games.grid.spells import open_answers
from sim.games.grid.squares import SQUARES, blocked_for, facing_line, within_reach
from sim.games.grid.state import Grid, grid
from sim.games.grid.terms import (
    A_MOVE,
    AN_ATTACK,
    ATTACK,
    CANNOT_ATTACK,
    COUNTER,
    CREATURE,
    EXTRA_TARGETS,
    MOBILE,
    MOVE,
    REACH,
    SHROUD,
)
from sim.games.grid.timing import settle

THE_PLAYER: Final = 1 << SQUARES
"""Stands for the defending player in a set of target squares."""


def can_act(game: Grid, unit: GridCard) -> bool:
    sick = game.summoning_sickness and unit.entered == game.turn
    return not (unit.tapped or unit.acted or sick)


def is_fighter(game: Grid, unit: Card) -> bool:
    return is_a(unit, CREATURE) and not has(game, unit, KEYWORDS, CANNOT_ATTACK)


def offer_units(game: Grid) -> None:
    units = game.field(game.active).units
    for square in range(SQUARES):
        unit = units.at(square)
        if units.holds(square) and can_act(game, unit):
            if is_fighter(game, unit) and targets_of(game, unit):
                game.offer(action(ATTACK, unit.index))
            mobile = is_a(unit, CREATURE) or has(game, unit, KEYWORDS, MOBILE)
            if mobile and destinations(game, unit):
                game.offer(action(MOVE, unit.index))


def targets_of(game: Grid, attacker: GridCard) -> i64:
    own = game.field(attacker.controller).units
    enemy = game.field(1 - attacker.controller).units
    reached = within_reach(attacker.square, value(game, attacker, REACH), own.filled, enemy.filled)
    ahead = enemy.filled & facing_line(attacker.square)
    targets = reached | THE_PLAYER
    for square in range(SQUARES):
        if reached >> square & 1 and has(game, enemy.at(square), KEYWORDS, SHROUD):
            targets &= ~(1 << square)
        if ahead >> square & 1 and game.guards_line(enemy.at(square)):
            targets &= ~THE_PLAYER
    return targets


@final
class Moving(OnSquare):
    """Once the move has been answered, it happens if it still can. The unit taps either way."""

    def run(self, state: State, frame: Frame) -> None:
        game = grid(state)
        unit = grid_card(game.card(frame.source))
        answer = frame.take_answer()
        if answer != NO_ANSWER:
            frame.step = 1
            frame.mark = detail_of(answer)
            unit.acted = True
            open_answers(game, frame.controller, A_MOVE)
        elif frame.step == 0:
            ask_square(game, frame.controller, unit, destinations(game, unit))
        else:
            frame.finish()
            if unit.ref == frame.source and not unit.tapped:
                if destinations(game, unit) >> frame.mark & 1:
                    step_to(game, unit, frame.mark)
                set_tapped(game, unit, True)


# The steps of an attack.
DECLARE: Final = 0
BLOCK: Final = 1
_DAMAGE: Final = 2
_END: Final = 3


@final
class Attacking(Effect):
    """One attack by the frame's source. `frame.picked` has the refs of all that were ever its
    targets, and those that still are have `targeted`."""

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
            if frame.step == BLOCK and _offer_blocks(game):
                game.ask(1 - game.active)
            else:
                frame.step = _END
                _deal_damage(game, frame, attacker)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        if answer == PASS:
            return "target no more" if frame.step == DECLARE else "block with nothing"
        name = state.name(state.cards[card_of(answer)])
        if frame.step == DECLARE:
            return f"target {name}"
        return f"block with {name} for {state.name(state.cards[detail_of(answer)])}"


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
    happened(game, ATTACKS, attacker)
    open_answers(game, game.active, AN_ATTACK)


def _offer_targets(game: Grid, attacker: GridCard) -> bool:
    defender = 1 - game.active
    units = game.field(defender).units
    targets = targets_of(game, attacker)
    if targets & THE_PLAYER and not grid_card(game.cards[defender]).targeted:
        game.offer(action(PICK, defender))
    for square in range(SQUARES):
        if targets >> square & 1 and not units.at(square).targeted:
            game.offer(action(PICK, units.at(square).index))
    return game.options.size > 0


def _aim_at(frame: Frame, target: Card) -> None:
    grid_card(target).targeted = True
    frame.picked.add(target.ref)


def _drop_lost_targets(game: Grid, frame: Frame, attacker: GridCard) -> None:
    """A target must still be one that could be declared. A blocker need not."""
    legal = targets_of(game, attacker)
    for position in range(frame.picked.size):
        target = grid_card(game.card(frame.picked.at(position)))
        if target.targeted and target.blocks == NOBODY:
            bit = THE_PLAYER if target.zone == SEAT else 1 << target.square
            target.targeted = legal & bit != 0
            if game.narrating and not target.targeted:
                game.say(f"{game.name(target)} can no longer be attacked")


def _offer_blocks(game: Grid) -> bool:
    units = game.field(1 - game.active).units
    for square in range(SQUARES):
        blocker = units.at(square)
        if units.holds(square) and not (blocker.tapped or blocker.targeted):
            covered = blocked_for(square, value(game, blocker, KEYWORDS)) & units.filled
            if covered and is_a(blocker, CREATURE):
                for ward in range(SQUARES):
                    if covered >> ward & 1 and units.at(ward).targeted:
                        game.offer(action(PICK, blocker.index, units.at(ward).index))
    if game.options.size:
        game.offer(PASS)
    return game.options.size > 0


def _block(game: Grid, frame: Frame, blocker: Card, ward: Card) -> None:
    grid_card(ward).targeted = False
    _aim_at(frame, blocker)
    blocker.blocks = game.card(frame.source).index
    happened(game, BLOCKS, blocker)


def _deal_damage(game: Grid, frame: Frame, attacker: Card) -> None:
    """Nothing is destroyed until all of it has been dealt, so a dying target still counters."""
    power = game.number(attacker, POWER)
    for position in range(frame.picked.size):
        target = grid_card(game.card(frame.picked.at(position)))
        if target.targeted:
            deal_damage(game, attacker, target, power)
            deal_damage(game, target, attacker, game.number(target, COUNTER))


def _end_attack(game: Grid, frame: Frame, attacker: GridCard) -> None:
    for position in range(frame.picked.size):
        target = grid_card(game.card(frame.picked.at(position)))
        target.targeted = False
        target.blocks = NOBODY
    if attacker.ref == frame.source:
        attacker.attacking = False
        set_tapped(game, attacker, True)


MOVING: Final = Moving()
ATTACKING: Final = Attacking()
