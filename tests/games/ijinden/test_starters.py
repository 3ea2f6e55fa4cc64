"""A scenario for each card of the starters and of `fes-2024`, and those that prove the engine."""

import pytest
from ijinden_scenario import FOE, ME, card, duel, side

from sim.engine.knowledge import knows
from sim.engine.query import tags
from sim.engine.terms import DECK, HAND, PLAYING
from sim.games.ijinden.terms import DOUBLE_PRESSURE

RED, BLUE, GREEN = "R-13*8", "B-13*8", "G-13*8"
WALL = "plain*4"
SHRINE = card("shrine", type="haikei")


def next_turn(game):
    return game.do("end the turn", "end the turn")


def test_r1_destroys_an_ijin_no_stronger_than_itself():
    game = duel(side(field="R-1"), side(field="i6000 i6500")).attack("R-1")
    assert game.zone("graveyard", FOE) == ["i6000"]


def test_r2_attacks_at_once():
    assert duel(side(hand="R-2", mana=RED)).do("summon R-2").can("attack with R-2")


def test_r3_is_stronger_while_attacking():
    game = duel(side(field="R-3"), side(guardians=WALL))
    assert (game.power("R-3"), game.attack("R-3").power("R-3")) == (1000, 3000)


def test_r4_flips_a_maryoku_to_destroy_a_small_ijin():
    game = duel(side(field="R-4", mana="R-13"), side(field="i2000 i2500")).attack("R-4")
    game.do("use the ability")
    assert (game.zone("face_down"), game.zone("graveyard", FOE)) == (["R-13"], ["i2000"])
    game = duel(side(field="R-4", face_down="R-13"), side(field="i2000")).attack("R-4")
    assert not game.can("ability")


def test_r5_needs_two_blockers():
    game = duel(side(field="R-5"), side(guardians=WALL)).attack("R-5")
    assert game.block("R-5", "a guardian").state.winner == ME


def test_r6_gives_another_summon():
    game = duel(side(hand="R-6 R-1 R-3", mana=RED)).do("summon R-6", "summon R-1")
    assert not game.can("summon")


def test_r7_draws_for_each_enemy_haikei():
    game = duel(side(hand="R-7", mana=RED, field="plain"), side(field="plain*2", guardians=WALL))
    assert game.do("summon R-7").attack("R-7").count("hand") == 2


def test_r8_destroys_a_haikei_for_each_attacker():
    game = duel(side(hand="R-8", mana=RED, field="i500"), side(field="plain*3", guardians=WALL))
    assert game.do("summon R-8").attack("R-8", "i500").count("graveyard", FOE) == 2


def test_r9_turns_a_destroyed_red_ijin_into_mana_without_its_legacy():
    game = duel(side(field="R-9 R-3 i500"), side(field="i9000 i9500")).attack("R-3", "i500")
    game.block("R-3", "i9000").block("i500", "i9500").do("attack of R-3", "use the ability")
    assert (game.zone("face_down"), game.zone("graveyard")) == (["R-3"], ["i500"])
    assert game.count("hand") == 0 and not game.can("legacy")


def test_r10_is_level_one_beside_a_swordsman_and_strengthens_own_ijin():
    assert not duel(side(hand="R-10", mana="R-13", field="R-4"), side(field="R-3")).can("use")
    game = duel(side(hand="R-10", mana="R-13", field="R-3"), side(field="i500")).do("use R-10")
    assert (game.power("R-3"), game.power("i500")) == (2000, 500)


def test_r11_gives_up_a_swordsman_or_a_guardian_and_draws_three():
    position = side(hand="R-11", mana=RED, field="R-5", guardians="G-1")
    game = duel(position).do("use R-11", "choose to destroy")
    assert ("R-5" in game.zone("graveyard"), game.count("hand")) == (True, 3)
    assert "G-1" in duel(position).do("use R-11", "choose to put").zone("hand")
    assert duel(side(hand="R-11", mana=RED)).do("use R-11", "to put").count("hand") == 3


def test_r12_trades_an_ijin_for_a_guardian():
    game = duel(side(hand="R-12", mana=RED, field="i500"), side(guardians=WALL)).do("use R-12")
    assert (game.zone("field"), game.count("guardians", FOE)) == ([], 3)
    assert not duel(side(hand="R-12", mana=RED, field="i500")).can("use")
    assert not duel(side(hand="R-12", mana=RED), side(guardians=WALL)).can("use")


@pytest.mark.parametrize(("stone", "ijin"), [("R-13", "R-2"), ("B-13", "B-2"), ("G-13", "G-2")])
def test_a_stone_gives_its_own_colour(stone, ijin):
    game = duel(side(hand=f"{stone} R-2 B-2 G-2")).do(f"place {stone} as mana")
    assert game.can(f"summon {ijin}") and len(game.matching("summon")) == 1


def test_b1_revives_an_ijin_up_to_level_six_or_a_haikei_up_to_five():
    game = duel(side(hand="B-1", mana=BLUE, graveyard="R-1 G-8 1-48 G-10 B-12"))
    game.do("summon B-1", "use the ability")
    assert game.options == ["pick 上杉謙信", "pick 円形闘技場"]
    assert game.do("pick R-1").zone("field") == ["B-1", "R-1"]


def test_b2_draws_and_then_discards():
    game = duel(side(field="B-2", hand="R-1", deck="G-1"), side(guardians=WALL)).attack("B-2")
    assert game.do("pick G-1").zone("graveyard") == ["G-1"]


def test_b3_slips_past_small_ijin_and_cannot_block():
    game = duel(side(field="B-3"), side(field="i1000 i1500", guardians="plain")).attack("B-3")
    assert [game.can(f"with {b}") for b in ("i1000", "i1500", "a guardian")] == [False, True, True]
    assert duel(side(field="i500"), side(field="B-3")).attack("i500").state.winner == ME


def test_b4_makes_the_opponent_choose_a_discard():
    game = duel(side(field="B-4"), side(hand="R-1 R-2", guardians=WALL)).attack("B-4")
    assert game.state.decider == FOE
    assert game.do("pick R-2").zone("hand", FOE) == ["R-1"]


def test_b5_returns_an_ijin_or_a_haikei():
    game = duel(side(hand="B-5", mana=BLUE, graveyard="R-1 R-9 B-12")).do("summon B-5")
    assert game.options == ["pick 上杉謙信", "pick 神剣眠る氏社"]
    assert game.do("pick R-9").zone("hand") == ["R-9"]


def test_b6_stops_writing_in_either_turn_and_is_stronger_in_the_opponents():
    game = duel(side(field="B-6", mana="B-13*2"), side(field="G-4", hand="shrine*2"), [SHRINE])
    assert game.power("B-6") == 1000
    game.do("end the turn", "use the ability", "use shrine")
    assert game.power("B-6") == 3000 and "G-4" in game.zone("field", FOE)
    game.do("end the turn", "decline", "end the turn", "decline", "use shrine")
    assert game.zone("face_down", FOE) == ["G-4"]


def test_b7_grows_with_own_ijin_and_presses_from_5000():
    game = duel(side(field="B-7 i500", hand="i1000"), side(field="i500"))
    assert (game.power("B-7"), game.has("B-7", DOUBLE_PRESSURE)) == (4000, False)
    game.do("summon i1000")
    assert (game.power("B-7"), game.has("B-7", DOUBLE_PRESSURE)) == (5000, True)


def test_b8_destroys_an_own_ijin_to_draw_three():
    game = duel(side(hand="B-8", mana=BLUE, field="i500"))
    game.do("summon B-8", "use the ability", "pick i500")
    assert (game.count("hand"), game.zone("graveyard")) == (3, ["i500"])


@pytest.mark.parametrize(("hand", "blockable"), [(4, True), (5, False)])
def test_b8_evades_ijin_with_five_cards_in_hand(hand, blockable):
    game = duel(side(field="B-8", hand=f"plain*{hand}"), side(field="i9000", guardians=WALL))
    assert game.attack("B-8").can("with i9000") == blockable


def test_b9_trades_an_art_card_for_a_draw():
    game = next_turn(duel(side(field="B-9", hand="B-5 R-1"))).do("use the ability")
    assert (game.zone("graveyard"), game.count("hand")) == (["B-5"], 3)


def test_b10_draws_for_each_ijin_destroyed_and_can_destroy_its_own():
    game = next_turn(duel(side(field="B-10 i500 i1000"), side(field="i1000")))
    assert game.do("use the ability", "pick i500").count("hand") == 2
    game.attack("i1000").block("i1000", "i1000")
    game.state.apply(game.state.options.at(0))
    assert game.go().count("hand") == 4


def test_b11_saves_attackers_and_strengthens_voyagers_for_the_turn():
    game = duel(side(hand="B-11", mana=BLUE, field="B-4"), side(field="i5000")).do("use B-11")
    assert (game.count("mana"), game.attack("B-4").power("B-4")) == (8, 5000)
    game.block("B-4", "i5000")
    assert (game.zone("field"), game.zone("graveyard", FOE)) == (["B-4"], ["i5000"])
    assert next_turn(game).attack("B-4").power("B-4") == 3000


def test_b11_does_not_stop_an_ability_from_destroying_an_attacker():
    game = duel(side(hand="B-11", mana=BLUE, field="1-21")).do("use B-11").attack("1-21")
    assert "1-21" in game.zone("graveyard")


def test_b12_draws_two():
    assert duel(side(hand="B-12", mana=BLUE)).do("use B-12").count("hand") == 2


def test_g1_untaps_own_cards_and_survives_for_a_maryoku():
    game = duel(side(hand="G-1", mana=GREEN, field="i500"), side(field="R-1"))
    game.card("i500").tapped = True
    assert not game.do("summon G-1").card("i500").tapped
    game.do("end the turn").attack("R-1").do("pick G-1", "use the ability")
    assert ("G-1" in game.zone("field"), game.count("face_down")) == (True, 1)


@pytest.mark.parametrize("use", ["summon G-2", "use G-11"])
def test_g2_and_g11_put_the_top_card_into_mana(use):
    game = duel(side(hand="G-2 G-11", mana=GREEN, deck="R-13")).do(use)
    assert (game.zone("face_down"), game.count("mana")) == (["R-13"], 8)


def test_g3_untaps_when_any_swordsman_enters():
    game = duel(side(field="G-3"), side(guardians=WALL, hand="R-6 R-4", mana=RED)).attack("G-3")
    assert game.power("G-3") == 3000
    game.block("G-3", "a guardian").do("end the turn")
    assert not game.do("summon R-6").card("G-3").tapped
    game.card("G-3").tapped = True
    assert game.do("summon R-4").card("G-3").tapped


def test_g4_becomes_mana_when_any_haikei_enters():
    game = duel(side(hand="shrine"), side(field="G-4"), [SHRINE]).do("use shrine")
    assert game.zone("face_down", FOE) == ["G-4"]


def test_g5_draws_and_untaps_when_a_voyage_activates():
    game = duel(side(field="G-5 B-4"), side(guardians=WALL)).attack("G-5", "B-4")
    assert (game.count("hand"), game.card("G-5").tapped) == (1, False)
    game = duel(side(field="G-8 plain"), side(field="G-5")).attack("G-8").do("decline")
    assert game.count("hand", FOE) == 0


def test_g6_returns_one_or_two_haikei():
    game = duel(side(hand="G-6", mana=GREEN, graveyard="R-9 R-10 B-9 R-1"))
    assert not game.do("summon G-6", "use the ability").can("pick no")
    assert game.do("pick R-9").can("pick no more")
    assert game.do("pick B-9").zone("hand") == ["B-9", "R-9"]


def test_g7_untaps_own_cards_when_a_haikei_enters():
    game = duel(side(field="G-7", hand="shrine"), side(guardians=WALL), [SHRINE]).attack("G-7")
    assert not game.block("G-7", "a guardian").do("use shrine").card("G-7").tapped


def test_g8_returns_a_haikei_to_give_double_pressure_for_the_turn():
    game = duel(side(field="G-8 i500 plain"), side(field="i1000", guardians=WALL)).attack("G-8")
    game.do("use the ability")
    assert game.zone("hand") == ["plain"] and game.has("i500", DOUBLE_PRESSURE)
    assert not game.has("i1000", DOUBLE_PRESSURE)
    game.block("G-8", "a guardian", "a guardian").do("end the turn")
    assert not game.has("i500", DOUBLE_PRESSURE)


def test_g9_returns_a_card_from_the_battlefield_or_the_mana_zone():
    game = next_turn(duel(side(field="G-9", guardians="R-1", mana="G-13"))).do("use the ability")
    assert game.options == ["pick a guardian", "pick グリーンストーン", "pick 阿弥陀堂"]
    assert "R-1" in game.do("pick a guardian").zone("hand")


def test_g10_strengthens_own_ijin_and_untaps_them_at_the_end():
    game = duel(side(field="G-10 i500"), side(guardians=WALL)).attack("i500")
    game.block("i500", "a guardian").do("end the turn")
    assert (game.power("i500"), game.card("i500").tapped) == (1500, False)


def test_g12_takes_the_guardians_into_hand_and_deals_two():
    game = duel(side(hand="G-12", mana=GREEN, guardians="R-1*3", deck="B-1 B-2")).do("use G-12")
    assert (game.zone("hand"), game.zone("guardians")) == (["R-1"] * 3, ["B-1", "B-2"])
    assert not knows(game.state, ME, game.card("B-1"))


def test_1_21_draws_and_destroys_itself_before_blocks():
    game = duel(side(field="1-21")).attack("1-21").do("use the legacy")
    assert (game.count("hand"), game.zone("graveyard")) == (2, ["1-21"])
    assert game.state.status == PLAYING


def test_1_26_looks_at_the_hand_and_takes_a_card_that_is_no_maryoku():
    game = duel(side(hand="1-26", mana=BLUE), side(hand="R-13 R-1 R-9")).do("summon 1-26")
    assert (game.state.decider, game.options) == (ME, ["pick 上杉謙信", "pick 神剣眠る氏社"])
    assert game.do("pick R-1").zone("graveyard", FOE) == ["R-1"]
    assert all(knows(game.state, ME, held) for held in game.cards(FOE, HAND))


def test_1_48_guardians_fight_as_ijin_in_their_own_turn_only():
    game = duel(side(field="1-48 R-10", guardians="R-3 plain"), side(field="i4000 i500"))
    game.attack("a guardian").block("a guardian", "i4000").do("use the legacy")
    assert (game.zone("graveyard"), game.zone("graveyard", FOE)) == (["R-3"], ["i4000"])
    game.do("end the turn").attack("i500").block("i500", "a guardian")
    assert (game.count("guardians"), game.zone("field", FOE)) == (0, ["i500"])


def test_1_48_a_new_guardian_can_attack():
    game = duel(side(field="1-48", hand="G-12", mana=GREEN)).do("use G-12")
    assert game.can("attack with a guardian")


def test_1_55_returns_any_ijin_to_its_owners_hand():
    game = duel(side(hand="1-55", mana=BLUE, field="i500"), side(field="R-1"))
    assert game.do("use 1-55", "pick R-1").zone("hand", FOE) == ["R-1"]


def test_1_65_is_two_levels():
    assert duel(side(hand="B-6", mana="1-65")).can("summon B-6")


def test_2_2_presses_and_is_stronger_beside_a_voyager():
    game = duel(side(field="2-2", hand="B-2", mana=BLUE), side(field="B-4"))
    assert (game.power("2-2"), game.has("2-2", DOUBLE_PRESSURE)) == (4000, True)
    assert game.do("summon B-2").power("2-2") == 7000


def levy(card_id, zone, **zones):
    """The end phase of a turn in which an attacker was destroyed."""
    zones = {"field": "i500", **zones}
    zones[zone] = f"{zones.get(zone, '')} {card_id}"
    game = duel(side(**zones), side(field="i9000")).attack("i500").block("i500", "i9000")
    return game.do("end the turn")


@pytest.mark.parametrize("zone", ["field", "graveyard"])
def test_2_2_levies_an_ijin_from_hand_or_graveyard(zone):
    game = levy("2-2", zone, hand="R-6 R-1").do("use the ability")
    assert game.can("pick i500") and not game.can("pick R-1")
    assert "R-6" in game.do("pick R-6").zone("field")


def test_a_levy_needs_an_attacker_destroyed_this_turn():
    game = duel(side(field="i9000", graveyard="2-2"), side(field="i500")).attack("i9000")
    assert not game.block("i9000", "i500").do("end the turn").can("ability")
    assert not levy("2-2", "hand").can("ability")
    game = levy("2-2", "graveyard").do("decline", "end the turn", "end the turn")
    assert not game.can("ability")


def test_2_17_discards_and_destroys_the_strongest_ijin_even_itself():
    game = duel(side(hand="2-17 R-1", mana=BLUE), side(field="i2000 i3000")).do("summon 2-17")
    assert (game.zone("graveyard"), game.zone("graveyard", FOE)) == (["R-1"], ["i3000"])
    game = duel(side(hand="2-17", mana=BLUE), side(field="i500")).do("summon 2-17")
    assert game.zone("graveyard") == ["2-17"]


def test_2_32_destroys_an_attacker_to_draw_when_a_blue_ijin_attacks():
    position = side(field="2-32 B-7 i500")
    game = duel(position, side(guardians=WALL)).attack("B-7", "i500")
    game.do("use the ability", "pick i500")
    assert (game.zone("graveyard"), game.count("hand")) == (["i500"], 1)
    assert not duel(position, side(guardians=WALL)).attack("i500").can("ability")


def test_2_32_levies_any_card_as_a_guardian():
    game = levy("2-32", "graveyard", hand="R-13").do("use the ability", "pick R-13")
    assert game.zone("guardians") == ["R-13"]


@pytest.mark.parametrize(("mana", "guardians"), [("R-13", 3), ("B-13", 4), ("2-79", 4)])
def test_2_79_costs_a_guardian_without_other_blue_or_yellow(mana, guardians):
    game = duel(side(hand="2-79 2-32 B-4", mana=f"{mana} G-13", guardians=WALL))
    game.do("place 2-79 as mana")
    assert (game.count("guardians"), len(game.cards(ME, DECK))) == (guardians, 14 - guardians)
    assert game.can("summon 2-32") and game.can("summon B-4")


def test_3_22_levies_a_small_ijin_from_hand_and_draws():
    game = levy("3-22", "graveyard", hand="i2000 i2500").do("use the ability")
    assert (game.zone("field"), game.zone("hand")) == (["i2000"], ["i2500", "plain"])


def test_3_72_brings_a_second_card_unless_it_is_placed_face_down():
    assert duel(side(hand="3-72")).do("place 3-72 as mana").state.mana_level(ME) == 2
    assert duel(side(hand="3-72")).do("place 3-72 as mana, face down").state.mana_level(ME) == 1


def test_1_59_adds_to_the_attack():
    game = duel(side(hand="R-2", mana="1-59"), side(guardians=WALL)).do("summon R-2", "equip 1-59")
    assert (game.power("R-2"), game.attack("R-2").power("R-2")) == (500, 2500)


def test_1_60_makes_a_swordsman():
    game = duel(side(hand="i500", mana="1-60")).do("summon i500", "equip 1-60")
    assert tags(game.state, game.card("i500")) == {"剣術"}


def test_1_64_lets_a_voyager_survive_for_a_maryoku():
    assert not duel(side(hand="i500", mana="1-64")).do("summon i500").can("equip")
    game = duel(side(hand="1-21", mana="1-64 B-13")).do("summon 1-21", "equip 1-64")
    next_turn(game).attack("1-21").do("use the ability")
    assert (game.zone("graveyard"), game.state.winner) == (["B-13"], ME)


def test_1_68_raises_the_mana_level_while_a_writer_wears_it():
    game = duel(side(hand="G-4", mana="1-68 G-13")).do("summon G-4", "equip 1-68")
    assert (game.state.mana_level(ME), game.state.mana_level(FOE)) == (3, 0)


def test_3_79_gives_an_enter_trigger_that_fires():
    assert duel(side(hand="i500", mana="3-79")).do("summon i500", "equip 3-79").count("hand") == 1


def test_an_ijin_wears_its_equipment_as_it_enters():
    gear = card("gear", "equips an ijin: power +1000", type="maryoku", level=1)
    proud = card("proud", "when this enters, if power of this > 1000: draw 1", power=1000)
    game = duel(side(hand="proud", mana="gear"), cards=[gear, proud])
    assert game.do("summon proud", "equip gear").count("hand") == 1


def test_2nd1_68_may_turn_an_abilitys_draws_into_placements():
    position = side(field="2nd1-68*2", hand="B-12", mana=BLUE)
    game = duel(position).do("use B-12", "use 2nd1-68")
    assert (game.count("hand"), game.state.placements) == (0, 3)
    game = duel(position).do("use B-12", "decline", "decline")
    assert (game.count("hand"), game.state.placements) == (2, 1)
    assert next_turn(game).count("hand") == 3


def test_p12_as_a_legacy_ends_the_turn_in_mid_battle():
    game = duel(side(field="i1000 i500 G-10"), side(guardians="P-12")).attack("i1000", "i500")
    game.block("i1000", "a guardian").do("attack of i1000", "use the legacy")
    assert (game.state.status, game.state.active) == (PLAYING, FOE)
    assert game.zone("face_down", FOE) == ["P-12"]
    assert game.card("i500").tapped and not game.card("i500").attacking  # there was no end phase


def test_p12_from_hand_ends_ones_own_turn():
    purple = card("purple", type="maryoku", color="purple", level=4)
    game = duel(side(hand="P-12", mana="purple"), cards=[purple]).do("use P-12")
    assert (game.state.active, game.zone("face_down"), game.zone("graveyard")) == (
        FOE,
        ["P-12"],
        [],
    )


def test_1_5_mutes_enemy_musicians_and_the_enemy_graveyard():
    singer = card("singer", "double pressure", "power +500", traits=["音楽"], power=1000)
    game = duel(side(field="1-5 singer"), side(field="singer R-10", guardians="R-3"), [singer])
    assert (game.power("singer", ME), game.power("singer", FOE)) == (1500, 1000)
    game.attack("1-5").block("1-5", "a guardian")
    assert game.zone("graveyard", FOE) == ["R-3"] and not game.can("legacy")


def test_1_5_keeps_its_ability_against_another():
    game = duel(side(field="1-5 R-10"), side(field="1-5 R-10"))
    assert (game.power("1-5", ME), game.power("1-5", FOE)) == (4000, 4000)


def test_tokens_fight_as_one_option_and_vanish_when_they_leave():
    cards = [
        card("summoner", 'when this enters: create 300 "spirit" tokens'),
        card("spirit", "haste", power=500, legacy="draw 1"),
    ]
    game = duel(side(hand="summoner"), side(field="i1000"), cards).do("summon summoner")
    assert (game.count("field"), game.options[1:]) == (301, ["attack with spirit"])
    game.attack("spirit").block("spirit", "i1000")
    assert (game.count("field"), game.zone("graveyard"), game.count("hand")) == (300, [], 0)
