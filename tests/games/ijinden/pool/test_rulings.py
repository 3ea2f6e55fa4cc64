"""The rulings of docs/reference/ijinden-cards.md, where a card's text has two readings."""

import pytest
from ijinden_pool import WALL, position
from ijinden_scenario import FOE, ME, card, side

from sim.engine.terms import DECK
from sim.games.ijinden.terms import DOUBLE_PRESSURE


def two_haikei_enter(field, foe=None):
    game = position(side(field=f"2-54 {field}", deck="R-9 1-50"), foe)
    return game.do("end the turn", "use the ability", "pick R-9", "pick 1-50")


def test_toki_answers_the_first_of_cards_that_enter_together():
    game = two_haikei_enter("2nd1-26", side(field="R-3 1-77")).do("use the ability")
    assert game.zone("field", FOE) == ["1-77"]
    assert two_haikei_enter("1-38").do("use the ability").zone("guardians") == ["R-9"]


def test_1_36_finds_the_second_of_two_that_enter_together():
    assert two_haikei_enter("1-36").do("use the ability").zone("face_down") == ["1-50"]


def test_4_41_destroys_one_of_two_that_enter_together():
    rally = card("rally", "on use: put all own ijin in graveyard onto battlefield", type="mahou")
    game = position(side(hand="rally", graveyard="l1 l2"), side(field="4-41"), [rally])
    game.do("use rally").state.apply(game.state.options.at(1))
    game.do("use the ability", "decline the legacy")
    assert (game.zone("field"), game.can("use the ability")) == (["l1"], False)


def test_2nd1_25_goes_by_the_strongest_blue_attacker():
    game = position(side(field="2nd1-25 B-3"), side(field="i500 i2500 i3000", guardians=WALL))
    game.attack("B-3", "2nd1-25")
    game.state.apply(game.state.options.at(0))
    assert [game.card(id).tapped for id in ("i500", "i2500", "i3000")] == [True, True, False]


@pytest.mark.parametrize("lender", ["2-33", "2nd2-47"])
def test_a_used_mahou_goes_to_the_graveyard_from_hand(lender):
    game = position(side(hand="B-12", field=lender)).do("use B-12", "use the legacy")
    assert game.count("hand") == 4


def test_a_mahou_counts_as_a_card_in_hand_while_it_resolves():
    game = position(side(hand="2nd1-88 l1"), side(hand="l4")).do("use 2nd1-88")
    assert (game.count("hand"), game.count("hand", FOE)) == (1, 0)
    assert not position(side(hand="2nd2-58 l1"), side(hand="l1*2")).can("use 2nd2-58")
    game = position(side(hand="2nd2-58"), side(hand="l1*3")).do("use 2nd2-58")
    assert game.count("hand") == 2
    assert game.do("use the ability").count("hand") == 3


def test_a_tie_of_levels_moves_nothing():
    game = position(side(hand="2nd1-88 l1"), side(hand="l5")).do("use 2nd1-88")
    assert (game.zone("hand"), game.zone("hand", FOE)) == (["l1"], ["l5"])
    game = position(
        side(field="2nd1-52", deck="l1", guardians="l3"), side(deck="l1", guardians="l3")
    )
    game.attack("2nd1-52").do("use the ability")
    assert (game.count("hand"), game.count("hand", FOE)) == (0, 0)
    game = position(side(hand="1-23 l3", field="P-9"), side(hand="l3"))
    game.do("summon 1-23", "pick plain", "use the ability")
    assert (game.zone("hand"), game.zone("hand", FOE)) == (["l3"], ["l3"])


def test_4_23_untaps_even_with_no_colour_to_count():
    game = position(side(field="4-23"), side(guardians=WALL)).attack("4-23")
    assert (game.card("4-23").tapped, game.count("hand")) == (False, 0)


def test_a_zone_with_no_owner_is_both_players():
    game = position(side(hand="1-30", face_down="l1"), side(face_down="l2")).do("summon 1-30")
    assert (game.zone("guardians"), game.zone("guardians", FOE)) == (["l1"], ["l2"])
    game = position(side(hand="3-69"), side(graveyard="l1")).do("use 3-69", "opponent mills")
    assert game.zone("hand", FOE) == ["l1"]


def test_up_to_allows_none():
    game = position(side(hand="2-69", field="R-2"), side(field="shrine"))
    assert game.do("use 2-69", "pick nothing").zone("field", FOE) == ["shrine"]


def test_guardians_and_worn_cards_have_no_level():
    assert not position(side(hand="2-68"), side(guardians=WALL)).can("use 2-68")
    assert not position(side(hand="2nd2-56"), side(guardians=WALL)).can("use 2nd2-56")
    game = position(side(hand="2nd1-16"), side(field="l4", guardians="l1")).do("summon 2nd1-16")
    assert (game.zone("graveyard", FOE), game.zone("guardians", FOE)) == (["l4"], ["l1"])
    game = position(side(hand="l8 2-68", mana="rainbow*2 1-67")).do("summon l8", "equip 1-67")
    assert not game.can("use 2-68")


def test_1_41_stops_a_return_and_equipment_from_the_graveyard():
    foe = side(field="1-41 2nd2-27")
    game = position(side(hand="R-11", field="2-1", guardians="plain"), foe)
    game.do("use R-11", "destroy one", "use the legacy")
    assert (game.zone("field"), game.count("guardians")) == ([], 0)
    assert not position(side(hand="l1", graveyard="3-78"), foe).do("summon l1").can("equip")


def test_what_cannot_leave_the_graveyard_cannot_be_worn():
    mine = side(hand="l1", graveyard="4-47")
    assert position(mine).do("summon l1").can("equip")
    assert not position(mine, side(field="3-15")).do("summon l1").can("equip")
    game = position(side(hand="3-66 l1", field="2nd1-65")).do("use 3-66", "summon l1")
    assert not game.can("equip")


def test_equipment_that_goes_back_to_the_graveyard_leaves_its_legacy():
    game = position(side(hand="3-66 1-77 1-55")).do("use 3-66", "summon 1-77", "equip 3-66")
    assert game.do("use 1-55", "use the legacy").zone("face_down") == ["3-66"]


def test_1_1_cannot_regain_the_pressure_that_it_has_lost():
    game = position(side(field="1-1 2-10"), side(guardians="plain")).attack("1-1")
    assert not game.has("1-1", DOUBLE_PRESSURE)


def test_y12_lets_its_player_order_the_cards():
    game = position(side(hand="Y-12", graveyard="l1 l2 l3 l4")).do("use Y-12")
    game.do("pick l3", "pick l1", "pick l4")
    assert game.ids(ME, DECK)[:4] == ["l2", "l4", "l1", "l3"]


def test_2_70_holds_an_ijin_that_was_already_tapped():
    game = position(side(hand="2-70", field="R-2"), side(field="l1"))
    game.card("l1").tapped = True
    assert game.do("use 2-70", "pick l1", "end the turn").card("l1").tapped
