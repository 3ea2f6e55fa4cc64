"""Planeswalkers, sagas, faces, copies, and changes of type and control."""

import pytest
from city_scenario import ALLY, FOE, ME, card, seat, siege, spell, town

from sim.magic.terms import SECOND_MAIN


def table(*cards, enemy=None, **zones):
    return town(seat(**zones), enemy=enemy, cards=cards)


WALKER = card(
    "walker",
    "loyalty +1: you gain 1 life",
    "loyalty -3: draw 1",
    "loyalty -X: draw X",
    "loyalty -9: draw 5",
    type="Planeswalker",
    loyalty=3,
)


def test_a_planeswalker_uses_one_ability_a_turn_that_it_can_pay_for():
    game = table(WALKER, hand="walker").play("cast walker")
    assert not game.can("-9")
    assert not game.play("+1").can("activate")
    assert game.next_turn().play("-X", "X = 3").permanent("walker").counters == {"loyalty": 1}


def test_a_planeswalker_dies_without_loyalty():
    game = table(WALKER, hand="walker").play("cast walker", "-3")
    assert (game.zone("graveyard"), game.count("hand")) == (["walker"], 1)
    game = table(WALKER, hand="walker; Lightning Bolt", field="Mountain").play("cast walker")
    assert "walker" in game.play("cast Lightning Bolt", "target walker").zone("graveyard")


def test_a_saga_tells_a_chapter_a_turn_and_is_then_sacrificed():
    saga = card(
        "saga", "chapter 1, 2: you gain 1 life", "chapter 3: you gain 10 life", type="Enchantment"
    )
    game = table(saga, hand="saga").play("cast saga")
    assert (game.lost, game.next_turn(2).settle().lost) == (-1, -2)
    assert game.zone("field") == ["saga"]
    assert (game.next_turn(3).settle().lost, game.zone("graveyard")) == (-12, ["saga"])


def test_transforming_swaps_abilities_and_keeps_the_mana_value():
    pup = card(
        "pup",
        "{0}: transform this",
        "other own creatures have +1/+1",
        'back face (5/5 red "Wolf" creature named "wolf")',
        "other face: when this turns over: you gain (mana value of this) life",
        cost="{3}",
    )
    game = table(
        pup, spell("flee", "return all own red creatures to hand"), field="pup; g1/1", hand="flee"
    )
    game.play("activate pup")
    assert (game.size("pup"), game.size("g1/1"), game.lost) == ((5, 5), (1, 1), -3)
    assert game.play("cast flee").card("pup").definition.name == "pup"


def test_a_modal_card_is_played_as_either_face():
    rise = card(
        "rise",
        "on use: draw 1",
        'modal face (land named "cave")',
        "other face: enters tapped",
        "other face: {T}: add {G}",
        type="Sorcery",
    )
    game = table(rise, hand="rise; g1/1")
    assert game.options[1:] == ["cast rise", "play rise as cave"]
    assert not game.play("play rise").can("cast g1/1")
    assert game.next_turn().can("cast g1/1")


GIANT = card(
    "giant",
    'adventure face (red instant named "stomp") {0}',
    "other face: on use: each enemy player does: discard 1",
)


def test_an_adventure_is_followed_by_its_creature():
    game = table(GIANT, hand="giant").play("cast giant as stomp")
    assert game.options[1:] == ["cast giant from the exile zone"]
    assert game.play("cast giant").size("giant") == (2, 2)


def test_the_enemy_picks_a_face_at_random():
    rules = {"reveal_schedule": [20]}
    game = siege(enemy=seat(deck="giant*20"), cards=[GIANT], rules=rules).to_step(SECOND_MAIN)
    assert 3 < len(game.zone("field", FOE)) < 17
    assert len(game.zone("field", FOE) + game.zone("exile", FOE)) == 20


def test_aftermath_is_cast_only_from_the_graveyard():
    cut = card(
        "cut",
        "on use: do nothing",
        'aftermath face (sorcery named "ribbons") {0}',
        "other face: on use: draw 2",
        type="Sorcery",
    )
    game = table(cut, hand="cut")
    assert not game.can("ribbons")
    game.play("cast cut", "cast cut as ribbons")
    assert (game.count("hand"), game.zone("exile")) == (2, ["cut"])


def test_morph():
    sizes = {"power": 6, "toughness": 6, "cost": "{9}"}
    beast = card("beast", "morph {G}", "when this enters: draw 1", **sizes)
    game = table(beast, hand="beast", field="Forest*4").play("cast beast")
    assert game.size("beast") == (2, 2)
    assert (game.do("transform this").size("beast"), game.count("hand")) == ((6, 6), 0)


def test_a_token_copy_has_what_is_printed_and_its_exceptions_but_no_counters():
    seer = card("seer", "when this enters: draw 1", "size equal to 3")
    text = "put 1 +1/+1 counter on target creature; create 1 copy of it except (base size 1/1)"
    game = table(seer, spell("twin", text), field="seer", hand="twin")
    game.play("cast twin", "target seer")
    assert game.state.list_cards(game.cards(ME, 2)) == "seer 4/4, seer 1/1"
    assert game.count("hand") == 1


def test_a_copy_of_a_token_of_size_x_has_that_size():
    grow = spell("grow", 'with X = 4: create 1 (X/X "Ooze" creature) token; populate')
    game = table(grow, hand="grow").play("cast grow")
    assert game.state.list_cards(game.cards(ME, 2)) == "2 × Ooze 4/4"


def test_a_clone_enters_as_its_model_and_dies_as_itself():
    clone = card("clone", "enters as a copy of up to 1 non-citizen creature", power=0, toughness=0)
    seer = card("seer", "when this enters: draw 1", "enters tapped")
    cards = [clone, seer, spell("kill", "destroy all own creatures")]
    game = table(*cards, hand="clone; kill", enemy=seat(field="seer")).play(
        "cast clone", "pick seer"
    )
    assert (game.size("clone"), game.permanent("clone").tapped) == ((2, 2), True)
    assert game.count("hand") == 2
    assert game.play("cast kill").card("clone").definition.name == "clone"


def test_a_copy_for_a_turn_ends():
    mirror = card("mirror", "{0}: this becomes a copy of target other own creature this turn")
    game = table(mirror, field="mirror; g5/5").play("activate mirror")
    assert (game.size("mirror"), game.enemy_turn().size("mirror")) == ((5, 5), (2, 2))


def test_embalm_and_encore_copy_a_card_that_they_have_exiled():
    cards = [card("cat", "eternalize {0}"), card("imp", "encore {0}")]
    game = table(*cards, graveyard="cat; imp").play("activate cat", "activate imp")
    assert (game.size("cat"), game.zone("exile")) == ((4, 4), ["cat", "imp"])
    assert (game.enemy_turn().dealt, game.zone("field")) == (2, ["cat"])


def test_storm_copies_for_each_earlier_spell_with_new_targets():
    shot = card("shot", "storm", "on use: deal 1 damage to target enemy creature", type="Sorcery")
    cards = [shot, spell("opt", "do nothing")]
    game = table(*cards, hand="opt; shot", enemy=seat(field="r1/1; b1/1; u1/1"))
    game.play("cast opt").play("cast shot", "target r1/1", "target b1/1")
    assert (game.zone("field", FOE), game.zone("graveyard")) == (["u1/1"], ["opt", "shot"])


def test_a_copy_of_a_spell_keeps_its_x():
    cards = [spell("flow", "draw X", cost="{X}"), spell("fork", "copy target spell")]
    game = table(*cards, hand="flow; fork", field="Forest*2").do("cast flow", "X = 2")
    assert game.play("cast fork").count("hand") == 4


def test_ward_counters_the_enemys_spell_and_not_an_allys():
    cards = [card("sage", "ward {2}"), spell("kill", "destroy target creature with power = 2")]
    game = siege(seat(field="sage"), enemy=seat(deck="kill"), cards=cards).next_turn()
    assert game.zone("field") == ["sage"]
    game = town(seat(hand="kill"), seat(field="sage"), cards=cards).play("cast kill")
    assert game.zone("field", ALLY) == []


def test_a_vehicle_attacks_once_it_is_crewed():
    cart = card("cart", "crew 3", type="Artifact - Vehicle", power=5, toughness=5)
    assert not table(cart, field="cart; g2/2").can("activate")
    game = table(cart, field="cart; g2/2; g1/1").play("activate cart", "tap g2/2")
    assert (game.fight("cart").dealt, game.permanent("g1/1").tapped) == (5, True)


def test_types_colours_and_subtypes_can_be_replaced():
    text = 'all enemy creatures gain only trait "Frog" and only color blue this turn'
    count = 'you gain (number of blue "Frog" creatures minus number of "Goblin" creatures) life'
    game = table(spell("jest", f"{text}; {count}"), hand="jest", enemy=seat(field="r1/1*2"))
    assert game.play("cast jest").lost == -2
    god = card("god", "while number of own lands < 1: no type creature", "every creature type")
    lord = card("lord", '"Sliver" creatures have +1/+1')
    game = table(god, lord, field="god; lord", hand="Forest")
    assert not game.state.is_creature(game.permanent("god"))
    assert game.play("play Forest").size("god") == (3, 3)


def test_control_and_boosts_can_last_while_their_source_stays():
    text = "gain control of target enemy creature until this leaves"
    thief = card(
        "thief",
        f"when this enters: {text}; it gains +1/+1 for as long as (there is this)",
        "sacrifice this: do nothing",
    )
    game = table(thief, hand="thief", enemy=seat(field="r1/1")).play("cast thief")
    assert (game.zone("field"), game.size("r1/1")) == (["r1/1", "thief"], (2, 2))
    assert (game.play("activate").zone("field", FOE), game.size("r1/1")) == (["r1/1"], (1, 1))


def test_the_monarch_draws_until_combat_damage_takes_the_crown():
    game = table(
        spell("crown", "you become the monarch"), hand="crown", enemy=seat("r3/3", field="r1/1")
    )
    assert game.play("cast crown").enemy_turn(ME).count("hand") == 1
    game.state.put_counters(game.permanent("r1/1"), "+1/+1", 1)
    game.put(game.state.enemy, 0, "r3/3")
    assert game.next_turn().state.monarch == game.state.enemy
    assert game.count("hand", FOE) == 1


def test_a_second_combat():
    text = "once a turn: when this attacks: untap this; add a combat phase"
    game = table(card("hero", text), field="hero").attack("hero").attack("hero")
    assert game.enemy_turn().dealt == 4


@pytest.mark.parametrize(
    ("text", "field"),
    [
        ("when you create tokens, instead the amount is 2 x that many", "2 × Rat 2/2"),
        ("when you create tokens, instead add that many Food tokens", "Food, Rat 2/2"),
        (
            "when own creatures get +1/+1 counters, instead the amount is that many plus 1",
            "Rat 3/3",
        ),
    ],
)
def test_tokens_and_counters_can_be_added_to(text, field):
    rat = spell("rat", 'create 1 (1/1 "Rat" creature) token; put 1 +1/+1 counter on them')
    game = table(rat, card("season", text, type="Enchantment"), hand="rat", field="season")
    assert game.state.list_cards(game.play("cast rat").cards(ME, 2)) == f"season, {field}"


def test_amass_makes_one_army_and_proliferate_adds_to_it():
    game = table(spell("call", 'amass "Zombie" 2; amass "Orc" 1; proliferate'), hand="call")
    game.play("cast call", "pick Zombie Army")
    assert (game.count("field"), game.size("Zombie Army")) == (1, (4, 4))


def test_monstrosity_happens_once():
    hydra = card("hydra", "{0}: monstrosity 2", 'when this becomes marked "monstrous": draw 1')
    game = table(hydra, field="hydra").play("activate").play("activate")
    assert (game.size("hydra"), game.count("hand")) == ((4, 4), 1)


def test_vanishing_and_stun_counters_run_out():
    game = table(card("mist", "vanishing 2"), hand="mist").play("cast mist")
    assert (game.next_turn(2).zone("field"), game.next_turn(3).zone("field")) == (["mist"], [])
    stun = spell("stun", 'tap all own creatures; put 1 "stun" counter on them')
    game = table(stun, hand="stun", field="g1/1").play("cast stun")
    assert [game.next_turn(n).permanent("g1/1").tapped for n in (2, 3)] == [True, False]


def test_a_citizen_can_be_bounced_and_uses_no_ability_that_it_is_given():
    law = card("law", "creatures have (when this leaves: may draw 1)", type="Enchantment")
    game = table(law, spell("gust", "return target citizen to hand"), field="law", hand="gust")
    assert (game.play("cast gust").state.citizens(), game.count("hand")) == (59, 0)
