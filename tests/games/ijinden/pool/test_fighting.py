"""Cards that change battles and turns."""

from ijinden_pool import WALL, position
from ijinden_scenario import FOE, ME, side

from sim.engine.query import tags
from sim.engine.terms import DECK, PLAYING
from sim.games.ijinden.terms import (
    BY_CARD,
    DOUBLE_PRESSURE,
    DRAIN,
    HASTE,
    MORTAL,
    QUADRUPLE_PRESSURE,
    TRIPLE_PRESSURE,
    WATCHER,
)


def test_1_48_guardians_attack_as_ijin_and_have_no_level():
    game = position(side(field="1-48", guardians="plain", hand="2-67"), side(field="i2500"))
    assert not position(side(field="1-48", guardians="plain", hand="2-67")).can("use 2-67")
    game.do("attack with a guardian", "with i2500")
    assert game.zone("graveyard", FOE) == ["i2500"]


def test_1_1_loses_its_pressure_and_falls_after_attacking():
    game = position(side(field="1-1"), side(guardians="plain"))
    assert not game.has("1-1", DOUBLE_PRESSURE)
    assert "剣術" in tags(game.state, game.card("1-1"))
    game.attack("1-1").block("1-1", "a guardian").do("end the turn")
    assert game.zone("graveyard") == ["1-1"]


def test_guardians_cannot_block_the_strong_for_1_27():
    foe = side(field="1-27", guardians=WALL)
    assert position(side(field="i5500"), foe).attack("i5500").can("a guardian")
    assert not position(side(field="i6000"), foe).attack("i6000").can("a guardian")


def test_a_card_can_be_remembered_before_any_blocker_has_been_tried():
    game = position(side(field="B-2"), side(field="1-27", guardians=WALL)).attack("B-2")
    assert game.zone("graveyard") == ["plain"]


def test_only_the_equipped_block_the_equipped_for_2_46():
    game = position(side(hand="R-2", field="2-46", mana="1-59"), side(field="l1", guardians=WALL))
    game.do("summon R-2", "equip 1-59").attack("R-2")
    assert (game.can("with l1"), game.can("a guardian")) == (False, True)


def test_2nd1_107_keeps_all_below_level_5_out_of_battle():
    game = position(side(field="l4 l5", mana="2nd1-107"), side(field="l3 l6"))
    assert not game.can("attack with l4")
    game.attack("l5")
    assert (game.can("with l3"), game.can("with l6")) == (False, True)


def test_1_50_destroys_a_small_attacker_that_a_guardian_blocks():
    for attacker, dead in [("i4000", ["i4000"]), ("i4500", [])]:
        game = position(side(field=attacker), side(field="1-50", guardians="plain"))
        game.attack(attacker).block(attacker, "a guardian")
        assert (game.zone("graveyard"), game.count("guardians", FOE)) == (dead, 0)


def test_2_24_makes_an_ijin_block():
    game = position(side(field="2-24"), side(field="l1", guardians=WALL)).attack("2-24")
    game.do("use the ability", "with no more")
    assert game.zone("graveyard", FOE) == ["l1"]


def test_2_50_lets_tapped_ijin_follow_its_wearer():
    game = position(side(hand="R-2", field="2-50 l1"), side(guardians=WALL))
    game.card("l1").tapped = True
    assert not game.do("summon R-2", "equip 2-50").can("attack with l1")
    assert game.do("attack with R-2").can("attack with l1")


def test_2_14_taps_its_friends_for_power():
    game = position(side(field="2-14 l1", guardians="plain"), side(guardians=WALL)).attack("2-14")
    game.do("use the ability", "pick l1", "pick a guardian")
    assert (game.power("2-14"), game.has("2-14", DOUBLE_PRESSURE)) == (5000, True)


def test_being_blocked_takes_as_many_blockers_as_the_pressure():
    game = position(side(field="2nd1-27"), side(field="l1", guardians=WALL)).attack("2nd1-27")
    game.block("2nd1-27", "l1", "a guardian", "a guardian").do("use the ability")
    assert (game.zone("hand"), game.zone("hand", FOE)) == (["2nd1-27"], ["l1", "plain", "plain"])
    game = position(side(field="2nd1-27"), side(field="l1", guardians=WALL)).attack("2nd1-27")
    assert game.block("2nd1-27", "l1", "a guardian").state.winner == ME


def test_3_26_untaps_attackers_with_a_block_bonus():
    game = position(side(field="3-26 2nd1-30"), side(guardians=WALL)).attack("3-26", "2nd1-30")
    game.block("3-26", "a guardian").block("2nd1-30", "a guardian")
    assert (game.card("3-26").tapped, game.card("2nd1-30").tapped) == (True, False)


def test_an_attack_bonus_may_be_anothers_gift():
    assert not position(side(field="3-16 R-1")).has("R-1", HASTE)
    assert position(side(field="3-16 R-1 1-11")).has("R-1", HASTE)


def test_a_triumph_needs_a_won_attack():
    for blocker, hand in [("i4500", ["B-12"]), ("i5000", [])]:
        game = position(side(field="2nd1-15", graveyard="B-12"), side(field=blocker))
        assert game.attack("2nd1-15").block("2nd1-15", blocker).zone("hand") == hand


def test_granted_triumphs_count_for_2nd1_1():
    assert not position(side(field="2nd1-1 2nd1-15")).has("2nd1-1", QUADRUPLE_PRESSURE)
    assert position(side(field="2nd1-1 2nd1-15 2nd1-61")).has("2nd1-1", QUADRUPLE_PRESSURE)


def test_2nd1_47_sends_a_beaten_attacker_under_the_deck():
    game = position(side(field="l1"), side(field="2nd1-47 2nd1-7")).attack("l1")
    game.block("l1", "2nd1-47")
    assert (game.ids(ME, DECK)[0], game.zone("graveyard")) == ("l1", [])
    game = position(side(field="l1"), side(field="2nd1-47")).attack("l1").block("l1", "2nd1-47")
    assert game.zone("graveyard") == ["l1"]


def test_2nd2_2_strikes_as_resolution_begins():
    game = position(side(field="2nd2-2 i10000"), side(field="i9500 shrine")).attack("i10000")
    game.block("i10000", "i9500").do("use the ability")
    assert (game.state.winner, game.zone("field", FOE)) == (ME, [])


def test_an_extra_battle_begins_at_once_and_leaves_the_usual_one():
    game = position(side(hand="2-8", field="l1"), side(guardians=WALL))
    game.do("summon 2-8", "use the ability").attack("2-8").block("2-8", "a guardian")
    assert (game.count("guardians", FOE), game.can("attack with l1")) == (3, True)


def test_1_54_battles_again_and_then_loses():
    game = position(side(hand="1-54", field="l1"), side(guardians=WALL))
    game.attack("l1").block("l1", "a guardian").do("use 1-54")
    game.attack("l1").block("l1", "a guardian").do("end the turn")
    assert (game.count("guardians", FOE), game.state.winner, game.state.ending) == (2, FOE, BY_CARD)


def test_2_26_trades_the_battle_for_a_card():
    game = position(side(hand="shrine", field="l1"), side(field="2-26"))
    game.do("use shrine", "use the ability")
    assert (game.zone("hand"), game.can("attack")) == (["plain"], False)


def test_protection_can_last_for_the_battle_only():
    game = position(side(hand="R-2", mana="R-13 4-78"), side(guardians="2-67"))
    game.do("summon R-2", "equip 4-78").attack("R-2").block("R-2", "a guardian")
    assert "R-2" in game.do("use the legacy").zone("field")
    game = position(side(hand="R-2", mana="R-13 4-78"), side(hand="2-67"))
    game.do("summon R-2", "equip 4-78", "end the turn", "use 2-67")
    assert game.can("legacy of R-2")


def test_an_ambush_turns_up_from_face_down_mana():
    game = position(side(field="l1"), side(face_down="3-77")).attack("l1").do("turn 3-77 face up")
    assert (game.state.status, game.count("face_down", FOE)) == (PLAYING, 0)
    assert position(side(field="l1"), side(mana="3-77")).attack("l1").state.winner == ME


def test_an_ambush_may_follow_the_other_abilities_of_its_step():
    game = position(side(field="l1"), side(field="3-33", face_down="4-70")).attack("l1")
    game.do("turn no mana", "decline the ability", "turn 4-70 face up")
    assert not game.card("l1").attacking


def test_4_52_forestalls_an_ambush():
    game = position(side(hand="4-52", field="l1"), side(face_down="3-77"))
    assert game.do("use 4-52", "do not trigger").attack("l1").state.winner == ME


def test_p12_as_a_legacy_ends_the_turn_in_mid_battle():
    game = position(side(field="l1 l2"), side(guardians="P-12")).attack("l1", "l2")
    game.block("l1", "a guardian").do("resolve the attack of l1", "use the legacy")
    assert (game.state.status, game.state.active) == (PLAYING, FOE)


def test_3_50_ends_the_turn_before_blocks_and_skips_the_end_phase():
    game = position(side(field="1-1"), side(field="3-50", guardians="plain")).attack("1-1")
    game.do("use the ability", "decline the legacy")
    assert (game.state.active, game.zone("field"), game.count("guardians", FOE)) == (
        FOE,
        ["1-1"],
        0,
    )


def test_4_48_ends_the_turn_when_it_is_milled():
    game = position(side(field="4-35"), side(deck="4-48")).attack("4-35").do("use the ability")
    assert (game.state.status, game.state.active) == (PLAYING, FOE)


def test_2_70_holds_ijin_tapped_through_the_next_turn():
    game = position(side(hand="2-70", field="R-2"), side(field="l1", hand="G-1"))
    game.do("use 2-70", "pick l1", "end the turn", "summon G-1")
    assert game.card("l1").tapped
    assert not game.do("end the turn", "end the turn").card("l1").tapped


def test_a_flipped_ijin_is_a_bare_guardian():
    game = position(side(hand="l1 2-58 2-68", mana="rainbow*3 1-67"))
    game.do("summon l1", "equip 1-67", "use 2-58", "use 2-68")
    assert (game.zone("guardians"), game.has("l1", HASTE)) == (["l1"], False)
    assert "1-67" in game.zone("mana")


def test_what_enters_tapped_is_judged_as_it_would_arrive():
    game = position(side(hand="2-60 l1", deck="l2"), side(field="1-73")).do("use 2-60", "summon l1")
    assert (game.card("l1").tapped, game.card("l2").tapped) == (True, False)
    game = position(side(hand="2-60 l1", deck="l2"), side(field="1-37")).do("use 2-60", "summon l1")
    assert (game.card("l1").tapped, game.card("l2").tapped) == (False, True)


def test_2_4_stops_the_draw_and_wins_with_ten_cards():
    game = position(side(), side(field="2-4", hand="plain*9")).do("end the turn")
    assert (game.count("hand", FOE), game.state.status) == (9, PLAYING)
    assert game.do("end the turn", "end the turn").state.winner == FOE


def test_4_46_wins_with_six_names():
    five = "4-46 shrine plain R-9 1-50"
    assert (
        position(side(), side(field=f"{five} 2nd1-63")).do("end the turn").state.status == PLAYING
    )
    assert position(side(), side(field=f"{five} 2-53")).do("end the turn").state.winner == FOE


def test_haikei_and_ijin_can_take_each_others_type():
    game = position(side(hand="shrine", field="3-31 G-10")).do("use shrine", "use the ability")
    assert (game.power("G-10"), game.can("attack with G-10")) == (7000, True)
    game = position(side(field="2nd2-15"))
    assert (game.power("2nd2-15"), game.do("end the turn").power("2nd2-15")) == (3000, 2000)


def test_a_blocker_can_weaken_an_attacker():
    game = position(side(field="i3000"), side(field="2nd2-31")).attack("i3000")
    game.block("i3000", "2nd2-31").do("use the ability")
    assert game.zone("graveyard") == ["i3000"]


def test_keywords_come_and_go_with_the_position():
    assert position(side(field="2-48")).has("2-48", WATCHER | TRIPLE_PRESSURE)
    assert not position(side(field="2-48"), side(graveyard="l1")).has("2-48", TRIPLE_PRESSURE)
    assert position(side(field="2nd1-51"), side(hand="l1*3")).has("2nd1-51", DRAIN)
    assert position(side(field="4-9", graveyard="plain*30")).has("4-9", MORTAL)
    assert not position(side(field="2-3 2-37 2-39")).has("2-3", HASTE)


def test_a_stander_enters_with_its_trigger():
    game = position(side(field="i500"), side(face_down="3-11")).attack("i500").block("i500", "3-11")
    assert (game.zone("field", FOE), game.count("hand", FOE)) == (["3-11"], 1)
