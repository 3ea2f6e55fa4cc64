"""What only `city` asks of the catalog: mayors, enemies and Magic's card data."""

import json
from pathlib import Path

import pytest
from running import tenbin

from sim.catalog import Catalog
from sim.engine.errors import InputError
from sim.registry import load_game

CITY = load_game("city")
DATA = Path(__file__).parents[2] / "shared/data/magic"
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="needs the reference data in ../shared")

CARDS = """
[cards]
Ann = {type = "Legendary Creature - Elf", cost = "{G}", power = 1, toughness = 1}
Bob = {type = "Legendary Creature - Elf", cost = "{G}", power = 1, toughness = 1}
Moss = {type = "Land"}
"""
BEAR = {"name": "Test Bear", "layout": "normal", "type_line": "Creature — Bear", "oracle_text": ""}
BEAR |= {"mana_cost": "{1}{G}", "power": "2", "toughness": "3", "x_name_ja": "試験の熊"}


@pytest.fixture(autouse=True)
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TENBIN_CACHE", str(tmp_path / "cache"))

    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return name

    return write


def test_each_mayor_goes_to_a_deck_that_holds_it(write):
    catalog = Catalog(CITY, [write("cards.toml", CARDS)])
    both, named = (
        write("both", "1 Ann\n1 Bob\n3 Moss"),
        write("named", "Mayor\nBob\n\n1 Ann\n3 Moss"),
    )
    assert [deck.leader for deck in catalog.load_decks([both, both], ["bob", "Ann"])] == [
        "Bob",
        "Ann",
    ]
    assert [deck.leader for deck in catalog.load_decks([named, both], ["Ann"])] == ["Bob", "Ann"]
    assert catalog.warnings == []
    [deck] = catalog.load_decks([named], ["Ann"])
    assert (deck.leader, deck.cards) == ("Ann", ("Bob", "Moss", "Moss", "Moss"))
    assert "in place of Bob" in catalog.warnings[0]
    with pytest.raises(InputError, match="--mayor Ann: no deck"):
        catalog.load_decks([write("none", "3 Moss")], ["Ann"])


def test_enemies_that_are_loaded_together_keep_their_own_bosses(write):
    catalog = Catalog(CITY, [write("cards.toml", CARDS)])
    files = [write(f"e{hp}", f'deck = "3 Ann"\n[boss]\nhp = {hp}') for hp in (10, 20)]
    enemies = [catalog.load_enemy(file) for file in [*files, write("plain", "70 Ann\n\n1 Bob")]]
    assert [catalog.cards_for(enemies)[enemy.leader].hp for enemy in enemies] == [10, 20, 60]
    assert len(enemies[2].cards) == 71


def test_a_horde_plays_its_tokens_however_they_are_listed(write):
    zones = '<zone name="main"><card number="2" name="Walking Corpse"/></zone>'
    zones += '<zone name="tokens"><card number="40" name="Zombie Token "/></zone>'
    for text in [
        f"<cockatrice_deck>{zones}</cockatrice_deck>",
        "2 Walking Corpse\n40 Zombie Tokens",
        "2 Walking Corpse\n40 2/2 black Zombie creature tokens",
    ]:
        catalog = Catalog(CITY)
        cards = catalog.load_enemy(write("horde", text)).cards
        assert (cards, catalog.warnings) == (("Walking Corpse",) * 2 + ("Zombie",) * 40, [])


def test_only_a_creature_is_mayor_for_standing_first(write):
    catalog = Catalog(CITY, [write("cards.toml", CARDS + 'Keep = {type = "Legendary Land"}')])
    decks = [write(name, f"1 {name}\n3 Moss") for name in ("Ann", "Keep")]
    assert [deck.leader for deck in catalog.load_decks(decks)] == ["Ann", None]


def test_a_bad_line_in_an_enemys_list_is_placed_in_the_file(write):
    enemy = write("e.toml", '# Mine\ndeck = """\n3 Ann\n3 Nobody At All\n"""\n' + CARDS)
    with pytest.raises(InputError, match=r"(?s)e.toml, line 4: unknown card.*tenbin cards fetch"):
        Catalog(CITY).load_enemy(enemy)


def test_a_new_enemy_file_passes_its_check():
    assert tenbin("new", "enemy", "mine.toml").status == 0
    checked = tenbin("check", "city", "mine.toml", "--as-enemy", "--json").json()
    assert checked["legal"]
    assert "My Minion" in [card["name"] for card in checked["cards"]]


def test_a_card_from_data_is_known_with_cards_and_after_an_import(write):
    data = write("data.jsonl", json.dumps(BEAR))
    assert Catalog(CITY, [data]).find_card("試験の熊").toughness == 3
    with pytest.raises(InputError, match="unknown card"):
        Catalog(CITY).find_card("Test Bear")
    assert tenbin("cards", "import", data).status == 0
    assert Catalog(CITY).find_card("test bear").support == "full"
    newer = write("newer.json", json.dumps([BEAR | {"toughness": "4", "x_name_ja": None}]))
    assert Catalog(CITY, [newer]).find_card("試験の熊").toughness == 4


def test_a_cards_own_text_says_how_many_a_deck_may_hold(write):
    bear = BEAR | {"oracle_text": "A deck can have up to seven cards named Test Bear."}
    catalog = Catalog(CITY, [write("data.jsonl", json.dumps(bear))])
    found = []
    for copies in (7, 8):
        deck = catalog.load_deck(write("deck", f"{copies} Test Bear"))
        problems = CITY.check_deck(deck, catalog.cards, CITY.options())
        found += [problem for problem in problems if "copies" in problem]
    assert found == ["it has 8 copies of Test Bear, and the limit is 7 (C4): remove 1"]


@pytest.fixture(scope="module")
def with_data(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TENBIN_CACHE", str(tmp_path_factory.mktemp("cache")))
        return Catalog(CITY, [DATA / "cards.jsonl.gz"])


SAMPLES = {
    "archidekt_ally_tribal.txt": (99, 0, "Katara, the Fearless"),
    "archidekt_collection.csv": (43, 0, None),
    "arena_brawl_commander.txt": (99, 0, "Teysa, Opulent Oligarch"),
    "arena_companion.txt": (80, 15, None),
    "arena_japanese_excerpt.txt": (22, 0, "Atraxa, Grand Unifier"),
    "cockatrice_elves.cod": (99, 0, "Freyalise, Llanowar's Fury"),
    "cockatrice_single_quotes.cod": (60, 15, None),
    "commander_headers.dec": (99, 0, "Gilanra, Caller of Wirewood"),
    "forge_commander.dck": (99, 6, "Uro, Titan of Nature's Wrath"),
    "forge_precon.dck": (99, 0, "Marath, Will of the Wild"),
    "ja_brackets_colon.txt": (60, 15, None),
    "ja_brackets_space.txt": (60, 15, None),
    "ja_name_times_count.txt": (30, 0, None),
    "manabox_collection.csv": (42, 0, None),
    "moxfield_collection.csv": (43, 0, None),
    "moxfield_excerpt.txt": (10, 0, "Bilbo, Birthday Celebrant"),
    "mtgo.txt": (60, 15, None),
    "mtgo_60.dek": (60, 15, None),
    "mtgo_commander.dek": (99, 0, "Sharuum the Hegemon"),
    "plain_commander_last.txt": (99, 0, "The Thirteenth Doctor"),
    "scryfall_deck.csv": (99, 0, "Vial Smasher the Fierce"),
    "xmage.dck": (60, 15, None),
}


@needs_data
@pytest.mark.parametrize("name", SAMPLES)
def test_a_genuine_export_loads(with_data, name):
    deck = with_data.load_deck(DATA / "formats" / name)
    assert (len(deck.cards), len(deck.side), deck.leader) == SAMPLES[name]


@needs_data
def test_each_published_commander_deck_has_a_mayor_and_99_cards(with_data):
    decks = with_data.load_decks((DATA / "decks/tribal").iterdir())
    assert [(len(deck.cards), bool(deck.leader)) for deck in decks] == [(99, True)] * 18


@needs_data
def test_the_published_enemy_lists_load(with_data):
    enemies = {p.stem: with_data.load_enemy(p).cards for p in (DATA / "decks/enemy").iterdir()}
    assert enemies["city_defense_goblin_army.ja"] == enemies["city_defense_goblin_army"]
    assert "Unquenchable Fury (challenge)" in enemies["theros_battle_the_horde"]
    zombies = {"200": 119, "hard": 55, "medium": 55, "original": 55}
    assert {name: enemies[f"zombie_{name}"].count("Zombie") for name in zombies} == zombies
    zombie = with_data.cards["Zombie"]
    assert (zombie.power, zombie.toughness, zombie.colors, zombie.is_token) == (2, 2, "B", True)
