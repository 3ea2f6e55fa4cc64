"""A cost takes the mana that abilities have given, and then taps lands. What is over is lost."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import NO_ANSWER, PICK, IntList, action, card_of
from sim.engine.cards import Card
from sim.engine.moves import set_tapped
from sim.engine.nodes import Effect
from sim.engine.scopes import Frame
from sim.engine.state import State
from sim.games.grid.rules.squares import squares_in
from sim.games.grid.rules.state import Grid, can_tap_for, grid, mana_of
from sim.messages import _

# The fields of a `Paying` frame.
MANA_OWED: Final = 0
_COLORS_ACCEPTED: Final = 1


def gain_mana(game: Grid, seat: i64, count: i64, colors: i64) -> None:
    if count > 0:
        game.count_steps(count)
        for _mana in range(count):
            game.field(seat).gained_mana.add(colors)
        if game.narrating:
            player = game.name(game.cards[seat])
            game.say(_("{player} gains {count} mana", player=player, count=count))


def pay(game: Grid, seat: i64, cost: i64, colors: i64) -> None:
    """Pays a cost that the seat can afford, or starts asking with which lands."""
    if seat == game.active:
        game.mana_spent += cost
    if game.field(seat).gained_mana.size:
        cost = _pay_with_gained_mana(game.field(seat).gained_mana, cost, colors)
    if cost and not _pay_if_no_choice(game, seat, cost, colors):
        frame = game.begin_for(seat, PAYING)
        frame[MANA_OWED] = cost
        frame[_COLORS_ACCEPTED] = colors


def _pay_with_gained_mana(gained: IntList, cost: i64, colors: i64) -> i64:
    """Spends mana of one colour before mana of any, and returns what is still owed."""
    held = sorted(gained.to_list())
    gained.clear()
    for mana in held:
        if cost and mana & colors:
            cost -= 1
        else:
            gained.add(mana)
    return cost


def _pay_if_no_choice(game: Grid, seat: i64, cost: i64, colors: i64) -> bool:
    """Pays and returns True if the lands that could pay differ only in their squares."""
    lands = game.field(seat).lands
    if not game.has_plain_lands(seat) and _has_a_choice(game, seat, cost, colors):
        return False
    for square in squares_in(lands.untapped):
        land = lands.at(square)
        if can_tap_for(land, colors):
            cost -= mana_of(land)
            set_tapped(game, land, True)
            if cost <= 0:
                break
    return True


def _has_a_choice(game: Grid, seat: i64, cost: i64, colors: i64) -> bool:
    return game.land_mana(seat, colors) > cost and len(_distinct_lands(game, seat, colors)) > 1


def _distinct_lands(game: Grid, seat: i64, colors: i64) -> list[Card]:
    """Returns one land of each kind that can pay."""
    kinds: list[Card] = []
    for land in game.field(seat).lands.to_list():
        if can_tap_for(land, colors) and not any(_are_alike(land, kind) for kind in kinds):
            kinds.append(land)
    return kinds


def _are_alike(first: Card, second: Card) -> bool:
    return first.printed is second.printed and first.attachments == second.attachments


@final
class Paying(Effect):
    """The player taps lands, one at a time, until no mana is owed."""

    def run(self, state: State, frame: Frame) -> None:
        game = grid(state)
        answer = frame.take_answer()
        if answer != NO_ANSWER:
            frame[MANA_OWED] -= mana_of(game.cards[card_of(answer)])
            set_tapped(game, game.cards[card_of(answer)], True)
        if frame[MANA_OWED] <= 0 or _pay_if_no_choice(
            game, frame.controller, frame[MANA_OWED], frame[_COLORS_ACCEPTED]
        ):
            frame.finish()
            return
        for land in _distinct_lands(game, frame.controller, frame[_COLORS_ACCEPTED]):
            game.offer(action(PICK, land.index))
        game.ask(frame.controller)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        land = state.cards[card_of(answer)]
        return _("tap {land} for {mana}", land=state.name(land), mana=mana_of(land))


PAYING: Final = Paying()
