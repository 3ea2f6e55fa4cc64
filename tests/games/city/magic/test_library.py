"""Digging and searching, lands, and the words that count."""

import pytest
from city_scenario import ALLY, FOE, ME, card, seat, spell, town

from sim.engine.terms import DECK


def table(*cards, enemy=None, **zones):
    return town(seat(**zones), enemy=enemy, cards=cards)


def land(name, *abilities):
    return card(name, *abilities, type="Land", cost="")


def test_the_rest_of_a_dig_goes_to_the_bottom():
    text = "put up to 1 creature card among L into hand; put L under deck in random order"
    dig = spell("dig", f"look at top 3 of own deck as L: {text}")
    game = table(dig, hand="dig", deck="Swamp; g1/1; Forest; r1/1").play("cast dig", "pick g1/1")
    deck = game.ids(ME, DECK)
    assert (game.zone("hand"), sorted(deck[:2]), deck[-1]) == (
        ["g1/1"],
        ["Forest", "Swamp"],
        "r1/1",
    )


def test_a_tutored_card_stays_on_top_through_the_shuffle():
    tutor = spell("tutor", "search for 1 creature card and put it on top of deck")
    game = table(tutor, hand="tutor", deck="Forest*20; g1/1").play("cast tutor", "pick g1/1")
    assert game.ids(ME, DECK)[-1] == "g1/1"


def test_two_lands_that_share_a_type():
    text = (
        "search for 1 basic land card and put it onto battlefield;"
        " search for 1 basic land card sharing a land type with it and put it onto battlefield"
    )
    game = table(spell("map", text), hand="map", deck="Forest*2; Swamp*2")
    assert game.play("cast map", "pick Swamp").options == ["pick nothing", "pick Swamp"]


def test_exploring_takes_a_land_or_grows_and_conniving_grows_for_a_nonland():
    cards = [
        spell("scout", "all own creatures explore"),
        spell("plan", "all own creatures connive"),
    ]
    game = table(*cards, hand="scout*2", field="g1/1", deck="Forest; r1/1").play("cast scout")
    assert (game.zone("hand"), game.size("g1/1")) == (["Forest", "scout"], (1, 1))
    game.play("cast scout", "put r1/1 into the graveyard")
    assert (game.size("g1/1"), "r1/1" in game.zone("graveyard")) == ((2, 2), True)
    game = table(*cards, hand="plan; Forest", field="g1/1", deck="r1/1")
    assert game.play("cast plan", "discard r1/1").size("g1/1") == (2, 2)


def test_a_shock_land_and_a_reveal_land():
    shock = land("shock", "enters tapped unless you pay (pay 2 life)")
    game = table(shock, hand="shock").play("play shock", "pay: pay 2 life")
    assert (game.permanent("shock").tapped, game.lost) == (False, 2)
    assert table(shock, hand="shock").play("play shock", "refuse").permanent("shock").tapped
    snarl = land("snarl", 'enters tapped unless you pay (reveal 1 own "Forest" card in hand)')
    assert table(snarl, hand="snarl; Swamp").play("play snarl").permanent("snarl").tapped


def test_mana_for_spells_does_not_pay_for_abilities():
    court = land("court", 'only for "Elf" spells: {T}: add {G}')
    elf = card("elf", "{G}: draw 1", "cycling {G}", type="Creature - Elf", toughness=1, cost="{G}")
    assert table(court, elf, field="court; elf", hand="elf").options[1:] == ["cast elf"]


def test_mana_can_carry_a_bonus_for_the_spell_that_it_pays_for():
    text = 'when its mana pays for "Elf" spells (that card will enter with 2 +1/+1 counters)'
    path = land("path", text + ": {T}: add 1 mana of any color")
    assert table(path, field="path", hand="r1/1").play("cast r1/1").size("r1/1") == (1, 1)
    assert table(path, field="Forest; path", hand="g1/1").play("cast g1/1").size("g1/1") == (3, 3)


def test_a_counter_is_spent_only_for_a_colour_that_needs_it():
    vivid = land(
        "vivid",
        'enters with 1 "charge" counter',
        "{T}: add {G}",
        '{T}, remove 1 "charge" counter from this: add 1 mana of any color',
    )
    game = table(vivid, hand="vivid; g1/1; r1/1; b1/1").play("play vivid", "cast g1/1")
    assert not game.next_turn(2).play("cast r1/1").next_turn(3).can("cast b1/1")


def test_mana_of_a_chosen_colour_of_other_lands_and_in_any_mix():
    grove = land("grove", "as this enters: choose a color", "{T}: add 1 mana of the chosen color")
    game = table(grove, hand="grove; r1/1; g1/1").play("play grove", "choose red")
    assert game.options[1:] == ["cast r1/1"]
    pool = land("pool", "{T}: add 1 mana that enemy lands could add")
    assert not table(pool, field="pool", hand="g1/1").can("cast")
    assert table(pool, field="pool", hand="g1/1", enemy=seat(field="Forest")).can("cast")
    cards = [land("font", "{T}: add (1 plus 1) mana in any colors"), card("gold", cost="{R}{G}")]
    assert table(*cards, field="font", hand="gold").can("cast gold")


def test_extra_mana():
    growth = card(
        "growth", "own lands have extra mana {R}", "own lands have extra mana of the same type"
    )
    game = table(growth, card("big", cost="{G}{G}{R}"), field="growth; Forest", hand="big")
    assert "big" in game.play("cast big").zone("field")


def test_damage_is_divided_as_the_spell_is_cast():
    arc = spell("arc", "divide 3 among 1 to 2 target enemy creatures: deal Y damage to it")
    game = table(arc, hand="arc", enemy=seat(field="r1/1; b2/2; u1/1")).do(
        "cast arc", "give 1 to r1/1"
    )
    assert game.options == ["give 2 to b2/2 2/2", "give 2 to u1/1 1/1"]
    assert game.play("b2/2").zone("field", FOE) == ["u1/1"]


def test_a_reflexive_ability_picks_its_target_afterwards():
    text = (
        "pay (sacrifice 1 own creature): when you do: return target own card in graveyard to hand"
    )
    game = table(spell("rite", text), hand="rite", field="g1/1").play("cast rite", "target g1/1")
    assert game.zone("hand") == ["g1/1"]


def test_the_second_draw_of_a_turn_and_the_life_gained_in_it():
    sage = card("sage", "when you draw for time 2 this turn: you gain 3 life")
    tally = spell("tally", "you gain 1 life; you gain (total this turn (you gain life)) life")
    game = table(sage, tally, spell("flow", "draw 3"), field="sage", hand="flow; tally")
    assert (game.play("cast flow").lost, game.play("cast tally").lost) == (-3, -8)


def test_the_enemy_loses_no_life_to_be_gained():
    drain = spell("drain", "each player loses 2 life; you gain (2 x the life lost) life")
    assert table(drain, hand="drain").play("cast drain").lost == 4 - 8


@pytest.mark.parametrize("first, second", [("g1/1", "g2/2"), ("g2/2", "g1/1")])
def test_the_player_orders_cards_that_go_to_either_end_of_the_library(first, second):
    tuck = spell("tuck", "put all own creatures on top of deck in any order")
    game = town(seat(hand="tuck", field="g1/1; g2/2"), cards=[tuck])
    assert game.play("cast tuck", f"put {first} next").ids(ME, DECK)[:-3:-1] == [first, second]
    dig = spell("dig", "look at top 2 of own deck as L: put L under deck in any order")
    game = town(seat(hand="dig", deck="g1/1; g2/2"), cards=[dig])
    assert game.play("cast dig", f"put {first} on the bottom").ids(ME, DECK)[1::-1] == [
        first,
        second,
    ]


def test_each_owner_orders_their_own_cards_and_the_enemy_does_so_at_random():
    tuck = spell("tuck", "put all non-citizen creatures under deck in any order")
    orders = set()
    for seed in range(8):
        enemy = seat(field="r1/1; r2/2")
        game = town(seat(hand="tuck"), seat(field="g1/1; g2/2"), enemy, cards=[tuck])
        game.state.seed(seed)
        assert game.play("cast tuck").state.decider == ALLY
        orders.add(tuple(game.play("put g1/1").ids(FOE, DECK)))
    assert len(orders) == 2
