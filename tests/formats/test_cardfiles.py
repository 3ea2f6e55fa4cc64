import pytest
from decklists import Card

from sim.engine.errors import InputError
from sim.formats.cardfiles import read_cards, read_enemy
from sim.formats.cardsheets import read_card_sheet
from sim.formats.text import MAX_FILE_BYTES, read_text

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


def test_a_table_is_a_card_and_its_name_defaults_to_its_id():
    knight, plain = read_cards(TOML, "f", Card)
    assert (knight.spec, plain.spec) == (KNIGHT, Card(id="Plain One", name="Plain One"))
    assert (knight.place_of("cannot read 'rush'"), plain.place_of("")) == (
        "f, line 11",
        "f, line 14",
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("power =", "powr =", "f, line 6: X-1: there is no field 'powr'. Did you mean 'power'?"),
        ("3000", '"big"', "line 6: X-1: power: expected a whole number, not the text 'big'."),
        ('"legend"', '"lord"', "line 4: X-1: type cannot be 'lord'. Choose from unit, legend."),
        ("[cards.X-1]", "[card.X-1]", "line 2: unknown key 'card'. Did you mean 'cards'?"),
        ('"Plain One"', "Plain One", "line 14"),
        ('"Plain One"', "X-1", "line 14"),
        ('"Knight, First"', '""', "line 3: X-1: the name is empty"),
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
        ("name,power\nRat,1\nrat,2", "line 3: rat is on line 2 too"),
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
