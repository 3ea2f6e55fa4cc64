"""The squares, and what is kept about them for speed, agree with the cards at every question."""

import pytest
from cases import CASES

from sim.engine import is_compiled
from sim.engine.terms import BATTLEFIELD, NOBODY, PLAYING
from sim.games.grid.rules.cards import color_of, is_a
from sim.games.grid.rules.turn import TURN
from sim.games.grid.terms import COLOR_BITS, LAND, UNIT


def check_field(state, seat):
    field = state.field(seat)
    cards = [card for card in state.zone(seat, BATTLEFIELD).to_list() if card.square != NOBODY]
    for layer in (field.lands, field.units, field.spells):
        own = [card for card in cards if field.layer_for(card) is layer]
        assert layer.to_list() == sorted(own, key=lambda card: card.square)
        assert layer.untapped == sum(1 << card.square for card in own if not card.tapped)
    lands = [card for card in cards if is_a(card, LAND) and not card.tapped]
    for color in COLOR_BITS.values():
        expected = sum(1 + land.attachments for land in lands if color_of(land) == color)
        assert state.mana(seat, color) == expected
    if state.frame.node is TURN:
        assert len(cards) == state.zone(seat, BATTLEFIELD).size and state.life(seat) > 0
        assert all(state.toughness_left(card) > 0 for card in cards if is_a(card, UNIT))


@pytest.mark.parametrize("name", ["grid-oddities", "grid-land-stacking", "grid-free-setting"])
def test_the_fields_agree_with_the_cards(name):
    table = CASES[name].table()
    state = table.state
    for index in range(30 if is_compiled() else 5):
        table.start(5, index)
        while state.status == PLAYING:
            check_field(state, 0)
            check_field(state, 1)
            state.apply(table.agents[state.decider].choose(state))
