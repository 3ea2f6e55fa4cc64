"""Each reader: what is written is read back, and any bytes give an answer or an InputError."""

import csv
import gzip
import io
import json
from collections import Counter
from contextlib import suppress
from xml.sax.saxutils import quoteattr

import msgspec
import pytest
from decklists import IJINDEN, MAGIC, Card, load
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sim.engine.errors import InputError
from sim.formats.cardfiles import read_cards, read_enemy
from sim.formats.cardsheets import read_card_sheets
from sim.formats.text import decode
from sim.games.ijinden.files.codes import read_code, write_code
from sim.magic.data.datafiles import read_card_data
from sim.magic.data.rows import merge
from sim.magic.data.store import Store

quick = settings(
    max_examples=40, derandomize=True, deadline=None, database=None,
    suppress_health_check=list(HealthCheck),
)  # fmt: skip


def piles(cards, **size):
    ids = st.sampled_from([card.id for card in cards])
    return st.dictionaries(ids, st.integers(2, 99), **size)


def lines(form, heading):
    def write(main, side):
        main, side = ([form.format(n=n, name=name) for name, n in p.items()] for p in (main, side))
        return "\n".join([*main, heading, *side])

    return write


def table(rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def sheet(delimiter):
    return lambda main, side: table(
        [("Name", "Qty", "Board")]
        + [(*item, "main") for item in main.items()]
        + [(*item, "side") for item in side.items()],
        delimiter,
    )


def mtgo(main, side):
    cards = [
        f"<Cards Quantity='{n}' Sideboard='{pile is side}' Name={quoteattr(name)}/>"
        for pile in (main, side)
        for name, n in pile.items()
    ]
    return f"<?xml version='1.0' encoding='utf-8'?>\n<Deck>{''.join(cards)}</Deck>"


def mtgjson(main, side):
    main, side = ([{"name": name, "count": n} for name, n in p.items()] for p in (main, side))
    return json.dumps({"data": {"mainBoard": main, "sideBoard": side}})


WRITERS = [
    lines("{n} {name}", "Sideboard"),
    lines("{n} {name} (M21) 12 *F*", "\nSIDEBOARD:"),
    lines("{n}x {name} (m21) 12 [Ramp]", "// Sideboard"),
    lines("{n} {name}|M21|2", "[Sideboard]"),
    lines("{n} [M21:12] {name}", "Sideboard"),
    lines("{n}:《{name}》", "・サイドボード"),
    lines("{name}×{n}枚", "サイド"),
    lines("{name}\t{n}", "サイドデッキ"),
    *map(sheet, ",;\t"),
    mtgo,
    mtgjson,
]


@pytest.mark.parametrize("cards", [MAGIC, IJINDEN], ids=["magic", "ijinden"])
@quick
@given(data=st.data(), encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_a_deck_survives_a_round_trip_in_every_format(cards, data, encoding):
    main, side = data.draw(piles(cards, min_size=1)), data.draw(piles(cards))
    for write in WRITERS:
        deck, warnings = load(write(main, side).encode(encoding), cards)
        assert (Counter(deck.cards), Counter(deck.side), warnings) == (main, side, [])


numbered = st.dictionaries(st.integers(1, 600) | st.integers(1, 4095), st.integers(1, 64))
NUMBERS = {number: str(number) for number in range(1, 4096)}


@quick
@given(numbered, numbered)
def test_a_deck_survives_a_round_trip_as_a_code(main, side):
    code = write_code(Counter(main).elements(), Counter(side).elements())
    entries = read_code(code, NUMBERS, "code").entries
    assert {int(e.name): e.count for e in entries if e.section == "main"} == main
    assert {int(e.name): e.count for e in entries if e.section == "side"} == side


words = st.text("ab森,;\"' ", max_size=8).map("A{}z".format)


@quick
@given(words, st.integers(-9, 99_999), st.lists(words, max_size=3), st.sampled_from(",;\t"))
def test_a_card_survives_a_round_trip(name, power, abilities, delimiter):
    card = Card(id="X-1", name=name, power=power, abilities=tuple(abilities))
    fields = {"name": name, "power": power, "abilities": abilities}
    toml = "[cards.X-1]\n" + "\n".join(f"{k} = {json.dumps(v)}" for k, v in fields.items())
    rows = table([["id", *fields], ["X-1", name, power, "\n".join(abilities)]], delimiter)
    assert read_cards(toml, "f", Card)[0].spec == card
    assert read_card_sheets({"": decode(rows.encode(), "f")}, "f", Card, [])[0].spec == card


SCRAPS = [
    *(b'\n\n\n\t ,;:"#()[]{}<>|*^=/-x019\0\xff'[i : i + 1] for i in range(29)),
    *(
        word.encode()
        for word in [
            "Forest",
            "R-1",
            "Mayor",
            "Sideboard",
            "《",
            "》",
            "×",
            "²",
            "９",
            "AA",
            "true",
            "1e999",
            "[]",
        ]
    ),
]


@st.composite
def damaged(draw, samples):
    """Random bytes seldom get past a reader's first line, so these start from a good file."""
    content = draw(st.sampled_from(samples)).encode()
    for _ in range(draw(st.integers(0, 4))):
        at, cut = draw(st.integers(0, len(content))), draw(st.integers(0, 12))
        content = content[:at] + draw(st.sampled_from(SCRAPS)) + content[at + cut :]
    return content


DECKS = [write({"Forest": 4, "R-1": 2}, {"Fire // Ice": 1}) for write in WRITERS] + ["BBQAACA"]


@settings(quick, max_examples=300)
@given(st.binary(max_size=60) | damaged(DECKS), st.sampled_from([MAGIC, IJINDEN, MAGIC + IJINDEN]))
def test_any_bytes_give_a_deck_or_an_error_that_names_the_file(content, cards):
    try:
        deck, _ = load(content, cards)
    except InputError as error:
        assert "deck" in str(error)
    else:
        assert deck.cards
        assert {*deck.cards, *deck.side} <= {card.id for card in cards}


CARD_FILES = [
    '[cards.A]\npower = 1\ntype = "unit"\nabilities = ["x"]\n[cards."B b"]\ncolor = ["red"]',
    'deck = """\n1 A\n"""\n[boss]\nname = "King"\npower = 1\n[cards.A]',
    'id,name,power,color,abilities\nA,"a, b",1,red/blue,"x\ny"\nB,b,2,,',
]


@settings(quick, max_examples=200)
@given(st.binary(max_size=60) | damaged(CARD_FILES))
def test_any_bytes_give_cards_or_an_error(content):
    readers = [
        lambda text: read_cards(text, "f", Card),
        lambda text: read_card_sheets({"": text}, "f", Card, []),
        lambda text: [read_enemy(text, "f", MAGIC[0]).boss],
    ]
    for read in readers:
        with suppress(InputError):
            for card in read(decode(content, "f")):
                assert msgspec.convert(msgspec.to_builtins(card.spec), Card) == card.spec


OBJECT = '{"name": "A", "layout": "normal", "type_line": "Land", "oracle_text": "", "cmc": 1}'
FACE = '{"name": "A // B", "faceName": "A", "side": "a", "type": "Land", "layout": "split"}'
DATA_FILES = [f"{OBJECT}\n{OBJECT}", f"[{OBJECT}]", f'{{"data": {{"A // B": [{FACE}]}}}}']


@settings(quick, max_examples=150)
@given(st.binary(max_size=60) | damaged(DATA_FILES), st.none() | st.integers(0, 200))
def test_any_bytes_give_card_data_or_an_error(tmp_path, content, compressed_length):
    path = tmp_path / "data"
    path.write_bytes(gzip.compress(content)[:compressed_length] if compressed_length else content)
    with suppress(InputError):
        rows = merge(read_card_data(path).rows)
        assert Store.in_memory(rows).rows() == rows
