"""The stack, targets, layers, replacement and state-based actions."""

import pytest
from city_scenario import ALLY, FOE, ME, card, seat, siege, spell, town
from tables import catalog_of

from sim.engine.errors import InputError
from sim.magic.terms import END_STEP, SECOND_MAIN
from sim.notation import define_card


def test_a_response_resolves_first_even_a_teammates():
    me, ally = (
        seat(hand="Lightning Bolt", field="Mountain; g1/1"),
        seat(hand="Giant Growth", field="Forest"),
    )
    game = town(me, ally).do(
        "cast Lightning Bolt", "target g1/1", "cast Giant Growth", "target g1/1"
    )
    assert (game.size("g1/1"), game.permanent("g1/1").damage) == ((4, 4), 3)


def test_a_spell_whose_only_target_has_gone_does_nothing():
    cards = [
        spell("grow", "target own creature gains +1/+1 this turn; draw 1"),
        spell("flee", "return all own creatures to hand"),
    ]
    game = town(seat(hand="grow; flee", field="g1/1"), cards=cards).play("cast grow", "cast flee")
    assert (game.count("hand"), game.zone("graveyard")) == (1, ["flee", "grow"])


def test_a_spell_with_one_target_left_does_what_it_can():
    cards = [
        spell("zap", "destroy 2 target enemy creatures"),
        spell("flee", "return all enemy red creatures to hand"),
    ]
    game = town(seat(hand="zap; flee"), enemy=seat(field="r1/1; b1/1"), cards=cards)
    game.play("cast zap", "target r1/1", "cast flee")
    assert (game.zone("hand", FOE), game.zone("graveyard", FOE)) == (["r1/1"], ["b1/1"])


def test_a_spell_with_no_legal_target_cannot_be_cast():
    assert not town(seat(hand="Prey Upon", field="Forest")).can("cast")


def test_only_instants_and_flash_can_be_cast_in_response_or_on_the_enemys_turn():
    hand = "Raise the Alarm; Resolute Reinforcements; Elite Vanguard; Captain's Call; Plains"
    game = siege(seat(hand=hand, field="Plains*4"))
    assert game.options[1:] == ["cast Raise the Alarm", "cast Resolute Reinforcements"]


def test_a_card_can_give_spells_flash():
    game = siege(
        seat(hand="g1/1", field="Forest; orrery"), cards=[card("orrery", "own spells have flash")]
    )
    assert game.can("cast g1/1")


def test_an_ability_resolves_without_its_source_and_knows_what_that_was():
    bomb = card("bomb", "sacrifice this: deal (power of this) damage to target enemy creature")
    game = town(seat(field="bomb; Glorious Anthem"), enemy=seat(field="r3/3"), cards=[bomb])
    assert game.play("activate bomb").zone("graveyard", FOE) == ["r3/3"]


def test_the_team_orders_its_triggers_and_the_last_stacked_resolves_first():
    cards = [
        card("adder", "when another creature enters: put 1 +1/+1 counter on that card"),
        card(
            "doubler",
            "when another creature enters: put (power of that card) +1/+1 counters on that card",
        ),
    ]
    for first, size in (("doubler", (4, 4)), ("adder", (3, 3))):
        game = town(seat(hand="g1/1", field="Forest; adder; doubler"), cards=cards)
        assert game.do("cast g1/1").play(f"stack {first}").size("g1/1") == size


def test_the_active_teams_triggers_resolve_last():
    cards = [card(name, "when each end step begins: do nothing") for name in ("ours", "theirs")]
    story = town(seat(field="ours"), enemy=seat(field="theirs"), cards=cards).enemy_turn().story
    assert story.index("theirs: when") < story.index("ours: when")


def test_an_intervening_if_is_checked_again_on_resolution():
    me = seat(hand="Dwynen's Elite; Lightning Bolt", field="Forest*2; Mountain; g1/1")
    game = town(me).do("cast Dwynen's Elite", "resolve", "cast Lightning Bolt", "target g1/1")
    assert "Elf Warrior" not in game.settle().zone("field")


def test_a_delayed_trigger_fires_once():
    later = spell("later", "the next time each end step begins: draw 1")
    game = town(seat(hand="later"), cards=[later]).play("cast later")
    assert (game.count("hand"), game.enemy_turn().count("hand")) == (0, 1)
    assert game.next_turn().count("hand") == 2  # the draw step's


def test_modes_and_their_targets_are_chosen_on_casting():
    charm = spell(
        "charm",
        "choose 2 of (draw 1) or (destroy target enemy creature)"
        " or (destroy target artifact) or (you gain 2 life)",
    )
    game = town(seat(hand="charm"), enemy=seat(field="r1/1"), cards=[charm]).do("cast charm")
    assert not game.can("artifact")
    game.play("enemy creature", "gain 2 life")
    assert (game.zone("graveyard", FOE), game.lost, game.count("hand")) == (["r1/1"], -2, 0)


def test_a_permanent_remembers_its_x():
    hydra = card(
        "hydra",
        "enters with X +1/+1 counters",
        "when this enters: you gain X life",
        cost="{X}{X}",
        power=0,
        toughness=0,
    )
    game = town(seat(hand="hydra", field="Forest*5"), cards=[hydra]).do("cast hydra")
    assert game.options == [f"choose X = {x}" for x in range(3)]
    assert (game.play("X = 2").size("hydra"), game.lost) == ((2, 2), -2)


def test_an_additional_cost_must_be_paid_and_not_with_the_spell_itself():
    rummage = card("rummage", "additional cost: discard 1", "on use: draw 2", type="Sorcery")
    assert not town(seat(hand="rummage"), cards=[rummage]).can("cast")
    game = town(seat(hand="rummage; Moat"), cards=[rummage]).play("cast rummage")
    assert (game.zone("graveyard"), game.count("hand")) == (["Moat", "rummage"], 2)


def test_a_discount_takes_only_generic_mana():
    cards = [card("cheap", "costs (number of own lands) less", cost="{3}{G}")]
    assert town(seat(hand="cheap", field="Forest; Plains"), cards=cards).can("cast cheap")
    assert not town(seat(hand="cheap", field="Plains*9"), cards=cards).can("cast cheap")


def test_once_a_turn_and_sorcery_timing():
    cards = [
        card("well", "once a turn: {0}: you gain 1 life", "as a sorcery: {0}: you gain 2 life")
    ]
    game = town(seat(field="well"), cards=cards).play("gain 1 life")
    assert (game.can("gain 1 life"), game.can("gain 2 life")) == (False, True)
    assert (game.enemy_turn().can("gain 1 life"), game.can("gain 2 life")) == (True, False)


def test_layers_put_a_set_size_under_counters_and_boosts_whatever_the_order():
    cards = [
        spell("frog", "all own creatures gain base size 0/1 and no abilities this turn"),
        spell("feed", "put 1 +1/+1 counter on each own creature"),
    ]
    me = seat(hand="frog; feed; Giant Growth", field="Forest; Glorious Anthem; Serra Angel")
    game = (
        town(me, cards=cards)
        .play("cast feed")
        .play("cast Giant Growth", "target Serra")
        .play("cast frog")
    )
    assert (game.size("Serra Angel"), game.has("Serra Angel", "flying")) == ((5, 6), False)
    assert (game.next_turn().size("Serra Angel"), game.has("Serra Angel", "flying")) == (
        (6, 6),
        True,
    )


def test_a_land_that_becomes_a_creature_gets_the_anthem():
    cards = [spell("wake", "all own lands gain type creature and base size 2/2 this turn")]
    game = town(seat(hand="wake", field="Forest; Glorious Anthem"), cards=cards).play("cast wake")
    assert game.fight("Forest").dealt == 3


@pytest.mark.parametrize("other", ["Forest", "Garruk", "Mutagen"])
def test_a_changeling_has_every_creature_type_and_no_other(other):
    cards = [card("mimic", "changeling"), card("grove", f'"{other}" permanents have +5/+5')]
    game = town(seat(field="mimic; grove; Legion Lieutenant; Imperious Perfect"), cards=cards)
    assert game.size("mimic") == (4, 4)


def test_a_chosen_type_is_remembered():
    banner = card(
        "banner",
        "as this enters: choose a creature type",
        "own chosen-type creatures have +1/+1",
        type="Artifact",
    )
    game = town(seat(hand="banner", field="g1/1; w1/1"), cards=[banner]).play(
        "cast banner", "type Elf"
    )
    assert (game.size("g1/1"), game.size("w1/1")) == ((2, 2), (1, 1))


def test_a_creature_dies_when_its_lord_does_if_it_is_damaged_enough():
    cards = [spell("quake", "deal 2 damage to each own creature")]
    game = town(seat(hand="quake", field="Legion Lieutenant; b2/2"), cards=cards).play("cast quake")
    assert game.zone("field") == []


def test_opposite_counters_cancel():
    cards = [
        spell("both", "put 3 +1/+1 counters on each own creature; put 2 -1/-1 counters on them")
    ]
    game = town(seat(hand="both", field="g1/1"), cards=cards).play("cast both")
    assert (game.permanent("g1/1").counters, game.size("g1/1")) == ({"+1/+1": 1}, (2, 2))


def test_the_legend_rule_is_for_each_player():
    kangee = "Kangee, Sky Warden"
    game = town(seat(field=f"{kangee}*2"), seat(field=kangee))
    assert [game.zone("field", n) for n in (ME, ALLY)] == [[kangee]] * 2
    assert game.zone("graveyard") == [kangee]


def test_an_aura_goes_with_its_host_and_equipment_stays():
    me = seat(hand="Pacifism; Lightning Bolt", field="Plains*3; Mountain; Bonesplitter; g1/1")
    game = town(me).play("cast Pacifism", "target g1/1").play("equip")
    game.play("cast Lightning Bolt", "target g1/1")
    assert game.zone("graveyard") == ["Lightning Bolt", "Pacifism", "g1/1"]
    assert game.permanent("Bonesplitter").host == -1


def test_protection_sheds_an_aura():
    cards = [spell("ward", "all own creatures gain protection from white this turn")]
    game = town(seat(hand="Pacifism; ward", field="Plains*2; g1/1"), cards=cards)
    assert "Pacifism" in game.play("cast Pacifism", "target g1/1").play("cast ward").zone(
        "graveyard"
    )


def test_an_aura_that_is_not_cast_finds_a_host():
    cards = [spell("raise", "put all own cards in graveyard onto battlefield")]
    game = town(seat(hand="raise", graveyard="Rancor", field="g1/1"), cards=cards)
    assert game.play("cast raise", "pick g1/1").size("g1/1") == (3, 1)


def test_a_token_that_leaves_is_gone():
    cards = [spell("flee", "return all own creatures to hand")]
    game = town(seat(hand="Raise the Alarm; flee", field="Plains*2"), cards=cards)
    assert game.play("cast Raise").play("cast flee").count("hand") == 0


def test_a_token_whose_size_is_an_amount_keeps_it():
    cards = [
        spell("ooze", 'with X = number of own lands: create 1 (X/X green "Ooze" creature) token')
    ]
    game = town(seat(hand="ooze; Forest", field="Forest*3"), cards=cards).play("cast ooze")
    assert game.do("play Forest").size("Ooze") == (3, 3)


def test_a_replacement_changes_where_a_card_goes_and_nothing_sees_it_die():
    cards = [
        card("rest", "when a creature dies, instead it goes into exile"),
        spell("kill", "destroy all own white creatures"),
    ]
    game = town(seat(hand="kill", field="rest; Doomed Traveler"), cards=cards).play("cast kill")
    assert (game.zone("exile"), game.zone("field")) == (["Doomed Traveler"], ["rest"])


def test_prevention_by_a_shield_and_by_a_static_ability():
    cards = [
        card("armor", "when you are dealt damage, instead 1 of it is prevented", type="Artifact"),
        spell("salve", "prevent the next 3 damage to you this turn"),
    ]
    game = siege(seat(hand="salve", field="armor"), enemy=seat(field="r2/2; r5/5"), cards=cards)
    assert game.play("cast salve").next_turn().lost == 3


def test_life_gain_can_be_doubled_or_forbidden():
    cards = [
        card("boon", "when you gain life, instead the amount is 2 x that much"),
        card("wastes", "players have cannot gain life"),
        spell("heal", "you gain 3 life"),
    ]
    assert town(seat(hand="heal", field="boon"), cards=cards).play("cast heal").lost == -6
    assert town(seat(hand="heal", field="wastes"), cards=cards).play("cast heal").lost == 0


def test_control_for_a_turn_goes_back():
    cards = [
        spell(
            "treason", "gain control of target enemy creature this turn; it gains haste this turn"
        )
    ]
    game = town(seat(hand="treason"), enemy=seat(field="r4/4"), cards=cards).play("cast treason")
    assert game.fight("r4/4").dealt == 4
    assert (game.next_turn().zone("field", FOE), game.lost) == (["r4/4"], 4)


def test_linked_abilities_share_what_was_exiled():
    ring = card(
        "ring",
        "when this enters: exile target enemy creature; remember it",
        "when this leaves: put the remembered card onto battlefield",
        type="Enchantment",
    )
    cards = [ring, spell("break", "destroy all enchantments")]
    game = town(seat(hand="ring; break"), enemy=seat(field="r1/1", exile="r2/2"), cards=cards)
    assert game.play("cast ring").zone("field", FOE) == []
    assert game.play("cast break").zone("field", FOE) == ["r1/1"]


@pytest.mark.parametrize(("answer", "lost"), [("pay: {1}", 0), ("refuse", 5)])
def test_unless_a_player_pays(answer, lost):
    cards = [spell("toll", "unless opponent pays ({1}): 1 random enemy player loses 5 life")]
    game = siege(seat(field="Forest"), enemy=seat(deck="toll"), cards=cards)
    assert game.until(answer).play(answer).lost == lost


def test_a_spell_that_cannot_be_countered_is_not():
    cards = [spell("cancel", "counter target spell"), card("sure", "on stack: cannot be countered")]
    game = town(seat(hand="sure; cancel"), cards=cards).play("cast sure", "cast cancel")
    assert game.zone("field") == ["sure"]


def test_a_hand_is_cut_to_seven_in_the_cleanup_step():
    game = town(seat(hand="Moat*9")).to_step(END_STEP)
    assert (game.count("hand"), game.enemy_turn().count("hand")) == (9, 7)


def test_an_instant_in_combat():
    game = town(seat(hand="Giant Growth", field="Forest; g1/1")).attack("g1/1")
    assert game.play("cast Giant Growth", "target g1/1").to_step(SECOND_MAIN).dealt == 4


@pytest.mark.parametrize(
    ("written", "message"),
    [
        (card("x", cost="2G"), "no mana cost"),
        (card("x", cost="{Q}"), "no mana symbol"),
        (card("x", type="Creture"), "Did you mean 'creature'"),
        (card("x", type="Instant"), "on use:"),
        (card("x", "on use: draw 1"), "only an instant or a sorcery"),
        (card("x", type="Creature"), "no toughness"),
        (card("x", hp=3), "only a boss"),
        (card("x", type="Boss"), "a boss needs"),
        (card("x", "{T}: add {1}"), "cannot be added"),
        (card("x", "{1}{T}: draw 1"), "a cost of its own"),
        (card("x", "as this enters: destroy target creature"), "does not use the stack"),
        (card("x", "as a sorcery: flying"), "an ability with a cost"),
        (card("x", "when this enters: create 1 (red creature) token"), "a size"),
        (card("x", "when this enters: roll d6 (7 (draw 1))"), "does not fit the table"),
    ],
)
def test_a_card_that_makes_no_sense_is_refused(written, message):
    with pytest.raises(InputError, match=message):
        define_card(catalog_of("city").game, written, {})
