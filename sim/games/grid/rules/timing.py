"""These rules settle defeat, deaths, their draws and triggered abilities between actions."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Static
from sim.engine.actions import ACCEPT, NO_ANSWER, PASS
from sim.engine.cards import Card
from sim.engine.events import happened, resolve
from sim.engine.judge import Judge
from sim.engine.moves import draw, move, move_all
from sim.engine.nodes import Amount, Effect
from sim.engine.query import is_modified, value
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import (
    ADJUSTING,
    BATTLEFIELD,
    DECK,
    FOREVER,
    GRAVEYARD,
    NOBODY,
    TAPPED,
    TOUGHNESS,
)
from sim.engine.words.amounts import Constant, Times
from sim.engine.words.modifiers import ChangeNumber
from sim.games.grid.rules.cards import color_of, grid_card, is_a
from sim.games.grid.rules.mana import pay
from sim.games.grid.rules.placing import place_an_arrival
from sim.games.grid.rules.squares import squares_in
from sim.games.grid.rules.state import Grid, grid, on_square
from sim.games.grid.terms import NO_LIFE, REGENERATES, REGENERATION, UNIT
from sim.messages import _


def settle(game: Grid) -> bool:
    """Starts on the first thing that is due. Returns False if there is nothing."""
    if game.safe_at != game.clock and _settle_losses(game):
        return True
    if game.field(0).draws_owed | game.field(1).draws_owed:
        first = game.active if game.field(game.active).draws_owed else 1 - game.active
        game.begin_for(first, DRAW_FOR_DEATH)
    elif game.waiting:
        resolve(game, game.waiting.pop(_next_to_resolve(game)))
    else:
        return False
    return True


def _settle_losses(game: Grid) -> bool:
    """Starts on a defeat, an unplaced card or the dead units, and tells whether there was any.

    Deadly damage, a modified arrival and a new modifier each make `game.safe_at` stale.
    """
    if game.life(0) <= 0 or game.life(1) <= 0:
        game.decide(0 if game.life(0) > 0 else 1 if game.life(1) > 0 else NOBODY, NO_LIFE)
        return True
    if game.unplaced:
        place_an_arrival(game)
        return True
    game.safe_at = game.clock
    loss = _most_toughness_lost(game)
    own, enemy = _dead_of(game, game.active, loss), _dead_of(game, 1 - game.active, loss)
    if own | enemy == 0:
        return False
    game.safe_at = NOBODY
    dying = game.begin(DYING, game.frame, game.frame.cause)
    for square in squares_in(own):
        dying.picked.add(game.field(game.active).units.at(square).index)
    for square in squares_in(enemy):
        dying.picked.add(game.field(1 - game.active).units.at(square).index)
    return True


def _most_toughness_lost(game: Grid) -> i64:
    """Bounds what the modifiers that are not pinned can take from any one unit."""
    loss: i64 = 0
    for instance in game.modifiers.of(TOUGHNESS):
        change = cast(Static, instance.ability).modifier
        if not isinstance(change, ChangeNumber) or change.layer != ADJUSTING:
            return FOREVER
        if not _is_fixed(change.amount) or instance.granted_by is not None:
            return FOREVER  # a granted modifier applies once for each card that has it
        loss -= min(change.amount.typical(), 0)
    return loss


def _is_fixed(amount: Amount) -> bool:
    return _is_fixed(amount.amount) if isinstance(amount, Times) else isinstance(amount, Constant)


def _dead_of(game: Grid, seat: i64, most_lost: i64) -> i64:
    units = game.field(seat).units
    dead: i64 = 0
    for square in squares_in(units.filled):
        unit = units.at(square)
        if is_modified(game, unit, TOUGHNESS):
            game.safe_at = NOBODY  # a modifier can change its mind at any time
        is_sturdy = unit.definition.stats[TOUGHNESS] - unit.damage > most_lost
        if (unit.modified or not is_sturdy) and game.toughness_left(unit) <= 0:
            dead |= 1 << square
    return dead


def _next_to_resolve(game: Grid) -> i64:
    """Returns the position of the next ability: the turn player's first, and the oldest first."""
    for position in range(len(game.waiting)):
        if game.waiting[position].controller == game.active:
            return position
    return 0


def can_regenerate(game: Grid, card: Card) -> bool:
    """Tells whether a unit can regenerate. It is summoned again, so its square needs a land."""
    cost = value(game, card, REGENERATION) - 1
    square = grid_card(card).square
    if cost < 0 or square == NOBODY or not is_a(card, UNIT):
        return False
    affordable = cost <= game.mana(card.owner, color_of(card))
    return affordable and game.field(card.owner).lands.holds(square)


# The fields of a `Dying` frame.
_NEXT_TO_ASK: Final = 0  # a position in `frame.picked`
_REGENERATED: Final = 1  # a bit for each such position


@final
class Dying(Effect):
    """Each picked card is offered its Regenerate, and then the rest are buried together."""

    def run(self, state: State, frame: Frame) -> None:
        game = grid(state)
        answer = frame.take_answer()
        if answer == NO_ANSWER and frame[_NEXT_TO_ASK] == frame.picked.size:
            frame.finish()
            _bury(game, frame)
            return
        card = game.cards[frame.picked.at(frame[_NEXT_TO_ASK])]
        if answer == NO_ANSWER and can_regenerate(game, card):
            game.ask_whether(card.owner)
            return
        if answer == ACCEPT:
            frame[_REGENERATED] |= 1 << frame[_NEXT_TO_ASK]
            _regenerate(game, card)
        frame[_NEXT_TO_ASK] += 1

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        card = _in_question(judge.state, judge.state.frame)
        return 0 if answer == PASS else judge.favor(scope, card.owner) * judge.token(card.printed)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        name = state.name(_in_question(state, frame))
        return (
            _("let {card} die", card=name) if answer == PASS else _("regenerate {card}", card=name)
        )


def _bury(game: Grid, frame: Frame) -> None:
    dead: list[Card] = []
    for position in range(frame.picked.size):
        if frame[_REGENERATED] >> position & 1 == 0:
            dead.append(game.cards[frame.picked.at(position)])
    move_all(game, dead, GRAVEYARD)


def _in_question(state: State, frame: Frame) -> Card:
    return state.cards[frame.picked.at(frame[_NEXT_TO_ASK])]


def _regenerate(game: Grid, card: Card) -> None:
    cost = value(game, card, REGENERATION) - 1
    colors = color_of(card)
    move(game, card, BATTLEFIELD, TAPPED | on_square(grid_card(card).square))
    happened(game, REGENERATES, card)
    pay(game, card.owner, cost, colors)


@final
class DrawForDeath(Effect):
    """This procedure offers the draw for a creature that has died."""

    def run(self, state: State, frame: Frame) -> None:
        answer = frame.take_answer()
        if answer == NO_ANSWER and state.zone(frame.controller, DECK).size:
            state.ask_whether(frame.controller)
            return
        frame.finish()
        grid(state).field(frame.controller).draws_owed -= 1
        if answer == ACCEPT:
            draw(state, frame.controller, 1)

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        return 0 if answer == PASS else judge.draws(scope.controller, 1)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        if answer == PASS:
            return _("decline to draw for the dead creature")
        return _("draw for the dead creature")


DYING: Final = Dying()
DRAW_FOR_DEATH: Final = DrawForDeath()
