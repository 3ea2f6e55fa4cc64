"""The team's plans and kept estimates, against a heuristic that works everything out afresh."""

import pytest
from city_cards import board, horde, raid
from city_scenario import ALLY, ME, card, seat, town
from tables import new_table

from sim.engine.terms import BATTLEFIELD, PLAYING
from sim.games.city.player.heuristic import CityHeuristic
from sim.games.city.player.judge import CityJudge
from sim.games.city.terms import CITY
from sim.magic.rules.combat import ATTACKING
from sim.magic.terms import SECOND_MAIN

BRUTES = [
    card("sneak", "menace", power=3, toughness=3),
    card("rhino", "trample", power=6, toughness=5),
    card("bat", "flying"),
    card("adder", "deathtouch", power=1, toughness=1),
    card("sentry", "vigilance", "reach", power=1, toughness=4),
]


def afresh(state):
    """A new agent makes the team forget."""
    return CityHeuristic().choose(state) if state.options.size > 1 else state.options.at(0)


def outcome(game):
    tapped = [
        sorted((c.printed.name, c.tapped) for c in game.cards(number, BATTLEFIELD))
        for number in (ME, ALLY)
    ]
    return tapped, horde(game), game.lost, game.dealt


def is_after_combat(state):
    return state.phase >= SECOND_MAIN


def small_table():
    return new_table("city", ["elves", "vampires"], "heuristic", "goblin-army")


@pytest.mark.parametrize(
    ("foes", "mine", "allys"),
    [
        ("r1/1*9; r4/4", "w2/2*3; g1/5; w2/2*2", "g3/3*2"),
        ("sneak*3; r2/2", "w2/2*3", "g3/3*2"),
        ("sneak*2", "g4/4", "g3/3*2"),
        ("rhino*9; bat*2", "adder; sentry*2; w1/1*4", "adder; g1/5"),
        ("r5/5*2", "w3/6*4", ""),
    ],
)
def test_planned_combat_ends_as_combat_that_is_weighed_at_each_choice(foes, mine, allys):
    def defending():
        return raid(foes, field=mine, ally=seat(field=allys), cards=BRUTES)

    def attacking():
        return town(seat(field=allys), seat(field=mine), seat(field=foes), cards=BRUTES)

    for position in (defending, attacking):
        planned = position().trust(is_after_combat)
        assert outcome(planned) == outcome(position().skip(is_after_combat, afresh))


def test_it_plans_the_blocks_again_after_one_that_it_did_not_choose():
    game = raid("r2/2; r1/1", field="w3/3; g2/2").until("block with")
    agent = CityHeuristic()
    agent.choose(game.state)
    game.do("block with w3/3", "stop r1/1")
    game.skip(is_after_combat, agent.choose)
    assert (horde(game), board(game), game.lost) == ([], ["w3/3"], 0)


@pytest.mark.parametrize(("mine", "allys"), [("attack with no more", 0), ("attack with g1/9", 1)])
def test_a_player_stays_home_if_the_teammate_who_was_to_does_not(mine, allys):
    game = town(seat(field="g1/9"), seat(field="w15/9"), seat(field="r8/20")).until("attack with")
    agent = CityHeuristic()
    agent.choose(game.state)
    game.do(mine).skip(is_after_combat, agent.choose)
    assert sum(not c.tapped for c in game.cards(ALLY, BATTLEFIELD)) == allys


def test_what_the_team_keeps_seldom_changes_a_choice():
    table, same = small_table(), []
    state, twin = table.state, table.state.new_state()
    for index in range(3):
        table.start(1, index)
        while state.status == PLAYING:
            chosen = table.agents[state.decider].choose(state)
            if state.frame.node is not ATTACKING:  # attackers may be named in another order
                twin.copy_from(state)
                same.append(afresh(twin) == chosen)
            state.apply(chosen)
    assert len(same) > 200
    assert sum(same) > 0.98 * len(same)


def test_a_judge_that_keeps_notes_agrees_with_a_new_one_once_the_board_has_changed():
    game = town(
        seat(field="Forest*3; Elvish Archdruid; g1/1*2", hand="Imperious Perfect"),
        seat(field="w2/2"),
        seat(field="r2/2*2; Goblin Rabblemaster"),
    )
    state = game.state

    def estimates(judge):
        judge.read_position()
        bodies = [judge.body(c) for n in range(state.seats) for c in game.cards(n, BATTLEFIELD)]
        return judge.race.city_power, judge.race.ready_power, judge.life_price, bodies

    def deaths(judge):
        judge.read_position()
        return [judge.death(c) for n in range(state.seats) for c in game.cards(n, BATTLEFIELD)]

    judge = CityJudge(state)
    before = estimates(judge), deaths(judge)
    game.play("cast Imperious Perfect")
    assert before[0] != estimates(judge) == estimates(CityJudge(state))
    game.next_turn()
    assert before[1] != deaths(judge) == deaths(CityJudge(state))


def test_the_team_takes_nothing_from_an_onlooker_or_from_another_game():
    def choices(table, look):
        state, made = table.state, []
        table.start(1, 0)
        while state.status == PLAYING:
            look(state)
            made.append(table.agents[state.decider].choose(state))
            state.apply(made[-1])
        return made

    used = small_table()
    used.play(1, 1)
    assert choices(used, lambda state: state.evaluate(CITY)) == choices(small_table(), id)


def test_a_game_that_is_broken_off_in_mid_thought_leaves_no_trace():
    table = small_table()
    table.play(1, 0)
    judge = table.state.team_memory.judge
    judge.judging_abilities, judge.paying, judge.departed = True, 3, [table.state.cards[0]]
    table.start(1, 1)
    assert (judge.judging_abilities, judge.paying, judge.departed) == (False, 0, [])
