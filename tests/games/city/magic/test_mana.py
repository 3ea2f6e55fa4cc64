"""Paying for things, and the solver against a search of every way to tap."""

import itertools
import random

import pytest
from city_scenario import ME, card, seat, spell, town

from sim.engine.terms import BATTLEFIELD
from sim.magic.rules.costs import ManaCost
from sim.magic.rules.mana import can_pay, gather_mana, pay

SOURCES = [
    card("filter", "{T}: add {C}", "{W/B}, {T}: add {W}{W} or {W}{B} or {B}{B}", type="Land"),
    card("lotus", "{T}: add 3 mana of any color", type="Artifact"),
    card("karoo", "{T}: add {G}{W}", type="Land"),
    card("tribal", 'only for "Elf" spells: {T}: add 1 mana of any color', type="Land"),
    card("snowy", type="Basic Snow Land - Forest", cost=""),
    card("dual", type="Land - Forest Island", cost=""),
]


def table(field, cost, **fields):
    thing = card("thing", **{"type": "Artifact", "cost": cost} | fields)
    return town(seat(field=field, hand="thing"), cards=[*SOURCES, thing])


def tapped(game):
    return sorted(c.printed.id for c in game.cards(ME, BATTLEFIELD) if c.tapped)


@pytest.mark.parametrize(
    ("field", "cost", "payable"),
    [
        ("Plains; Island; Swamp; Mountain; Forest", "{W}{U}{B}{R}{G}", True),
        ("Forest*5", "{1}{R}", False),
        ("Gruul Guildgate; Mountain", "{R}{G}", True),
        ("Gruul Guildgate; Mountain", "{G}{G}", False),
        ("dual; Forest", "{G}{U}", True),
        ("Sol Ring; Llanowar Elves", "{2}{G}", True),
        ("Forest", "{C}", False),
        ("Orzhov Signet", "{W}", False),
        ("Orzhov Signet; Forest", "{W}{B}", True),
        ("Orzhov Signet; Forest", "{G}{W}", False),
        ("Orzhov Signet; Gruul Signet; Island", "{W}{B}{R}", True),
        ("Orzhov Signet; Gruul Signet", "{1}", False),
        ("filter; Plains", "{B}{B}", True),
        ("filter; Forest", "{B}", False),
        ("lotus", "{R}{R}{R}", True),
        ("lotus", "{R}{G}", False),
        ("karoo", "{G}{W}", True),
        ("karoo", "{G}{G}", False),
        ("Forest", "{G/W}", True),
        ("Forest*2; Plains", "{2/W}{2/W}", True),
        ("Forest*3", "{2/W}{2/W}", False),
        ("snowy", "{S}", True),
        ("Forest", "{S}", False),
        ("tribal", "{1}", False),
    ],
)
def test_what_can_be_paid(field, cost, payable):
    game = table(field, cost)
    assert game.can("cast thing") == payable
    if payable:
        assert "thing" in game.play("cast thing").zone("field")


def test_restricted_mana_pays_for_what_it_names():
    assert table("tribal", "{U}", type="Creature - Elf", toughness=1).can("cast thing")


@pytest.mark.parametrize(("field", "lost"), [("Forest", 2), ("Swamp", 0)])
def test_phyrexian_mana_is_paid_with_life_only_when_it_must_be(field, lost):
    assert table(field, "{B/P}").play("cast thing").lost == lost


@pytest.mark.parametrize(
    ("field", "cost", "used"),
    [
        ("Llanowar Elves; Forest", "{G}", ["Forest"]),
        ("Karplusan Forest; Forest", "{G}", ["Forest"]),
        ("Gruul Guildgate; Mountain", "{1}", ["Mountain"]),
    ],
)
def test_the_source_that_is_least_missed_pays(field, cost, used):
    game = table(field, cost).play("cast thing")
    assert (tapped(game), game.lost) == (used, 0)


def test_the_colours_of_the_rest_of_the_hand_are_kept():
    game = town(seat(field="Forest; Mountain", hand="Sol Ring; Llanowar Elves"))
    assert tapped(game.play("cast Sol Ring")) == ["Mountain"]


def test_spare_mana_floats_until_the_step_ends():
    cards = [card(name, type="Artifact", cost="{1}") for name in ("one", "two")]
    game = town(seat(field="Sol Ring", hand="one; two"), cards=cards).play("cast one")
    assert game.can("cast two")
    assert not game.do("pass").can("cast two")


def test_a_sick_creature_gives_no_mana():
    game = town(seat(field="Forest", hand="Llanowar Elves; Elvish Mystic"))
    assert not game.play("cast Llanowar Elves").can("cast Elvish Mystic")


def test_a_source_cannot_pay_for_its_own_tap():
    assert not town(seat(field="Mind Stone")).can("activate")


def test_a_ritual_and_a_source_that_needs_a_choice_fill_the_pool():
    cards = [
        spell("ritual", "add {B}{B}"),
        card("altar", "sacrifice 1 creature: add 1 mana of any color", type="Artifact"),
        card("thing", type="Artifact", cost="{B}{B}{U}"),
    ]
    game = town(seat(hand="ritual; thing", field="altar; g1/1"), cards=cards).play("cast ritual")
    assert game.play("activate altar", "add {U}", "cast thing").zone("field") == ["altar", "thing"]


def test_one_land_a_turn_unless_a_card_allows_more():
    cards = [card("explorer", "you have land plays +1")]
    assert not town(seat(hand="Forest*3")).do("play Forest").can("play")
    game = town(seat(hand="Forest*3", field="explorer"), cards=cards)
    assert not game.do("play Forest", "play Forest").can("play")


# What each source can do: the mana that it takes, and the mana that it gives.
USES = {
    "Forest": [(0, "G")],
    "Swamp": [(0, "B")],
    "Gruul Guildgate": [(0, "R"), (0, "G")],
    "Caves of Koilos": [(0, "C"), (0, "W"), (0, "B")],
    "Sol Ring": [(0, "CC")],
    "Orzhov Signet": [(1, "WB")],
    "Gruul Signet": [(1, "RG")],
    "lotus": [(0, color * 3) for color in "WUBRG"],
    "karoo": [(0, "GW")],
}


def by_brute_force(sources, pips, generic, pool=""):
    if all(pool.count(pip) >= pips.count(pip) for pip in pips) and len(pool) >= len(pips) + generic:
        return True
    for at, source in enumerate(sources):
        for fee, mana in USES[source]:
            for paid in set(itertools.combinations(pool, fee)):
                left = pool.replace("".join(paid), "", fee)
                if by_brute_force(sources[:at] + sources[at + 1 :], pips, generic, left + mana):
                    return True
    return False


def test_the_solver_agrees_with_brute_force_and_can_pay_what_it_promises():
    game = town(seat(deck=";".join(USES)), cards=SOURCES)
    state, empty, dice, payable = game.state, game.state.clone(), random.Random(1), 0
    for _ in range(400):
        state.copy_from(empty)
        sources = dice.choices(list(USES), k=dice.randint(1, 4))
        for source in sources:
            game.put(ME, BATTLEFIELD, source)
        pips, generic = "".join(dice.choices("WBRG", k=dice.randint(0, 3))), dice.randint(0, 3)
        cost = ManaCost(f"{{{generic}}}" + "".join(f"{{{pip}}}" for pip in pips))
        gather_mana(state, ME)
        found = can_pay(state, ME, cost, 0, state.cards[ME], False)
        assert found == by_brute_force(sources, pips, generic), (sources, cost.text)
        assert pay(state, ME, cost, 0, state.cards[ME], False) == found
        payable += found
    assert 100 < payable < 300


@pytest.mark.parametrize(
    ("pips", "generic", "payable"),
    [("G" * 30, 30, True), ("G" * 30, 31, False), ("G" * 31, 0, False), ("G" * 25 + "U", 0, False)],
)
def test_a_cost_of_many_pips_is_settled_without_trying_every_order(pips, generic, payable):
    game = town(seat(field="karoo*30"), cards=SOURCES)
    cost = ManaCost(f"{{{generic}}}" + "".join(f"{{{pip}}}" for pip in pips))
    gather_mana(game.state, ME)
    assert can_pay(game.state, ME, cost, 0, game.state.cards[ME], False) == payable
