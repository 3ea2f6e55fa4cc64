from collections import Counter

import pytest
from decklists import IJINDEN, load

from sim.engine.errors import InputError
from sim.engine.spec import Deck

KRENKO = "Krenko, Mob Boss"
GOBLINS = Deck(
    name="deck",
    cards=("Fire // Ice",) * 2 + ("Mountain",) * 12,
    side=("Lava Axe",) * 3,
    leader=KRENKO,
)
PLAIN = f"Mayor\n1 {KRENKO}\n\nDeck\n2 Fire // Ice\n12 Mountain\n\nSideboard\n3 Lava Axe\n"
JAPANESE = (
    "統率者\n群衆の親分、クレンコ\nデッキ\n火＋氷×２枚\n山×１２枚\nサイドボード\n３　Lava Axe\n"
)
SHEET = f'Count,Name,Section\n1,"{KRENKO}",Commander\n2,Fire,\n12,Mountain,Main\n3,Lava Axe,side\n'
FORMATS = {
    "plain": PLAIN,
    "japanese": JAPANESE,
    "sheet": SHEET,
    "arena": f"About\nName Burn\n\nCommander\n1 {KRENKO} (M13) 138\n\nDeck\n"
    "2 Fire /// Ice (MH2) 290\n12 山 (M21) 312\n\nSideboard\n3 Lava Axe (M19) 150",
    "moxfield": "2 Fire / Ice (PLST) APC-128 *F*\n12 Mountain (SLD) ★12 *E*\n\nSIDEBOARD:\n"
    f"3 Lava Axe (PM19) 150p\n\n1 {KRENKO} (M13) 138",
    "archidekt": "2x Fire // Ice (mh2) 290 *F* [Removal,Draw] ^Have,#37d67a^\n"
    f"1x {KRENKO} (m13) 138 [Commander{{top}}]\n12x Mountain (m21) 312 [Land]\n"
    "3x Lava Axe (m19) 150 [Sideboard]",
    "forge": f"[metadata]\nName=Burn\n[Commander]\n1 {KRENKO}|M13\n[Main]\n2 Fire // Ice+|APC|2\n"
    "12 Mountain|M21\n[Sideboard]\n3 Lava Axe|M19",
    "xmage": f"NAME:Burn\nCOMMANDER: 1 [M13:138] {KRENKO}\n2 [APC:128] Fire // Ice\n"
    "12 [M21:312] Mountain\nSB: 3 [M19:150] Lava Axe\nLAYOUT MAIN:(1,1)(NONE,false,50)|([M21:312])",
    "deckstats": f"//Main\n2 [APC] Fire\n1 {KRENKO} #!Commander\n12 Mountain #land\n"
    "//Sideboard\n3 Lava Axe",
    "brackets": "市長:\n1 《群衆の親分、クレンコ/Krenko, Mob Boss》\n・呪文\n2:《火+氷/Fire+Ice》\n"
    "・土地\n《山/Mountain》 12\n・サイドボード\n3《Lava Axe》",
    "headings below": f"1 {KRENKO}\n-統率者(1)-\n2 Fire\n-呪文(2)-\n12 山\n-土地(12)-\n"
    "3 Lava Axe\n-サイドボード(3)-",
    "blog": f"Commander (1)\n- 1 {KRENKO}\nInstants (2)\n- Fire // Ice x2\n12 Lands\n"
    "- 12 Mountain\nTotal: 15 cards\n-----\nSideboard (3)\n- 3 Lava Axe",
    "no header": f'Mayor,\n"{KRENKO}",1\nDeck,\nFire // Ice,2\nMountain,12\n3,Lava Axe,Sideboard',
    "one column": f'Mayor\n"1 {KRENKO}"\nDeck\n2 Fire // Ice\n12 Mountain\nSideboard\n3 Lava Axe',
    "unquoted comma": SHEET.replace('"', ""),
    "semicolons": "sep=;\n" + SHEET.replace(",", ";").replace("Krenko;", "Krenko,"),
    "tabs": f"カード名\t枚数\n市長\n{KRENKO}\t1\nメイン\n火\t２枚\n"
    "\t\n山\t12.0\nサイド\nLava Axe\t3",
    "cockatrice": f"<cockatrice_deck><zone name='commander'>"
    f"<card number='1' name='{KRENKO}'/></zone>"
    '<zone name="main"><card name="Fire // Ice" number="2"/><card number="12" name="Mountain"/>'
    '</zone><zone name="side"><card number="3" name="Lava Axe"/></zone></cockatrice_deck>',
    "mtgjson": f'{{"data": {{"commander": [{{"name": "{KRENKO}", "count": 1}}], "mainBoard": ['
    '{"name": "Fire // Ice", "count": 2}, {"name": "Mountain", "count": 12}],'
    '"sideBoard": [{"name": "Lava Axe", "count": 3}]}}',
}


def refusal(content, *args):
    with pytest.raises(InputError) as error:
        load(content, *args)
    return str(error.value)


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_deck_with_no_warning(name):
    assert load(FORMATS[name]) == (GOBLINS, [])


@pytest.mark.parametrize("text", [PLAIN, JAPANESE, SHEET], ids=["plain", "japanese", "sheet"])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.encode("cp932"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.upper(),
        lambda text: f"```text\n{text}```",
        lambda text: "My burn deck\n" + text,
    ],
)
def test_how_a_file_was_saved_does_not_matter(text, save):
    assert load(save(text))[0] == GOBLINS


def test_western_accents_are_not_taken_for_shift_jis():
    assert load("1 Lim-Dûl’s Vault".encode("cp1252"))[0].cards == ("Lim-Dûl's Vault",)


@pytest.mark.parametrize(
    ("line", "card", "count"),
    [
        ("1996 World Champion", "1996 World Champion", 1),
        ("2 1996 World Champion", "1996 World Champion", 2),
        ("Spider-Man 2099", "Spider-Man 2099", 1),
        ("Spider-Man 2099 x3", "Spider-Man 2099", 3),
        ("2 Hazmat Suit (Used) (UST) 57", "Hazmat Suit (Used)", 2),
        ("Circle of Protection: Red", "Circle of Protection: Red", 1),
        ("2 lava axe", "Lava Axe", 2),
        ("2 lava, axe", "Lava, Axe", 2),
        ("2 lim dul's vault", "Lim-Dûl's Vault", 2),
        ("Forest (20)", "Forest", 20),
        ("Forest (M21) 20", "Forest", 1),
        ("Forest (M21) x4", "Forest", 4),
        ("森 20枚", "Forest", 20),
        ("4 ﾗﾉﾜｰﾙのｴﾙﾌ", "Llanowar Elves", 4),
    ],
)
def test_a_count_is_told_from_a_name(line, card, count):
    assert load(line)[0].cards == (card,) * count


@pytest.mark.parametrize(
    ("line", "card", "count"),
    [
        ("R-1 2", "R-1", 2),
        ("1-2 1", "1-2", 1),
        ("2 1-21", "1-21", 2),
        ("1-21", "1-21", 1),
        ("２　ｒー１", "R-1", 2),
        ("3 R-1 上杉謙信", "R-1", 3),
        ("R-1,上杉謙信,3", "R-1", 3),
        ("織田信長 (第2弾)\t4", "1-21", 4),
        ("9 レッドストーン", "R-13", 9),
    ],
)
def test_a_count_is_told_from_an_id(line, card, count):
    assert load(line, IJINDEN)[0].cards == (card,) * count


def test_the_deck_builders_text_export():
    text = "メインデッキ\t5\r\n上杉謙信\t2\r\nレッドストーン (第1弾)\t3\r\n"
    text += "\r\nサイドデッキ\t1\r\n源義経\t1"
    deck, warnings = load(text, IJINDEN)
    assert (Counter(deck.cards), deck.side, warnings) == ({"R-1": 2, "1-61": 3}, ("R-2",), [])
    assert load(text.replace("\t5", "\t40"), IJINDEN)[1] == [
        "deck, line 1: it says 40 cards, but 5 are listed."
    ]


def test_a_blank_line_starts_the_sideboard_only_below_a_whole_deck():
    deck, warnings = load("60 Forest\n\n4 Lava Axe")
    assert (len(deck.cards), len(deck.side)) == (60, 4)
    assert "line 3" in warnings[0]
    for text in ["56 Forest\n\n4 Lava Axe", "96 Forest\n\n4 Lava Axe", "60 Forest\n\n20 Mountain"]:
        assert load(text)[0].side == ()
    assert load("60 R-13\n\n4 R-1", IJINDEN)[0].side == ()


@pytest.mark.parametrize(
    "text",
    [
        f"59 Forest\n\n1 {KRENKO}",
        f"1 {KRENKO}\n\n59 Forest",
        f"59 Forest\nSB: 1 {KRENKO}",
        '<?xml version="1.0"?><Deck><Cards Quantity="59" Sideboard="false" Name="Forest"/>'
        f'<Cards Quantity="1" Sideboard="true" Name="{KRENKO}"/></Deck>',
    ],
)
def test_a_legend_that_stands_apart_is_the_mayor(text):
    assert load(text)[0] == Deck(name="deck", cards=("Forest",) * 59, leader=KRENKO)
    assert load(text.replace(KRENKO, "Lava Axe"))[0].leader is None


def test_of_two_commanders_one_is_mayor_and_the_other_is_in_the_deck():
    text = f"Commander\n1 {KRENKO}\n1 Wort, the Raidmother\n\n3 Forest"
    deck, warnings = load(text)
    assert (deck.leader, deck.cards[0]) == (KRENKO, "Wort, the Raidmother")
    assert "--mayor" in warnings[0]
    deck, warnings = load(text, mayors=["Wort, the Raidmother"])
    assert (deck.leader, deck.cards[0], warnings) == ("Wort, the Raidmother", KRENKO, [])


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("Green stompy\n4 Forest\n1 Mountain", "'Green stompy' is no card"),
        ("Green stompy\nCount,Name\n4,Forest\n1,Mountain", "'Green stompy' is above the header"),
        ("4 Forest\n1 Mountain\nMaybeboard\n1 Anything", "line 4: listed, but not"),
        ("4 Forest\n1x Lava Axe [Burn{noDeck}]\n1 Mountain", "line 2: listed, but not"),
        ("4 Forest\n0 Lava Axe\n1 Mountain", "line 2: listed, but not"),
        ("Forest\n3 Forest\n1 Mountain", "If it is a title"),
    ],
)
def test_a_line_that_is_not_played_or_is_in_doubt_gets_a_warning(text, remark):
    deck, [warning] = load(text)
    assert Counter(deck.cards) == {"Forest": 4, "Mountain": 1}
    assert remark in warning


def test_kanji_for_kana_is_accepted_with_a_warning():
    deck, [warning] = load("2 がなり立てるボガート")
    assert deck.cards == ("Caterwauling Boggart",) * 2
    assert "がなりたてるボガート" in warning
    assert "unknown card" in refusal("2 がなりたてたボガート")


def test_every_bad_line_is_reported_at_once_with_near_matches():
    message = refusal("Llanowar Elfs\n4 Forest\n2 Mountian\n1 Krenko\n-1 Forest\n2.5 Forest")
    assert message.startswith("5 problems:")
    assert "line 1: unknown card 'Llanowar Elfs'. Did you mean 'Llanowar Elves'?" in message
    assert "line 3: unknown card 'Mountian'. Did you mean 'Mountain'?" in message
    assert f"line 4: unknown card 'Krenko'. Did you mean '{KRENKO}'?" in message


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no cards in the deck"),
        ("Sideboard\n4 Forest", "no cards in the deck"),
        ("2 lavaaxe", "'Lava Axe' (Lava Axe), 'Lava, Axe'"),
        ("4 Forest; 3 Mountain", "unknown card"),
        ("999999999 Forest", "the limit is 10,000"),
        ("1 Forest\n" * 30_001, "limit of 30,000 lines"),
        ("1 " + "x" * 600, "too long"),
        ("Name,Count\nForest,many", "line 2: the count of 'Forest' is 'many'"),
        ("Name,Count\nForest,", "line 2: the count of 'Forest' is missing"),
        ("Name,Count\n,4", "line 2: the row names no card"),
        ('Name,Count,Note\nForest,4,"open\nMountain,4,', "line 2: unexpected end of data"),
        ("<?xml version='1.0'?>\n<Deck><Cards", "line 2: the XML is broken"),
        ('<!DOCTYPE d [<!ENTITY a "Forest">]><Deck><Cards Name="&a;"/></Deck>', "no DOCTYPE"),
        ('{"cards": []}', "not an MTGJSON deck"),
        ("4 Forest\n4 Mountain\0\n1 Lava Axe\n", "line 2: it holds the control character"),
        (b"PK\x03\x04\x14\x00\x06", "workbook"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    assert cause in refusal(content)


def test_printings_that_differ_are_listed():
    assert "'1-2' (織田信長 (第1弾)), '1-21' (織田信長 (第2弾))" in refusal("4 織田信長", IJINDEN)


def test_an_id_and_a_name_must_agree():
    assert load("ID,Name,Count\n1-21,織田信長,1", IJINDEN)[0].cards == ("1-21",)
    assert "R-1 is not '源義経'" in refusal("ID,Name,Count\nR-1,源義経,1", IJINDEN)


@pytest.mark.parametrize(
    ("cell", "guess"),
    [
        *[(date, "1-21") for date in ["21-Jan", "Jan-21", "1月21日", "2026/1/21", "1/21", "46043"]],
        *[(date, "1-48") for date in ["Jan-48", "1948/1/1", "1/1/1948", "1948-01-01 00:00:00"]],
    ],
)
@pytest.mark.parametrize("form", ["id,count\n{},4", "4 {}", "{}\n4 R-1\n4 R-2"])
def test_an_id_that_became_a_date_is_named_as_that(form, cell, guess):
    message = refusal(form.format(cell), IJINDEN)
    assert f"{cell!r} is a date" in message
    assert f"perhaps {guess}" in message


def test_a_name_with_a_line_break_in_its_cell_is_an_unknown_card():
    assert "line 2: unknown card 'Lava Axe\\nmore'" in refusal('Count,Name\n4,"Lava Axe\nmore"\n')
