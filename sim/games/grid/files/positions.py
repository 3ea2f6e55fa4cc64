"""A position of the grid game has these piles and keys."""

from typing import Annotated

from msgspec import Meta

from sim.engine.cards import Card
from sim.engine.errors import InputError
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, GRAVEYARD, HAND, NOBODY, TYPES
from sim.games.grid.rules.cards import color_of, grid_card, is_a
from sim.games.grid.rules.squares import SQUARES, square_name
from sim.games.grid.rules.state import grid
from sim.games.grid.rules.turn import TACTICS, TURN, begin_turn
from sim.games.grid.terms import EXTRA_COLORS, LAND, LASTING, SPELL, UNDER_LAND, UNIT
from sim.messages import _
from sim.positions.records import Given, Phase
from sim.positions.rules import Count, Fact, Pile, PositionRules, UnwritableError, plain_fact
from sim.positions.scene import Scene


def _name(scene: Scene, card: Card, square: int) -> str:
    return square_name(int(card.controller != scene.bottom_seat), square)


def _square(scene: Scene, card: Card) -> str | None:
    return _name(scene, card, grid_card(card).square) if card.zone == BATTLEFIELD else None


def _put_on_square(scene: Scene, card: Card, name: str) -> None:
    squares = {_name(scene, card, square): square for square in range(SQUARES)}
    square = squares.get(name.strip().lower())
    if square is None:
        raise InputError(_("`square` is a line from a to c and an area from 1 to 3, as in a1."))
    layer = grid(scene.state).field(card.controller).layer_for(card)
    if layer.holds(square):
        values = {"square": name, "card": layer.at(square).printed.name}
        raise InputError(_("{square} already holds {card}.", **values))
    layer.put(grid_card(card), square)


def _set_life(scene: Scene, player: Card, life: int) -> None:
    player.damage = grid(scene.state).starting_life - life


_LIFE = Fact(
    "life",
    Annotated[int, Meta(ge=1, le=1_000_000)],
    lambda scene, player: grid(scene.state).life(player.index),
    _set_life,
)


class GridPositions(PositionRules):
    piles = {  # noqa: RUF012
        "hand": Pile(HAND),
        "battlefield": Pile(BATTLEFIELD),
        "stacked": Pile(UNDER_LAND),
        "graveyard": Pile(GRAVEYARD),
    }
    face_down_zones = (BATTLEFIELD,)
    card_facts = (
        Fact("square", str, _square, _put_on_square, in_play_only=True),
        plain_fact("acted", bool, False, in_play_only=True),
        plain_fact("moved_freely", bool, False, in_play_only=True),
        plain_fact("skips_untap", bool, False, in_play_only=True),
    )
    player_facts = (*PositionRules.player_facts, _LIFE)
    turn_facts = (
        plain_fact("lands_set", Count, 0),
        plain_fact("cards_played", Count, 0),
        plain_fact("mana_spent", Count, 0),
    )

    def is_at_main_choice(self, state: State) -> bool:
        return state.frame.node is TURN

    def check_writable(self, state: State, phase: Phase) -> None:
        game = grid(state)
        if game.unplaced or game.field(0).draws_owed or game.field(1).draws_owed:
            raise UnwritableError(_("an ability that waits to resolve"))
        has_mana = game.field(0).gained_mana.size or game.field(1).gained_mana.size
        if phase == "main" and (has_mana or game.has_shields):
            raise UnwritableError(_("what has happened earlier in the turn"))

    def finish(self, scene: Scene, given: Given) -> None:
        game = grid(scene.state)
        cards = [grid_card(game.cards[index]) for index in range(game.card_count)]
        game.has_skipped_untaps = any(card.skips_untap for card in cards)

    def check_card(self, scene: Scene, card: Card) -> None:
        game, square = grid(scene.state), grid_card(card).square
        host = game.cards[card.host] if card.host != NOBODY else None
        is_on_land = host is not None and host.controller == card.controller and is_a(host, LAND)
        if (host is not None or card.zone == UNDER_LAND) and not (
            is_on_land and card.zone == UNDER_LAND and game.land_stacking
        ):
            raise InputError(
                _("a `stacked` card is `on` a land of its own player's, under rules.land_stacking.")
            )
        if card.zone != BATTLEFIELD:
            return
        if square == NOBODY:
            raise InputError(_('a card on the battlefield needs a square, as in `square = "a1"`.'))
        is_known = card.index not in scene.unknown
        if card.face_down and is_known and not card.printed.stats[TYPES] & SPELL:
            raise InputError(_("only a spell can be set face down."))
        if not (card.face_down or is_a(card, UNIT | LAND | LASTING)):
            raise InputError(_("this spell stays only while it is set. Add `face_down = true`."))
        if card.damage and not is_a(card, UNIT):
            raise InputError(_("only a unit has `damage`."))

    def resume(self, state: State, phase: Phase) -> None:
        state.frame.step = 1  # the set-up is over
        if phase == "start":
            state.turn -= 1
            begin_turn(grid(state), state.active)
        else:
            state.begin_for(state.active, TURN).step = TACTICS


def mana_standing(state: State, seat: int) -> tuple[int, bool]:
    game, colors = grid(state), 0
    for land in game.field(seat).lands.to_list():
        colors |= color_of(land) | land.printed.stats[EXTRA_COLORS]
    held = [card for card in game.zone(seat, HAND).to_list() if not is_a(card, LAND)]
    return game.full_mana(seat), any(not color_of(card) & colors for card in held)
