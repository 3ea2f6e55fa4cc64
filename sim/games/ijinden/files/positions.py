"""A position of Ijinden has these piles and keys."""

from typing import Literal

from sim.engine.cards import Card
from sim.engine.errors import InputError
from sim.engine.query import value
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, COLORS, GRAVEYARD, HAND, NOBODY, TYPES
from sim.games.ijinden.rules.cards import Equip, ijinden_card
from sim.games.ijinden.rules.offers import has_color
from sim.games.ijinden.rules.state import ijinden
from sim.games.ijinden.rules.turn import MAIN, TURN, begin_turn
from sim.games.ijinden.terms import HAIKEI, IJIN, MANA, MARYOKU
from sim.messages import _
from sim.positions.records import Given, Phase
from sim.positions.rules import Count, Fact, Pile, PositionRules, plain_fact
from sim.positions.scene import Scene

_HOMES = {"mana": MANA, "battlefield": BATTLEFIELD, "graveyard": GRAVEYARD}


def _home(_scene: Scene, card: Card) -> str | None:
    return next((k for k, zone in _HOMES.items() if zone == ijinden_card(card).equipped_from), None)


def _set_home(_scene: Scene, card: Card, home: str) -> None:
    ijinden_card(card).equipped_from = _HOMES[home]


class IjindenPositions(PositionRules):
    piles = {  # noqa: RUF012
        "hand": Pile(HAND),
        "guardians": Pile(BATTLEFIELD, face_down=True),
        "battlefield": Pile(BATTLEFIELD),
        "mana": Pile(MANA),
        "graveyard": Pile(GRAVEYARD),
    }
    face_down_zones = (BATTLEFIELD, MANA)
    card_facts = (
        Fact("equipped_from", Literal["mana", "battlefield", "graveyard"], _home, _set_home, True),
        plain_fact("drained", bool, False, in_play_only=True),
        plain_fact("borrowed", bool, False, in_play_only=True),
    )
    turn_facts = (
        plain_fact("placements", Count, 1),
        plain_fact("summons", Count, 1),
        plain_fact("battled", bool, False),
        plain_fact("cards_played", Count, 0),
        plain_fact("levels_played", Count, 0),
    )

    def is_at_main_choice(self, state: State) -> bool:
        return state.frame.node is TURN

    def words_for_numbers(self, state: State) -> dict[str, list[str]]:
        return {"that name": [card.id for card in state.ranked]}

    def set_turn(self, state: State, turn: int, active: int, phase: Phase) -> None:
        super().set_turn(state, turn, active, phase)
        ijinden(state).placements = ijinden(state).summons = 1

    def finish(self, scene: Scene, given: Given) -> None:
        for card in ijinden(scene.state).field(0) + ijinden(scene.state).field(1):
            equips = [each for each in card.printed.abilities if isinstance(each, Equip)]
            if card.host != NOBODY and equips and card.definition is card.printed:
                card.definition = equips[0].worn

    def check_card(self, scene: Scene, card: Card) -> None:
        types, is_worn = card.printed.stats[TYPES], card.host != NOBODY
        if card.damage:
            raise InputError(_("Ijinden has no `damage`."))
        if is_worn != (ijinden_card(card).equipped_from != NOBODY):
            raise InputError(_("equipment needs both `on` and `equipped_from`."))
        if is_worn:
            host = scene.state.cards[card.host]
            fits = host.controller == card.controller and host.definition.stats[TYPES] & IJIN
            if card.definition is card.printed or card.face_down or not fits:
                raise InputError(_("only equipment can be `on` a card, and only on its own Ijin."))
        elif card.zone == BATTLEFIELD and not (card.face_down or types & (IJIN | HAIKEI)):
            raise InputError(_("only an Ijin or a Haikei lies face up on the battlefield."))
        elif card.zone == MANA and not (card.face_down or types & MARYOKU):
            raise InputError(_("only a Maryoku is face-up mana. Add `face_down = true`."))

    def resume(self, state: State, phase: Phase) -> None:
        state.frame.step = 1  # the set-up is over
        if phase == "start":
            state.turn -= 1
            begin_turn(ijinden(state), state.active)
        else:
            state.begin_for(state.active, TURN).step = MAIN


def mana_standing(state: State, seat: int) -> tuple[int, bool]:
    game = ijinden(state)
    wanted = [
        value(game, card, COLORS)
        for card in game.zone(seat, HAND).to_list()
        if not card.printed.stats[TYPES] & MARYOKU
    ]
    colors = game.mana_colors(seat)
    return game.mana_level(seat), not all(has_color(color, colors) for color in wanted)
