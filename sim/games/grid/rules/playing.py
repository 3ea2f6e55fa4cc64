"""These rules play cards from hand: they set and stack lands, and summon units."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import NO_ANSWER, action, detail_of
from sim.engine.moves import attach, move, relocate
from sim.engine.query import value
from sim.engine.scopes import Frame
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, HAND, TYPES
from sim.games.grid.rules.cards import color_of, grid_card
from sim.games.grid.rules.mana import pay
from sim.games.grid.rules.placing import OnSquare, ask_square
from sim.games.grid.rules.spells import (
    announce_in_chain,
    count_as_played,
    is_second_copy,
    offer_casting,
    open_answers,
)
from sim.games.grid.rules.squares import EVERY_SQUARE
from sim.games.grid.rules.state import Grid, grid, on_square
from sim.games.grid.terms import (
    A_SUMMON,
    ANY_COLOR,
    COST,
    LAND,
    SET_LAND,
    SET_SPELL,
    SPELL,
    STACK_ON_LAND,
    SUMMON,
    UNDER_LAND,
    UNIT,
)


def offer_hand(game: Grid) -> None:
    seat = game.active
    field = game.field(seat)
    playable: i64 = SPELL
    if field.free_for_units() or game.has_unusual_arrivals:
        playable |= UNIT
    may_set_land = not game.land_is_set
    if may_set_land and field.lands.filled != EVERY_SQUARE:
        playable |= LAND
    can_stack = game.land_stacking and may_set_land and field.lands.filled != 0
    mana_to_set = game.mana(seat, ANY_COLOR) if field.spells.filled != EVERY_SQUARE else i64(-1)
    met: i64 = 0
    for card in game.zone(seat, HAND).cards:
        types = card.definition.stats[TYPES] & playable
        if (types == 0 and not can_stack) or is_second_copy(game, card, met):
            continue
        met |= card.printed.bit
        if types & UNIT:
            has_room = not game.has_unusual_arrivals or game.free_squares(card) != 0
            if has_room and value(game, card, COST) <= game.mana(seat, color_of(card)):
                game.offer(action(SUMMON, card.index))
        elif types & LAND:
            game.offer(action(SET_LAND, card.index))
        elif types:
            if game.cost_to_set(card) <= mana_to_set:
                game.offer(action(SET_SPELL, card.index))
            offer_casting(game, card)
        if can_stack:
            game.offer(action(STACK_ON_LAND, card.index))


@final
class SettingLand(OnSquare):
    def run(self, state: State, frame: Frame) -> None:
        game = grid(state)
        land = game.card(frame.source)
        answer = frame.take_answer()
        if answer == NO_ANSWER:
            ask_square(game, frame.controller, land, game.free_squares(land))
            return
        frame.finish()
        game.lands_set += 1
        count_as_played(game, land)
        move(game, land, BATTLEFIELD, on_square(detail_of(answer)))


@final
class Stacking(OnSquare):
    def run(self, state: State, frame: Frame) -> None:
        game = grid(state)
        card = game.card(frame.source)
        lands = game.field(frame.controller).lands
        answer = frame.take_answer()
        if answer == NO_ANSWER:
            ask_square(game, frame.controller, card, lands.filled)
            return
        frame.finish()
        game.lands_set += 1
        relocate(game, card, UNDER_LAND, 0, card.owner)
        attach(game, card, lands.at(detail_of(answer)))


@final
class Summoning(OnSquare):
    """A summoned unit waits in the chain, where a chant can cancel it, then takes its square."""

    def run(self, state: State, frame: Frame) -> None:
        game = grid(state)
        unit = game.card(frame.source)
        answer = frame.take_answer()
        if answer != NO_ANSWER:
            cost = game.number(unit, COST)
            count_as_played(game, unit)
            announce_in_chain(game, unit, detail_of(answer))
            frame.source = unit.ref
            frame.step = 1
            open_answers(game, frame.controller, A_SUMMON)
            pay(game, frame.controller, cost, color_of(unit))
        elif frame.step == 0:
            ask_square(game, frame.controller, unit, game.free_squares(unit))
        else:
            frame.finish()
            if unit.ref == frame.source:
                move(game, unit, BATTLEFIELD, on_square(grid_card(unit).square))


SETTING_LAND: Final = SettingLand()
STACKING: Final = Stacking()
SUMMONING: Final = Summoning()
