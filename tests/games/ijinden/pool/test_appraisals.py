"""Positions from the published decks in which the heuristic must see what a card is for."""

import pytest
from ijinden_pool import WALL, position
from ijinden_scenario import FOE, ME, side

from sim.engine.terms import DECK, PLAYING
from sim.games.ijinden.player.heuristic import IjindenHeuristic


def play_turn(game):
    state, agent = game.state, IjindenHeuristic()
    turn = state.turn
    while state.status == PLAYING and state.turn == turn:
        state.apply(agent.choose(state))
        game.go()
    return game


@pytest.mark.parametrize("ijin", ["1-77", "1-23"])
def test_mana_takes_the_colour_that_the_hand_needs(ijin):
    game = play_turn(position(side(hand=f"2nd1-106 {ijin}", mana=""), side(guardians=WALL)))
    assert game.zone("field") == [ijin]


def test_a_card_is_discarded_to_lend_its_colour():
    game = position(side(hand="4-80 1-77*3", mana=""), side(guardians=WALL))
    assert play_turn(game).zone("field") == ["1-77"]


def test_the_enemy_is_given_a_card_to_stop_a_winning_battle():
    game = position(side(hand="1-48", guardians=WALL), side(field="2-26", guardians="plain"))
    assert (play_turn(game).state.status, game.count("guardians", FOE)) == (PLAYING, 1)


def test_a_winning_battle_is_not_given_up_for_a_card():
    game = position(side(hand="R-10", field="2-26 i3000"), side(guardians="plain"))
    assert play_turn(game).state.status != PLAYING


def test_an_attacker_falls_to_set_off_a_levy():
    game = position(
        side(field="1-21", graveyard="2-2", guardians=WALL), side(field="i1000", guardians=WALL)
    )
    assert "2-2" in play_turn(game).zone("field")


def test_an_ambush_is_laid_face_down_unless_its_colour_is_needed():
    game = play_turn(position(side(hand="4-68", mana="R-13"), side(guardians=WALL)))
    assert game.zone("face_down") == ["4-68"]
    game = play_turn(position(side(hand="4-68 1-23", mana="R-13"), side(guardians=WALL)))
    assert game.zone("field") == ["1-23"]


def test_a_mahou_is_used_to_slip_past_the_last_blockers():
    assert play_turn(position(side(hand="1-53", field="l1"), side(field="l2*2"))).state.winner == ME
    game = play_turn(position(side(hand="1-53", field="l1"), side(field="l2", guardians="plain")))
    assert game.zone("hand") == ["1-53"]


def test_haste_is_given_for_the_winning_attacker():
    assert play_turn(position(side(hand="2-58 l1"))).state.winner == ME


def test_a_writer_comes_before_the_haikei_that_it_draws_for():
    game = play_turn(position(side(hand="2nd1-35 1-49", deck="plain*20"), side(guardians=WALL)))
    assert game.count("deck") == 29


def test_a_short_deck_is_spared_and_the_enemys_is_milled():
    game = position(side(hand="3-71"), side(guardians=WALL))
    game.state.zone(ME, DECK).shrink(2)
    assert play_turn(game).zone("hand") == ["3-71"]
    game = position(side(hand="3-69", deck="plain*20"), side(guardians=WALL))
    game.state.zone(FOE, DECK).shrink(2)
    assert play_turn(game).state.winner == ME
