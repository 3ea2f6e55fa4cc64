"""The table's load is the most creatures that the enemy has at once."""

from city_scenario import FOE, seat, siege

from sim.magic.terms import END_STEP


def test_creatures_that_die_in_combat_count_towards_the_peak():
    game = siege(seat(field="g5/5"), enemy=seat(field="r1/1; r2/2; r3/3"))
    game.block(("g5/5", "r2/2")).to_step(END_STEP)
    assert (len(game.zone("field", FOE)), game.state.most_enemy_creatures()) == (2, 3)
