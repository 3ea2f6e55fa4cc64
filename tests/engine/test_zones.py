"""A loop over a zone meets the cards that were there as it began, whatever it moves."""

import pytest
from cases import CASES

from sim.engine.cards import Card, Zone
from sim.engine.moves import move
from sim.engine.terms import DECK, GRAVEYARD, HAND

CHANGES = {
    "takes the card": lambda zone, card: zone.remove(card),
    "takes the top": lambda zone, card: zone.remove(zone.top()),
    "takes the bottom": lambda zone, card: zone.remove(zone.to_list()[0]),
    "puts it on top": lambda zone, card: (zone.remove(card), zone.add(card)),
    "puts it at the bottom": lambda zone, card: (zone.remove(card), zone.add_at_bottom(card)),
    "swaps the top": lambda zone, card: (zone.remove(zone.top()), zone.add(Card(99))),
    "adds one on top": lambda zone, card: zone.add(Card(99)),
    "adds one at the bottom": lambda zone, card: zone.add_at_bottom(Card(99)),
}


def zone_of(size):
    zone = Zone()
    for index in range(size):
        zone.add(Card(index))
    return zone


def indexes(zone):
    return [card.index for card in zone.to_list()]


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
@pytest.mark.parametrize("size", [1, 2, 6, 40])
def test_a_loop_that_changes_its_zone_meets_each_card_once(change, size):
    zone, expected = zone_of(size), zone_of(size)
    for card in expected.to_list():
        change(expected, card)
    met = []
    for card in zone.cards:
        met.append(card.index)
        change(zone, card)
        assert [inner.index for inner in zone.cards] == indexes(zone)
    assert met == list(range(size))
    assert indexes(zone) == indexes(expected)


def test_a_zone_keeps_its_memory_when_no_loop_holds_it():
    zone = zone_of(6)
    memory = id(zone._memory)
    assert [card.index for card in zone.cards] == list(range(6))
    zone.remove(zone.top())
    assert id(zone._memory) == memory


def test_taking_a_card_that_is_not_there_raises_and_loses_none():
    zone = zone_of(3)
    with pytest.raises(IndexError):
        zone.remove(Card(99))
    assert indexes(zone) == [0, 1, 2]


@pytest.mark.parametrize("name", ["ijinden-red-blue", "grid-red-white", "city-goblins"])
@pytest.mark.parametrize("kind", [HAND, DECK])
def test_a_loop_can_move_every_card_of_a_zone_in_a_game(name, kind):
    table = CASES[name].table()
    table.start(1, 0)
    zone = table.state.zone(0, kind)
    held = indexes(zone)
    for card in zone.cards:
        move(table.state, card, GRAVEYARD)
    assert held and zone.size == 0
    assert indexes(table.state.zone(0, GRAVEYARD)) == held
