"""Texts whose meaning is plain, in the places where the rules say nothing."""

import pytest
from grid_scenario import FOE, ME, card, duel, side

BLAST = "deal 99 damage to all enemy creatures in this line"
KILL = card("kill", "on use: destroy all own creatures", "needs no setting", type="ritual")
ENEMIES = side("a1:c1/9/1 a2:c1/9/1 b1:c1/9/1")


@pytest.mark.parametrize("event", ["this dies", "this leaves", "this enters graveyard"])
def test_a_card_that_has_left_acts_from_where_it_last_stood(event):
    bomb = card("bomb", f"when {event}: {BLAST}")
    game = duel(side("a2:bomb", hand="kill"), ENEMIES, [bomb, KILL], {"draw_on_death": False})
    assert list(game.do("activate").board(FOE)) == ["b1"]


def test_so_does_a_token_though_it_has_vanished():
    bomb = card("bomb", f"when this dies: {BLAST}")
    game = duel(side("b1:bomb", hand="kill"), ENEMIES, [bomb, KILL], {"draw_on_death": False})
    game.unit("b1").token = True
    assert list(game.do("activate").board(FOE)) == ["a1", "a2"]


def test_what_a_spell_leaves_at_work_keeps_its_square():
    cry = card("cry", "on use: this turn: own creatures in this line have power +2", type="ritual")
    game = duel(side("a1:c1/1/1 b1:c1/1/1 b3:?cry"), cards=[cry]).do("activate")
    assert game.board() == {"a1": "1/1/1", "b1": "3/1/1"}


def test_the_host_of_a_land_is_whichever_unit_stands_on_it():
    hill = card("hill", "host has power +1 and toughness +2", type="land")
    game = duel(side("a1:hill a1:c1/1/1 b1:~ c1:c1/1/1"), side("a1:c1/1/1"), [hill])
    assert (game.board(), game.board(FOE)) == ({"a1": "2/3/1", "c1": "1/1/1"}, {"a1": "1/1/1"})
    assert game.play("move c1/1/1 on a1", "b1").board()["b1"] == "1/1/1"


def test_the_host_of_a_set_spell_is_the_unit_on_its_square():
    boon = card("boon", "on use: host gains reach +2 this turn", type="ritual")
    game = duel(side("a1:c1/1/1 b1:c1/1/1 b1:?boon"), cards=[boon]).do("activate")
    assert game.board() == {"a1": "1/1/1", "b1": "1/1/3"}


def test_a_card_changes_its_own_cost_in_hand_and_while_set():
    horde = card("horde", "cost -1 per own creature", cost=4)
    surge = card("surge", "on use: gain 1 life", "cost -1 per own creature", type="ritual", cost=4)
    for board, can_pay in [("a1:c1/1/1 b1:c1/1/1", True), ("a1:c1/1/1 b1:~", False)]:
        game = duel(side(f"{board} c1:~* c3:?surge", hand="horde"), cards=[horde, surge])
        assert bool(game.can("summon horde")) == bool(game.can("activate")) == can_pay


def test_the_other_card_of_an_attack_is_its_target_and_of_a_block_the_attacker():
    archer = card("archer", "when this attacks: deal 2 damage to the other card", toughness=9)
    guard = card("guard", "block [F]", "when this blocks: deal 3 damage to the other card",
                 toughness=9)  # fmt: skip
    game = duel(side("a1:archer"), side("a1:c1/9/1 a2:guard"), [archer, guard])
    game.attack("a1", "a1").do("block with guard")
    assert (game.board(), game.board(FOE)) == ({"a1": "1/6/1"}, {"a1": "1/7/1", "a2": "1/8/1"})


def test_a_card_that_is_played_enters_the_chain():
    sage = card("sage", "when a spell enters chain: gain 3 life")
    tick = card("tick", "on use: gain 1 life", type="ritual")
    assert duel(side("a1:sage a2:?tick"), cards=[sage, tick]).do("activate").life(ME) == 24


def ritual(text):
    return card("ritual", f"on use: {text}", "needs no setting", type="ritual")


@pytest.mark.parametrize(
    ("text", "lives"),
    [
        ("gain 2 life", (12, 7)),
        ("you gain 2 life; opponent gains 1 life", (12, 8)),
        ("lose 3 life", (7, 7)),
        ("each player loses 2 life; gain (the life lost) life", (12, 5)),
        ("pay (pay 4 life): set the life of opponent to (own life)", (6, 6)),
        ("either (pay 11 life) or (gain (life of opponent) life)", (17, 7)),
    ],
)
def test_life_changes_as_the_text_says(text, lives):
    game = duel(side(hand="ritual", life=10), side(life=7), [ritual(text)]).do("activate")
    assert (game.life(), game.life(FOE)) == lives


def test_losing_the_last_life_loses_the_game():
    game = duel(side(hand="ritual"), side(life=2), [ritual("opponent loses 2 life")])
    assert game.do("activate").state.winner == ME


def test_damage_to_a_player_is_a_loss_of_life():
    leech = card("leech", "whenever opponent loses life: gain that much life")
    priest = card("priest", "whenever you gain life: draw 1")
    cards = [leech, priest, ritual("this deals 3 damage to opponent")]
    game = duel(side("a1:leech b1:priest", hand="ritual", life=10), cards=cards).do("activate")
    assert (game.life(), game.zone("hand")) == (13, ["plain"])


@pytest.mark.parametrize(
    ("text", "left"), [("+0/+1", ["a1", "b1"]), ("enemy units cannot block", ["b1"])]
)
def test_a_creature_that_cannot_block_guards_nobody(text, left):
    guard = card("guard", "block [L, R]", toughness=9)
    game = duel(
        side("a1:it"),
        side("a1:c1/1/1 b1:guard"),
        [card("it", text), guard],
        {"draw_on_death": False},
    )
    assert sorted(game.attack("a1", "a1").maybe("block with guard").board(FOE)) == left
