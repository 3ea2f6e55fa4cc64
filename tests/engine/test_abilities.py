"""Frames, modifiers, replacements and the loop guard, on cards made for the purpose."""

import pytest
from ijinden_scenario import FOE, ME, card, duel, side
from tables import new_table

from sim.engine.errors import IllegalActionError
from sim.engine.playout import play_games
from sim.engine.recorder import GAME_COLUMNS, BatchRecorder
from sim.engine.terms import ERROR, GRAVEYARD, TIMEOUT
from sim.games.ijinden.terms import HASTE


def cast(text, me=None, foe=None, cards=()):
    """Uses a Mahou that says this."""
    me = me or {}
    position = side(**me | {"hand": f"spell {me.get('hand', '')}"})
    spell = card("spell", f"on use: {text}", type="mahou")
    return duel(position, side(**foe or {}), [spell, *cards]).do("use spell")


def test_a_state_copied_in_the_middle_of_an_ability_goes_its_own_way():
    text = "choose one own ijin as A: choose 2 enemy ijin as B: destroy (A and B)"
    game = cast(text, {"field": "i500 i1000"}, {"field": "i2000 i3000 i4000"})
    game.do("pick i500", "pick i2000")
    twin = game.state.clone()
    twin.apply(game.matching("pick i3000")[0])
    game.do("pick i4000")
    assert [c.printed.id for c in twin.zone(FOE, GRAVEYARD).to_list()] == ["i2000", "i3000"]
    assert game.zone("graveyard", FOE) == ["i2000", "i4000"]


def test_an_action_that_is_not_on_offer_is_refused():
    with pytest.raises(IllegalActionError):
        duel(side(hand="R-1")).state.apply(255)


def test_a_number_is_set_before_it_is_adjusted_whichever_came_first():
    text = "all ijin gain power +500 this turn; all ijin gain power set to 2000 this turn"
    game = cast(text, {"field": "i9000 R-10"})
    assert game.power("i9000") == 3500
    assert game.do("end the turn").power("i9000") == 10_000


def test_within_a_layer_the_later_modifier_wins():
    lose, gain = "all ijin gain no haste this turn", "all ijin gain haste this turn"
    assert cast(f"{lose}; {gain}", {"field": "i500"}).has("i500", HASTE)
    assert not cast(f"{gain}; {lose}", {"field": "i500"}).has("i500", HASTE)
    never = "all ijin gain never haste this turn"
    assert not cast(f"{never}; {gain}", {"field": "i500"}).has("i500", HASTE)


def test_a_gain_is_settled_once_and_a_sustained_ability_stays_in_force():
    me = {"field": "i500", "hand": "i1000"}
    game = cast("all ijin gain power +(1000 per ijin) this turn", me).do("summon i1000")
    assert (game.power("i500"), game.power("i1000")) == (1500, 1000)
    game = cast("this turn: ijin have power +1000 per ijin", me).do("summon i1000")
    assert (game.power("i500"), game.power("i1000")) == (2500, 3000)


def test_a_duration_can_run_to_ones_next_turn():
    game = cast("all ijin gain power +500 until own next turn", {"field": "i500"})
    assert game.do("end the turn").power("i500") == 1000
    assert game.do("end the turn").power("i500") == 500


def test_a_card_that_moves_is_a_new_object():
    text = "one ijin gains power +500 from now on; put it into hand; put it onto battlefield"
    assert cast(text, {"field": "i500"}).power("i500") == 500


def test_a_circular_text_has_a_value():
    proud = card("proud", "while power of this >= 1000: power +1000", power=1000)
    assert duel(side(field="proud"), cards=[proud]).power("proud") == 2000


def test_granted_triggers_and_static_abilities_belong_to_each_holder():
    text = "own ijin have (when a haikei enters: draw 1) and (other ijin have power +500)"
    game = duel(side(field="i500 i1000", hand="x"), cards=[card("x", text, type="haikei")])
    game.do("use x", "resolve i500")
    assert (game.count("hand"), game.power("i500"), game.power("i1000")) == (2, 1000, 1500)


def test_a_trigger_reads_a_card_that_has_left_as_it_last_was():
    ghost = card("ghost", "when this leaves: draw level of this", level=1)
    text = "all ijin gain level +2 this turn; return all ijin to hand"
    assert cast(text, {"field": "ghost"}, cards=[ghost]).count("hand") == 1 + 3


def test_a_delayed_trigger_fires_once():
    game = cast("the next time each end phase begins: draw 3").do("end the turn")
    assert game.count("hand") == 3
    assert game.do("end the turn").count("hand") == 4


def test_a_limit_for_the_turn_counts_only_real_uses():
    eye = card("eye", "once a turn: when a haikei enters: may draw 1")
    game = duel(side(field="eye", hand="x*3"), cards=[eye, card("x", type="haikei")])
    game.do("use x", "decline", "use x", "use the ability", "use x")
    assert game.zone("hand") == ["plain"]


def test_each_replacement_changes_an_event_once():
    twice = card("twice", "when you draw, instead the amount is 2 x that many")
    assert cast("draw 1", {"field": "twice*2"}, cards=[twice]).count("hand") == 4
    again = card("again", "when you draw, instead: draw 3")
    assert cast("draw 1", {"field": "again"}, cards=[again]).count("hand") == 3


def test_a_replaced_move_triggers_only_what_really_happened():
    ferry = card(
        "ferry", "when an ijin leaves battlefield for graveyard, instead it goes into hand"
    )
    game = cast("destroy all enemy ijin", {"field": "ferry"}, {"field": "R-3"}, [ferry])
    assert game.zone("hand", FOE) == ["R-3"] and not game.can("legacy")


def test_a_card_can_amend_its_own_arrival():
    sleepy = card("sleepy", "when this enters, instead it enters tapped")
    assert duel(side(hand="sleepy"), cards=[sleepy]).do("summon sleepy").card("sleepy").tapped


def test_the_cards_of_old_tokens_are_used_again():
    cards = [
        card("well", 'when each main phase begins: create 5 "drop" tokens', type="haikei"),
        card("drain", "when each end phase begins: put all ijin into hand", type="haikei"),
        card("drop"),
    ]
    game = duel(side(field="well drain"), cards=cards).do("end the turn", "end the turn")
    before = game.state.card_count
    game.do("end the turn", "end the turn")
    assert (game.state.card_count, game.count("field")) == (before, 7)


@pytest.mark.parametrize(
    "text",
    [
        "when this enters: put this into hand; put it onto battlefield",
        'whenever an ijin enters: create 2 "drop" tokens',
    ],
)
def test_an_endless_chain_of_triggers_is_a_timeout(text):
    game = duel(side(hand="x"), cards=[card("x", text), card("drop")])
    game.state.skips_forced, game.state.narrating = True, False
    game.state.apply(game.matching("summon x")[0])
    while game.state.status == -1:
        game.state.apply(game.state.options.at(0))
    assert (game.state.status, game.state.winner) == (TIMEOUT, -1)


def test_a_player_who_repeats_a_choice_for_ever_is_cut_off():
    yoyo = card("yoyo", "on use: return this to hand", type="mahou")
    game = duel(side(hand="yoyo"), cards=[yoyo])
    game.state.narrating = game.state.observed = False
    use = game.matching("use yoyo")[0]
    while game.state.status == -1:
        game.state.apply(use)
    assert (game.state.status, game.state.active) == (TIMEOUT, ME)


def test_a_game_that_raises_is_an_error_with_its_index_and_the_batch_goes_on():
    broken, sound = new_table("ijinden", ["red", "blue"]), new_table("ijinden", ["red", "blue"])
    broken.agents = broken.agents[:1]
    batch = BatchRecorder()
    play_games([sound, broken], [0, 1, 0], 1, 10, batch)
    statuses = list(batch.games)[GAME_COLUMNS.index("status") :: len(GAME_COLUMNS)]
    assert [status == ERROR for status in statuses] == [False, True, False]
    assert [(index, text.split(":")[0]) for index, text in batch.errors] == [(11, "IndexError")]
