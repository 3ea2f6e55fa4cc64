"""A scenario for each numbered rule of docs/reference/ijinden.md."""

import numpy as np
import pytest
from ijinden_scenario import FOE, ME, card, duel, side
from scipy import stats
from tables import catalog_of, new_state, new_table, play

from sim.engine.actions import ACCEPT, PASS
from sim.engine.knowledge import knows
from sim.engine.spec import Deck
from sim.engine.terms import BATTLEFIELD, DECIDED, DECK, HAND, PLAYING, TIMEOUT
from sim.games.ijinden.game import GAME
from sim.games.ijinden.terms import DECKED, UNBLOCKED

STONES = Deck(name="stones", cards=("R-13",) * 40)


def problems(cards, side=(), own=()):
    pool = dict(catalog_of("ijinden").cards) | {spec.id: spec for spec in own}
    return GAME.check_deck(
        Deck(name="", cards=tuple(cards), side=tuple(side)), pool, GAME.options()
    )


def opening(index=0, **rules):
    state = new_state("ijinden", ["red", "blue"], rules=rules)
    state.reset(1, index)
    return state


def test_i1_a_deck_has_forty_cards_and_four_of_a_name():
    assert problems(["R-13"] * 36 + ["R-1"] * 4) == []
    assert "has 39 cards" in problems(["R-13"] * 39)[0]
    assert "5 copies of 上杉謙信" in problems(["R-13"] * 35 + ["R-1"] * 5)[0]


def test_i1_printings_of_one_name_count_together():
    reprint = card("reprint", name="上杉謙信")
    found = problems(["R-13"] * 35 + ["R-1"] * 3 + ["reprint"] * 2, own=[reprint])
    assert "5 copies of 上杉謙信 (R-1, reprint)" in found[0]


def test_i2_side_deck_limits():
    assert problems(["R-13"] * 50, ["R-13"] * 10) == []
    assert problems(["R-13"] * 70) == []
    assert "side deck has 11" in problems(["R-13"] * 40, ["R-13"] * 11)[0]
    assert "61 cards with its side deck" in problems(["R-13"] * 51, ["R-13"] * 10)[0]
    assert "5 copies" in problems(["R-13"] * 36 + ["R-1"] * 4, ["R-1"])[0]


def test_i3_an_unblocked_attacker_wins():
    game = duel(side(field="i500")).attack("i500")
    assert (game.state.status, game.state.winner, game.state.ending) == (DECIDED, ME, UNBLOCKED)


@pytest.mark.parametrize("agent", ["passive", "random", "heuristic"])
def test_i3_with_only_stones_the_first_player_wins_as_turn_62_begins(agent):
    games = play(new_table("ijinden", [STONES, STONES], agent), 4)
    assert list(games["first"]) == list(games["winner"]) == [0, 1, 0, 1]
    assert (set(games["turns"]), set(games["ending"])) == ({62}, {DECKED})


def test_i3_drawing_from_an_empty_deck_does_not_lose():
    greed = card("greed", "on use: draw 12", type="mahou")
    game = duel(side(hand="greed"), cards=[greed]).do("use greed")
    assert (game.count("hand"), game.state.status) == (10, PLAYING)


def test_i4_six_cards_and_four_guardians_that_nobody_has_seen():
    state = opening()
    for seat in (0, 1):
        guardians = state.zone(seat, BATTLEFIELD).to_list()
        assert (state.zone(seat, HAND).size, len(guardians)) == (6, 4)
        assert all(guardian.face_down and guardian.seen == 0 for guardian in guardians)
        hand = state.zone(seat, HAND).to_list()
        assert all(knows(state, seat, c) and not knows(state, 1 - seat, c) for c in hand)
    state = opening(hand_size=3, guardians=7)
    assert (state.zone(0, HAND).size, state.zone(0, BATTLEFIELD).size) == (3, 7)


def test_i4_opening_hands_follow_the_hypergeometric_law():
    state = new_state("ijinden", ["red", "red"])
    counts = np.zeros(7)
    for index in range(3000):
        state.reset(7, index)
        for seat in (0, 1):
            counts[sum(c.printed.id == "R-13" for c in state.zone(seat, HAND).to_list())] += 1
    expected = stats.hypergeom(40, 16, 6).pmf(range(7)) * counts.sum()
    assert stats.chisquare(counts, expected).pvalue > 0.01


def test_i5_each_may_redraw_once_first_player_first_and_guardians_stay():
    state = opening(index=1)

    def ids(zone):
        return [c.printed.id for c in state.zone(1, zone).to_list()]

    hand, guardians = ids(HAND), ids(BATTLEFIELD)
    assert state.decider == state.first == 1
    state.apply(ACCEPT)
    assert ids(HAND) != hand and (len(ids(HAND)), len(ids(DECK))) == (6, 30)
    assert ids(BATTLEFIELD) == guardians
    assert (state.decider, state.turn) == (0, 0)
    state.apply(ACCEPT)
    assert state.turn == 1
    assert opening(mulligan=False).turn == 1


def test_i5_there_is_no_hand_limit():
    assert duel(side(hand="plain*15")).do("end the turn").count("hand") == 15


def test_i6_only_the_turn_player_untaps_and_gets_one_of_each_right():
    game = duel(side(field="i500"), side(field="i1000"))
    game.card("i500").tapped = game.card("i1000").tapped = True
    game.do("end the turn")
    assert (game.card("i500").tapped, game.card("i1000").tapped) == (True, False)
    assert (game.state.placements, game.state.summons) == (1, 1)


@pytest.mark.parametrize(
    ("rules", "hands"),
    [
        ({}, [6, 7, 7, 8]),
        ({"first_player_draws": True}, [7, 7, 8, 8]),
        ({"second_player_draws": 2}, [6, 8, 7, 9]),
    ],
)
def test_i7_draws(rules, hands):
    state = opening(mulligan=False, **rules)
    for expected in hands:
        assert state.zone(state.active, HAND).size == expected
        state.apply(PASS)


def test_i8_one_battle_at_any_point_of_the_main_phase():
    game = duel(side(hand="R-13 R-2", field="i500 i1000"), side(guardians="plain*2"))
    game.attack("i500").block("i500", "a guardian").do("place R-13 as mana", "summon R-2")
    assert not game.can("attack")


def test_i9_unused_rights_are_lost():
    game = duel(side()).do("end the turn", "end the turn")
    assert (game.state.active, game.state.placements, game.state.summons) == (ME, 1, 1)


def test_i10_one_placement_and_only_a_maryoku_lies_face_up():
    game = duel(side(hand="R-13 R-1"))
    assert game.can("place R-13 as mana, face down")
    assert len(game.matching("place R-1 as mana")) == 1
    game.do("place R-1 as mana")
    assert game.zone("face_down") == ["R-1"] and not game.can("place")
    assert not knows(game.state, FOE, game.card("R-1"))


@pytest.mark.parametrize(
    ("mana", "face_down", "allowed"),
    [
        ("R-13", "plain*2", True),
        ("R-13 1-65", "", True),
        ("R-13", "plain", False),
        ("B-13*3", "", False),
        ("", "R-13*3", False),
    ],
)
def test_i11_colour_and_level(mana, face_down, allowed):
    game = duel(side(hand="R-4", mana=mana, face_down=face_down))
    assert game.can("summon R-4") == allowed


def test_i11_a_colourless_card_needs_no_colour():
    game = duel(side(hand="grey", face_down="plain"), cards=[card("grey", level=1)])
    assert game.can("summon grey")


def test_i12_a_summon_spends_the_right_and_no_mana():
    game = duel(side(hand="R-2 R-3", mana="R-13*2")).do("summon R-3")
    assert (game.zone("field"), game.count("mana")) == (["R-3"], 2)
    assert not game.can("summon")


def test_i13_any_number_of_haikei():
    game = duel(side(hand="R-9*2 R-10", mana="R-13*2")).do("use R-9", "use R-9")
    assert game.zone("field") == ["R-9", "R-9"] and not game.can("use R-10")


def test_i14_a_mahou_is_paid_from_the_mana_zone_and_then_goes_to_the_graveyard():
    game = duel(side(hand="B-12*2", mana="B-13*3", face_down="R-1"))
    game.do("use B-12", "pay with face-down R-1")
    assert game.zone("graveyard") == ["B-12", "R-1"]
    assert game.do("use B-12").count("mana") == 2


def test_i14_it_needs_enough_cards_and_what_its_text_demands():
    dear = card("dear", "on use: draw 1", type="mahou", cost=2)
    assert not duel(side(hand="dear", mana="1-65"), cards=[dear]).can("use dear")
    assert not duel(side(hand="1-55", mana="1-65")).can("use 1-55")


def test_i14_demands_are_met_before_the_cost_is_paid():
    text = "on use: choose one own ijin in graveyard: put it onto battlefield"
    revive = card("revive", text, type="mahou", cost=1)
    game = duel(side(hand="revive", face_down="i9000", graveyard="i500"), cards=[revive])
    assert game.do("use revive").zone("field") == ["i500"]


def test_i15_attackers_tap_and_a_new_ijin_cannot_attack():
    game = duel(side(hand="i1000", field="i500"), side(guardians="plain")).do("summon i1000")
    assert not game.can("attack with i1000")
    assert game.attack("i500").card("i500").tapped


def test_i16_several_untapped_blockers_each_on_one_attacker():
    game = duel(side(field="i1000 i500"), side(field="i2000 i3000 i4000", guardians="plain"))
    game.card("i4000").tapped = True
    game.attack("i1000", "i500")
    assert not game.can("with i4000")
    game.do("block i1000 with i2000", "block i1000 with a guardian", "with no more")
    assert game.options == ["leave i500 unblocked", "block i500 with i3000"]
    game.do("leave i500 unblocked")
    assert game.state.status == PLAYING and not game.card("i2000").tapped


@pytest.mark.parametrize(("first", "status"), [("i1000", PLAYING), ("i500", DECIDED)])
def test_i17_the_defender_orders_the_fights_so_a_legacy_can_save_them(first, status):
    game = duel(side(field="i1000 i500"), side(guardians="1-55")).attack("i1000", "i500")
    game.block("i1000", "a guardian")
    assert game.state.decider == FOE
    game.do(f"resolve the attack of {first}")
    if status == PLAYING:
        game.do("use the legacy", "pick i500")
    assert game.state.status == status


def test_i17_an_attacker_whose_blocker_has_left_is_unblocked():
    coward = card("coward", "when this blocks: return this to hand", power=9000)
    game = duel(side(field="i500"), side(field="coward"), cards=[coward])
    assert game.attack("i500").block("i500", "coward").state.winner == ME


@pytest.mark.parametrize(
    ("attacker", "blockers", "losers"),
    [
        ("i3000", ["i2000"], ["i2000"]),
        ("i2000", ["i3000"], ["i2000"]),
        ("i3000", ["i1000", "i2000"], ["i1000", "i2000", "i3000"]),
        ("i2000", ["i1000", "i3000"], ["i1000", "i2000"]),
        ("i500", ["a guardian"], ["plain"]),
        ("i0", ["a guardian"], ["i0"]),
        ("i3000", ["i2500", "a guardian"], ["i2500", "plain"]),
    ],
)
def test_i18_who_loses_a_fight(attacker, blockers, losers):
    ijin = " ".join(blocker for blocker in blockers if blocker != "a guardian")
    game = duel(side(field=attacker), side(field=ijin, guardians="plain"))
    game.attack(attacker).block(attacker, *blockers)
    assert sorted(game.zone("graveyard") + game.zone("graveyard", FOE)) == losers


def test_i18_equal_powers_both_lose_and_power_stops_at_zero():
    weak = card("weak", "power -3000", power=1000)
    game = duel(side(field="weak"), side(field="i0"), cards=[weak])
    assert game.power("weak") == 0
    game.attack("weak").block("weak", "i0")
    assert (game.zone("graveyard"), game.zone("graveyard", FOE)) == (["weak"], ["i0"])


def test_i19_triggers_on_destruction_resolve_before_the_losers_leave_together():
    text = "when this is destroyed: draw 1 per enemy ijin"
    game = duel(side(field="last"), side(field="i1000"), cards=[card("last", text, power=1000)])
    game.attack("last").block("last", "i1000")
    assert (game.count("hand"), game.count("field"), game.count("field", FOE)) == (1, 0, 0)


def test_i19_winners_and_surviving_losers_leave_the_battle():
    game = duel(side(field="G-1", mana="G-13"), side(field="i5000"))
    game.attack("G-1").block("G-1", "i5000").do("use the ability")
    assert not game.card("G-1").attacking and game.card("i5000").blocks == -1
    assert game.state.status == PLAYING


def lose_guardian(card_id, attacker="i500", cards=(), **zones):
    game = duel(side(field=attacker), side(guardians=f"{card_id} plain", **zones), cards=cards)
    return game.attack(attacker).block(attacker, "a guardian")


def test_i20_a_legacy_is_optional_and_only_from_the_battlefield():
    assert lose_guardian("R-3").do("use the legacy").count("hand", FOE) == 1
    assert lose_guardian("R-3").do("decline the legacy").count("hand", FOE) == 0
    game = duel(side(hand="B-12", mana="B-13*3")).do("use B-12")
    assert game.zone("graveyard") == ["B-12", "B-13"] and not game.can("legacy")


def test_i21_legacies_to_the_mana_zone_spend_no_placement():
    assert lose_guardian("R-2").do("use the legacy").zone("face_down", FOE) == ["R-2"]
    game = duel(side(hand="R-11", mana="R-13*3", field="R-2")).do("use R-11")
    assert game.do("use the legacy").state.placements == 1
    assert lose_guardian("R-13").do("use the legacy").zone("mana", FOE) == ["R-13"]


def test_i22_a_mahou_resolves_for_free_if_its_demands_hold():
    game = lose_guardian("B-12", face_down="plain").do("use the legacy")
    assert (game.count("hand", FOE), game.count("face_down", FOE)) == (2, 1)
    assert not lose_guardian("R-12").can("legacy")


def test_i23_to_hand_and_to_the_deck():
    assert lose_guardian("B-9").do("use the legacy").zone("hand", FOE) == ["B-9"]
    either = card("x", legacy="either (put this on top of deck) or (put this under deck)")
    game = lose_guardian("x", cards=[either]).do("use the legacy", "under deck")
    assert game.ids(FOE, DECK)[0] == "x"


def test_i23_hangon_trades_a_guardian_for_the_card():
    game = lose_guardian("x", cards=[card("x", legacy="反魂")]).do("use the legacy")
    assert (game.zone("field", FOE), game.count("guardians", FOE)) == (["x"], 0)
    assert len(game.cards(FOE, DECK)) == 11


def test_i23_kodama_brings_a_lower_level_ijin():
    echo = card("x", legacy="木霊", level=3)
    game = lose_guardian("x", cards=[echo], hand="R-4 R-3", graveyard="R-2").do("use the legacy")
    assert game.options == ["pick 武田勝頼", "pick 源義経"]
    assert game.do("pick R-2").zone("field", FOE) == ["R-2"]


def test_i23_soushin_stops_an_attacker():
    game = duel(side(field="i1000 i500"), side(guardians="x"), cards=[card("x", legacy="喪神")])
    game.attack("i1000", "i500").block("i1000", "a guardian")
    assert game.do("attack of i1000", "use the legacy").state.status == PLAYING


def test_i24_several_maryoku_are_equipped_after_the_conditions_are_checked():
    game = duel(side(hand="R-3", mana="1-59 1-60"), side(guardians="plain"))
    game.do("summon R-3", "equip 1-59", "equip 1-60")
    assert (game.count("mana"), game.state.mana_level(ME)) == (0, 0)
    assert game.card("1-59").zone == BATTLEFIELD and game.card("1-59").definition.tags == set()
    game.do("end the turn", "end the turn").attack("R-3")
    assert game.power("R-3") == 6000


def test_i24_only_a_summon_equips_and_only_from_face_up():
    assert not duel(side(hand="i500", face_down="1-59")).do("summon i500").can("equip")
    game = duel(side(hand="B-1", mana="B-13*6 1-59", graveyard="i500"))
    game.do("summon B-1", "equip nothing", "use the ability")
    assert game.zone("field") == ["B-1", "i500"] and not game.can("equip")


def test_i25_equipment_returns_face_up_with_no_legacy():
    game = duel(side(hand="i500 1-55", mana="1-60 1-65")).do("summon i500", "equip 1-60")
    game.do("use 1-55")
    assert (game.zone("mana"), game.zone("hand")) == (["1-60"], ["i500"])
    assert not game.can("legacy")


@pytest.mark.parametrize("zone", ["field", "graveyard"])
def test_i25_equipment_goes_back_to_where_it_came_from(zone):
    text = f"{'in graveyard: ' if zone == 'graveyard' else ''}equips an ijin: power +1000"
    gear = card("gear", text, type="haikei", legacy="draw 1")
    game = duel(side(hand="i500 1-55", mana="1-65", **{zone: "gear"}), cards=[gear])
    assert game.do("summon i500", "equip gear").power("i500") == 1500
    game.do("use 1-55")
    assert "gear" in game.zone(zone) and game.can("legacy") == (zone == "graveyard")
    assert game.card("gear").definition.id == "gear"


def watcher(name, effect, trigger="a haikei enters"):
    return card(name, f"when {trigger}: {effect}")


def resolved(game):
    lines = [line.strip() for line in game.story.splitlines()]
    return [
        line.split(":")[0] for line in lines if line.split(": ")[-2:-1] and line[1:7] == ": when"
    ]


SHRINE = card("shrine", type="haikei")


def test_i26_the_turn_player_goes_first_in_the_order_that_they_choose():
    cards = [SHRINE, *(watcher(name, "draw 1") for name in "abcd")]
    game = duel(side(hand="shrine", field="a b"), side(field="c d"), cards=cards).do("use shrine")
    assert (game.state.decider, len(game.options)) == (ME, 2)
    assert game.do("resolve b").state.decider == FOE
    assert resolved(game.do("resolve d")) == ["b", "a", "d", "c"]


def test_i27_newly_triggered_abilities_go_first_even_the_opponents():
    cards = [SHRINE, watcher("a", "tap this"), watcher("b", "draw 1")]
    cards.append(watcher("c", "draw 1", "an ijin becomes tapped"))
    game = duel(side(hand="shrine", field="a b"), side(field="c"), cards=cards)
    assert resolved(game.do("use shrine", "resolve a")) == ["a", "c", "b"]


@pytest.mark.parametrize(
    ("effect", "drawn"),
    [
        ("return all enemy ijin to hand", 0),
        ("flip all enemy ijin", 0),
        ("all enemy ijin gain no abilities this turn", 1),
        ("put all haikei under deck", 1),
    ],
)
def test_i28_a_waiting_ability_is_lost_only_if_its_card_moves_or_turns_down(effect, drawn):
    cards = [SHRINE, watcher("a", effect), watcher("b", "draw 1")]
    game = duel(side(hand="shrine", field="a"), side(field="b"), cards=cards).do("use shrine")
    assert game.zone("hand", FOE).count("plain") == drawn


def test_i29_a_cost_is_paid_in_full_and_a_forced_effect_does_what_it_can():
    cards = [
        card("dear", "when this enters: may pay (discard 2): draw 5"),
        card("rash", "when this enters: discard 2; draw 5"),
    ]
    assert duel(side(hand="dear R-1"), cards=cards).do("summon dear").zone("hand") == ["R-1"]
    game = duel(side(hand="rash R-1"), cards=cards).do("summon rash")
    assert (game.zone("graveyard"), game.count("hand")) == (["R-1"], 5)


def test_when_answers_simultaneous_events_once_and_whenever_answers_each():
    for word, drawn in (("when", 1), ("whenever", 2)):
        eye = card("eye", f"{word} an ijin attacks: draw 1", type="haikei")
        game = duel(side(field="eye i500 i1000"), side(guardians="plain"), cards=[eye])
        game.attack("i500", "i1000")
        while game.can("resolve eye"):
            game.state.apply(game.matching("resolve eye")[0])
            game.go()
        assert game.count("hand") == drawn


def test_watcher_blocks_while_tapped():
    game = duel(side(field="i500"), side(field="w"), cards=[card("w", "ウォッチャー", power=1000)])
    game.card("w").tapped = True
    assert game.attack("i500").can("block i500 with w")


@pytest.mark.parametrize(("word", "needed"), [("double", 2), ("triple", 3), ("quadruple", 4)])
def test_pressure(word, needed):
    for blockers, status in ((needed, PLAYING), (needed - 1, DECIDED)):
        big = card("big", f"{word} pressure", power=500)
        game = duel(side(field="big"), side(guardians="plain*4"), cards=[big]).attack("big")
        assert game.block("big", *["a guardian"] * blockers).state.status == status


def test_block_bonus_counts_only_while_blocking():
    game = duel(side(field="i1000"), side(field="b"), cards=[card("b", "block +2000", power=500)])
    assert game.power("b") == 500
    assert game.attack("i1000").block("i1000", "b").zone("graveyard") == ["i1000"]


@pytest.mark.parametrize(("mana", "allowed"), [("R-13", True), ("B-13", False)])
def test_stand_blocks_from_the_mana_zone_with_its_colour(mana, allowed):
    guard = card("s", "stand", color="red", level=9, power=1000)
    game = duel(side(field="i500"), side(mana=mana, face_down="s"), cards=[guard]).attack("i500")
    assert game.state.status == (PLAYING if allowed else DECIDED)
    if allowed:
        assert game.block("i500", "s").zone("field", FOE) == ["s"]
        assert game.zone("graveyard") == ["i500"]


def test_mortal_goes_on_attacking_after_a_win():
    game = lose_guardian("plain", "m", [card("m", "mortal", power=500)])
    assert game.state.winner == ME


def test_drain_leaves_no_legacy():
    game = lose_guardian("R-3", "d", [card("d", "drain", power=500)])
    assert game.zone("graveyard", FOE) == ["R-3"] and not game.can("legacy")


def test_fading_turns_face_down_in_its_owners_start_phase():
    game = duel(side(mana="f"), cards=[card("f", "消耗", type="maryoku", level=3)])
    assert game.do("end the turn").zone("mana") == ["f"]
    assert game.do("end the turn").zone("face_down") == ["f"]


def test_the_turn_limit_is_a_timeout():
    games = play(new_table("ijinden", [STONES, STONES], rules={"turn_limit": 61}), 2)
    assert (set(games["status"]), set(games["turns"]), set(games["winner"])) == (
        {TIMEOUT},
        {61},
        {-1},
    )
