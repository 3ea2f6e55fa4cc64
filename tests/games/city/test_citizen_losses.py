"""Which card ended a game by itself."""

import pytest
from city_scenario import card, seat, siege, spell, town

from sim.engine.terms import DECIDED

SWEEPS = [
    spell("it", "destroy all creatures"),
    spell("it", "exile all non-own creatures"),
    spell("it", "for each creature: return it to hand"),
    spell("it", "deal 1 damage to each creature"),
    spell("it", "deal 1 damage to each (creature or player)"),
    spell("it", "put 1 -1/-1 counter on each creature"),
    spell("it", "each player loses 30 life"),
    card("it", 'when this enters: all non-"Zombie" creatures gain -1/-1 this turn'),
    card("it", "other creatures have -1/-1"),
]


def ending(game):
    assert game.next_turn().state.status == DECIDED
    return game.state.ended_by()


@pytest.mark.parametrize("sweep", SWEEPS, ids=[sweep.abilities[0] for sweep in SWEEPS])
def test_a_sweep_of_either_side_is_named(sweep):
    assert ending(siege(enemy=seat(deck="it"), cards=[sweep])) == "it"
    assert ending(town(seat(hand="it"), cards=[sweep]).play("cast it")) == "it"


def test_a_chain_of_deaths_is_laid_to_the_card_that_keeps_it_going():
    leech = card("leech", "defender", "when a creature dies: 1 enemy player loses 1 life")
    game = siege(enemy=seat(field="leech; r1/1"), cards=[leech], rules={"life_base": 30})
    assert ending(game) == "leech"


@pytest.mark.parametrize(
    "enemy",
    [seat(field="r9/9"), seat(field="r4/4", deck="drain"), seat(field="r5/5", deck="shot")],
)
def test_combat_and_a_last_blow_name_no_card(enemy):
    cards = [
        card("drain", "when own end step begins: each enemy player loses 1 life"),
        card("shot", "when own end step begins: destroy 1 citizen"),
    ]
    assert ending(siege(enemy=enemy, cards=cards, rules={"life_base": 26})) == ""


def test_a_copy_of_the_position_keeps_the_blame_and_a_new_game_does_not():
    game = siege(enemy=seat(deck="it"), cards=SWEEPS[:1]).next_turn()
    twin = game.state.clone()
    assert twin.ended_by() == "it"
    twin.reset(1, 0)
    assert twin.citizen_losses.count_lost == 0
