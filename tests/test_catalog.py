import io
import json
import sys
from collections import Counter
from pathlib import Path

import pytest
import xlsxwriter

from sim import notation
from sim.catalog import Catalog, deck_names, enemy_names
from sim.engine.errors import InputError
from sim.formats.cardfiles import read_cards
from sim.formats.search import Search, read_range
from sim.formats.templates import card_toml
from sim.registry import game_names, load_game

IJINDEN = load_game("ijinden")
PRINTINGS = Path(__file__).parents[2] / "shared/data/ijinden/cards.json"
FES_2024 = "B8wBxXxexoRGiVikyTz6zs0AA"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TENBIN_CACHE", str(tmp_path / "cache"))
    return tmp_path


@pytest.fixture
def write(folder):
    def write(name, text):
        (folder / name).write_text(text, encoding="utf-8")
        return name

    return write


@pytest.mark.parametrize("name", game_names())
def test_every_bundled_list_loads_with_no_warning_and_is_closed_over_its_tokens(name):
    catalog = Catalog(game := load_game(name))
    decks = [*map(catalog.load_deck, deck_names(game)), *map(catalog.load_enemy, enemy_names(game))]
    cards = catalog.cards_for(decks)
    assert notation.define_cards(game, cards).keys() >= {c for deck in decks for c in deck.cards}
    assert catalog.warnings == []


@pytest.mark.parametrize("name", game_names())
def test_every_bundled_card_survives_being_written_as_toml(name):
    cards = list(Catalog(game := load_game(name)).cards.values())
    text = "\n".join(map(card_toml, cards))
    assert [card.spec for card in read_cards(text, "f", game.card_type)] == cards


def test_a_deck_is_a_name_a_file_a_code_or_an_address(write, monkeypatch):
    catalog = Catalog(IJINDEN)
    bundled = catalog.load_deck("fes-2024")
    text = "\n".join(f"{count} {card}" for card, count in Counter(bundled.cards).items())
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    url = f"https://sweetpotato.github.io/ijinden-deck-builder/?a=b#/deck/{FES_2024}"
    names = {
        "FES-2024": "fes-2024",
        write("a=b.txt", text): "a=b",
        "mine=a=b.txt": "mine",
        "-": "pasted",
        FES_2024: "code-B8wBxXx",
        url: "code-B8wBxXx",
        f"mine={url}": "mine",
    }
    for argument, name in names.items():
        deck = catalog.load_deck(argument)
        assert (deck.name, Counter(deck.cards)) == (name, Counter(bundled.cards))
    assert catalog.deck_code(bundled) == FES_2024


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda catalog: load_game("ijnden"), "Did you mean 'ijinden'"),
        (lambda catalog: catalog.load_deck("bleu"), "Did you mean 'blue'"),
        (lambda catalog: catalog.load_deck(FES_2024[:-3]), "deck code, it is cut short"),
        (lambda catalog: catalog.load_deck("R/G=red"), "name before = cannot hold /.*'R-G=red'"),
        (lambda catalog: catalog.load_deck("mine="), "a name before = and a deck after it"),
        (lambda catalog: catalog.load_deck("."), "is a folder"),
        (lambda catalog: catalog.load_deck("x" * 5000), "neither a file nor"),
        (lambda catalog: catalog.load_deck("https://example.org/decks/1"), "Export the list"),
        (lambda catalog: catalog.load_deck("red", ["R-1"]), "has no mayors"),
        (lambda catalog: catalog.load_enemy("red"), "has no enemy"),
        (lambda catalog: catalog.find_card("上杉謙心"), "Did you mean '上杉謙信'"),
        (lambda catalog: Catalog(IJINDEN, ["gone.toml"]), "gone.toml: no such file"),
    ],
)
def test_a_bad_argument_is_refused_with_a_fix(ask, message):
    with pytest.raises(InputError, match=message):
        ask(Catalog(IJINDEN))


def test_a_users_card_replaces_a_bundled_one_and_is_found_as_it_was(write):
    catalog = Catalog(IJINDEN, [write("mine", '[cards.r-1]\ntype = "ijin"\nlevel = 1\npower = 1')])
    card = catalog.find_card("上杉謙信")
    assert (card.id, card.power, card.abilities, card.number) == ("R-1", 1, (), 1)


def test_a_users_file_is_checked_whole_and_each_fault_has_its_line(write):
    text = '[cards.A]\ntype = "haikei"\nlevel = 1\nabilities = [\n"haste",\n"hsate",\n]\n'
    text += '[cards.B]\ntype = "haikei"\nlevel = 1\nlegacy = "drow 1"\n'
    with pytest.raises(InputError, match=r"(?s)mine.toml, line 6: .*hsate.*line 11: .*drow"):
        Catalog(IJINDEN, [write("mine.toml", text)])


def test_one_japanese_sheet_is_both_cards_and_a_deck_with_no_code(write):
    sheet = write(
        "s.csv", "番号,名前,種類,色,レベル,パワー,枚数\nX-1,剣士,イジン,赤/青,２,2000,4\n"
    )
    catalog = Catalog(IJINDEN, [sheet])
    deck, card = catalog.load_deck(sheet), catalog.cards["X-1"]
    assert (card.type, card.color, card.level) == ("ijin", ("red", "blue"), 2)
    assert (deck.cards, catalog.deck_code(deck), catalog.warnings) == (("X-1",) * 4, None, [])


def workbook(name, **sheets):
    with xlsxwriter.Workbook(name) as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return name


def test_a_workbook_is_one_sheet_or_a_sheet_for_each_section():
    main, side = [["枚数", "番号"], [4, "R-1"], [2, "1-21"]], [["R-2", 3]]
    for name in [
        workbook("one.xlsx", Sheet1=[*main, [], ["サイド"], [3, "R-2"]]),
        workbook("two.xlsx", メイン=main, Side=side),
    ]:
        deck = Catalog(IJINDEN).load_deck(name)
        assert (deck.cards, deck.side) == (("R-1",) * 4 + ("1-21",) * 2, ("R-2",) * 3)
    with pytest.raises(InputError, match="name no section of a deck: 'Notes'"):
        Catalog(IJINDEN).load_deck(workbook("notes.xlsx", Main=main, Notes=side))
    with pytest.raises(InputError, match=r"bad.xlsx \[Side\], line 1: unknown card"):
        Catalog(IJINDEN).load_deck(workbook("bad.xlsx", Main=main, Side=[["Nobody", 3]]))


def test_search_looks_in_names_and_abilities():
    catalog = Catalog(IJINDEN)
    assert "R-1" in {card.id for card in catalog.search(Search("謙信"))}
    hasty = {card.id for card in catalog.search(Search("HASTE"))}
    assert ("R-2" in hasty, "R-1" in hasty) == (True, False)


@pytest.mark.skipif(not PRINTINGS.is_file(), reason="needs the reference data in ../shared")
def test_each_name_in_the_deck_builders_export_finds_its_own_printing(write):
    printings = json.loads(PRINTINGS.read_bytes())
    text = "\r\n".join(f"{printing['displayName']}\t1" for printing in printings)
    deck = Catalog(IJINDEN).load_deck(write("export.txt", text))
    assert list(deck.cards) == [printing["id"] for printing in printings]


def found(game, *text, **filters):
    return {card.id for card in Catalog(load_game(game)).search(Search(*text, **filters))}


def test_search_finds_a_keyword_by_either_name():
    assert found("ijinden", "即応") == found("ijinden", "haste") > {"R-2"}
    assert found("grid", "再生1") == found("grid", "regenerate 1") < found("grid", "再生")
    assert found("city", "飛行") >= found("city", "flying") > set()


def test_search_filters_by_colour_type_cost_and_set():
    cards = Catalog(IJINDEN).cards
    wanted = {
        card.id
        for card in cards.values()
        if card.id.startswith("2-") and "red" in card.colors and card.type == "ijin"
        if 2 <= card.level <= 4
    }
    assert (
        found("ijinden", colors=["赤"], types=["ijin"], sets=["第2弾"], cost=range(2, 5)) == wanted
    )
    assert wanted
    elves = found("city", colors=["G"], types=["elf", "legendary"], cost=read_range("--cost", "3"))
    assert "Ezuri, Renegade Leader" in elves and "Llanowar Elves" not in elves
    with pytest.raises(InputError, match=r"--color: no card has .*'green'"):
        found("grid", colors=["gren"])
    with pytest.raises(InputError, match="a number or a range"):
        read_range("--cost", "4..2")


def test_a_file_in_english_is_played_in_the_notation(tmp_path):
    path = tmp_path / "own.toml"
    card = '[cards.x]\ntype = "ijin"\nlevel = 1\npower = 0\ntext = """\nHaste\n{}\n"""\n'
    path.write_text(card.format("When this attacks, draw a card."), encoding="utf-8")
    understood = Catalog(IJINDEN, [path]).find_card("x")
    assert (understood.abilities, understood.text) == (("haste", "when this attacks: draw 1"), "")
    path.write_text(card.format("When this attacks, juggle."), encoding="utf-8")
    with pytest.raises(InputError, match=r"line 7.*'juggle'"):
        Catalog(IJINDEN, [path])
