"""The keywords that are triggers, and last-known values."""

import pytest
from city_scenario import ALLY, FOE, ME, card, seat, siege, spell, town

from sim.engine.terms import DECK
from sim.magic.terms import SECOND_MAIN

KILL = spell("kill", "destroy all own creatures")


def table(*cards, enemy=None, **zones):
    return town(seat(**zones), enemy=enemy, cards=cards)


@pytest.mark.parametrize(("keyword", "size"), [("undying", (3, 3)), ("persist", (1, 1))])
def test_it_comes_back_once(keyword, size):
    lord = card("lord", f"own creatures have ({keyword})", type="Enchantment")
    game = table(lord, KILL, field="lord; g2/2", hand="kill*2")
    assert game.play("cast kill").size("g2/2") == size
    assert game.play("cast kill").zone("field") == ["lord"]


@pytest.mark.parametrize(
    ("keyword", "attackers", "dealt"),
    [
        ("exalted", ["g1/1"], 2),
        ("exalted", ["g1/1", "it"], 3),
        ("battle cry", ["g1/1", "it"], 4),
        ("mentor", ["g1/1", "it"], 4),
        ("training", ["g1/1", "it"], 3),
        ("training", ["g3/3", "it"], 6),
        ("mobilize 2", ["it"], 4),
        ("dethrone", ["it"], 2),
        ("when this is unblocked: this gains +3/+0 this turn", ["it"], 5),
    ],
)
def test_attacking(keyword, attackers, dealt):
    game = table(card("it", keyword), field="it; g1/1; g3/3")
    assert game.fight(*attackers).dealt == dealt


@pytest.mark.parametrize(
    ("keyword", "blocker", "can"),
    [
        ("intimidate", "g1/1", False),
        ("intimidate", "r1/1", True),
        ("skulk", "g3/3", False),
        ("skulk", "g2/2", True),
        ("shadow", "g1/1", False),
        ("horsemanship", "g1/1", False),
        ('"Forest" walk', "g1/1", False),
        ('"Swamp" walk', "g1/1", True),
    ],
)
def test_evasion(keyword, blocker, can):
    foe = card("it", keyword, cost="{R}")
    game = siege(seat(field=f"{blocker}; Forest"), enemy=seat(field="it"), cards=[foe])
    assert game.skip(lambda s: game.can("block with") or s.phase >= SECOND_MAIN).can("block") == can


def test_flanking_afflict_and_bushido():
    foe = card("it", "flanking", "afflict 3", "bushido 1")
    game = siege(seat(field="g3/4"), enemy=seat(field="it"), cards=[foe]).block(("g3/4", "it"))
    game.to_step(SECOND_MAIN)
    assert (game.lost, game.zone("field"), game.zone("field", FOE)) == (3, [], ["it"])


def test_evolve_and_prowess():
    cards = [card("it", "evolve", "prowess"), spell("opt", "do nothing")]
    game = table(*cards, field="it; Forest*2", hand="g1/3; g3/3; opt")
    assert [game.play(f"cast {n}").size("it")[0] for n in ("g1/3", "g3/3", "opt")] == [3, 3, 4]


def test_a_living_weapon_keeps_its_germ_alive():
    axe = card("axe", "living weapon", "host has +2/+2", type="Artifact - Equipment")
    assert table(axe, hand="axe").play("cast axe").size("Phyrexian Germ") == (2, 2)


def test_devour_amplify_and_exploit():
    game = table(card("it", "devour 2"), hand="it", field="g1/1; r1/1")
    assert game.play("cast it", "pick g1/1", "pick r1/1").size("it") == (6, 6)
    elf = card("it", "amplify 1", type="Creature - Elf", power=1, toughness=1)
    assert table(elf, hand="it; g1/1; r1/1").play("cast it", "pick g1/1").size("it") == (2, 2)
    game = table(card("it", "exploit", "when this exploits: draw 1"), hand="it", field="g1/1")
    assert game.play("cast it", "choose to", "pick g1/1").count("hand") == 1
    game = table(card("it", "exploit", "when this exploits: draw 1"), hand="it")
    assert game.play("cast it", "choose to").count("hand") == 1


def test_a_sacrificed_or_destroyed_permanent_is_read_as_it_last_was():
    lord = card("lord", "own creatures have +2/+2", type="Enchantment")
    altar = card("altar", "sacrifice 1 own creature: you gain (power of it) life", type="Artifact")
    assert table(lord, altar, field="lord; altar; g1/1").play("activate").lost == -3
    text = "gain control of target enemy creature; destroy it; controller of it draws (power of it)"
    game = table(lord, spell("rob", text), field="lord", hand="rob", enemy=seat(field="r1/1"))
    assert game.play("cast rob").count("hand") == 3


def test_revealing_until_a_card_fits():
    text = "reveal until creature cards as L: put it into hand; put L into graveyard"
    game = table(spell("dig", text), hand="dig", deck="Swamp; g1/1; r1/1").play("cast dig")
    assert (game.zone("hand"), game.zone("graveyard")) == (["g1/1"], ["Swamp", "dig"])


def test_scry_orders_what_it_keeps():
    game = table(spell("see", "scry 3"), hand="see", deck="Swamp; g1/1; r1/1")
    game.play("cast see", "pick Swamp", "pick no more", "put r1/1")
    assert game.ids(ME, DECK)[-2:] == ["g1/1", "r1/1"]


def test_devotion_counts_hybrid_symbols_once():
    cards = [card("it", cost="{1}{B}{B/G}"), spell("tithe", "draw devotion to black and green")]
    assert table(*cards, field="it; g1/1; r1/1", hand="tithe").play("cast tithe").count("hand") == 3


def test_melee_works_against_a_player():
    game = siege(enemy=seat(field="it"), cards=[card("it", "melee")])
    assert game.to_step(SECOND_MAIN).lost == 3


def test_a_miracle_is_the_first_card_drawn():
    cards = [card("it", "miracle {0}", cost="{9}"), spell("flow", "draw 2")]
    assert table(*cards, hand="flow", deck="it").play("cast flow", "choose to").zone("field") == [
        "it"
    ]
    assert table(*cards, hand="flow", deck="Swamp; it").play("cast flow").count("hand") == 2


@pytest.mark.parametrize(
    ("quality", "lost"), [("an extra trigger", -22), ("an extra trigger when (cards enters)", -12)]
)
def test_abilities_can_trigger_again(quality, lost):
    throne = card("throne", f"own creatures have {quality}", type="Artifact")
    priest = card("it", "when this enters: you gain 1 life", "when this dies: you gain 10 life")
    game = table(throne, priest, KILL, field="throne", hand="it; kill").play("cast it")
    assert game.play("cast kill").lost == lost


def test_a_copied_spell_and_a_fight_are_events():
    cards = [
        card("it", "when own spells are copied or when this fights: you gain 1 life"),
        card(
            "duel",
            "replicate {G}",
            "on use: choose 1 own creature: it fights 1 enemy creature",
            type="Sorcery",
        ),
    ]
    game = table(*cards, field="it; Forest", hand="duel", enemy=seat(field="r0/9"))
    assert game.play("cast duel with replicate").lost == -3


def test_mana_can_last_the_turn_and_an_ability_can_cost_less():
    drake = card("it", "when this attacks: add {G} and keep it this turn")
    tome = card("tome", "costing (number of own creatures) less: {2}: draw 1", type="Artifact")
    assert not table(drake, tome, field="it; tome").can("activate")
    assert table(drake, tome, field="it; tome").fight("it").play("activate").count("hand") == 1
    assert not table(drake, tome, field="it; tome").fight("it").next_turn().can("activate")


def test_a_team_skips_a_step_that_one_of_its_players_skips():
    monk = card(
        "it", "you have skips the draw step and skips the upkeep", "when own upkeep begins: draw 5"
    )
    game = table(monk, field="it").next_turn()
    assert (game.count("hand"), game.count("hand", ALLY)) == (0, 0)
