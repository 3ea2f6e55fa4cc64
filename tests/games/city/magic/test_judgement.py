"""The heuristic's use of each mechanic."""

import pytest
from city_scenario import FOE, card, seat, spell, town


def turn(*cards, enemy=None, **zones):
    return town(seat(**zones), enemy=enemy, cards=cards).trust_this_turn()


def land(name, *abilities):
    return card(name, *abilities, type="Land", cost="")


def test_it_kicks_as_often_as_it_can():
    pack = card("pack", "multikicker {G}", 'enters with (times paid "kicker") +1/+1 counters')
    assert turn(pack, hand="pack", field="Forest*3").size("pack") == (5, 5)


@pytest.mark.parametrize(("foes", "loyalty"), [("", 4), ("r9/9", 1)])
def test_a_planeswalker_spends_loyalty_on_what_is_worth_it(foes, loyalty):
    texts = ("loyalty +1: you gain 1 life", "loyalty -2: destroy target enemy creature")
    walker = card("walker", *texts, type="Planeswalker", loyalty=3)
    game = turn(walker, hand="walker", enemy=seat(field=foes))
    assert (game.permanent("walker").counters["loyalty"], game.zone("field", FOE)) == (loyalty, [])


def test_it_pays_life_for_a_land_only_when_it_needs_the_mana():
    shock = land("shock", "enters tapped unless you pay (pay 2 life)", "{T}: add {G}")
    assert turn(shock, hand="shock").lost == 0
    assert turn(shock, hand="shock; g3/3").zone("field") == ["g3/3", "shock"]


@pytest.mark.parametrize(("lands", "face"), [(1, "cave"), (7, "rise")])
def test_a_modal_card_is_a_land_only_while_lands_are_short(lands, face):
    rise = card("rise", 'modal face (land named "cave")', "other face: {T}: add {G}", cost="{5}")
    game = turn(rise, hand="rise", field=f"Forest*{lands}")
    assert game.permanent("rise").definition.name == face


def test_it_cycles_a_spare_land_and_keeps_one_that_it_needs():
    moor = land("moor", "cycling {G}", "{T}: add {G}")
    assert turn(moor, hand="moor*2", field="Forest*8").zone("graveyard") == ["moor"]
    assert turn(moor, hand="moor*2", field="Forest").zone("graveyard") == []


def test_it_casts_from_the_graveyard_and_does_not_evoke_for_nothing():
    call = card(
        "call", "flashback {G}", 'on use: create 1 (3/3 "Elk" creature) token', type="Sorcery"
    )
    cards = [call, card("wisp", "evoke {0}", cost="{9}")]
    game = turn(*cards, graveyard="call", hand="wisp", field="Forest")
    assert (game.zone("field"), game.zone("hand")) == (["Elk", "Forest"], ["wisp"])


def test_it_crews_with_a_creature_that_cannot_attack_and_wakes_a_land():
    cart = card("cart", "crew 1", type="Artifact - Vehicle", power=5, toughness=5)
    assert turn(cart, field="cart; Forest", hand="g1/1").dealt == 5
    hut = land("hut", "{T}: add {G}", "{G}: this gains type creature and base size 3/3 this turn")
    assert turn(hut, field="hut; Forest").dealt == 3


def test_a_clone_copies_the_best_creature():
    clone = card("clone", "enters as a copy of up to 1 creature", power=0, toughness=0)
    assert turn(clone, hand="clone", field="g1/1; g6/6").size("clone") == (6, 6)
    assert turn(clone, hand="clone").zone("hand") == ["clone"]


def test_it_divides_damage_to_kill_the_most():
    arc = spell("arc", "divide 3 among 1 to 3 target creatures: deal Y damage to it")
    game = turn(arc, hand="arc", field="g1/1", enemy=seat(field="r5/1; b5/2; u1/4"))
    assert (game.zone("field", FOE), game.zone("field")) == (["u1/4"], ["g1/1"])


def test_it_casts_a_second_face_and_uses_a_ritual_only_to_reach_a_card():
    giant = card(
        "giant",
        'adventure face (sorcery named "call") {0}',
        'other face: on use: create 1 (1/1 "Rat" creature) token',
    )
    assert turn(giant, hand="giant").zone("field") == ["Rat", "giant"]
    cards = [
        spell("rite", "add {G}{G}{G}", cost="{G}"),
        card("big", cost="{3}"),
        card("huge", cost="{4}"),
    ]
    assert "big" in turn(*cards, hand="rite; big", field="Forest").zone("field")
    assert turn(*cards, hand="rite; huge", field="Forest").zone("graveyard") == []


def test_it_follows_a_card_through_an_effect():
    impulse = spell("impulse", "exile top 1 of own deck; them gain playable this turn")
    assert turn(impulse, hand="impulse", deck="g1/1", field="Forest").count("field") == 2
    blink = spell("blink", "exile target own creature; put it onto battlefield")
    sage = card("sage", "when this enters: draw 3")
    assert turn(blink, sage, hand="blink", field="sage").count("hand") == 3
    assert turn(blink, hand="blink", field="g1/1").zone("hand") == ["blink"]


def test_it_leaves_equipment_that_weakens_where_it_is():
    clamp = card("clamp", "host has +2/-1", "equip {0}", type="Artifact")
    assert turn(clamp, field="clamp; g2/2; r2/2").story.count("activate clamp") == 1


def test_it_cycles_a_spell_that_would_kill_the_citizens():
    wrath = card("wrath", "on use: destroy all creatures", "cycling {0}", type="Sorcery")
    game = turn(wrath, hand="wrath", enemy=seat(field="r9/9"))
    assert (game.zone("graveyard"), game.zone("field", FOE)) == (["wrath"], ["r9/9"])


def test_it_does_not_count_on_an_attacker_that_it_would_sacrifice():
    ant = card("ant", "sacrifice this: target own creature gains +2/+2 this turn")
    game = town(seat(field="ant*3"), cards=[ant], hp=8).trust_this_turn()
    assert (game.dealt, game.count("field")) == (6, 3)


def test_it_digs_for_the_better_card():
    text = "look at top 2 of own deck as L: reveal 1 card among L; put it into hand"
    game = turn(spell("dig", text), hand="dig", deck="Swamp; r1/1", field="Forest*8")
    assert game.zone("hand") == ["r1/1"]


def test_it_aims_by_a_number_that_is_named_later():
    curse = spell(
        "curse", "with X = number of own creatures: target creature gains -X/-X this turn"
    )
    game = turn(curse, hand="curse", field="g1/1*2", enemy=seat(field="b1/3; r9/2"))
    assert (game.zone("field", FOE), game.state.citizens()) == (["b1/3"], 60)


def test_it_does_not_bounce_a_rock_to_have_a_card_in_hand():
    gust = spell("gust", "return target own artifact to hand")
    assert turn(gust, hand="gust", field="Sol Ring; Forest*8").zone("graveyard") == []
