"""Cards that change how other cards are placed, summoned and paid for."""

import pytest
from ijinden_pool import position
from ijinden_scenario import FOE, ME, card, side

from sim.engine.errors import InputError
from sim.engine.terms import DECK, TIMEOUT
from sim.games.ijinden.terms import (
    DOUBLE_PRESSURE,
)


def test_a_level_falls_by_a_count():
    assert position(side(hand="2-8", field="l6 l2", mana="R-13*4")).can("summon")
    assert not position(side(hand="2-8", field="l5 l2", mana="R-13*4")).can("summon")
    assert position(side(hand="4-46", field="G-10*2", mana="G-13*5")).can("use")
    assert not position(side(hand="4-46", field="G-10*2", mana="G-13*4")).can("use")
    assert position(side(hand="2-37", graveyard="Y-1 2-4", mana="Y-13*3")).can("summon")
    assert not position(side(hand="2-37", graveyard="2-4", mana="Y-13*3")).can("summon")


def test_a_circle_pays_for_one_summon():
    game = position(side(hand="R-4", mana="4-67")).do("summon R-4")
    assert game.zone("face_down") == ["4-67"]


def test_only_ijin_with_pressure_are_cheaper_in_the_blue_capital():
    game = position(side(hand="R-5 1-15", field="2nd1-64 l1", mana="R-13*2"), side(field="l1"))
    assert game.can("summon R-5")
    assert not game.can("summon 1-15")


def test_tapping_ijin_must_make_up_the_level():
    game = position(side(hand="R-6", field="2-34 l1 l2 l3", mana="R-13*3")).do("summon R-6")
    assert not game.can("no discount")
    game.do("discount with l1", "discount with l2", "no further discount")
    assert [game.card(id).tapped for id in ("l1", "l2", "l3")] == [True, True, False]
    assert "R-6" in game.zone("field")
    assert not position(side(hand="R-6", field="2-34 l1*3", mana="R-13")).can("summon")
    assert position(side(hand="R-6", field="2-34*2 l1*2", mana="R-13")).can("summon")


def test_a_card_can_discount_itself():
    game = position(side(hand="3-6 shrine*2", mana="G-13*5")).do("summon 3-6")
    assert game.zone("graveyard") == ["shrine", "shrine"]


def test_1_33_pays_a_magic_cost_with_cards_from_hand():
    game = position(side(hand="2nd1-81 l1", field="1-33")).do("use 2nd1-81", "discount with l1")
    assert (game.count("mana"), game.zone("graveyard")) == (4, ["2nd1-81", "l1"])


def test_1_33_and_4_59_go_round_for_as_long_as_the_player_likes():
    game = position(side(hand="4-59*3 plain*3", field="1-33 R-2"))
    for _ in range(3):
        game.do("use 4-59", "pick 1-33", "pick R-2", "discount with plain")
        if game.can("no further"):
            game.do("no further")
        game.do("summon R-2", "summon 1-33")
    assert (game.state.summons, game.count("mana")) == (4, 4)


def test_a_forced_loop_ends_as_a_timeout():
    echo = card("echo", "whenever this becomes tapped: untap this; tap this")
    assert position(side(field="echo"), cards=[echo]).attack("echo").state.status == TIMEOUT


def test_face_down_mana_cannot_pay_against_1_3():
    mine = side(hand="1-57", mana="rainbow", face_down="plain*2")
    assert position(mine, side(field="l1")).can("use 1-57")
    assert not position(mine, side(field="1-3")).can("use 1-57")
    game = position(side(hand="B-12", face_down="plain"), side(field="1-3")).do("use B-12")
    assert game.zone("graveyard") == ["B-12", "rainbow"]


def test_magic_costs_rise_with_the_colours_of_ones_own_graveyard():
    game = position(side(hand="G-11", graveyard="R-13"), side(field="2nd2-20", graveyard="2-76"))
    assert game.do("use G-11").count("mana") == 2


def test_an_uprising_makes_mahou_free():
    game = position(side(hand="R-13 B-12", field="2-1")).do("place R-13 as mana", "use the ability")
    assert game.do("use B-12").count("mana") == 5


def test_colour_conditions_can_be_waived():
    assert not position(side(hand="R-9 R-3", mana="G-13*3")).can("use")
    game = position(side(hand="R-9 R-3", field="4-6", mana="G-13*3"))
    assert (game.can("use R-9"), game.can("summon R-3")) == (True, False)
    assert position(side(hand="R-3", graveyard="2nd2-3", mana="G-13*3")).can("summon R-3")


def test_mana_can_take_its_colour_from_the_graveyard_or_by_choice():
    assert position(side(hand="R-3", mana="4-80", graveyard="R-1")).can("summon R-3")
    assert not position(side(hand="R-3", mana="4-80", graveyard="B-1")).can("summon R-3")
    game = position(side(hand="2nd1-106 R-3 1-23", mana="")).do("place 2nd1-106 as mana", "red")
    assert (game.can("summon R-3"), game.can("summon 1-23")) == (True, False)


def test_3_42_swaps_summons_and_placements():
    game = position(side(hand="l1 l2 l3", field="3-42"))
    game.do("summon l1, with a placement", "place l2 as mana, face down, with a summon")
    assert game.options == ["end the turn", f"attack with {game.spell_out('3-42')}"]


def test_advance_needs_a_draw_by_an_ability_in_mana():
    game = position(side(hand="1-58 B-12 l1*5", field="2nd2-4")).do("summon l1", "use B-12")
    assert not game.can("summon l1")
    game.do("place 1-58 as mana", "summon l1", "summon l1", "summon l1")
    assert not game.can("summon l1")


def test_2nd2_22_summons_ijin_with_advance_for_free():
    game = position(side(hand="2nd2-26*2 l1", field="2nd2-22")).do("summon 2nd2-26", "summon l1")
    assert game.can("summon 2nd2-26")


def test_maryoku_can_be_placed_from_the_graveyard():
    place = "place R-13 from the graveyard as mana"
    for haikei, again in [("Y-10", True), ("2nd1-72", False), ("2nd1-72*2", True)]:
        game = position(side(hand="2-65", field=haikei, graveyard="R-13*2")).do("use 2-65")
        assert not game.can("from the graveyard as mana, face down")
        assert game.do(place).can(place) == again


def test_2_18_leaves_only_face_down_placements():
    game = position(side(hand="R-13"), side(field="2-18"))
    assert game.do("place R-13 as mana").zone("face_down") == ["R-13"]


def test_2nd1_8_allows_one_mahou_or_haikei_a_turn():
    game = position(side(hand="shrine G-11 l1"), side(field="2nd1-8")).do("use shrine")
    assert (game.can("use G-11"), game.can("summon l1")) == (False, True)


def test_2nd1_58_bars_names_that_lie_in_a_graveyard():
    game = position(side(hand="R-5 R-3"), side(field="2nd1-58", graveyard="2nd1-11"))
    assert (game.can("summon R-5"), game.can("summon R-3")) == (False, True)


def test_2nd2_57_ends_all_use_of_the_hand():
    game = position(side(hand="2nd2-57 i500")).do("use 2nd2-57")
    assert (game.options, game.count("hand", FOE)) == (["end the turn"], 4)


def test_extra_placements_do_not_stack():
    game = position(side(), side(field="2nd2-17*2 1-49")).do("end the turn")
    assert game.state.placements == 3


def test_gaining_placements_can_be_forbidden_or_punished():
    assert position(side(hand="2-9"), side(field="3-18")).do("summon 2-9").state.placements == 1
    assert position(side(hand="2-65"), side(field="3-18")).do("use 2-65").state.placements == 2
    assert position(side(hand="2-65"), side(field="2nd1-42")).do("use 2-65").state.placements == 1
    game = position(side(hand="2-65 2-59 l1"), side(field="3-10")).do("use 2-65", "use 2-59")
    assert {"plain", "l1"} <= set(game.zone("graveyard"))


def test_unused_rights_are_counted():
    game = position(side(field="2nd2-18 2-4 2nd1-73", hand="plain"))
    assert game.power("2nd2-18") == 4000
    game.do("end the turn")
    assert (game.count("hand"), game.count("field")) == (2, 3)


def test_2nd2_11_comes_along_with_a_small_ijin():
    game = position(side(hand="l3 2nd2-11"), side(field="4-5")).do("summon l3", "bring along")
    assert (game.card("l3").tapped, game.card("2nd2-11").tapped) == (False, True)
    assert position(side(hand="l4 2nd2-11")).do("summon l4").zone("hand") == ["2nd2-11"]


def test_an_aura_can_be_worn_once_after_it_is_used():
    assert not position(side(hand="1-77", graveyard="3-66")).do("summon 1-77").can("equip")
    game = position(side(hand="3-66 1-77 1-55")).do("use 3-66", "summon 1-77", "equip 3-66")
    assert game.power("1-77") == 6000
    game.state.summons = 1
    assert not game.do("use 1-55", "decline the legacy", "summon 1-77").can("equip")
    assert "3-66" in game.zone("graveyard")


def test_a_haikei_is_worn_and_comes_back():
    game = position(side(hand="Y-2 1-55", field="2-54 shrine")).do("summon Y-2", "equip 2-54")
    assert (game.can("attack with Y-2"), game.power("Y-2")) == (True, 1500)
    assert game.do("use 1-55").card("2-54").definition.id == "2-54"


def test_worn_cards_are_counted_and_can_be_removed():
    game = position(side(hand="3-1 4-51", mana="rainbow*2 1-63 1-67"))
    game.do("summon 3-1", "equip 1-63", "equip 1-67")
    assert game.has("3-1", DOUBLE_PRESSURE)
    game.do("use 4-51", "pick 1-63")
    assert (game.has("3-1", DOUBLE_PRESSURE), game.ids(ME, DECK)[0]) == (False, "1-63")


def test_equipping_is_an_ability_that_takes_a_card_from_mana():
    game = position(side(hand="l1", field="3-2", mana="1-59"), side(field="i3000"))
    assert game.do("summon l1", "equip 1-59").zone("graveyard", FOE) == ["i3000"]


def test_2_46_wants_a_card_with_equipment():
    assert position(side(hand="2-46 3-62")).do("summon 2-46").can("use the ability")
    assert not position(side(hand="2-46 R-13")).do("summon 2-46").can("use the ability")


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("to play this, may draw 1, each lowering its level to use", "one effect on chosen cards"),
        ("to play this, may tap one ijin, each lowering its power", "only 'level to use'"),
        ("when this enters: draw 1 divided by 0", "Use 1 or more"),
        ("when this enters: put up to 2 ijin in any order under deck", "an exact number"),
    ],
)
def test_senseless_text_is_refused(text, fix):
    with pytest.raises(InputError, match=fix):
        position(side(hand="odd"), cards=[card("odd", text)])
