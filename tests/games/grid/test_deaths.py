"""The check for deaths passes over units that no modifier could kill, and misses no dead one."""

from tables import new_table

from sim.engine.terms import PLAYING, TOUGHNESS
from sim.games.grid.rules.turn import TURN


def test_no_unit_without_toughness_stands_when_a_tactic_is_chosen():
    table = new_table("grid", ["green", "black"], "random")
    game, weakened = table.state, 0
    for index in range(8):
        table.start(1, index)
        while game.status == PLAYING:
            if game.frame.node is TURN:
                for unit in game.field(0).units.to_list() + game.field(1).units.to_list():
                    left = game.toughness_left(unit)
                    assert left > 0
                    weakened += left + unit.damage < unit.printed.stats[TOUGHNESS]
            game.apply(table.agents[game.decider].choose(game))
    assert weakened > 20
