"""Cards that take abilities away, lend them triggers, or protect against them."""

from ijinden_pool import WALL, position
from ijinden_scenario import FOE, side

from sim.engine.query import value
from sim.engine.terms import COLORS, DECK, PLAYING
from sim.games.ijinden.terms import DOUBLE_PRESSURE, MORTAL, WATCHER


def test_g1_and_r9_act_on_the_destroyed_state():
    game = position(side(hand="2nd1-76"), side(field="G-1")).do("use 2nd1-76", "use the ability")
    assert game.zone("field", FOE) == ["G-1"]
    game = position(side(hand="2nd1-76"), side(field="R-9 R-3"))
    assert game.do("use 2nd1-76", "use the ability").zone("face_down", FOE) == ["R-3"]


def test_p8_rescues_a_destroyed_card_if_it_can_pay():
    game = position(side(hand="R-12", field="l1"), side(field="P-8", guardians="l2"))
    game.do("use R-12", "use the ability", "pick a guardian")
    assert (game.zone("hand", FOE), game.count("face_down", FOE)) == (["l2"], 1)
    game = position(side(hand="R-12", field="l1"), side(field="P-8", guardians="l2", mana=""))
    assert game.do("use R-12").zone("graveyard", FOE) == ["l2"]


def test_1_5_silences_musicians_but_not_its_own_kind():
    game = position(side(field="1-5"), side(field="2nd2-27 1-5"))
    assert not game.has("2nd2-27", WATCHER)
    assert not position(side(field="1-5 2nd2-27"), side(field="1-5")).has("2nd2-27", WATCHER)


def test_2_3_silences_graveyards_in_the_enemys_turn():
    assert (
        not position(side(hand="R-11", guardians="", field="R-3"), side(field="2-3"))
        .do("use R-11")
        .can("legacy")
    )
    assert position(side(hand="R-11", field="R-3 2-3")).do("use R-11").can("legacy")


def test_4_5_taps_and_silences_what_an_ability_brings():
    game = position(side(hand="2nd1-77 R-6"), side(field="4-5")).do("use 2nd1-77")
    assert (game.card("R-6").tapped, game.state.summons) == (True, 1)
    assert position(side(hand="R-6"), side(field="4-5")).do("summon R-6").state.summons == 1


def test_4_49_leaves_volunteers_nothing_but_mortal():
    game = position(side(field="4-49 R-5"))
    assert (game.has("R-5", MORTAL), game.has("R-5", DOUBLE_PRESSURE)) == (True, False)
    assert not position(side(field="4-49 R-5", guardians="plain")).has("R-5", MORTAL)


def test_4_30_stops_battlefield_abilities_that_discard():
    foe = side(graveyard="4-30", hand="l1")
    assert position(side(hand="1-26"), foe).do("summon 1-26").zone("hand", FOE) == ["l1"]
    assert position(side(hand="1-23"), foe).do("summon 1-23").zone("graveyard") == []
    assert position(side(hand="1-22"), foe).do("summon 1-22").count("graveyard") == 3
    assert (
        position(side(hand="4-54"), side(graveyard="4-30", hand="l3"))
        .do("use 4-54")
        .count("hand", FOE)
        == 0
    )
    assert not position(side(hand="B-12 l1", field="1-33"), foe).do("use B-12").can("discount")


def test_labels_can_be_suppressed_for_some_cards():
    game = position(side(hand="shrine", field="2-38 1-40 3-42"), side(field="l1*4"))
    game.do("use shrine", "pick l1", "pick l1", "pick l1")
    assert (game.count("hand"), game.count("field", FOE)) == (0, 1)


def test_a_pillar_stops_triggers_and_mahou_until_it_fades():
    game = position(side(hand="3-11 R-11", mana="2nd1-101 R-13")).do("summon 3-11")
    assert (game.zone("hand"), game.can("use R-11")) == (["R-11"], False)
    assert game.do("end the turn", "end the turn").zone("face_down") == ["2nd1-101"]


def test_3_59_spares_only_mahou_legacies():
    for guardian, spared in [("B-12", True), ("R-3", False)]:
        game = position(side(field="l1 3-59"), side(guardians=guardian, hand="plain"))
        game.attack("l1").block("l1", "a guardian")
        assert (game.can("legacy"), game.count("hand", FOE)) == (spared, spared)


def test_2nd2_55_leaves_no_legacies():
    game = position(side(hand="2nd2-55"), side(field="R-3")).do("use 2nd2-55")
    assert (game.zone("graveyard", FOE), game.can("legacy")) == (["R-3"], False)


def test_2_33_lets_an_uprising_start_one_maryoku_earlier_and_only_once():
    for mana, draws in [("R-13", 0), ("R-13*2", 1), ("R-13*3", 1)]:
        game = position(side(hand="R-13", field="2-33*2 2-49", mana=mana)).do("place R-13 as mana")
        while game.can("use the ability"):
            game.do("use the ability")
        assert game.count("hand") == draws


def test_2_33_repeats_one_mahou_a_turn():
    game = position(side(hand="G-11*3", field="2-33"))
    game.do("use G-11", "decline the legacy", "use G-11", "use the legacy", "use G-11")
    assert (game.count("face_down"), game.can("legacy")) == (4, False)


def test_copies_of_a_lender_share_one_use():
    game = position(side(hand="1-22", field="2-33*2", deck="G-11*3")).do("summon 1-22")
    game.do("use the legacy")
    assert (game.count("face_down"), game.can("legacy")) == (1, False)


def test_2_49_can_pay_for_a_return():
    game = position(side(hand="2nd1-76"), side(field="2-7 2-49")).do(
        "use 2nd1-76", "use the legacy"
    )
    assert (game.zone("field", FOE), game.ids(FOE, DECK)[0]) == (["2-7"], "2-49")


def test_2_55_levies_after_any_battle_and_2_35_sees_it():
    game = position(side(field="2-55 3-21 2-35", graveyard="2-6"), side(guardians=WALL))
    game.attack("3-21").block("3-21", "a guardian").do(
        "end the turn", "use the ability", "put this"
    )
    assert ("2-6" in game.zone("field"), game.count("guardians")) == (True, 1)
    game = position(side(field="2-55 l1", graveyard="2-6"), side(guardians=WALL))
    assert not game.attack("l1").block("l1", "a guardian").do("end the turn").can("ability")


def test_3_3_starts_voyages_on_arrival():
    game = position(side(), side(field="3-3", hand="1-29")).do("end the turn", "use the ability")
    assert game.do("summon 1-29").count("guardians", FOE) == 1


def test_2nd1_71_gives_milled_cards_their_legacies():
    game = position(side(hand="4-9"), side(graveyard="2nd1-71*2", deck="R-3"))
    game.do("summon 4-9", "use the legacy")
    assert (game.count("hand", FOE), game.can("legacy")) == (1, False)


def test_an_echo_reaches_higher_with_3_56():
    for field, reached in [("P-1 3-56 3-21", True), ("P-1 3-56", False)]:
        game = position(side(hand="2nd1-76"), side(field=field, hand="l4")).do("use 2nd1-76")
        if game.can("pick"):
            game.do("pick P-1")
        assert game.can("legacy") == reached


def test_other_legacies():
    game = position(side(field="l1 l2"), side(guardians="4-17")).attack("l1", "l2")
    game.block("l1", "a guardian").do("resolve the attack of l1", "use the legacy")
    assert (game.state.status, game.card("l2").attacking) == (PLAYING, False)
    game = position(side(hand="2nd1-76"), side(field="2-47"))
    assert game.do("use 2nd1-76", "use the legacy", "under deck").ids(FOE, DECK)[0] == "2-47"


def test_indestructible_cards_survive_abilities_and_fights():
    game = position(side(hand="1-2"), side(field="1-45 shrine")).do("summon 1-2", "use the ability")
    assert game.zone("graveyard", FOE) == []
    game = position(side(field="i9000"), side(field="2-5", graveyard="plain*6")).attack("i9000")
    assert game.block("i9000", "2-5").zone("field", FOE) == ["2-5"]


def test_2_16_guards_against_abilities_by_the_enemys_colours():
    def survives(field, mahou):
        game = position(side(hand=mahou, field=field), side(field="2-16")).do(f"use {mahou}")
        return game.zone("field", FOE) == ["2-16"]

    assert not survives("R-9", "2nd1-76")
    assert survives("R-9 1-50", "2nd1-76")
    assert not survives("R-9 1-50", "1-57")
    assert survives("2-56", "1-57")


def test_protection_can_be_against_battlefield_abilities_only():
    foe = side(field="3-51 R-3")
    assert (
        position(side(hand="1-6 shrine"), foe).do("summon 1-6", "use shrine").count("field", FOE)
        == 2
    )
    assert position(side(hand="1-57"), foe).do("use 1-57").zone("face_down", FOE) == ["R-3"]


def test_protection_can_be_against_the_enemy_only():
    foe = side(field="1-41 2nd2-27", graveyard="")
    game = position(side(hand="2nd2-50", graveyard="l1"), foe).do("use 2nd2-50")
    assert game.zone("field") == []
    game = position(side(hand="2nd2-50", graveyard="l1", field="1-41 2nd2-27")).do("use 2nd2-50")
    assert "l1" in game.zone("field")


def test_2nd1_68_turns_draws_into_placements():
    game = position(side(hand="B-12", field="2nd1-68")).do("use B-12", "use 2nd1-68")
    assert (game.count("hand"), game.state.placements) == (0, 3)


def test_draws_can_be_raised_stopped_and_punished():
    assert position(side(hand="B-12"), side(field="2nd1-75*2")).do("use B-12").count("hand") == 4
    assert position(side(hand="B-12 l1"), side(field="2nd2-9")).do("use B-12").count("hand") == 2
    assert position(side(hand="3-11"), side(field="3-47")).do("summon 3-11").count("hand") == 0
    assert position(side(hand="B-12"), side(field="3-47")).do("use B-12").count("hand") == 2


def test_a_limit_of_once_a_turn():
    game = position(side(hand="1-10 l1 l2 2-59", field="4-12"))
    game.do("summon 1-10", "summon l1", "use 2-59", "summon l2")
    assert game.zone("hand") == ["plain"]


def test_tapping_and_untapping_trigger():
    game = position(side(field="3-7"), side(field="i4000", guardians=WALL)).attack("3-7")
    assert game.do("pick i4000").zone("graveyard", FOE) == ["i4000"]
    game = position(side(), side(field="2-34 1-77"))
    game.card("1-77").tapped = True
    assert game.do("end the turn").count("hand", FOE) == 2


def test_leaving_by_an_ability_is_not_being_destroyed_by_one():
    game = position(side(hand="1-55 1-20", field="3-24 B-4")).do("use 1-55", "pick B-4")
    assert game.can("use the ability")
    game = position(side(hand="2-67 1-20", field="3-24 B-4")).do("use 2-67")
    assert (game.zone("field"), game.can("use the ability")) == (["3-24"], False)


def test_modifiers_that_read_what_they_change_see_each_other_and_stay_cheap():
    game = position(side(hand="2-29", field="Y-9*12 2-39 l1")).do("summon 2-29", "use the ability")
    assert (game.state.summons, game.state.status) == (4, PLAYING)
    assert value(game.state, game.card("l1"), COLORS) == 15
