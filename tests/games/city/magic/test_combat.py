"""Each keyword, in a fight."""

import pytest
from city_scenario import FOE, ME, card, seat, siege, spell, town

from sim.magic.terms import END_STEP, SECOND_MAIN


def creature(name, text):
    size, *abilities = text.split(" ", 1)
    power, toughness = map(int, size.split("/"))
    return card(name, *abilities, power=power, toughness=toughness, color="R")


def clash(attacker, *blockers, **options):
    names = [f"blocker {number}" for number in range(len(blockers))]
    cards = [creature("attacker", attacker), *map(creature, names, blockers)]
    return siege(seat(field=";".join(names)), enemy=seat(field="attacker"), cards=cards, **options)


@pytest.mark.parametrize(
    ("attacker", "blocker", "attacker_dies", "blocker_dies", "lost"),
    [
        ("2/2", "2/2", True, True, 0),
        ("5/3", "2/2", False, True, 0),
        ("2/2 first strike", "2/2", False, True, 0),
        ("2/2", "2/2 first strike", True, False, 0),
        ("2/2 first strike", "2/2 first strike", True, True, 0),
        ("2/2 first strike", "2/3", True, False, 0),
        ("2/2 double strike", "2/4", True, True, 0),
        ("2/4", "2/3 double strike", True, False, 0),
        ("3/3 double strike", "1/1", False, True, 0),
        ("3/3 double strike and trample", "1/1", False, True, 5),
        ("1/9 deathtouch", "1/9", False, True, 0),
        ("0/9 deathtouch", "1/9", False, False, 0),
        ("9/9", "1/1 deathtouch", True, True, 0),
        ("5/5 trample", "1/2", False, True, 3),
        ("5/5 trample and deathtouch", "1/4", False, True, 4),
        ("5/5 trample", "1/2 protection from red", False, False, 3),
        ("2/2", "3/1 lifelink", True, True, -3),
        ("3/3 lifelink", "1/1", False, True, 0),
        ("9/9 deathtouch", "1/1 indestructible", False, False, 0),
        ("2/9 wither", "1/2 indestructible", False, True, 0),
        ("9/2", "2/2 protection from red", True, False, 0),
        ("9/2", "2/2 protection from blue", True, True, 0),
        ("2/2 flying", "2/3 reach", True, False, 0),
        ("2/2 flying", "2/3 flying", True, False, 0),
        ("2/2", "2/3 defender", True, False, 0),
    ],
)
def test_a_block(attacker, blocker, attacker_dies, blocker_dies, lost):
    game = clash(attacker, blocker).block(("blocker 0", "attacker")).next_turn()
    assert "blocks attacker" in game.story
    deaths = bool(game.zone("graveyard", FOE)), bool(game.zone("graveyard"))
    assert (*deaths, game.lost) == (attacker_dies, blocker_dies, lost)


@pytest.mark.parametrize(
    ("attacker", "blocker"),
    [
        ("2/2 flying", "2/2"),
        ("2/2 menace", "2/2"),
        ("2/2 protection from red", "2/2"),
        ("2/2 cannot be blocked", "2/2"),
        ("2/2 fear", "2/2"),
        ("2/2 cannot be blocked by creatures with power <= 2", "2/2"),
        ("2/2", "2/2 cannot block"),
        ("2/2", "2/2 can block only creatures with flying"),
    ],
)
def test_no_block_is_offered(attacker, blocker):
    game = clash(attacker, blocker).skip(
        lambda s: (
            s.phase == END_STEP or "block with" in s.describe(s.options.at(s.options.size - 1))
        )
    )
    assert (game.state.phase, game.lost) == (END_STEP, 2)


def test_menace_takes_two_blockers_and_a_dispatch_can_be_one():
    cards = [creature("brute", "2/2 menace")]
    game = siege(seat(field="g1/3"), seat(field="w1/3"), seat(field="brute"), cards=cards)
    game.block(("g1/3", "brute")).next_turn()
    assert (game.lost, game.zone("graveyard", FOE)) == (0, ["brute"])


def test_one_dispatch_alone_cannot_block_menace():
    cards = [creature("brute", "2/2 menace")]
    game = siege(ally=seat(field="w1/3*2"), enemy=seat(field="brute"), cards=cards)
    assert game.until("block with").state.turn > 2


def test_damage_is_lethal_to_one_blocker_before_the_next_gets_any():
    game = clash("3/9", "1/2", "1/2").block(("blocker 0", "attacker"), ("blocker 1", "attacker"))
    assert len(game.next_turn().zone("graveyard")) == 1


def test_wither_leaves_counters_and_plain_damage_wears_off():
    game = clash("2/9 wither", "3/5").block(("blocker 0", "attacker")).next_turn()
    assert (game.size("blocker 0"), game.permanent("attacker").damage) == ((1, 3), 0)


@pytest.mark.parametrize(("attacker", "lost"), [("3/3", 0), ("3/3 trample", 3)])
def test_an_attacker_stays_blocked_when_its_blocker_goes(attacker, lost):
    cards = [creature("attacker", attacker), spell("flee", "return 1 own creature to hand")]
    game = siege(seat(field="g1/1", hand="flee"), enemy=seat(field="attacker"), cards=cards)
    assert game.block(("g1/1", "attacker")).play("cast flee").next_turn().lost == lost


def test_vigilance_leaves_an_attacker_ready_to_block():
    cards = [creature("guard", "2/2 vigilance")]
    game = town(seat(field="guard; g2/2"), enemy=seat(field="r1/1"), cards=cards)
    game.fight("all the rest").enemy_turn(ME).until("block with")
    assert (game.dealt, game.options) == (4, ["block no more", "block with guard 2/2"])


def test_haste_defender_and_summoning_sickness():
    cards = [creature("hasty", "2/2 haste"), creature("wall", "2/2 defender"), card("slow")]
    game = (
        town(seat(hand="hasty; slow", field="wall"), cards=cards)
        .play("cast hasty")
        .play("cast slow")
    )
    assert game.until("attack with").options == ["attack with no more", "attack with hasty 2/2"]


def test_a_creature_that_must_attack_does():
    game = town(seat(field="rash; g1/1"), cards=[creature("rash", "2/2 must attack")])
    assert game.to_step(SECOND_MAIN).dealt == 2


@pytest.mark.parametrize(
    ("ability", "by_friend", "by_foe"),
    [
        ("hexproof", True, False),
        ("shroud", False, False),
        ("protection from black", False, False),
        ("protection from white", True, True),
    ],
)
def test_who_can_target(ability, by_friend, by_foe):
    cards = [card("ward", ability), spell("kill", "destroy target non-citizen creature", color="B")]
    game = town(seat(hand="kill", field="ward"), enemy=seat(deck="kill"), cards=cards)
    assert game.can("cast kill") == by_friend
    assert (game.next_turn().zone("graveyard") == ["ward"]) == by_foe


def test_indestructible_survives_destruction_but_not_a_sacrifice():
    cards = [
        card("rock", "indestructible"),
        spell("kill", "destroy all own creatures"),
        spell("give", "sacrifice 1 creature"),
    ]
    game = town(seat(hand="kill; give", field="rock"), cards=cards).play("cast kill")
    assert game.zone("field") == ["rock"]
    assert game.play("cast give").zone("field") == []
