"""Positions with one right answer, which the heuristic misses and the search must find."""

import city_scenario as city
import grid_scenario as grid
import ijinden_scenario as ijinden
import pytest

from sim.agents import make_agent
from sim.engine.terms import PLAYING
from sim.registry import load_game

ME = 0


def outcome(game, position, agent, seed, turns):
    """With `agent` on my side and the heuristic on the other, at most `turns` turns on."""
    state, record = position.state, load_game(game)
    players = [make_agent(agent, record), record.heuristic()]
    players[ME].start_game(seed, ME)
    state.skips_forced = True
    end = state.turn + turns
    while state.status == PLAYING and state.turn < end:
        state.apply(players[state.team(state.decider)].choose(state))
    return "survives" if state.status == PLAYING else "wins" if state.winner == ME else "loses"


def lethal_line():
    """The turn's one summon must wait for the Mahou that brings back a hasty Ijin."""
    cards = [
        ijinden.card("runner", "haste", power=500),
        ijinden.card("recall", "on use: return one own ijin in graveyard to hand", type="mahou"),
    ]
    me = ijinden.side(hand="i3000 recall", graveyard="runner", field="i500")
    return ijinden.duel(me, ijinden.side(field="i5000"), cards)


def only_block():
    """The blocker that would win the fight would also empty my deck."""
    cards = [ijinden.card("reader", "when this blocks: draw 20", power=5000)]
    me = ijinden.side(field="reader", guardians="plain")
    return ijinden.duel(
        me, ijinden.side(field="i3000", guardians="plain*4"), cards, active=1
    ).attack("i3000")


def order_of_fights():
    """One blocker takes the guardians with it, so the guardian's fight must come first."""
    cards = [ijinden.card("pillar", "when this is destroyed: destroy all own guardians", power=500)]
    me = ijinden.side(field="pillar", guardians="plain")
    game = ijinden.duel(me, ijinden.side(field="i3000 i2000"), cards, active=1)
    return game.attack("i3000", "i2000").block("i3000", "pillar").block("i2000", "a guardian")


def lethal_sacrifice():
    """Only the death of my own creature deals the last damage."""
    cards = [
        grid.card("keg", "when this dies: deal 3 damage to opponent", power=0, toughness=2),
        grid.card("spark", "when this enters: deal 2 damage to one creature", cost=1, toughness=9),
    ]
    me = grid.side("a1:keg", lands=2, hand="spark")
    return grid.duel(me, grid.side("a1:c2/2/1 b1:c1/9/1 c1:c1/9/1", life=3), cards)


def saving_dispatch():
    """The ally may send one blocker, and the sturdy one stops only one of two deadly attackers."""
    cards = [city.card("bell", "when this blocks: destroy all enemy creatures", toughness=1)]
    ally, enemy = city.seat(field="w9/70; bell"), city.seat(field="r60/9*2")
    return city.siege(city.seat(), ally, enemy, cards=cards)


POSITIONS = [
    ("ijinden", lethal_line, 1, "wins"),
    ("ijinden", only_block, 2, "survives"),
    ("ijinden", order_of_fights, 1, "survives"),
    ("grid", lethal_sacrifice, 1, "wins"),
    ("city", saving_dispatch, 1, "survives"),
]


@pytest.mark.parametrize(("game", "position", "turns", "right"), POSITIONS)
def test_search_finds_the_one_right_answer(game, position, turns, right):
    assert outcome(game, position(), "heuristic", 0, turns) != right
    for seed in range(3):
        assert outcome(game, position(), "search", seed, turns) == right
