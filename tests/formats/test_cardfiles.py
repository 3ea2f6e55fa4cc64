import openpyxl
import pytest
from decklists import Card

from sim.catalog import Catalog
from sim.engine.errors import InputError
from sim.formats.cardfiles import read_card_file, read_cards, read_enemy
from sim.formats.cardsheets import read_card_sheets
from sim.formats.templates import card_toml
from sim.formats.text import MAX_FILE_BYTES, read_text
from sim.games.grid.spec import GridCardSpec
from sim.games.ijinden.spec import IjindenCardSpec
from sim.magic.spec import MagicCardSpec
from sim.registry import load_game

KNIGHT = Card(
    id="X-1",
    name="Knight, First",
    type="legend",
    color=("red", "blue"),
    power=3000,
    traits=("剣術",),
    any_copies=True,
    abilities=("draw 1, then discard 1", "rush"),
)
TOML = """# Mine
[cards.X-1]
name = "Knight, First"
type = "legend"
color = ["red", "blue"]
power = 3000
traits = ["剣術"]
any_copies = true
abilities = [
    "draw 1, then discard 1",
    "rush",
]

[cards."Plain One"]
"""
BOSS = Card(id="Boss", name="Boss", power=60)


def read_card_sheet(text, source, card_type, warnings):
    return read_card_sheets({"": text}, source, card_type, warnings)


def test_a_table_is_a_card_and_its_name_defaults_to_its_id():
    knight, plain = read_cards(TOML, "f", Card)
    assert (knight.spec, plain.spec) == (KNIGHT, Card(id="Plain One", name="Plain One"))


def test_a_fault_is_placed_at_the_text_that_causes_it(tmp_path):
    mahou = '[cards.A]\ntype = "mahou"\nlevel = 1\ncost = 0\nlegacy = "{}"\n'
    mahou += 'abilities = [\n"on use: draw 1",\n"{}",\n]\n'
    for legacy, ability, line in [("drow 1", "haste", 5), ("draw 1", "hsate", 8)]:
        (tmp_path / "f").write_text(mahou.format(legacy, ability))
        with pytest.raises(InputError, match=f"f, line {line}: "):
            Catalog(load_game("ijinden"), [tmp_path / "f"])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("power =", "powr =", "f, line 6: X-1: there is no field 'powr'. Did you mean 'power'?"),
        ("3000", '"big"', "line 6: X-1: power takes a whole number, not the text 'big'."),
        ('"legend"', '"lord"', "line 4: X-1: type takes legend or unit, not the text 'lord'."),
        ("[cards.X-1]", "[card.X-1]", "line 2: unknown key 'card'. Did you mean 'cards'?"),
        ('"Plain One"', "Plain One", "line 14"),
        ('"Plain One"', "X-1", "line 14"),
        ('"Knight, First"', '""', "line 3: X-1: 'name' is empty"),
        (TOML, "", "no cards"),
    ],
)
def test_a_bad_card_is_refused_with_its_line(old, new, message):
    with pytest.raises(InputError) as error:
        read_cards(TOML.replace(old, new), "f", Card)
    assert message in str(error.value)


def test_a_boss_takes_what_it_leaves_out_from_the_plain_one():
    enemy = read_enemy(
        '# Mine\ndeck = """\n3 Rat\n"""\n[boss]\nname = "King"\n[cards.Rat]', "f", BOSS
    )
    assert enemy.boss.spec == Card(id="King", name="King", power=60)
    assert (enemy.deck, enemy.deck_line, enemy.cards[0].spec.id) == ("3 Rat\n", 3, "Rat")
    assert read_enemy('[boss]\npower = 5\ndeck = "3 Rat"', "f", BOSS).deck == "3 Rat"
    with pytest.raises(InputError, match="needs its list"):
        read_enemy("[boss]", "f", BOSS)


@pytest.mark.parametrize(
    "text",
    [
        "id,name,type,color,power,traits,any_copies,abilities\n"
        'X-1,"Knight, First",legend,"red, blue",3000,剣術,true,"draw 1, then discard 1\nrush"',
        "ID;Name;Type;Colour;Power;Traits;Any Copies;Ability 1;Ability 2;Count\n;;;\n"
        "X-1;Knight, First;Legend;red/blue;3,000;剣術;YES;draw 1, then discard 1;rush;4",
        "番号\tカード名\t種類\t色\tパワー\t特性\tany copies\t能力\n"
        "X-1\tKnight, First\tlegend\tred・blue\t３０００\t剣術\t○\tdraw 1, then discard 1¶rush",
    ],
)
def test_a_row_of_a_sheet_is_a_card(text):
    warnings = []
    assert [card.spec for card in read_card_sheet(text, "f", Card, warnings)] == [KNIGHT]
    assert warnings == []


def test_what_a_sheet_holds_besides_cards_gets_a_warning():
    warnings = []
    read_card_sheet("Set 5\nname,power,artist\nRat,1,Me\nTotal,1,", "f", Card, warnings)
    assert warnings == [
        "f, line 1: 'Set 5' was taken for a title.",
        "f, line 2: column 'artist' is no field, and was ignored.",
        "f, line 4: this row was taken for a total, not a card.",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,type,powr\nRat,unit,1", "Did you mean 'power'?"),
        ("name,power\nRat,big\nBat,1.5", "2 problems"),
        ("name,power\nRat,1\nrat,2", "line 3: rat is in f, line 2 too"),
        ("name,power\nRat,1,000", "longer than the header"),
        ("id,power\n5月1日,1", "is a date"),
        ("4 Rat", "no cards in it"),
    ],
)
def test_a_bad_sheet_is_refused(text, message):
    with pytest.raises(InputError) as error:
        read_card_sheet(text, "f", Card, [])
    assert message in str(error.value)


def test_a_file_that_cannot_be_read_says_why(tmp_path):
    (tmp_path / "cards.toml").write_bytes(b"#" * (MAX_FILE_BYTES + 1))
    for name, cause in [("cards.toml", "limit of 8 MB"), ("crads.toml", "Did you mean")]:
        with pytest.raises(InputError, match=cause):
            read_text(tmp_path / name)


COMPLETE = [
    (IjindenCardSpec, {"type": "ijin", "level": 0, "power": 0}),
    (IjindenCardSpec, {"type": "mahou", "level": 0, "cost": 0}),
    (IjindenCardSpec, {"type": "maryoku", "level": 0}),
    (
        GridCardSpec,
        {"type": "creature", "color": "red", "cost": 0, "power": 0, "toughness": 1, "reach": 1},
    ),
    (GridCardSpec, {"type": "chant", "color": "red", "cost": 0}),
    (MagicCardSpec, {"type": "Creature - Rat", "cost": "{0}", "power": 0, "toughness": 0}),
    (MagicCardSpec, {"type": "Token Creature - Rat", "power": 0, "toughness": 1}),
    (MagicCardSpec, {"type": "Planeswalker", "cost": "{1}", "loyalty": 0}),
    (MagicCardSpec, {"type": "Boss", "hp": 5}),
]


@pytest.mark.parametrize(("card_type", "fields"), COMPLETE)
def test_each_number_that_a_card_needs_is_required_and_zero_is_one(card_type, fields):
    def sheet(cells):
        return f"id,{','.join(cells)}\nX,{','.join(map(str, cells.values()))}"

    [card] = read_card_sheet(sheet(fields), "f", card_type, [])
    toml = card_toml(card.spec)
    assert read_cards(toml, "f", card_type)[0].spec == card.spec
    for field in fields.keys() - {"color"}:
        with pytest.raises(InputError, match=f"line 2: it needs a value for '{field}'"):
            read_card_sheet(sheet(fields | {field: ""}), "f", card_type, [])
        with pytest.raises(InputError, match=f"X: it needs a value for '{field}'"):
            read_cards(toml.replace(f"\n{field} =", "\n#"), "f", card_type)


def test_no_colour_and_no_cost_are_written_and_never_blank():
    ijinden = "id,type,color,level\nX,maryoku,{},1"
    for cell in ["-", "無色", "Colorless"]:
        assert read_card_sheet(ijinden.format(cell), "f", IjindenCardSpec, [])[0].spec.color == ()
    with pytest.raises(InputError, match="the colour is blank"):
        read_card_sheet(ijinden.format(""), "f", IjindenCardSpec, [])
    assert read_card_sheet("id,type,cost\nX,Sorcery,-", "f", MagicCardSpec, [])[0].spec.cost == ""


def test_a_boss_of_ones_own_needs_its_hit_points():
    plain = load_game("city").enemy.plain_boss
    assert read_enemy('deck = "3 Rat"', "f", plain).boss.spec == plain
    with pytest.raises(InputError, match="line 2: King: it needs a value for 'hp'"):
        read_enemy('deck = "3 Rat"\n[boss]\nname = "King"', "f", plain)


@pytest.mark.parametrize(
    "text",
    [
        "名前,種類,色,コスト,パワー,タフネス,リーチ\nA,クリーチャー,赤,2,3,4,1\n"
        "B,オブジェ,白,1,,5,\nC,リチュアル,黒,0,-,-,-\nD,土地,青,,,,",
        "カード名,カードの種類,色,コスト,パワー／タフネス／リーチ\nA,クリーチャーカード,赤色,2,３／４／１\n"
        "B,オブジェカード,白,1,-/5/-\nC,スペル（リチュアル）,黒,0,\nD,土地カード,青,ー,－",
    ],
)
def test_a_grid_sheet_in_the_rule_books_words(text):
    cards = [card.spec for card in read_card_sheet(text, "f", GridCardSpec, [])]
    assert [(c.type, c.color, c.cost, c.power, c.toughness, c.reach) for c in cards] == [
        ("creature", "red", 2, 3, 4, 1),
        ("object", "white", 1, 0, 5, 0),
        ("ritual", "black", 0, 0, 0, 0),
        ("land", "blue", 0, 0, 0, 0),
    ]


def test_every_sheet_of_a_workbook_gives_its_cards_or_a_warning(tmp_path):
    book, warnings = openpyxl.Workbook(), []
    sheets = {
        "A": [["id", "power"], [7, 3000.0]],
        "B": [["name", "traits"], ["Rat", "small\ngrey"]],
        "Notes": [["to do"]],
    }
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path := tmp_path / "cards.xlsx")
    assert [card.spec for card in read_card_file(path, Card, warnings)] == [
        Card(id="7", name="7", power=3000),
        Card(id="Rat", name="Rat", traits=("small", "grey")),
    ]
    assert warnings == [
        f"{path} [Notes]: this sheet has no header of card fields, and was ignored."
    ]
