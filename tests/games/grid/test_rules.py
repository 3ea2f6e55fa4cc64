"""A scenario for each numbered rule of docs/reference/grid.md, and for each option."""

import pytest
from grid_scenario import FOE, ME, card, duel, side
from hypothesis import given, settings
from hypothesis import strategies as st
from tables import catalog_of, new_state

from sim.engine.errors import InputError
from sim.engine.recorder import EVENT_COLUMNS, BatchRecorder
from sim.engine.spec import Deck
from sim.engine.terms import DECIDED, DECK, DRAW, HAND, PLAYING
from sim.games.grid.rules.board_text import width_of
from sim.games.grid.rules.construction import check_deck
from sim.games.grid.rules.squares import within_reach
from sim.games.grid.spec import GridOptions
from sim.games.grid.terms import DECKED, NO_LIFE

EVERYWHERE = {line + area for line in "abc" for area in "123"}
ZAP = card("zap", "on use: deal 2 damage to one (enemy unit or enemy player)", type="chant", cost=1)
RITE = card("rite", "on use: draw 1", type="ritual", cost=1)
BOOST = card("boost", "on use: one own creature gains toughness +3 from now on", type="chant")
BANNER = card("banner", "own creatures have power +1", type="ritual", lasting=True, cost=1)
PUSH = card("push", "on use: move one enemy unit", type="chant")
STUN = card("stun", "on use: tap one enemy creature", type="chant")
QUAKE = card("quake", "on use: destroy all enemy lands in area 1", type="ritual")
TROLL = card("troll", "regenerate 2", "when this enters: gain 1 life", toughness=2)
GHOST = card("ghost", "shroud")


def test_g1_each_line_runs_through_both_fields():
    game = duel(side("a1:c1/1/1 b1:c1/1/1 c1:c1/1/1"), side("a3:o1"))
    assert ["player" in game.targets(at) for at in ("a1", "b1", "c1")] == [False, True, True]
    assert duel(side(hand="thicket")).squares_for("set thicket") == EVERYWHERE


def test_g2_a_unit_is_a_creature_or_an_object():
    sweep = card("sweep", "on use: destroy all enemy units", type="ritual")
    game = duel(side("a1:?sweep"), side("a1:c1/1/1 b1:o3 c1:?rite"), [sweep, RITE])
    game.do("activate", "decline")
    assert game.zone("graveyard", FOE) == ["c1/1/1", "o3"]


def test_g3_the_start_of_a_game():
    for rules, cards, life in [({}, 7, 20), ({"hand_size": 5, "life": 12}, 5, 12)]:
        state = new_state("grid", ["red", "blue"], rules=rules)
        state.skips_forced = False
        state.reset(1, 0)
        assert [state.zone(seat, HAND).size for seat in (0, 1)] == [cards + 1, cards]
        assert (state.zone(1, DECK).size, state.life(0), state.life(1)) == (40 - cards, life, life)


def test_g3_a_deck_has_forty_cards_and_four_copies_at_most():
    def problems(*ids, **rules):
        return check_deck(Deck(name="", cards=ids), catalog_of("grid").cards, GridOptions(**rules))

    assert problems(*["page"] * 4, *["meadow"] * 36) == []
    assert "remove 1" in problems(*["meadow"] * 41)[0]
    assert "add 1" in problems(*["meadow"] * 39)[0]
    assert "5 copies of Page" in problems(*["page"] * 5, *["meadow"] * 35)[0]
    assert problems(*["page"] * 5, *["meadow"] * 35, copy_limit=5) == []
    assert "opening_lands" in problems(*["page"] * 39, "meadow", copy_limit=40, opening_lands=2)[0]


def test_g3_a_player_loses_at_no_life_or_on_drawing_from_an_empty_deck():
    state = duel(side("a1:c3/1/1"), side(life=3)).attack("a1", "player").state
    assert (state.status, state.winner, state.ending) == (DECIDED, ME, NO_LIFE)
    game = duel(side(), side(deck_size=1)).end_turn().end_turn()
    assert game.state.status == PLAYING
    assert (game.end_turn().state.winner, game.state.ending) == (ME, DECKED)


def test_g3_losing_together_is_a_draw():
    blast = card("blast", "on use: deal 20 damage to all players", type="ritual")
    assert duel(side("a1:?blast"), cards=[blast]).do("activate").state.status == DRAW


def test_g4_damage_lowers_toughness_and_a_death_may_draw():
    game = duel(side("a1:c2/1/1 b1:c1/1/1"), side("a1:c1/3/1")).attack("a1", "a1")
    assert game.board(FOE) == {"a1": "1/1/1"}
    game.attack("b1", "a1")
    assert game.options == ["decline to draw for the dead creature", "draw for the dead creature"]
    game.do("draw for the dead creature")
    assert (game.zone("graveyard", FOE), game.zone("hand", FOE)) == (["c1/3/1"], ["plain"])


@pytest.mark.parametrize(
    ("foe", "rules"),
    [
        (side("a1:c1/1/1"), {"draw_on_death": False}),
        (side("a1:o1"), {}),
        (side("a1:c1/1/1", deck_size=0), {}),
    ],
)
def test_g4_no_draw_without_the_option_a_creature_or_a_deck(foe, rules):
    game = duel(side("a1:c2/1/1"), foe, rules=rules).attack("a1", "a1")
    assert game.is_resting() and game.board(FOE) == {} and game.zone("hand", FOE) == []


def test_g4_a_discarded_creature_draws_nothing():
    toss = card("toss", "on use: discard 1", type="ritual")
    game = duel(side("a1:?toss", hand="c1/1/1"), cards=[toss]).do("activate")
    assert game.is_resting() and game.zone("hand") == []


def test_g4_the_draw_comes_before_what_the_death_triggers():
    seer = card("seer", "when this dies: gain (number of own cards in hand) life")
    game = duel(side("a1:c1/1/1"), side("a1:seer"), [seer]).attack("a1", "a1")
    assert game.do("draw for the dead creature").life(FOE) == 21


def test_g5_an_object_neither_heals_nor_attacks_nor_moves():
    cart = card("cart", "mobile", type="object", toughness=1)
    game = duel(side("a1:c2/1/1"), side("a1:o5 c1:cart b1:~"), [cart]).attack("a1", "a1").end_turn()
    assert game.options == ["end the turn", "move cart on c1"]
    assert game.end_turn().board(FOE)["a1"] == "0/3/0"


def test_g6_one_land_a_turn_and_one_a_square():
    game = duel(side("a1:~", hand="mire thicket"))
    assert game.squares_for("set mire") == EVERYWHERE - {"a1"}
    assert not game.play("set mire", "b2").can("set thicket")
    assert game.end_turn().end_turn().can("set thicket")


def test_g6_a_cost_takes_only_its_own_colour():
    cards = [card("two", cost=2), card("three", cost=3)]
    game = duel(side("a1:mire b1:~ c1:~", hand="two three"), cards=cards)
    assert not game.can("summon three")
    game.play("summon two", "a1")
    assert not game.card("mire").tapped and game.mana() == 1


def test_g6_the_player_picks_among_lands_that_differ():
    game = duel(side("a1:mire b1:~ c1:~", hand="rite"), cards=[RITE]).play("set rite", "a1")
    assert game.options == ["tap Mire on a1 for 1", "tap Scorched Earth on b1 for 1"]
    assert game.do("tap mire").mana() == 1 and game.can("activate")


def test_g7_a_unit_needs_a_land_and_a_square_to_itself():
    game = duel(side("a1:c1/1/1 b1:~ c3:~", hand="o1"))
    assert game.squares_for("summon o1") == {"b1", "c3"}
    assert game.squares_for("move c1/1/1") == {"b1"}
    assert not duel(side("a1:c1/1/1", hand="o1")).can("summon")


def test_g7_a_unit_outlasts_its_land():
    game = duel(side("a1:?quake"), side("a1:c1/1/1"), [QUAKE]).do("activate")
    assert (game.mana(FOE), game.board(FOE)) == (0, {"a1": "1/1/1"})


def test_g7_what_an_ability_brings_needs_a_square_too():
    call = card("call", 'on use: create 2 "ghost" tokens', type="ritual")
    game = duel(side("a1:?call b2:~"), cards=[call, GHOST]).do("activate")
    assert game.is_resting() and game.board() == {"b2": "1/1/1"} and game.zone("hand") == []


def test_g8_a_spell_is_set_for_any_two_mana_and_activated_for_its_own_cost():
    game = duel(side("a1:c1/1/1 b1:?zap", "black", 3, hand="rite"), cards=[RITE, ZAP])
    assert not game.can("activate")
    assert game.squares_for("set rite") == EVERYWHERE - {"b1"}
    assert game.play("set rite", "c3").mana() == 1 and not game.can("activate")
    game = duel(side(lands=3, hand="rite"), cards=[RITE]).play("set rite", "c3").do("activate")
    assert (game.mana(), game.zone("hand"), game.zone("graveyard")) == (0, ["plain"], ["rite"])


def test_g8_what_changes_a_spells_cost_reaches_a_set_one():
    cards = [card("sage", "own chants have cost -1"), ZAP, RITE]
    game = duel(side("a1:sage a1:~* b1:?zap c1:?rite"), cards=cards)
    assert game.can("activate set spell (zap)") and not game.can("activate set spell (rite)")
    assert game.do("activate").life(FOE) == 18


def test_g8_the_opponent_cannot_see_a_set_spell():
    game = duel(side(lands=2, hand="rite"), cards=[RITE]).play("set rite", "c3").end_turn()
    assert game.state.name(game.card("rite")) == "a set spell on c3"
    assert "rite" not in "".join(game.state.sketch())


def test_g8_a_set_spell_is_still_a_spell_after_resampling():
    game = duel(side(), side("a1:?rite", hand="c1/1/1", deck="zap"), [RITE, ZAP])
    spell, dealt = game.card("rite"), set()
    for key in range(20):
        game.state.resample(key)
        dealt.add(spell.printed.id)
    assert dealt == {"rite", "zap"}


@pytest.mark.parametrize(
    ("words", "occasion"),
    [
        ("summon", "the summon"),
        ("activate", "the activation"),
        ("move", "the move"),
        ("attack", "the attack"),
        ("end the turn", "the end phase"),
    ],
)
def test_g8_only_a_chant_answers(words, occasion):
    me = side("a1:c1/3/1 b1:~ a1:?rite", hand="o1")
    game = duel(me, side("a1:?zap b1:?rite", lands=1), [ZAP, RITE]).do(words)
    assert game.state.decider == FOE
    assert game.options == ["activate set spell (zap) on a1", f"leave {occasion} unanswered"]


def test_g8_a_spell_with_nothing_to_work_on_cannot_be_activated():
    for foe, usable in [("a1:o1", False), ("a1:ghost", False), ("a1:ghost b1:c1/1/1", True)]:
        assert duel(side("a1:?stun"), side(foe), [STUN, GHOST]).can("activate") == usable


def test_g8_setting_is_not_answered():
    game = duel(side(lands=2, hand="rite mire"), side("a1:?zap", lands=1), [ZAP, RITE])
    assert game.play("set rite", "a1").play("set mire", "c3").is_resting()


def test_g8_the_newest_answer_resolves_first():
    game = duel(side("a1:c1/2/1 a1:?boost"), side("a1:?zap", lands=1), [ZAP, BOOST])
    game.attack("a1", "player").do("activate", "activate", "pick c1/2/1")
    assert (game.board(), game.life(FOE)) == ({"a1": "1/3/1"}, 19)


def test_g8_a_lasting_spell_stays_on_its_square():
    game = duel(side("a1:c1/1/1 b2:?banner", lands=3, hand="rite"), cards=[BANNER, RITE])
    assert game.board() == {"a1": "1/1/1"}
    assert game.do("activate").board() == {"a1": "2/1/1"} and not game.can("activate")
    assert "b2" not in game.squares_for("set rite")


def test_g9_draw_untap_upkeep_and_only_then_tactics():
    well = card("well", "when own upkeep begins: gain (number of own cards in hand) life")
    game = duel(side("a1:c1/1/1*"), side("a1:well* b1:~*"), [well]).end_turn()
    assert (game.life(FOE), game.mana(FOE)) == (21, 2) and game.can("attack with well")
    assert game.unit("a1").tapped


def test_g9_the_first_player_can_be_denied_the_draw():
    state = new_state("grid", ["red", "blue"], rules={"first_player_draws": False})
    state.skips_forced = False
    state.reset(1, 1)
    assert (state.active, state.zone(1, HAND).size) == (1, 7)


def test_g10_a_unit_moves_or_fights_once_even_if_it_untaps():
    wake = card("wake", "on use: untap all own creatures", type="ritual")
    game = duel(side("a1:c1/1/1 c1:c2/2/1 b1:~ c2:~ a1:?wake"), cards=[wake])
    game.attack("a1", "player").play("move c2/2/1", "c2").do("activate")
    assert not game.unit("a1").tapped and game.options == ["end the turn"]


@pytest.mark.parametrize("sick", [False, True])
def test_g10_a_new_creature_acts_at_once(sick):
    game = duel(side(lands=2, hand="c1/1/1"), rules={"summoning_sickness": sick})
    game.play("summon", "a1")
    assert game.can("attack") == game.can("move") == (not sick)
    assert game.end_turn().end_turn().can("attack")


def test_g11_a_move_is_one_square_straight_and_taps():
    game = duel(side("b2:c1/1/1 c1:c2/2/1 a3:c3/3/1*", lands=9))
    assert game.squares_for("move c1/1/1") == {"b1", "a2", "c2", "b3"}
    assert game.squares_for("move c2/2/1") == {"b1", "c2"} and not game.can("move c3/3/1")
    assert game.play("move c1/1/1", "a2").unit("a2").tapped and game.unit("b2") is None


def test_g12_creatures_heal_in_their_own_players_cleanup():
    game = duel(side("a1:c2/1/1"), side("a1:c1/3/1")).attack("a1", "a1").end_turn()
    assert game.board(FOE) == {"a1": "1/1/1"}
    assert game.end_turn().board(FOE) == {"a1": "1/3/1"}


def test_g12_a_bonus_that_ends_before_the_healing_does_not_save():
    brief = card("brief", "on use: one own creature gains toughness +3 this turn", type="chant")
    game = duel(side("a1:c2/1/1"), side("a1:c1/2/1 a1:?brief"), [brief])
    assert game.attack("a1", "a1").do("activate").board(FOE) == {"a1": "1/3/1"}
    assert game.end_turn().board(FOE) == {}


def test_g13_the_attacker_taps_after_its_attack():
    game = duel(side("a1:c1/1/1 b1:c2/1/1*"), side("a1:?rite c1:?zap", lands=1), [RITE, ZAP])
    assert not game.can("attack with c2/1/1")
    assert not game.attack("a1", "player").unit("a1").tapped
    assert game.do("leave").unit("a1").tapped


def test_g13_an_answer_can_spoil_the_attack():
    game = duel(side("a1:c1/1/1"), side("a1:?stun"), [STUN]).attack("a1", "player")
    assert game.do("activate").life(FOE) == 20
    game = duel(side("a1:c1/1/1 b1:~"), side("a1:?push b3:o3"), [PUSH]).attack("a1", "player")
    assert game.do("activate").life(FOE) == 20 and game.unit("b1").tapped


def test_g14_only_rows_that_hold_a_unit_count():
    foe = side("a1:o1 c1:o1 b3:o1")
    assert duel(side("a3:c1/1/1"), foe).targets("a3") == {"a1", "c1"}
    assert duel(side("a3:c1/1/2"), foe).targets("a3") == {"a1", "c1", "b3"}
    assert duel(side("a3:c1/1/2 c1:o1"), foe).targets("a3") == {"a1", "c1"}
    assert duel(side("a3:c1/1/2 c1:o1 b2:o1"), foe).targets("a3") == set()
    assert duel(side("a1:c1/1/1 c2:o1"), side("a3:o1 a1:~ b2:?rite"), [RITE]).targets("a1") == {
        "a3"
    }


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.integers(0, 8), st.integers(0, 6), st.sets(st.integers(0, 8)), st.sets(st.integers(0, 8)))
def test_g14_agrees_with_counting_the_rows_between(square, reach, own, enemy):
    own = own | {square}
    rows = {2 - at // 3 for at in own} | {3 + at // 3 for at in enemy}
    between = {at: [row for row in rows if 2 - square // 3 < row < 3 + at // 3] for at in enemy}
    expected = sum(1 << at for at in enemy if 1 + len(between[at]) <= reach)
    masks = [sum(1 << at for at in units) for units in (own, enemy)]
    assert within_reach(square, reach, *masks) == expected


def test_g15_the_player_is_a_target_down_an_open_line_at_any_reach():
    me = side("a3:c1/1/1 a1:o1 b2:o1")
    assert duel(me, side("b1:o1 a1:~")).targets("a3") == {"player"}
    assert duel(me, side("a3:c1/1/1*")).targets("a3") == set()


@pytest.mark.parametrize("guards", [True, False])
def test_g15_an_object_guards_its_line(guards):
    game = duel(side("a1:c1/1/1"), side("a1:o1"), rules={"objects_guard_line": guards})
    assert ("player" in game.targets("a1")) != guards


def test_g16_the_target_deals_no_damage_back():
    game = duel(side("a1:c2/1/1 b1:c3/1/1"), side("a1:c9/5/1"))
    game.attack("a1", "a1").attack("b1", "player")
    assert (game.board()["a1"], game.board(FOE)["a1"], game.life(FOE)) == ("2/1/1", "9/3/1", 17)


def guard(letters="F, B, L, R", *more):
    return [card("guard", f"block [{letters}]", *more, toughness=5)]


def test_g17_a_blocker_takes_the_damage_and_counters():
    thorn = card("thorn", "counter 3", toughness=5)
    foe = side("a1:guard b1:thorn c1:guard b2:c1/5/1")
    game = duel(side("b1:c2/5/1"), foe, [thorn, *guard("L, R", "counter 1")]).attack("b1", "b1")
    assert len(game.options) == 3
    game.do("block with guard on a1")
    assert game.is_resting() and game.board() == {"b1": "2/4/1"}
    assert game.board(FOE) == {"a1": "1/3/1", "b1": "1/5/1", "c1": "1/5/1", "b2": "1/5/1"}


def test_g17_blocking_is_optional_and_never_for_the_player():
    game = duel(side("a1:c2/1/1 c1:c2/1/1"), side("a1:o5 b1:guard"), guard())
    assert game.attack("c1", "player").life(FOE) == 18
    assert game.attack("a1", "a1").do("block with nothing").board(FOE)["a1"] == "0/3/0"


# The foe looks down the drawing, so its right is line a.
@pytest.mark.parametrize(("letter", "ward"), [("F", "b1"), ("B", "b3"), ("L", "a2"), ("R", "c2")])
def test_g18_each_letter_covers_one_square(letter, ward):
    for target in sorted(EVERYWHERE - {"b2"}):
        game = duel(side("b1:c1/1/3"), side(f"b2:guard {target}:o5"), guard(letter))
        assert game.attack("b1", target).can("block with guard") == (target == ward)


def test_g18_a_blocker_is_untapped_stays_so_and_may_be_out_of_reach():
    me = side("a1:c2/1/1 b1:c2/1/1")
    assert duel(me, side("a1:o5 a2:guard*"), guard()).attack("a1", "a1").is_resting()
    game = duel(me, side("a1:o5 a2:guard"), guard())
    game.attack("a1", "a1").do("block with guard").attack("b1", "a1").do("block with guard")
    assert game.board(FOE) == {"a1": "0/5/0", "a2": "1/1/1"}


def test_g19_regenerate_summons_it_again_tapped_and_draws_nothing():
    game = duel(side("a1:c5/1/1"), side("b2:troll", lands=3), [TROLL]).attack("a1", "b2")
    game.do("regenerate")
    assert game.is_resting() and game.board(FOE) == {"b2": "1/2/1"} and game.unit("b2", FOE).tapped
    assert (game.mana(FOE), game.life(FOE), game.zone("graveyard", FOE)) == (1, 21, [])


def test_g19_regenerate_is_optional_and_needs_its_mana_and_a_land():
    me = side("a1:c5/1/1 a1:?quake")
    cards = [TROLL, QUAKE]
    for game in (
        duel(me, side("b1:troll", lands=2), cards).attack("a1", "b1").do("let troll"),
        duel(me, side("b1:troll", lands=1), cards).attack("a1", "b1"),
        duel(me, side("b1:troll", "black", 2), cards).attack("a1", "b1"),
        duel(me, side("b1:troll", lands=9), cards).do("activate").attack("a1", "b1"),
    ):
        assert game.zone("graveyard", FOE).count("troll") == 1 and game.can("draw for")


def test_g20_counter_answers_any_attack_even_a_fatal_one_but_no_spell():
    thorn = card("thorn", "counter 2", toughness=3)
    game = duel(side("a1:c1/3/1 b1:?zap"), side("a1:thorn"), [thorn, ZAP])
    assert game.do("activate", "pick thorn").board() == {"a1": "1/3/1"}
    assert game.attack("a1", "a1").board(FOE) == {} and game.board() == {"a1": "1/1/1"}


@pytest.mark.parametrize("guards", [True, False])
def test_g21_shroud_cannot_be_chosen_and_still_guards(guards):
    rules = {"shroud_guards_line": guards}
    game = duel(side("a1:c1/1/1 a1:?zap"), side("a1:ghost b2:o3"), [GHOST, ZAP], rules)
    assert game.targets("a1") == (set() if guards else {"player"})
    assert game.do("activate").options == ["pick o3 on b2", "pick foe"]


def test_g21_shroud_does_not_stop_what_chooses_nothing():
    storm = card("storm", "on use: deal 1 damage to all enemy units", type="ritual")
    assert duel(side("a1:?storm"), side("a1:ghost"), [GHOST, storm]).do("activate").board(FOE) == {}


def test_g22_only_a_card_that_says_so_attacks_several_targets():
    twin = card("twin", "attacks on 2 targets", power=2)
    foe = side("a1:o5 b1:o5 c2:o5")
    game = duel(side("a1:twin b1:c1/1/1"), foe, [twin]).attack("a1", "a1", "b1")
    assert game.is_resting() and game.board(FOE) == {"a1": "0/3/0", "b1": "0/3/0", "c2": "0/5/0"}
    assert not game.do("attack with", "target o5 on a1").can("target")


def test_g22_one_blocker_stands_in_for_one_of_the_targets():
    cards = [card("twin", "attacks on 2 targets", power=2), *guard()]
    game = duel(side("a1:twin"), side("a1:o5 b1:guard c1:o5"), cards).attack("a1", "a1", "c1")
    game.do("for o5 on c1")
    assert game.board(FOE) == {"a1": "0/3/0", "b1": "1/3/1", "c1": "0/5/0"}


def test_opening_lands_come_from_the_deck_onto_picked_squares():
    state = new_state("grid", ["red", "blue"], rules={"opening_lands": 2})
    state.skips_forced = False
    state.reset(1, 1)
    pickers = []
    while state.turn == 0:
        pickers.append((state.decider, state.options.size))
        state.apply(state.options.to_list()[-1])
    assert pickers == [(1, 1), (1, 9), (0, 1), (0, 9), (1, 1), (1, 8), (0, 1), (0, 8)]
    assert (state.field(0).lands.filled, state.zone(0, DECK).size) == (0b110_000_000, 31)
    assert not any(hidden.seen for hidden in state.zone(0, DECK).to_list())


def test_land_stacking_takes_the_turns_land_and_wastes_what_is_left_over():
    me = side("a1:~", hand="plain mire one two")
    cards = [card("one", cost=1), card("two", cost=2), QUAKE]
    assert not duel(me, cards=cards).can("stack")
    game = duel(me, side("a1:?quake"), cards, {"land_stacking": True}).play("stack plain", "a1")
    assert game.can("summon two") and not game.can("set mire") and not game.can("stack")
    assert game.play("summon one", "a1").mana() == 0
    assert game.end_turn().do("activate").zone("graveyard") == ["plain", "scorched-earth"]


def test_spells_can_be_freed_from_setting():
    me, foe = side("a1:c1/5/1", lands=2, hand="banner"), side(lands=1, hand="zap rite")
    assert not duel(me, foe, [BANNER, ZAP, RITE]).can("activate")
    game = duel(me, foe, [BANNER, ZAP, RITE], {"spells_need_setting": False}).do("activate")
    assert game.options == ["activate zap", "leave the activation unanswered"]
    game.do("activate", "pick me", "choose c3")
    assert (game.board(), game.life(), game.mana()) == ({"a1": "2/5/1"}, 18, 1)


def test_setting_can_be_free():
    assert not duel(side(lands=1, hand="rite"), cards=[RITE]).can("set rite")
    assert duel(side(hand="rite"), cards=[RITE], rules={"set_cost": 0}).can("set rite")


def test_the_board_lines_up_with_japanese_names():
    game = duel(side("a1:ember-scout b2:?flare c3:page"), side("b1:龍"), [card("龍")])
    drawn = [line for line in game.state.sketch() if "|" in line or "+-" in line]
    assert any("火の粉の斥候" in line for line in drawn)
    assert len({width_of(line) for line in drawn}) == 1 < len({len(line) for line in drawn})
    assert width_of("a龍ｱ") == 4


def test_events_say_where_units_stand_and_die():
    batch = BatchRecorder(keep_events=True)
    game = duel(side("a1:c2/1/1"), side("a2:c1/1/1 c1:o1"))
    game.state.recorder, game.state.narrating = batch, False
    game.attack("a1", "c1").end_turn()
    width, events = len(EVENT_COLUMNS), list(batch.events)
    noted = {
        tuple(batch.words[n] for n in events[at + 4 : at + 6])
        for at in range(0, len(events), width)
    }
    assert {pair for pair in noted if " at " in pair[1]} == {
        ("o1", "dies at 1,1"),
        ("c2/1/1", "stands at 1,1"),
        ("c1/1/1", "stands at 3,2"),
    }


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        (card("x", type="object", toughness=1, power=1), "no object has 'power'"),
        (card("x", reach=0), "needs a 'reach'"),
        (card("x", type="chant"), "needs an ability that starts with 'on use:'"),
        (card("x", "on use: draw 1"), "only a spell"),
        (card("x", "on use: draw 1", "on use: draw 2", type="chant"), "two 'on use:'"),
        (card("x", "block [Q]"), "no direction"),
        (card("x", "attacks on 1 targets"), "from 2 up"),
        (card("x", "own creatures in area 4 have power +1"), "no area 4"),
        (card("x", "when this enters: destroy one unit/player"), "cannot join players"),
        (card("x", "color blue"), "never changes"),
    ],
)
def test_a_card_that_makes_no_sense_is_refused(spec, message):
    with pytest.raises(InputError, match=message):
        duel(side(), cards=[spec])
