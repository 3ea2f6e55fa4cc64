"""Rules C3 and C4: each broken rule is named, with the card that breaks it."""

import pytest
from city_scenario import card
from running import tenbin
from tables import catalog_of

from sim.engine.spec import Deck
from sim.games.city.rules.construction import check_deck, check_enemy
from sim.games.city.spec import CityOptions

ELVES = catalog_of("city").load_deck("elves")
OWN = [
    card("Shifter", "changeling", type="Creature - Shapeshifter", toughness=1),
    card("Lord Shifter", "changeling", type="Legendary Creature - Elf", toughness=1, cost="{G}"),
    card("Warrior", type="Creature - Human Warrior", toughness=1),
    card("Rat Elf", type="Creature - Elf", toughness=1, any_copies=True),
    card("Again", type="Sorcery", extra_turns=True),
]
CARDS = dict(catalog_of("city").cards) | {spec.id: spec for spec in OWN}


def problems(add=(), remove=None, mayor=ELVES.leader, **rules):
    """Of `elves`, with some cards in place of as many Forests, or of those named."""
    cards = list(ELVES.cards)
    for name in ["Forest"] * len(add) if remove is None else remove:
        cards.remove(name)
    deck = Deck(name="mine", cards=(*cards, *add), leader=mayor)
    return check_deck(deck, CARDS, CityOptions(**rules))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"remove": ["Forest"]}, "has 59 cards with its mayor, and needs exactly 60 (C3): add 1"),
        ({"add": ["Forest"] * 2, "remove": []}, "has 62 cards"),
        ({"mayor": None, "add": ["Forest"], "remove": []}, "names no mayor (C3)"),
        ({"mayor": "Rat Elf", "add": []}, "Rat Elf, is not a legendary creature (C3)"),
        ({"mayor": "Lord Shifter"}, "Lord Shifter, has changeling (C3)"),
        ({"add": ["Sol Ring"]}, "2 copies of Sol Ring, and the limit is 1 (C4)"),
        ({"add": [ELVES.leader]}, "2 copies of Ezuri"),
        ({"add": ["Again"]}, "Again gives extra turns"),
        ({"add": ["Lightning Bolt"]}, "Lightning Bolt has {R} in its colour identity"),
        ({"add": ["Mountain"]}, "Mountain has {R} in its colour identity"),
        ({"add": ["Gruul Signet"]}, "Gruul Signet has {R} in its colour identity"),
        ({"add": ["Elite Vanguard"]}, "Elite Vanguard shares no creature type with the mayor"),
        ({"add": ["Zombie"]}, "Zombie is a token"),
        ({"banned": ("太陽の指輪",)}, "Sol Ring is on the house list"),
    ],
)
def test_c3_c4_a_broken_rule_is_named(change, words):
    assert any(words in problem for problem in problems(**change))


def test_c4_twenty_creatures_with_the_mayor():
    creatures = [name for name in ELVES.cards if "creature" in CARDS[name].types]
    for kept, found in ((19, []), (18, ["it has 19 creatures, and needs 20 (C4): add 1"])):
        gone = creatures[kept:]
        assert problems(["Forest"] * len(gone), gone) == found


def test_c4_what_is_allowed():
    assert problems(["Shifter", "Warrior", "Rat Elf", "Rat Elf", "Mind Stone"]) == []


def test_an_enemy_has_one_boss_and_none_in_its_list():
    deck = Deck(name="foe", cards=("The Storm Roc",), leader="Zombie")
    in_the_list, not_a_boss = check_enemy(deck, CARDS, CityOptions())
    assert "The Storm Roc is a boss" in in_the_list
    assert "type = 'Boss'" in not_a_boss


def test_check_lists_every_problem_and_exits_with_1(tmp_path):
    (path := tmp_path / "deck.txt").write_text(f"Mayor\n1 {ELVES.leader}\n\nDeck\n2 Doom Blade\n")
    result = tenbin("check", "city", str(path), "--json")
    report = result.json()
    assert (result.status, report["legal"], len(report["problems"])) == (1, False, 4)
