"""Paying a cost. Lands are tapped as it falls due, and mana that is left over is lost."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import NO_ANSWER, PICK, action, card_of
from sim.engine.cards import Card
from sim.engine.moves import set_tapped
from sim.engine.nodes import Effect
from sim.engine.query import value
from sim.engine.scopes import Frame
from sim.engine.state import State
from sim.engine.terms import COLORS
from sim.games.grid.squares import SQUARES
from sim.games.grid.state import Grid, grid, mana_of
from sim.games.grid.terms import COST


def can_afford(game: Grid, card: Card) -> bool:
    return game.number(card, COST) <= game.mana(card.controller, value(game, card, COLORS))


def pay(game: Grid, seat: i64, cost: i64, colors: i64) -> None:
    """Starts the payment of a cost that the seat can afford."""
    if seat == game.active:
        game.mana_spent += cost
    if cost:
        frame = game.begin_for(seat, PAYING)
        frame.count = cost
        frame.mark = colors


@final
class Paying(Effect):
    """Taps lands of the colours `frame.mark` for `frame.count` mana. It asks only between lands
    that differ in more than their squares."""

    def run(self, state: State, frame: Frame) -> None:
        game = grid(state)
        answer = frame.take_answer()
        if answer != NO_ANSWER:
            _tap(game, frame, game.cards[card_of(answer)])
        if frame.count > 0 and game.mana(frame.controller, frame.mark) > frame.count:
            _offer_lands(game, frame)
            if game.options.size > 1:
                game.ask(frame.controller)
                return
            game.options.clear()
        frame.finish()
        lands = game.field(frame.controller).lands
        for square in range(SQUARES):
            usable = lands.holds(square) and game.can_tap_for(lands.at(square), frame.mark)
            if usable and frame.count > 0:
                _tap(game, frame, lands.at(square))

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        land = state.cards[card_of(answer)]
        return f"tap {state.name(land)} for {mana_of(land)}"


def _tap(game: Grid, frame: Frame, land: Card) -> None:
    frame.count -= mana_of(land)
    set_tapped(game, land, True)


def _offer_lands(game: Grid, frame: Frame) -> None:
    lands = game.field(frame.controller).lands
    for square in range(SQUARES):
        land = lands.at(square)
        if lands.holds(square) and game.can_tap_for(land, frame.mark) and _is_new_kind(game, land):
            game.offer(action(PICK, land.index))


def _is_new_kind(game: Grid, land: Card) -> bool:
    for position in range(game.options.size):
        offered = game.cards[card_of(game.options.at(position))]
        if offered.printed is land.printed and offered.attachments == land.attachments:
            return False
    return True


PAYING: Final = Paying()
