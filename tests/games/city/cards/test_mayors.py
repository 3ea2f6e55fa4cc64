"""The mayors of the published tribal decks."""

from city_cards import shows
from city_scenario import FOE, card, seat, spell, town

from sim.magic.terms import SECOND_MAIN

AS_PLAYER = {"boss_counts_as_player": True}


def kin(tribe, *abilities, **fields):
    table = {"type": f"Creature - {tribe}", "power": 2, "toughness": 2} | fields
    return card(tribe.lower(), *abilities, **table)


def table(*cards, enemy=None, rules=None, **zones):
    return town(seat(**zones), enemy=enemy, cards=cards, rules=rules)


@shows("Gisela, the Broken Blade")
def test_gisela_melds_and_both_halves_die_together():
    gisela, bruna = "Gisela, the Broken Blade", "Bruna, the Fading Light"
    cards = [card(bruna), spell("kill", "destroy all own creatures")]
    assert table(*cards, field=gisela).enemy_turn().size(gisela) == (4, 3)
    game = table(*cards, field=f"{gisela}; {bruna}", hand="kill", enemy=seat(deck="r1/1"))
    game.next_turn()
    assert (game.size(gisela), game.count("field"), game.zone("field", FOE)) == ((9, 10), 1, [])
    assert game.play("cast kill").zone("graveyard") == [bruna, gisela, "kill"]


@shows("Arahbo, Roar of the World")
def test_arahbo_helps_from_the_command_zone_and_doubles_on_the_battlefield():
    name = "Arahbo, Roar of the World"
    assert table(kin("Cat"), mayor=name, field="cat").fight("cat").dealt == 5
    game = table(kin("Cat"), field=f"{name}; cat; Forest*2; Plains").attack("cat")
    assert game.play("choose to pay").to_step(SECOND_MAIN).dealt == 10


@shows("The Ur-Dragon")
def test_the_ur_dragon_discounts_other_dragons_and_draws_for_each_attacker():
    dragon = kin("Dragon", cost="{1}")
    lands = "Plains; Island; Swamp; Mountain; Forest*4"
    game = table(dragon, mayor="The Ur-Dragon", hand="dragon", field=lands)
    assert not game.can("cast The Ur-Dragon")
    assert table(dragon, mayor="The Ur-Dragon", hand="dragon").can("cast dragon")
    game = table(dragon, field="The Ur-Dragon; dragon; g1/1", deck="r1/1; Forest")
    game.attack("The Ur-Dragon", "dragon", "g1/1").play("choose to put", "pick r1/1")
    assert (game.zone("hand"), "r1/1" in game.zone("field")) == (["Forest"], True)


@shows("Freyalise, Llanowar's Fury")
def test_freyalise():
    name = "Freyalise, Llanowar's Fury"
    game = table(mayor=name, field="Forest*5; Sol Ring").play("cast Freyalise", "+2")
    assert game.permanent(name).counters == {"loyalty": 5}
    game.next_turn(2).play("+2").next_turn(3)
    assert game.play("-6").count("hand") == 2 + 2


@shows("Lathril, Blade of the Elves")
def test_lathril():
    name = "Lathril, Blade of the Elves"
    assert table(field=name).fight(name).count("field") == 1
    assert table(field=name, rules=AS_PLAYER).fight(name).count("field") == 3
    assert not table(field=f"{name}; g1/1*9").can("activate")
    game = table(field=f"{name}; g1/1*10").play("activate")
    assert (game.lost, game.dealt) == (-10, 0)


@shows("Tegwyll, Duke of Splendor")
def test_tegwyll():
    name = "Tegwyll, Duke of Splendor"
    game = table(kin("Faerie", "sacrifice this: do nothing"), field=f"{name}; faerie")
    assert (game.size(name), game.size("faerie")) == ((2, 3), (3, 3))
    assert (game.play("activate").count("hand"), game.lost) == (1, 1)


@shows("Zada, Hedron Grinder")
def test_zada_spreads_a_spell_that_targets_only_her():
    name = "Zada, Hedron Grinder"
    cards = [spell("rush", "target creature gains +1/+0 this turn; draw 1"), card("shy", "shroud")]
    zones = {"field": f"{name}; r1/1; g1/1; shy", "hand": "rush"}
    game = table(*cards, **zones).play("cast rush", "target Zada")
    assert (game.count("hand"), game.size("r1/1"), game.size(name)) == (3, (2, 1), (4, 3))
    assert table(*cards, **zones).play("cast rush", "target r1/1").count("hand") == 1


@shows("Éowyn, Shieldmaiden")
def test_eowyn_needs_another_human_to_have_entered():
    name, human = "Éowyn, Shieldmaiden", kin("Human")
    assert table(human, field=f"{name}; human").enemy_turn().count("field") == 2
    game = table(human, field=f"{name}; human*2", hand="human").play("cast human").enemy_turn()
    assert (game.count("field"), game.count("hand")) == (6, 1)


@shows("Hakbal of the Surging Soul")
def test_hakbal():
    name = "Hakbal of the Surging Soul"
    game = table(kin("Merfolk"), field=f"{name}; merfolk", deck="Forest; r1/1")
    game.until("leave r1/1").do("leave r1/1").attack(name)
    game.play("pay: put 1 own land card in hand onto battlefield")
    assert (game.size("merfolk"), "Forest" in game.zone("field")) == ((3, 3), True)
    game = table(field=name, deck="r1/1").until("leave r1/1").do("leave r1/1").attack(name)
    assert game.zone("hand") == ["r1/1"]


@shows("Anowon, the Ruin Thief")
def test_anowon_mills_for_all_the_damage_and_draws_once():
    name, foe = "Anowon, the Ruin Thief", seat(deck="r1/1*9")
    game = table(kin("Rogue"), field=f"{name}; rogue", enemy=foe, rules=AS_PLAYER)
    game.fight(name, "rogue")
    assert (game.count("graveyard", FOE), game.count("hand")) == (5, 1)


@shows("Sliver Gravemother")
def test_the_gravemother_gives_encore_and_lifts_the_legend_rule():
    sliver = kin("Sliver", cost="{G}{G}", type="Legendary Creature - Sliver")
    zones = {"graveyard": "sliver", "field": "Sliver Gravemother; sliver; Swamp"}
    assert not table(sliver, **zones).can("activate")
    zones["field"] += "*2"
    game = table(sliver, **zones).play("activate sliver")
    assert (game.zone("field").count("sliver"), game.zone("exile")) == (2, ["sliver"])


@shows("Hazel of the Rootbloom")
def test_hazel_taps_tokens_for_mana_and_copies_a_squirrel_twice():
    nuts = spell("nuts", 'create 2 (1/1 "Squirrel" creature) tokens')
    cards = [nuts, card("gold", cost="{R}{U}")]
    game = table(*cards, field="Hazel of the Rootbloom", hand="nuts; gold").play("cast nuts")
    game.play("activate Hazel", "X = 2", "add {R}", "add {U}", "cast gold")
    assert (game.lost, game.enemy_turn().zone("field").count("Squirrel")) == (2, 4)


@shows("Edgar Markov")
def test_edgar():
    game = table(mayor="Edgar Markov", field="Swamp", hand="b1/1").play("cast b1/1")
    assert game.zone("field") == ["Swamp", "Vampire", "b1/1"]
    assert table(field="Edgar Markov; b1/1").fight("Edgar", "b1/1").dealt == 5 + 2


@shows("Clavileño, First of the Blessed")
def test_clavileno():
    cards = [spell("kill", 'destroy all own "Demon" creatures')]
    game = table(*cards, field="Clavileño, First of the Blessed; b1/1", hand="kill")
    game.fight("b1/1").play("cast kill")
    assert (game.size("Vampire Demon"), game.permanent("Vampire Demon").tapped) == ((4, 3), True)
    assert game.count("hand") == 1


@shows("Inalla, Archmage Ritualist")
def test_inalla_copies_a_wizard_for_a_turn():
    wizard = kin("Wizard", "when this enters: draw 1")
    game = table(wizard, mayor="Inalla, Archmage Ritualist", field="Island", hand="wizard")
    game.play("cast wizard")
    while not game.can("choose to pay"):
        game.do(game.options[0])
    assert game.play("choose to pay").fight("wizard").dealt == 2
    assert (game.enemy_turn().count("hand"), game.zone("field")) == (2, ["Island", "wizard"])


@shows("Temmet, Naktamun's Will")
def test_temmet_loots_once_for_an_attack_which_pumps_zombies():
    name = "Temmet, Naktamun's Will"
    game = table(kin("Zombie"), field=f"{name}; zombie").fight(name, "zombie")
    assert (game.dealt, game.count("graveyard")) == (5 + 3, 1)


@shows("Gisa and Geralf")
def test_gisa_and_geralf_cast_one_zombie_a_turn():
    game = table(kin("Zombie"), hand="Gisa and Geralf", field="Island*2; Swamp*2", deck="zombie*2")
    assert not game.play("cast Gisa").play("cast zombie").can("cast zombie")
    assert game.count("graveyard") == 3
