"""Activated abilities, mana, squares and the rarer keywords, each in a position."""

import pytest
from grid_scenario import FOE, ME, card, duel, side
from tables import new_state

from sim.engine.errors import InputError
from sim.engine.spec import Deck
from sim.engine.terms import HAND
from sim.games.grid.game import GAME
from sim.games.grid.terms import ANY_COLOR
from sim.notation import define_card

ARCHER = card("archer", "tap: deal 1 damage to one enemy creature in this line", power=0)


def with_text(text, mine="a1:x", theirs="", fields=None, **zones):
    cards = [card("x", *text.split(" // "), **(fields or {}))]
    return duel(side(mine, **zones), side(theirs), cards)


def chant(text, mine, theirs="", **zones):
    cards = [card("x", f"on use: {text}", type="chant")]
    return duel(side(f"c3:?x {mine}", **zones), side(theirs), cards)


def test_a_tap_ability_takes_the_units_action():
    game = duel(side("a1:archer"), side("a1:c1/1/1 b1:c1/1/1"), [ARCHER])
    game.do("use archer").maybe("decline")
    assert set(game.board(FOE)) == {"b1"}
    assert game.unit("a1").tapped
    assert not game.can("use archer") and not game.can("attack with")


def test_an_ability_with_nothing_to_do_is_not_offered():
    assert not duel(side("a1:archer"), side("b1:c1/1/1"), [ARCHER]).can("use archer")


def test_a_price_is_paid_in_full_and_a_limit_is_kept():
    game = with_text("once a turn: 2 mana, discard 1: gain 3 life", lands=4, hand="plain plain")
    game.do("use x")
    assert (game.life(), game.mana(), game.zone("hand")) == (23, 2, ["plain"])
    assert not game.can("use x")
    assert not with_text("2 mana, discard 1: gain 3 life", lands=4).can("use x")
    assert not with_text("2 mana: gain 3 life", lands=1).can("use x")


def test_a_land_cannot_pay_for_the_ability_for_which_it_taps():
    land = {"type": "land"}
    assert not with_text("tap, 1 mana: draw 1", fields=land).can("use x")
    game = with_text("tap, 1 mana: draw 1", fields=land, lands=2).do("use x")
    assert (game.mana(), len(game.zone("hand"))) == (0, 1)


def test_a_chant_can_answer_an_ability_which_still_resolves():
    bolt = card("bolt", "on use: destroy one enemy creature", type="chant")
    cards = [card("x", "tap: gain 3 life"), bolt]
    game = duel(side("a1:x"), side("a1:?bolt"), cards).do("use x").do("activate set")
    game.maybe("decline")
    assert (game.board(), game.life()) == ({}, 23)


def test_an_ability_without_a_price_is_refused():
    with pytest.raises(InputError, match="without end"):
        define_card(GAME, card("x", "0 mana: draw 1"), {})


def test_gained_mana_pays_in_its_colour_and_lasts_for_the_turn():
    cards = [card("x", "tap: gain 2 mana"), card("big", cost=4), card("sea", cost=1, color="blue")]
    game = duel(side("a1:x b1:~", hand="big sea"), cards=cards)
    assert not game.can("summon big")
    assert game.do("use x").can("summon big") and not game.can("summon sea")
    assert game.end_turn().mana() == 2


@pytest.mark.parametrize(
    ("text", "cost", "color", "playable"),
    [
        ("taps for 2 mana", 2, "red", True),
        ("taps for 2 mana", 3, "red", False),
        ("taps for any color", 1, "blue", True),
        ("also taps for green", 1, "blue", False),
    ],
)
def test_a_land_says_what_it_taps_for(text, cost, color, playable):
    cards = [card("x", text, type="land"), card("unit", cost=cost, color=color)]
    assert duel(side("a1:x", hand="unit"), cards=cards).can("summon unit") == playable


def test_the_heuristic_pings_ramps_and_keeps_a_better_attack():
    assert duel(side("a1:archer"), side("a1:c3/1/1"), [ARCHER]).think().board(FOE) == {}
    cards = [card("elf", "tap: gain 1 mana", power=0), card("big", cost=3, power=4, toughness=4)]
    assert "b1" in duel(side("a1:elf b1:~", hand="big"), cards=cards).think().board()
    brute = with_text("tap: deal 1 damage to opponent", fields={"power": 5}).think()
    assert brute.life(FOE) == 15


def test_the_heuristic_pays_for_a_bonus_that_wins_a_fight():
    game = with_text("1 mana: this gains power +1 this turn", theirs="a1:c4/2/1", lands=2)
    assert game.think().board(FOE) == {}


COLUMN = "b1:c1/1/1 b2:x b3:c1/1/1 a2:c1/1/1 a1:c1/1/1"


@pytest.mark.parametrize(
    ("where", "reached"),
    [
        ("in front of this", {"b1"}),
        ("behind this", {"b3"}),
        ("beside this", {"a2"}),
        ("in this area", {"a2", "b2"}),
        ("in this line", {"b1", "b2", "b3", "foe b1", "foe b3"}),
        ("facing this", {"foe b1"}),
        ("anywhere in front of (all own creatures behind this)", {"b1", "b2"}),
    ],
)
def test_a_location_reaches_its_squares(where, reached):
    game = with_text(f"creatures {where} have power +4", COLUMN, "b1:c1/1/1 b3:c1/1/1 a1:c1/1/1")
    boards = [("", game.board()), ("foe ", game.board(FOE))]
    assert {at + name for at, units in boards for name in units if units[name][0] == "5"} == reached


def test_a_bonus_follows_the_area():
    game = with_text("while this is in area 1: power +2", "a2:x a1:~")
    assert game.board() == {"a2": "1/1/1"}
    assert game.play("move x", "a1").board() == {"a1": "3/1/1"}


def test_a_chosen_line_runs_through_both_fields():
    game = chant("choose a line: destroy all units in that line", "a1:o1 b1:o1", "a2:o1 c1:o1")
    game.do("activate set").do("choose line a")
    assert (set(game.board()), set(game.board(FOE))) == ({"b1"}, {"c1"})


def test_a_target_and_its_blocker_are_both_attacked():
    wall = card("wall", "when this is attacked: gain 1 life", "block [F]", toughness=5)
    game = duel(side("a1:c1/1/1"), side("a1:wall a2:wall"), [wall])
    assert game.attack("a1", "a1").do("block with wall").life(FOE) == 22


@pytest.mark.parametrize(("target", "life"), [("c0/1/1", 22), ("c0/2/1", 20), ("o1", 20)])
def test_destroying_is_the_last_point_of_damage(target, life):
    game = with_text("when this destroys a creature: gain 2 life", theirs=f"a1:{target}")
    assert game.attack("a1", "a1").maybe("decline").life() == life


def test_a_shield_lasts_until_it_is_used_up():
    text = "prevent the next 2 damage to all own units this turn; deal 3 damage to all own units"
    assert chant(text, "a1:c1/4/1").do("activate set").board() == {"a1": "1/3/1"}


def test_a_held_creature_skips_one_untap():
    text = "tap one enemy unit; it skips the next untap"
    game = chant(text, "", "a1:c1/1/1").do("activate set").end_turn()
    assert game.unit("a1", FOE).tapped
    assert not game.end_turn().end_turn().unit("a1", FOE).tapped


def test_a_unit_that_acts_again_attacks_twice():
    game = chant("one own creature acts again", "a1:c2/1/1").attack("a1", "player")
    game.maybe("leave the attack").do("activate set")
    assert game.attack("a1", "player").life(FOE) == 16


def test_units_are_pushed_and_swapped():
    pushed = chant("move one enemy unit back", "", "b1:o1 b2:~ a1:~").do("activate set")
    assert set(pushed.board(FOE)) == {"b2"}
    swapped = with_text("1 mana: swap this with one own object", "a1:x c2:o4").do("use x")
    assert swapped.board() == {"a1": "0/4/0", "c2": "1/1/1"}


def test_tokens_come_while_a_land_is_free_where_they_belong():
    text = 'tap: create 3 (2/2/1 red "Imp" creature with counter 1) tokens beside this'
    game = with_text(text, "b1:x a1:~ c1:~ b2:~").do("use x").do("choose a1")
    assert game.board() == {"a1": "2/2/1", "b1": "1/1/1", "c1": "2/2/1"}
    assert game.state.mana(ME, ANY_COLOR) == 4


def test_keywords_of_moving():
    assert not with_text("cannot move", "a1:x b1:~").can("move x")
    assert with_text("moves diagonally", "a1:x b2:~").squares_for("move x") == {"b2"}
    free = with_text("moves freely", "a1:x b1:~").play("move x", "b1")
    assert free.can("attack with") and not free.can("move x")
    quiet = with_text("moves without tapping", "a1:x b1:~").play("move x", "b1")
    assert not quiet.unit("b1").tapped and not quiet.can("attack with")


def test_keywords_of_fighting():
    wall = card("wall", "block [F]", "counter 3", toughness=5)

    def fight(keyword):
        return duel(side("a1:x"), side("a1:wall a2:wall"), [card("x", keyword), wall])

    assert fight("ignores guards").targets("a1") == {"a1", "player"}
    assert not fight("cannot be blocked").attack("a1", "a1").can("block with")
    assert fight("ignores counter").attack("a1", "a1").do("block with nothing").board() != {}
    hidden = duel(side("a1:c1/1/1"), side("a1:x"), [card("x", "cannot be attacked")])
    assert hidden.targets("a1") == set()


def test_a_card_changes_the_set_cost_and_the_lands_of_a_turn():
    cheap = with_text("own spells in hand have set cost -1", hand="flare", lands=1)
    assert cheap.play("set Flare", "a1").mana() == 0
    game = with_text("you have extra lands +1", hand="mire mire mire")
    assert not game.play("set Mire", "b1").play("set Mire", "c1").can("set Mire")


def test_the_second_player_gets_each_compensation():
    rules = {f"second_player_{what}": 2 for what in ("cards", "life", "lands", "mana")}
    state = new_state("grid", [Deck(name=name, cards=("mire",) * 40) for name in "ab"], rules=rules)
    state.reset(1, 0)
    while state.turn < 2:
        state.apply(state.options.at(0))
    first, second = state.first, 1 - state.first
    assert (state.life(first), state.life(second)) == (20, 22)
    assert (state.zone(first, HAND).size, state.zone(second, HAND).size) == (8, 10)
    assert (state.mana(first, ANY_COLOR), state.mana(second, ANY_COLOR)) == (0, 4)


def test_a_bonus_for_the_combat_ends_with_the_attack():
    game = with_text("when this attacks: this gains power +2 this combat").attack("a1", "player")
    assert (game.life(FOE), game.board()) == (17, {"a1": "1/1/1"})


def test_what_is_left_over_of_deadly_damage_is_the_events_amount():
    text = "when this destroys a unit: deal that much damage to opponent"
    assert with_text(text, theirs="a1:o2", fields={"power": 5}).attack("a1", "a1").life(FOE) == 17


@pytest.mark.parametrize(
    ("protection", "survives"),
    [
        ("cannot be chosen by enemy spells", True),
        ("cannot be destroyed by abilities", True),
        ("cannot attack players", False),
    ],
)
def test_a_protection_holds_against_a_spell(protection, survives):
    cards = [card("x", protection), card("doom", "on use: destroy one creature", type="chant")]
    game = duel(side("a1:?doom"), side("a1:x"), cards)
    assert game.can("activate") != survives


def test_a_unit_says_where_it_arrives_and_whom_it_attacks():
    def squares(text):
        return with_text(text, "a1:~ a2:~ b2:~", hand="x").squares_for("summon x")

    assert squares("arrives only in area 2") == {"a2", "b2"}
    assert len(squares("arrives without a land")) == 9
    assert with_text("cannot attack players", theirs="b1:o1").targets("a1") == {"b1"}


def test_a_unit_changes_fields_and_a_spell_is_set_for_free():
    taken = chant("gain control of one enemy unit", "a2:~", "b1:c3/3/1").do("activate set")
    assert (taken.board(), taken.board(FOE)) == ({"a2": "3/3/1"}, {})
    assert not chant("gain control of one enemy unit", "", "b1:c3/3/1").can("activate")
    text = "tap: set one own spell in graveyard for free"
    game = with_text(text, graveyard="flare", lands=1).do("use x").do("choose b2")
    assert (game.zone("graveyard"), game.mana()) == ([], 1)
    assert game.state.field(ME).spells.to_list()[0].face_down


def test_counters_are_put_counted_and_paid_in_full():
    text = (
        '1 mana: put 1 "charge" counter on this // power +(number of "charge" counters on this)'
        ' // remove 2 "charge" counters from this: gain 3 life'
    )
    game = with_text(text, lands=2).do("1 mana")
    assert game.board() == {"a1": "2/1/1"} and not game.can("remove 2")
    game.do("1 mana", "remove 2")
    assert (game.board(), game.life()) == ({"a1": "1/1/1"}, 23)


def test_the_heuristic_builds_up_counters_and_spends_them():
    text = 'tap: put 2 "charge" counters on this // remove 2 "charge" counters from this: draw 2'
    game = with_text(text, fields={"type": "object", "toughness": 1}).think()
    assert len(game.zone("hand")) == 2


def test_no_unit_is_summoned_onto_a_closed_land():
    game = with_text("no unit arrives here", "a1:x b1:~ c1:~", "", {"type": "land"}, hand="c1/1/1")
    assert game.squares_for("summon") == {"b1", "c1"}


def test_tokens_fill_the_free_lands_of_an_area():
    game = chant('create 3 (1/1/1 red "Imp" creature) tokens in area 2', "a2:~", lands=3)
    assert set(game.do("activate").board()) == {"a2"}


def test_a_chant_can_wait_for_a_move():
    trap = card("trap", "on use: deal 1 damage to one enemy moving creature", type="chant")
    game = duel(side("a1:c1/2/1 b1:c1/2/1 a2:~"), side("a1:?trap"), [trap])
    game.do("move c1/2/1 on a1", "activate set")
    assert game.board() == {"a2": "1/1/1", "b1": "1/2/1"}
    assert not game.attack("b1", "player").can("activate set")
