"""Optional and alternative costs, permits, and spells that are cast by an effect."""

import pytest
from city_scenario import FOE, card, seat, siege, spell, town

from sim.engine.errors import InputError
from sim.magic.terms import DECLARE_BLOCKERS


def table(*cards, enemy=None, **zones):
    return town(seat(**zones), enemy=enemy, cards=cards)


def test_kicker_is_offered_if_it_can_be_paid_and_the_permanent_knows_of_it():
    kavu = card("kavu", "kicker {2}", 'when this enters, if paid "kicker": draw 2', cost="{G}")
    assert table(kavu, hand="kavu", field="Forest*2").options[1:] == ["cast kavu"]
    assert table(kavu, hand="kavu", field="Forest*3").play("cast kavu").count("hand") == 0
    game = table(kavu, hand="kavu", field="Forest*3").play("cast kavu with kicker")
    assert game.count("hand") == 2
    assert all(land.tapped for land in game.state.field(0) if land.printed.name == "Forest")


def test_multikicker_counts():
    pack = card("pack", "multikicker {G}", 'enters with (times paid "kicker") +1/+1 counters')
    game = table(pack, hand="pack", field="Forest*3")
    assert not game.can("× 4")
    assert game.play("kicker × 3").size("pack") == (5, 5)


def test_a_target_is_needed_only_by_the_branch_that_was_paid_for():
    text = (
        'if paid "overload": destroy all enemy creatures, otherwise: destroy target enemy creature'
    )
    blast = card("blast", "overload {G}", f"on use: {text}", type="Sorcery")
    foes = seat(field="ghost*2")
    game = table(blast, card("ghost", "shroud"), hand="blast", field="Forest", enemy=foes)
    assert game.options[1:] == ["cast blast by overload"]
    assert game.play("cast blast").zone("field", FOE) == []


def test_flashback_has_its_own_price_and_exiles_even_a_countered_spell():
    think = card("think", "flashback {G}, pay 3 life", "on use: draw 1", type="Sorcery", cost="{9}")
    deny = spell("deny", "counter target spell")
    game = table(think, deny, graveyard="think", hand="deny", field="Forest")
    game.do("cast think from the graveyard by flashback").play("cast deny")
    assert (game.zone("exile"), game.lost, game.count("hand")) == (["think"], 3, 0)


def test_flashback_can_be_granted():
    text = "all own sorcery cards in graveyard gain castable then exiled this turn"
    cards = [spell("past", text), spell("think", "draw 1", type="Sorcery")]
    game = table(*cards, graveyard="think", hand="past").play("cast past", "cast think")
    assert (game.zone("exile"), game.count("hand")) == (["think"], 1)


def test_a_permit_can_be_good_once_a_turn_and_only_for_its_controller():
    lord = card("lord", 'once a turn: "Elf" creature cards in graveyard have castable')
    me, ally = seat(field="lord; Forest*2", graveyard="g1/1; g2/2"), seat(field="Forest")
    game = town(me, ally, cards=[lord]).play("cast g1/1 from the graveyard")
    assert not game.can("cast g2/2")
    assert not game.do("pass").can("cast g2/2")
    assert game.next_turn().can("cast g2/2")


@pytest.mark.parametrize(("time", "turns"), [("this turn", 1), ("through own next turn", 2)])
def test_an_exiled_card_can_be_played_for_a_while(time, turns):
    dig = spell("dig", f"exile top 1 of own deck; them gain playable {time}")
    game = table(dig, hand="dig", deck="Forest").play("cast dig")
    seen = [game.can("play Forest"), *(game.next_turn(n).can("play Forest") for n in (2, 3))]
    assert seen == [True] * turns + [False] * (3 - turns)


def test_the_top_card_can_be_cast_by_one_who_sees_it():
    walker = card(
        "walker",
        "you have sees the top card",
        "creature cards among top 1 of own deck have castable",
    )
    game = table(walker, field="walker; Forest*2", deck="g1/1; Forest; g2/2")
    assert game.play("cast g1/1 from the library").options == ["pass in the first main phase"]


def test_buyback_returns_only_a_spell_that_resolves():
    again = card("again", "buyback {0}", "on use: you gain 1 life", type="Sorcery")
    game = table(again, spell("deny", "counter target spell"), hand="again; deny")
    assert "again" in game.play("cast again with buyback").zone("hand")
    assert "again" in game.do("cast again with buyback").play("cast deny").zone("graveyard")


def test_rebound_casts_it_once_more():
    game = table(card("echo", "rebound", "on use: you gain 1 life", type="Sorcery"), hand="echo")
    game.play("cast echo").until("choose to cast").play("choose to cast")
    assert (game.lost, game.zone("graveyard")) == (-2, ["echo"])


def test_dash_and_evoke():
    raider = card("raider", "dash {0}", cost="{9}")
    wisp = card("wisp", "evoke {0}", "when this enters: draw 1", cost="{9}")
    game = table(raider, wisp, hand="raider; wisp").play("cast raider", "cast wisp")
    assert (game.zone("graveyard"), game.fight("raider").dealt) == (["wisp"], 2)
    assert game.enemy_turn().zone("hand") == ["raider"]


def test_convoke_taps_creatures_for_their_colours_and_delve_exiles():
    cards = [card("choir", "convoke", cost="{1}{R}"), card("angler", "delve", cost="{2}{G}")]
    assert not table(*cards, hand="choir", field="g1/1*3").can("cast")
    game = table(*cards, hand="choir", field="g1/1; r1/1").play("cast choir")
    assert game.permanent("g1/1").tapped and game.permanent("r1/1").tapped
    assert not table(*cards, hand="angler", graveyard="g1/1*3").can("cast")
    game = table(*cards, hand="angler", graveyard="g1/1*3", field="Forest").play("cast angler")
    assert (game.count("exile"), game.count("graveyard")) == (2, 1)


def test_x_can_be_paid_in_creatures():
    altar = card("altar", "sacrifice X own creatures: draw X", type="Artifact")
    game = table(altar, field="altar; g1/1*2").do("activate altar")
    assert game.options == ["choose X = 0", "choose X = 1", "choose X = 2"]
    assert game.play("X = 2").count("hand") == 2


def test_x_can_be_chosen_as_an_effect_resolves():
    well = spell("well", "with any X: pay ({X}{G}): draw X")
    game = table(well, hand="well", field="Forest*3").play("cast well")
    assert game.options[-1] == "choose X = 2"
    assert game.play("X = 2").count("hand") == 2


def test_cycling_triggers_and_landcycling_searches():
    decree = card("decree", "cycling {G}", "when this is cycled: you gain 2 life", cost="{9}")
    game = table(decree, hand="decree", field="Forest").play("activate decree")
    assert (game.lost, game.count("hand"), game.zone("graveyard")) == (-2, 1, ["decree"])
    ent = card("ent", 'cycling {0} for "Forest" cards', cost="{9}")
    game = table(ent, hand="ent", deck="Swamp; Forest").play("activate ent", "pick Forest")
    assert game.zone("hand") == ["Forest"]


def test_madness():
    cards = [card("imp", "madness {G}", cost="{9}"), spell("rot", "discard 1")]
    game = table(*cards, hand="imp; rot", field="Forest").play("cast rot", "choose to cast")
    assert game.zone("field") == ["Forest", "imp"]


def test_cascade_passes_lands_and_dearer_cards_and_buries_them():
    cards = [card("elf", "cascade", cost="{2}"), card("big", cost="{2}")]
    game = table(*cards, hand="elf", field="Forest*2", deck="Swamp; big; r1/1")
    game.play("cast elf", "choose to cast")
    assert {"r1/1", "elf"} < set(game.zone("field"))
    assert sorted(game.ids(0, 0)[:2]) == ["Swamp", "big"]


def test_a_discovered_card_that_is_not_cast_goes_to_the_hand():
    game = table(spell("dig", "discover 1"), hand="dig", deck="r1/1")
    assert game.play("cast dig", "decline").zone("hand") == ["r1/1"]


def test_foretell_waits_for_a_later_turn_and_suspend_for_its_counters():
    game = table(card("omen", "foretell {0}", cost="{9}"), hand="omen", field="Forest*2")
    assert not game.play("activate omen").can("cast omen")
    assert "omen" in game.next_turn().play("cast omen").zone("field")
    game = table(card("rift", "suspend 2 {0}", cost="{9}"), hand="rift").play("activate rift")
    assert game.next_turn().zone("exile") == ["rift"]
    assert game.until("choose to cast").play("choose to cast").has("rift", "haste")


def test_an_unearthed_creature_is_exiled_however_it_leaves():
    cards = [card("rat", "unearth {0}"), spell("flee", "return all own creatures to hand")]
    game = table(*cards, graveyard="rat").play("activate rat")
    assert game.fight("rat").dealt == 2
    assert game.enemy_turn().zone("exile") == ["rat"]
    game = table(*cards, graveyard="rat", hand="flee").play("activate rat").play("cast flee")
    assert game.zone("exile") == ["rat"]


def test_ninjutsu():
    game = table(card("ninja", "ninjutsu {0}", cost="{9}"), hand="ninja", field="g1/1")
    game.attack("g1/1").to_step(DECLARE_BLOCKERS).play("activate ninja").enemy_turn()
    assert (game.dealt, game.zone("hand")) == (2, ["g1/1"])


def test_a_spell_can_be_forbidden():
    law = card("law", "spells with mana value <= 1 have cannot be cast")
    game = table(law, hand="g1/1", field="law; Forest", enemy=seat(deck="r1/1"))
    assert not game.can("cast")
    assert game.next_turn().zone("field", FOE) == []


def test_the_enemy_pays_no_kicker_or_echo_and_uses_no_flashback():
    kavu = card("kavu", "kicker {0}", 'when this enters, if paid "kicker": draw 2', "echo {1}")
    think = card("think", "flashback {0}", "on use: draw 1", type="Sorcery")
    foe = seat(deck="kavu; blank*9", graveyard="think")
    game = siege(enemy=foe, cards=[kavu, think]).next_turn()
    assert (game.zone("field", FOE), game.count("hand", FOE)) == (["kavu"], 0)
    assert game.next_turn(3).zone("graveyard", FOE) == ["kavu", "think"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("own spells have (kicker {1})", "cannot be granted"),
        ("when this enters: this turn: {1}: draw 1", "needs a card"),
        ("in deck: {1}: draw 1", "cannot be activated"),
        ("while it is own turn: kicker {1}", "cannot have a condition"),
        ("other face: flying", "describes that face"),
        ("when you create tokens, may instead: draw 1", "cannot be optional"),
    ],
)
def test_what_the_rules_would_pass_over_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        table(card("lord", text), hand="lord")


def test_an_ability_can_work_from_exile_and_a_plotted_card_waits_for_a_main_phase():
    game = table(card("ghost", "in exile: {0}: put this onto battlefield"), exile="ghost")
    assert game.play("activate ghost").zone("field") == ["ghost"]
    game = table(card("ruse", "plot {0}", "flash", cost="{9}"), hand="ruse").play("activate ruse")
    assert not game.enemy_turn().can("cast ruse")
    assert game.next_turn().can("cast ruse")
