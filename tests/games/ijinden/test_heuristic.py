"""Positions with one sensible move, which the heuristic must find from numbers and trees alone."""

import pytest
from ijinden_scenario import FOE, ME, card, duel, side
from tables import new_table, play

from sim.engine import is_compiled
from sim.engine.terms import PLAYING
from sim.games.ijinden.player.heuristic import IjindenHeuristic

RED, BLUE = "R-13*6", "B-13*6"
WALL = "plain*4"


def play_turn(game):
    """Both sides play the heuristic until the turn is over."""
    state, agent = game.state, IjindenHeuristic()
    turn = state.turn
    while state.status == PLAYING and state.turn == turn:
        state.apply(agent.choose(state))
        game.go()
    return game


@pytest.mark.parametrize("deck", ["red", "blue", "green"])
def test_it_beats_random_play(deck):
    table = new_table("ijinden", [deck, deck], ["heuristic", "random"])
    assert (play(table, 1000 if is_compiled() else 40)["winner"] == 0).mean() >= 0.95


def test_it_places_mana_and_summons_its_best_ijin():
    game = play_turn(duel(side(hand="R-13 R-3 R-6", mana="R-13*4"), side(guardians=WALL)))
    assert "R-6" in game.zone("field") and game.count("mana") == 5


def test_it_spends_a_card_face_down_to_reach_a_summon():
    game = play_turn(duel(side(hand="R-7 R-8*2 R-1", mana="R-13*4"), side(guardians=WALL)))
    assert game.zone("field") == ["R-7"]


@pytest.mark.parametrize(
    ("me", "foe"),
    [
        (side(field="i500*3"), side(field="i9000*2")),
        (side(field="R-5"), side(field="i9000")),
        (side(field="i500", hand="R-2 R-6", mana=RED), side(field="i9000")),
        (side(field="i500", hand="1-55", mana=BLUE), side(field="i1000")),
        (side(field="R-4 i500", mana=RED), side(field="i2000 i9000")),
        (side(field="B-3"), side(field="i1000*3")),
    ],
    ids=["numbers", "pressure", "haste", "removal", "attack trigger", "evasion"],
)
def test_it_sees_a_lethal_attack(me, foe):
    assert play_turn(duel(me, foe)).state.winner == ME


def test_it_keeps_enough_blockers_at_home():
    game = duel(side(field="i3000*2"), side(field="i1000*2", guardians=WALL))
    assert not any(ijin.tapped for ijin in play_turn(game).state.field(ME))


def test_it_does_not_attack_into_a_stronger_blocker():
    game = duel(side(field="i2000", guardians=WALL), side(field="i3000", guardians=WALL))
    assert play_turn(game).zone("field") == ["i2000"]


def test_it_attacks_when_that_is_free():
    game = duel(side(field="i2000", guardians=WALL), side(guardians=WALL))
    assert play_turn(game).count("guardians", FOE) == 3


def test_it_finds_the_only_block_that_survives():
    game = duel(side(field="i5000 B-8", hand="plain*5"), side(field="i4000", guardians="plain"))
    game.state.placements = 0
    assert play_turn(game.attack("i5000", "B-8")).state.status == PLAYING


def test_it_blocks_to_kill_where_it_can():
    game = duel(side(field="i3000 i1000"), side(field="i3000", guardians=WALL))
    game = play_turn(game.attack("i3000", "i1000"))
    assert (game.zone("graveyard"), game.zone("field", FOE)) == (["i1000"], ["i3000"])


def test_it_orders_the_fights_so_that_a_legacy_can_save_it():
    game = duel(side(field="i1000 i500"), side(guardians="1-55")).attack("i1000", "i500")
    assert play_turn(game).state.status == PLAYING


@pytest.mark.parametrize(
    ("text", "used"),
    [
        ("destroy one enemy ijin", True),
        ("draw 3", True),
        ("destroy one own ijin", False),
        ("opponent draws 3", False),
        ("draw 30", False),
    ],
)
def test_it_judges_a_card_that_it_has_never_seen_by_what_it_does(text, used):
    new = card("new", f"on use: {text}", type="mahou")
    me = side(hand="new", field="i3000", guardians=WALL, deck="plain*20")
    game = duel(me, side(field="i4000", guardians=WALL), [new])
    game.state.placements = 0
    assert ("new" in play_turn(game).zone("graveyard")) == used


@pytest.mark.parametrize(
    ("text", "hand"),
    [
        ("whenever an own card enters mana: draw 1", "R-13"),
        ("when an own card enters mana by a placement: may draw 1", "R-13"),
        ("whenever a haikei enters: draw 1", "scenery"),
    ],
)
def test_it_summons_an_ijin_before_what_it_would_draw_for(text, hand):
    cards = [card("new", text, power=1000), card("scenery", type="haikei")]
    game = duel(side(hand=f"{hand} new", guardians=WALL), side(guardians=WALL), cards)
    game.state.placements = hand == "R-13"
    assert play_turn(game).zone("hand") == ["plain"]


def test_it_summons_an_ijin_before_the_haikei_that_sets_off_its_removal():
    new = card("new", "whenever a haikei enters: destroy one enemy ijin", power=1000)
    me, foe = side(hand="scenery new", guardians=WALL), side(field="i5000", guardians=WALL)
    game = duel(me, foe, [new, card("scenery", type="haikei")])
    game.state.placements = 0
    assert play_turn(game).zone("field", FOE) == []


def test_it_still_places_first_to_reach_a_better_ijin():
    new = card("new", "whenever an own card enters mana: draw 1", power=500)
    big = card("big", power=8000, level=1)
    game = duel(side(hand="R-13 new big", guardians=WALL), side(guardians=WALL), [new, big])
    assert play_turn(game).zone("field") == ["big"]


def test_it_draws_before_it_gives_up_a_card_as_mana():
    new = card("new", "when this enters: draw 1", power=1000)
    me = side(hand="new R-1 R-6", deck="R-13", guardians=WALL)
    game = play_turn(duel(me, side(guardians=WALL), [new]))
    assert (game.zone("mana"), game.zone("face_down")) == (["R-13"], [])


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        ("when this attacks: draw 1", "draw 1"),
        ("when this attacks: lose the game", "draw 1"),
        ("when this attacks: draw 1", "win the game"),
    ],
)
def test_it_sets_off_no_card_that_ends_the_game_against_it(mine, theirs):
    cards = [
        card("mine", mine, power=3000),
        card("theirs", f"whenever an enemy ijin attacks: {theirs}", type="haikei"),
    ]
    game = duel(side(field="mine", guardians=WALL), side(field="theirs", guardians=WALL), cards)
    is_safe = "the game" not in mine + theirs
    assert play_turn(game).state.status == PLAYING
    assert game.count("guardians", FOE) == 4 - is_safe
