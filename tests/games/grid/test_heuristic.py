"""Positions with one sensible plan, which the heuristic must find from numbers and trees alone."""

from itertools import combinations

import numpy as np
import pytest
from grid_scenario import FOE, ME, card, duel, side
from tables import new_table, play

from sim.engine import is_compiled
from sim.engine.terms import DECIDED, PLAYING

DECKS = ["red", "blue", "green", "black", "white"]


@pytest.mark.parametrize("deck", DECKS)
def test_it_beats_random_play(deck):
    table = new_table("grid", [deck, deck], ["heuristic", "random"])
    assert (play(table, 400 if is_compiled() else 10)["winner"] == 0).mean() >= 0.9


@pytest.mark.skipif(not is_compiled(), reason="needs 15,000 games")
def test_the_decks_are_balanced_and_their_games_end():
    rates = np.zeros((5, 5))
    for seed, (one, other) in enumerate(combinations(range(5), 2)):
        games = play(new_table("grid", [DECKS[one], DECKS[other]], "heuristic"), 1500, seed)
        assert (games["status"] == DECIDED).mean() > 0.99
        rates[one, other], rates[other, one] = [(games["winner"] == s).mean() for s in (0, 1)]
    assert rates.max() <= 0.65
    assert rates.sum(axis=1) / 4 == pytest.approx([0.5] * 5, abs=0.05)


def test_evaluate_foretells_the_winner():
    table = new_table("grid", ["red", "green"], "heuristic")
    state, right = table.state, []
    for index in range(300 if is_compiled() else 30):
        table.start(3, index)
        leads = []
        while state.status == PLAYING:
            if state.turn >= 8:
                leads.append(state.evaluate(0))
            state.apply(table.agents[state.decider].choose(state))
        right += [(lead > 0) == (state.winner == 0) for lead in leads]
    assert np.mean(right) > 0.72


@pytest.mark.parametrize(
    ("me", "foe"),
    [
        (side("a1:c2/2/1 b1:c2/2/1"), side("c1:c9/2/1", life=4)),
        (side("a1:c5/5/1 b1:c2/2/1"), side("a1:c1/2/1 b1:o9", life=5)),
        (side("a1:~ b1:~ c1:~", hand="c3/1/1"), side("a1:o9 b1:o9", life=3)),
        (side("a1:~ b1:~", hand="mire c3/1/1"), side("a1:o9 b1:o9", life=3)),
        (side("a1:c4/4/1", lands=4, hand="flame-lance"), side("a1:o5 b1:c9/5/1", life=4)),
        (side("a1:c1/1/1", lands=2, hand="flare"), side("b1:c9/2/1", life=3)),
        (side("a1:c3/3/1", "blue", 1, hand="riptide"), side("a1:o9 b1:~", life=3)),
    ],
    ids=["open lines", "a kill", "a summon", "a land", "removal", "a spell", "a push"],
)
def test_it_sees_a_lethal_turn(me, foe):
    assert duel(me, foe).think().state.winner == ME


def test_it_focuses_damage_for_a_kill():
    me = side("a1:c2/9/1 b1:c2/9/1 c1:c2/9/1")
    assert "b1" not in duel(me, side("a1:c1/9/1 b1:c4/6/1 c1:c1/9/1")).think().board(FOE)


def test_it_does_not_die_on_a_counter_for_nothing():
    game = duel(side("a1:c3/2/1"), side("a1:hedge"), [card("hedge", "counter 2", toughness=9)])
    assert game.think().board() == {"a1": "3/2/1"}


@pytest.mark.parametrize(
    "me",
    [
        side("a1:~ b1:~ c1:~", hand="c1/9/1", life=5),
        side("a1:~", hand="mire c1/9/1", life=5),
        side("b1:c1/9/1 c1:~", life=5),
    ],
    ids=["a summon", "a land", "a move"],
)
def test_it_holds_the_line_that_would_lose_the_game(me):
    assert [square[0] for square in duel(me, side("c1:c5/9/1")).think().board()] == ["c"]


def test_it_keeps_long_reach_behind_short():
    foe = side("a1:c3/9/1")
    assert "1" not in next(
        square
        for square, unit in duel(side("a1:o9", lands=6, hand="c3/2/3"), foe).think().board().items()
        if unit == "3/2/3"
    )


def test_it_attacks_before_it_summons_into_its_own_way():
    foe = side("a1:c4/3/1 b1:c1/9/1 c1:c1/9/1")
    game = duel(side("a2:c3/3/1 a1:~", hand="o9"), foe).think()
    assert "a1" not in game.board(FOE) and "a1" in game.board()


def test_it_blocks_to_save_a_creature_but_not_to_lose_a_better_one():
    cards = [card("guard", "block [B]", toughness=5), card("hero", "block [B]", power=5)]
    for blocker in ("guard", "hero"):
        game = duel(side("a1:c2/9/2"), side(f"a1:{blocker} a2:c2/2/2"), cards)
        assert "a1" in game.attack("a1", "a2").think().board(FOE)
        assert ("a2" in game.board(FOE)) == (blocker == "guard")


def test_it_sets_a_chant_and_springs_it_on_the_attacker_that_matters():
    me = side("a1:c1/9/1", "blue", 2, hand="undertow")
    game = duel(me, side("b1:c1/2/1 c1:c6/6/1")).think()
    assert game.card("undertow").face_down
    game.attack("b1", "player")
    game.state.apply(game.hint())
    game.go().attack("c1", "player")
    game.state.apply(game.hint())
    assert game.go().life() == 19 and "c6/6/1" in game.zone("hand", FOE)


def test_it_spends_one_chant_where_one_will_do():
    giant = card("giant", cost=9, power=6, toughness=6)  # too dear to come back this turn
    game = duel(side("a1:giant"), side("a1:?undertow b1:?undertow"), [giant])
    assert game.attack("a1", "player").think().zone("graveyard", FOE) == ["undertow"]


def test_it_sets_a_trap_that_needs_its_square_even_when_it_could_stay_in_hand():
    me, rules = side("", "black", 2, hand="pit-trap"), {"spells_need_setting": False}
    game = duel(me, side("c1:c6/6/1"), rules=rules).think()
    assert game.state.name(game.card("pit-trap")).endswith("on c1")


def test_it_puts_an_aura_where_it_helps():
    me = side("c1:c2/2/1 c2:c2/2/1", "green", 4, hand="game-trail")
    assert duel(me).think().board()["c1"] == "3/2/2"


def test_it_regenerates_and_declines_a_draw_that_would_empty_its_deck():
    game = duel(side("a1:c5/9/1"), side("a1:bone-soldier", "black", 1))
    assert "a1" in game.attack("a1", "a1").think().board(FOE)
    game = duel(side("a1:c5/9/1"), side("a1:c1/1/1", deck_size=1)).attack("a1", "a1").think()
    assert game.state.status == PLAYING


def test_it_stacks_a_spare_card_for_the_mana_that_it_needs():
    me = side("a1:~", hand="plain big big")
    game = duel(me, cards=[card("big", cost=2, power=4)], rules={"land_stacking": True})
    assert game.think().board() == {"a1": "4/1/1"} and game.zone("hand") == ["big"]


@pytest.mark.parametrize(
    ("victim", "bystander"),
    [
        ("when this dies: deal 2 damage to opponent", "shroud"),
        ("when this is dealt damage: opponent loses 2 life", "shroud"),
        ("when this dies: opponent draws 30", "shroud"),
        ("block [F]", "when a creature dies: 2 times: deal 1 damage to opponent"),
        ("block [F]", "own creatures have (when this dies: deal 2 damage to opponent)"),
    ],
)
@pytest.mark.parametrize("me", [{"board": "a1:c5/9/1"}, {"hand": "bolt", "lands": 2}])
def test_it_kills_no_creature_whose_death_is_lethal_to_it(victim, bystander, me):
    cards = [
        card("victim", victim, power=1, toughness=4, cost=9),
        card("bystander", bystander, "shroud", type="object", toughness=9),
        card("bolt", "on use: deal 5 damage to one enemy creature", type="ritual"),
    ]
    foe = side("a1:victim c3:bystander")
    game = duel(side(life=2, **me), foe, cards).think()
    assert game.state.status == PLAYING and "a1" in game.board(FOE)
    if "draws" not in victim:
        assert "a1" not in duel(side(life=3, **me), foe, cards).think().board(FOE)


def test_its_other_creatures_attack_when_one_must_not():
    victim = card("victim", "when this dies: deal 2 damage to opponent", toughness=4, cost=9)
    game = duel(side("a1:c5/9/1 c1:c2/9/1", life=2), side("a1:victim"), [victim]).think()
    assert (game.life(), game.life(FOE)) == (2, 18)
