"""Texts whose meaning is plain, in the places where the rules say nothing."""

import pytest
from ijinden_scenario import FOE, ME, card, duel, side

from sim.engine.terms import BATTLEFIELD, HAND

STONE = card("stone", type="maryoku", level=1)


@pytest.mark.parametrize(
    ("own", "other", "is_playable"),
    [
        ("no effect", "no effect", False),
        ("level to use -1 per own haikei", "no effect", True),
        ("no effect", "own ijin in hand have level -1", True),
        ("to play this, may tap one haikei, each lowering its level to use", "no effect", True),
    ],
)  # fmt: skip
def test_a_lowered_level_holds_in_hand(own, other, is_playable):
    cards = [STONE, card("lord", own, level=2), card("hall", other, type="haikei")]
    game = duel(side(hand="lord", mana="stone", field="hall"), side(), cards=cards)
    assert bool(game.can("summon lord")) == is_playable


def test_a_ban_on_draws_by_abilities_leaves_the_draw_phase():
    ban = card("ban", "players cannot draw by abilities", type="haikei")
    study = card("study", "on use: draw 2", type="mahou")
    game = duel(side(hand="study", field="ban"), side(), cards=[ban, study]).do("use study")
    assert len(game.ids(ME, HAND)) == 0
    assert len(game.do("end the turn").ids(FOE, HAND)) == 1


def test_a_legacy_is_seen_to_activate_though_its_card_has_left():
    heir = card("heir", "when a legacy ability of an own ijin activates: draw 2", type="haikei")
    elder = card("elder", legacy="mill 1")
    doom = card("doom", "on use: destroy all ijin", type="mahou")
    game = duel(side(hand="doom", field="heir elder"), side(), cards=[heir, elder, doom])
    assert len(game.do("use doom").do("use the legacy").ids(ME, HAND)) == 2


def test_a_lost_attack_triggers_where_nothing_replaces_it():
    rash = card("rash", "haste", "when this would be destroyed for losing its attack: draw 2")
    game = duel(side(field="rash"), side(field="i3000"), cards=[rash])
    game.do("attack with rash").do("block rash with i3000")
    assert len(game.ids(ME, HAND)) == 2


def test_an_ijin_dies_when_it_goes_from_the_battlefield_to_the_graveyard():
    martyr = card("martyr", "when this dies: draw 2")
    widow = card("widow", "whenever another own ijin dies: opponent mills 1")
    purge = card("purge", 'on use: destroy all ijin named "martyr"', type="mahou")
    me = side(field="martyr widow", hand="purge")
    game = duel(me, cards=[martyr, widow, purge]).do("use purge")
    while not game.is_resting():
        game.state.apply(game.state.options.at(0))
    assert (game.count("hand"), game.count("graveyard", FOE)) == (2, 1)


@pytest.mark.parametrize(("power", "drawn"), [(1000, 3), (2000, 2), (3000, 0)])
def test_a_blocker_wins_a_fight_and_defeats_its_attacker(power, drawn):
    cards = [
        card("guard", "when this wins a fight: draw 1", power=2000),
        card("banner", "when an own ijin defeats an ijin: draw 2", type="haikei"),
    ]
    game = duel(side(field=f"i{power}"), side(field="guard banner"), cards)
    game.attack(f"i{power}").block(f"i{power}", "guard")
    while not game.is_resting():
        game.state.apply(game.state.options.at(0))
    assert game.state.zone(1, HAND).size == drawn


def test_a_card_that_cannot_be_chosen_is_passed_over():
    cards = [
        card("ghost", "this cannot be chosen by enemy abilities in stack"),
        card("bolt", "on use: destroy one ijin", type="mahou"),
    ]
    game = duel(side(hand="bolt"), side(field="ghost i500"), cards).do("use bolt")
    assert game.ids(1, BATTLEFIELD) == ["ghost"]


def test_counters_are_put_counted_and_removed():
    shrine = card(
        "shrine",
        'when this attacks: put 2 "glory" counters on this; remove 1 "glory" counter from this',
        'while this has a "glory" counter: power +(1000 x number of "glory" counters on this)',
    )
    game = duel(side(field="shrine"), side(guardians="plain"), [shrine])
    assert (game.power("shrine"), game.attack("shrine").power("shrine")) == (0, 1000)


@pytest.mark.parametrize(("spell", "keeper"), [("bribe", ME), ("loan", FOE)])
def test_an_ijin_changes_sides_for_good_or_for_the_turn(spell, keeper):
    cards = [
        card("bribe", "on use: gain control of one enemy ijin", type="mahou"),
        card("loan", "on use: gain control of one enemy ijin this turn", type="mahou"),
        card("lord", "other own ijin have power +500"),
    ]
    game = duel(side(hand=spell, field="i1000"), side(field="lord"), cards).do(f"use {spell}")
    assert game.power("i1000") == 1500 and not game.can("attack with lord")
    assert game.do("end the turn").card("lord").controller == keeper


def test_an_ijin_that_must_attack_joins_a_battle_or_begins_one():
    cards = [card("berserker", "this must attack", power=1000)]
    for choice in ("end the turn", "attack with i500"):
        game = duel(side(field="berserker i500"), side(guardians="plain"), cards).do(choice)
        assert game.card("berserker").attacking
        assert game.card("i500").attacking == (choice != "end the turn")


def test_a_destroyed_card_can_be_denied_its_legacy():
    cards = [
        card("curse", "on use: destroy one enemy ijin; it leaves no legacy", type="mahou"),
        card("heir", legacy="draw 1"),
    ]
    game = duel(side(hand="curse"), side(field="heir"), cards).do("use curse")
    assert game.is_resting() and game.zone("graveyard", FOE) == ["heir"]
    assert game.count("hand", FOE) == 0


def test_an_ijin_that_is_safe_in_battle_survives_as_a_blocker_and_falls_to_a_mahou():
    cards = [
        card("wall", "this cannot be destroyed in battle"),
        card("curse", "on use: destroy one enemy ijin", type="mahou"),
    ]
    game = duel(side(field="i1000", hand="curse"), side(field="wall"), cards)
    assert game.attack("i1000").block("i1000", "wall").zone("field", FOE) == ["wall"]
    assert game.do("use curse").zone("field", FOE) == []
