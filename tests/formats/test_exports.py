"""Small lists in the shapes that sites and programs write, each with the deck that it means."""

from collections import Counter

import pytest
from decklists import IJINDEN, MAGIC, load

from sim.engine.errors import InputError

KRENKO, WORT = "Krenko, Mob Boss", "Wort, the Raidmother"
MAIN, SIDE = {"Mountain": 8, "Llanowar Elves": 2}, {"Lava Axe": 3}


def read(text, cards=MAGIC, **options):
    deck, warnings = load(text, cards, **options)
    return deck.leader, Counter(deck.cards), Counter(deck.side), "\n".join(warnings)


WITH_COMMANDER = {
    "tappedout csv": "Board,Qty,Name,Printing,Foil,Commander\nmain,8,Mountain,M21,,\n"
    f'main,1,"{KRENKO}",M13,f,True\nmain,2,Llanowar Elves,,,False\nside,3,Lava Axe,,,',
    "tappedout": f"8x Mountain (M21:312) *F*\n1x {KRENKO} *CMDR*\n2x Llanowar Elves *f-etch*\n\n"
    "Sideboard:\n3x Lava Axe",
    "deckstats csv": "amount,card_name,is_foil,is_commander,is_sideboard\n8,Mountain,1,0,0\n"
    f'1,"{KRENKO}",,1,\n2,Llanowar Elves,,,\n3,Lava Axe,,,1',
    "deckstats": f"//Main\n1 [M13#138] {KRENKO} # !Commander\n//Lands\n8 [M21] Mountain\n"
    "2 Llanowar Elves #!Commander staples\n//Sideboard\nSB: 3 Lava Axe",
    "archidekt tags": f"1x {KRENKO} (m13) 138 [Commander{{top}},Sideboard]\n"
    "8x Mountain (m21) 312 [Ramp,Maybeboard{noDeck}{noPrice}]\n"
    "2x Llanowar Elves (m19) 314 [Ramp,Sideboard]\n3x Lava Axe [Sideboard{noDeck},Burn]",
    "archidekt headings": f"Commander\n1x {KRENKO}\n\nRamp\n2x Llanowar Elves\n\n"
    "Sideboard\n3x Lava Axe\n\nSorcery\n8x Mountain",
    "archidekt csv": f'Quantity,Name,Category\n1,"{KRENKO}",Commander\n8,Mountain,Land\n'
    '2,Llanowar Elves,"Ramp,Sideboard"\n3,Lava Axe,"Sideboard,Burn"',
    "manabox": f"// COMMANDER\n1 {KRENKO} (M13) 138 *F*\n\n8 Mountain (M21) 312\n"
    "2 Llanowar Elves (M19) 314\n\n// SIDEBOARD\n3 Lava Axe (M19) 150",
    "mtggoldfish": f"Commander\n1 {KRENKO} <retro> [RVR] (F)\n\nDeck\n8 Mountain <312> [M21]\n"
    "2 Llanowar Elves <borderless> [M19] (FE)\n\nSideboard\n3 Lava Axe [M19]",
    "groups in each section": f"Commander\n1 {KRENKO}\nLands\n8 Mountain\nCreatures\n"
    "2 Llanowar Elves\nSideboard\nSorceries\n2 Lava Axe\nOther\n1 Lava Axe",
    "groups within a total": f"Commander\n1 {KRENKO}\nSideboard (3)\n2 Lava Axe\nSorceries\n"
    "1 Lava Axe\nLands\n8 Mountain\nCreatures\n2 Llanowar Elves",
    "headings below": f"1 《{KRENKO}》\n統率者(1)\n8 《山》\n土地(8)\n2 《ラノワールのエルフ》\n"
    "クリーチャー(2)\nメイン(10)\n3 《Lava Axe》\nサイドボード(3)",
    "totals below": f"Commander\n1 {KRENKO}\n\nDeck\n8 Mountain\n8 lands\n2 Llanowar Elves\n"
    "2 creatures\n\nSideboard\n3 Lava Axe\n3 sideboard cards",
    "markdown": f"## Commander\n- 1 [[{KRENKO}]]\n## Deck\n1. **Mountain** x8\n"
    "2. 2 [Llanowar Elves](https://example.org/c/1)\n**Sideboard**\n* Lava Axe (x3)",
}
WITH_NONE = {
    "mtgo csv": "Card Name,Quantity,ID #,Set,Premium,Sideboarded\nMountain,8,1,M21,No,No\n"
    "Llanowar Elves,2,3,M19,Yes,No\nLava Axe,3,4,M19,No,Yes",
    "deckbox": "Count,Name,Section\n8,Mountain,main\n2,Llanowar Elves,main\n3,Lava Axe,sideboard",
    "a count for each": "Name,Main,Side\nMountain,8,0\nLlanowar Elves,2,\nLava Axe,,3",
    "any title": "Count,Name,Where\n8,Mountain,\n2,Llanowar Elves,\n3,Lava Axe,Sideboard",
    "a comment as heading": "Count,Name\n8,Mountain\n2,Llanowar Elves\n# Sideboard\n3,Lava Axe",
    "markdown table": "| Card | Qty |\n|:--|--:|\n| Mountain | 8 |\n| Llanowar Elves | 2 |\n\n"
    "## Sideboard\n| Card | Qty |\n|---|---|\n| Lava Axe | 3 |",
    "art numbers": "8 Mountain (312)\n2 Llanowar Elves\nSB: 3 Lava Axe",
    "one heading below": "8 《山》\n2 Llanowar Elves\n\n3 Lava Axe\nサイドボード(3)",
    "equal totals above": "3 Mountain\nLands (3)\n5 Mountain\n2 Llanowar Elves\nOther (7)\n"
    "3 Lava Axe\nSideboard (3)",
    "equal totals below": "5 Mountain\n2 Llanowar Elves\n\n3 Mountain\nSideboard (3)\n3 Lava Axe",
}


@pytest.mark.parametrize("name", WITH_COMMANDER)
def test_a_list_with_a_commander(name):
    assert read(WITH_COMMANDER[name]) == (KRENKO, MAIN, SIDE, "")


@pytest.mark.parametrize("name", WITH_NONE)
def test_a_list_with_no_commander(name):
    assert read(WITH_NONE[name]) == (None, MAIN, SIDE, "")


def test_headings_follow_their_cards_where_the_totals_show_it():
    text = "8 《山》\n土地(8)\n2 《森》\nサイドボード(2)"
    assert read(text) == (None, {"Mountain": 8}, {"Forest": 2}, "")
    *piles, warnings = read(text.replace("(2)", "(3)"))
    assert piles == [None, {"Mountain": 8}, {"Forest": 2}]
    assert "it says 3 cards, but 2 are listed" in warnings
    assert read("8 《山》\nサイドボード(8)\n2 《森》")[1:3] == ({"Mountain": 8}, {"Forest": 2})


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        (
            "Board,Qty,Name\nmain,9,Forest\nacquire,4,Mountain",
            "not as part of the deck: 'Mountain'",
        ),
        ("Board,Qty,Name\nmain,9,Forest\nbinder,4,Mountain", "left out: 'binder'"),
        ("Section,Qty,Name\nmain,9,Forest\nbinder,4,Mountain", "left out: 'binder'"),
        ("Section,Qty,Name\nTrees,9,Forest", "in the deck: 'Trees'"),
        ("Qty,Name,Maybeboard\n9,Forest,false\n4,Mountain,true", "not as part of the deck"),
        ("9 Forest\n//Acquire\n4 Mountain", "not as part of the deck"),
        ("[Main]\n9 Forest\n[Avatar]\n1 Nobody", "not as part of the deck: 'Nobody'"),
        ("Companion\n1 Lava Axe\n\n9 Forest", "not as part of the deck: 'Lava Axe'"),
        ("Avatar\n4x Forest\n\nMy trees\n5x Forest", "in the deck: 'Avatar', 'My trees'"),
        ("Land\n4x Forest\n\nSacrifice\n5x Forest", "in the deck: 'Sacrifice'"),
        ("Lands\n4 Forest\n\nMaybeboard\n1 Mountain\n\nTrees\n5 Forest", "in the deck: 'Trees'"),
        ("Lands\n4 Forest\n\nForests\n3 Forest\n\nRamp\n2 Forest", "in the deck: 'Forests'"),
        ("Lands\n4x Forest\nMy trees\n5x Forest", "in the deck: 'My trees'"),
        ("4 Forest\n【木の枠】\n5 Forest", "in the deck: '【木の枠】'"),
        ("Trees (9)\n4 Forest\n5 Forest", "in the deck: 'Trees (9)'"),
        ("9 Forest\n40 Tokens", "it says 40 cards, but 0 are listed"),
        (
            '<cockatrice_deck><zone name="main"><card number="9" name="Forest"/></zone>'
            '<zone name="binder"><card number="4" name="Mountain"/></zone></cockatrice_deck>',
            "not as part of the deck: 'Mountain'",
        ),
    ],
)
def test_no_section_of_the_users_own_is_played_or_dropped_in_silence(text, remark):
    *piles, warnings = read(text)
    assert piles == [None, {"Forest": 9}, {}]
    assert remark in warnings


@pytest.mark.parametrize(
    "text",
    [
        "9 Forest\n\nTokens\n4 Zombie",
        "9 Forest\n//Maybeboard\n1 Mountain\n//Tokens\n4 Zombie",
        "Tokens\n9x Forest\n4x Zombie",
        "Qty,Name,Section\n9,Forest,Main\n4,Zombie,Tokens",
        '<cockatrice_deck><zone name="main"><card number="9" name="Forest"/></zone>'
        '<zone name="tokens"><card number="4" name="Zombie Token"/></zone></cockatrice_deck>',
    ],
)
def test_tokens_under_their_heading_are_an_enemys_cards_and_not_a_players(text):
    assert read(text, enemy=True)[1] == {"Forest": 9, "Zombie": 4}
    _leader, main, _side, warnings = read(text)
    assert main == {"Forest": 9}
    assert "'Zombie'" in warnings


@pytest.mark.parametrize(
    "line", ["40 Zombie Tokens", "Zombie token x40", "ゾンビ・トークン×40", "40 《ゾンビトークン》"]
)
def test_the_word_token_is_no_part_of_a_name(line):
    assert read(line, enemy=True) == (None, {"Zombie": 40}, {}, "")


REST = "1 Forest (M21) 1\n1 Lava Axe (M19) 2\n1 Mountain (M21) 3\n"


@pytest.mark.parametrize(
    ("text", "mayor", "is_guess"),
    [
        (f"1 {WORT} (SHM) 223 *F*\n{REST}", WORT, False),
        (f"1 {WORT} (SHM) 223\n{REST}\nSIDEBOARD:\n1 {KRENKO} (M13) 138", WORT, False),
        (f"1 {WORT}\n9 Mountain\n9 Forest", WORT, True),
        (f"My deck\n1 {WORT}\n9 Mountain\n9 Forest", WORT, True),
        (f"{REST}\nSTICKERS:\n1 Some Sheet\n\n1 {WORT}", WORT, False),
        (f"Deck\n1 {WORT}\n{REST}", None, False),
        (f"2 {WORT}\n{REST}", None, False),
        (f"{REST}1 {WORT}", None, False),
        (f"1 {KRENKO}\n" + "1 Mountain\n" * 20 + f"1 {WORT}", None, False),
    ],
)
def test_a_legend_that_stands_first_with_no_heading_is_the_mayor(text, mayor, is_guess):
    leader, _main, _side, warnings = read(text)
    assert (leader, "so it is the first card" in warnings) == (mayor, is_guess)


@pytest.mark.parametrize(
    "text",
    [
        "メインデッキ（6枚）\n- 上杉謙信（R-001） ×4\n- メアリー1世（1-026） ×2\n"
        "サイドデッキ（0枚）\nなし",
        "【メイン】計6枚\n上杉謙信4\nメアリー1世 ×2 ※ハンデス枠\n※サイドは調整中\nサイド：なし",
        "■イジン（6）\n4上杉謙信\nメアリー1世 ※ハンデス枠\nメアリー1世←1枚でいいかも\n計6枚",
        "上杉謙信（SR） 4\nメアリー1世 2",
        "枚数,番号\n4.00E+00,R-1\n2E+00,1-26",
        "上杉謙信×4、メアリー1世×2",
        "上杉謙信4・メアリー1世2",
        "上杉謙信……4\nメアリー1世…2",
        "「上杉謙信」（4枚）\n『メアリー1世』✖️2",
        "No,カード名,枚数\nR-001,上杉謙信,4\n1-026,メアリー1世,2",
    ],
)
def test_an_ijinden_list_as_blogs_write_it(text):
    assert read(text, IJINDEN) == (None, {"R-1": 4, "1-26": 2}, {}, "")


@pytest.mark.parametrize(
    "text",
    [
        "Count,ID,Main/Side\n4,R-1,Main\n2,R-2,Side",
        "Count,ID,M/S\n4,R-1,M\n2,R-2,S",
        "Count,ID,Board\n4,R-1,MB\n2,R-2,SB",
        "Count,ID,Side\n4,R-1,\n2,R-2,Side",
        "枚数,番号,サイド\n4,R-1,\n2,R-2,○",
        "枚数,番号,デッキ\n4,R-1,メイン\n2,R-2,サイド",
        "番号,メイン枚数,サイド枚数\nR-1,4,\nR-2,0,2",
    ],
)
def test_a_column_says_which_ijinden_cards_are_in_the_side_deck(text):
    assert read(text, IJINDEN) == (None, {"R-1": 4}, {"R-2": 2}, "")


@pytest.mark.parametrize(("known", "side"), [("Main", {}), ("Side", {"R-1": 4})])
def test_an_unknown_section_is_named_whatever_its_column_is_called(known, side):
    *_, found, warning = read(f"Count,ID,Where\n4,R-1,{known}\n2,R-2,Binder", IJINDEN)
    assert found == side
    assert "their cards are in the deck: 'Binder'" in warning


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4000000000 Forest", "with these 4,000,000,000 the list has"),
        ("Forest x4000000000", "the limit is 10,000"),
        ("Forest 4000000000", "the limit is 10,000"),
        ("Count,Name\n4000000000,Forest", "the limit is 10,000"),
        ("2.5 Forest", "the count of 'Forest' is '2.5'"),
        ("1-2 Forest\n4 Mountain", "the count of 'Forest' is '1-2'"),
        ("Deck\n9 Forest\n\nBinder\n4 Mountain", "line 4: 'Binder' is no card, and no section"),
        ("[Main]\n9 Forest\n[Binder]\n4 Mountain", "'[Binder]' is no card, and no section"),
        ("9 Forest\nSideboard\n1 Lava Axe\n\nOld\n4 Mountain", "'Old' is no card, and no section"),
        ("9 Forest\n\nLlanowar Elfs\n4 Mountain", "Did you mean 'Llanowar Elves'"),
        ("Sol Ring 4\nForest 9\nMountain 9", "unknown card 'Sol Ring 4'"),
        ("Count,Name,,Count,Name\n9,Forest,,4,Mountain", "two tables stand side by side"),
        ("Count,Name,Side\n9,Forest,2", "may be a part of the count, or more cards"),
        ("Count,Name,Sideboard\n9,Forest,perhaps", "'perhaps' is neither yes nor no"),
        ("Count,Name,Deck\n9,Forest,green\n4,Mountain,red", "left out: 'green', 'red'"),
        ("4,Forest,Core Set,m21,312,Land", "Put a header above the rows"),
        ('<deck game="1"><section><card qty="4">Forest</card></section></deck>', "as text"),
    ],
)
def test_a_list_that_cannot_be_read_is_refused_with_the_real_cause(text, cause):
    with pytest.raises(InputError) as error:
        load(text)
    assert cause in str(error.value)


def test_a_name_and_the_id_in_its_brackets_must_agree():
    with pytest.raises(InputError, match="R-2 is not '上杉謙信'"):
        load("上杉謙信（R-002） ×4", IJINDEN)
