"""These are the kinds of the grid game's actions, as a user's agent is told them."""

from sim.engine.actions import PASS, PICK, card_of, detail_of, verb_of
from sim.engine.cards import Card
from sim.engine.game import Choices
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, NOBODY
from sim.games.grid import terms
from sim.games.grid.rules.cards import grid_card
from sim.games.grid.rules.combat import Attacking
from sim.games.grid.rules.mana import Paying
from sim.games.grid.rules.squares import SQUARES, square_name
from sim.games.grid.rules.turn import Turn


class GridChoices(Choices):
    def kind(self, state: State, option: int) -> str:
        kind = super().kind(state, option)
        return "block" if kind == "target" and detail_of(option) else kind

    def kinds(self) -> list[str]:
        return [*super().kinds(), "block"]

    def squares(self) -> list[str]:
        return sorted(square_name(0, square) for square in range(SQUARES))

    def square_of(self, card: Card) -> str | None:
        square = grid_card(card).square
        is_on_board = card.zone == BATTLEFIELD and square != NOBODY
        return square_name(card.controller, square) if is_on_board else None

    def square_chosen(self, state: State, option: int) -> str | None:
        if verb_of(option) != terms.SQUARE:
            return None
        return square_name(state.cards[card_of(option)].controller, detail_of(option))


CHOICES = GridChoices(
    verbs={
        terms.SET_LAND: "mana",
        terms.STACK_ON_LAND: "stack",
        terms.SUMMON: "play",
        terms.SET_SPELL: "set",
        terms.ACTIVATE: "activate",
        terms.USE: "use",
        terms.MOVE: "move",
        terms.ATTACK: "attack",
        terms.SQUARE: "square",
    },
    questions={(Turn, PASS): "end_turn", (Attacking, PICK): "target", (Paying, PICK): "pay"},
)
