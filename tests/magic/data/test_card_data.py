import bz2
import gzip
import json
import lzma
from pathlib import Path

import pytest
from decklists import Card, pool_of

from sim.engine.errors import InputError
from sim.formats.decklist import Printing
from sim.games.city.game import GAME as CITY
from sim.magic.data import store
from sim.magic.data.datafiles import read_card_data
from sim.magic.data.rows import Face, Row, merge
from sim.magic.data.store import Store, import_rows, imported_path, imported_store, store_for
from sim.magic.oracle import compile_card
from sim.magic.spec import MagicCardSpec

SAMPLES = Path(__file__).parents[4] / "shared/data/magic/samples"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="needs the samples in ../shared")


@pytest.fixture(autouse=True)
def cache(monkeypatch, tmp_path):
    monkeypatch.setenv("TENBIN_CACHE", str(tmp_path / "cache"))


def sample(name):
    return {row.name.split(" // ")[0]: row for row in read_card_data(SAMPLES / name).rows}


def row(name, size="1/1", name_ja="", **fields):
    power, toughness = size.split("/")
    faces = [
        Face(name=part, name_ja=name_ja, type_line="Creature", power=power, toughness=toughness)
        for part in name.split(" // ")
    ]
    return Row(id=name, name=name, faces=tuple(faces), **fields)


@needs_samples
def test_both_sources_give_the_same_faces():
    for name in ["scryfall_2026.jsonl", "mtgjson_AtomicCards_excerpt.json"]:
        delver = sample(name)["Delver of Secrets"]
        assert (delver.layout, delver.mana_value, delver.colors) == ("transform", 1, ("U",))
        assert [(f.name, f.mana_cost, f.type_line, f.power, f.colors) for f in delver.faces] == [
            ("Delver of Secrets", "{U}", "Creature — Human Wizard", "1", ("U",)),
            ("Insectile Aberration", "", "Creature — Human Insect", "3", ("U",)),
        ]
        assert not delver.incomplete


@needs_samples
def test_japanese_names_come_without_readings_and_no_other_language_does():
    beast = sample("mtgjson_AtomicCards_excerpt.json")["Lovestruck Beast"]
    assert beast.name_ja == "恋煩いの野獣 // 切なる想い"
    assert sample("scryfall_japanese.jsonl")["Okaun, Eye of Chaos"].name_ja == "混沌の目、オカウン"
    layouts = sample("scryfall_2023_layouts.jsonl")
    assert (layouts["Python"].name_ja, layouts["Snake"].kind) == ("", "token")
    assert len(layouts["Zndrsplt, Eye of Wisdom"].faces) == 1


@needs_samples
@pytest.mark.parametrize(
    "rewrite",
    [
        lambda cards: json.dumps(cards, indent=1).encode(),
        lambda cards: json.dumps({"object": "list", "data": cards}).encode(),
        lambda cards: gzip.compress("\r\n\r\n".join(map(json.dumps, cards)).encode("utf-8-sig")),
        lambda cards: json.dumps(cards).encode("utf-16"),
        lambda cards: bz2.compress(json.dumps({"data": cards}).encode(), 1),
        lambda cards: lzma.compress(json.dumps(cards).encode(), preset=0),
    ],
)
def test_the_wrapping_of_the_objects_does_not_matter(tmp_path, rewrite):
    source = SAMPLES / "scryfall_2026.jsonl"
    (tmp_path / "f").write_bytes(rewrite(list(map(json.loads, source.read_bytes().splitlines()))))
    assert read_card_data(tmp_path / "f") == read_card_data(source)


def test_a_face_without_text_is_missing_and_an_art_card_is_counted(tmp_path):
    (tmp_path / "f").write_text(
        '{"name": "A", "layout": "normal", "type_line": "Land"}\n{"name": "B", "layout": "emblem"}'
    )
    data = read_card_data(tmp_path / "f")
    assert ([row.incomplete for row in data.rows], data.unplayable) == ([True], 1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"name": "A", "layout": "normal"}\n{"name": 1}', "line 2: this is not card data"),
        (
            gzip.compress(b'{"name": "A", "layout": "normal"}\n', mtime=0)[:-6],
            "damaged or cut short",
        ),
        (b'{"has_more": true, "data": [{"name": "A", "layout": "normal"}]}', "one page of"),
        (b"[]", "no cards in it"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, content, cause):
    (tmp_path / "f").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_card_data(tmp_path / "f")


def test_an_import_adds_to_the_last_and_loses_no_japanese_name():
    import_rows([row("Rat", name_ja="ネズミ"), row("Bat")])
    import_rows([row("Rat", "2/2"), row("Bat", "9/9", novelty=True)])
    assert [r.size for r in imported_store().exact("ﾈｽﾞﾐ") + imported_store().exact("BAT")] == [
        "2/2",
        "1/1",
    ]


def test_an_import_that_fails_leaves_the_last_one(monkeypatch):
    import_rows([row("Rat")])

    def full_disk(database, rows):
        database.execute("CREATE TABLE half (written)")
        raise OSError("No space left on device")

    monkeypatch.setattr(store, "_fill", full_disk)
    with pytest.raises(InputError, match="No space left"):
        import_rows([row("Bat")])
    assert [row.name for row in imported_store().rows()] == ["Rat"]
    assert list(imported_path().parent.iterdir()) == [imported_path()]


def test_a_damaged_store_says_how_to_mend_it():
    import_rows([row("Rat")])
    imported_path().write_bytes(b"not a database" * 100)
    with pytest.raises(InputError, match="Delete that file"):
        imported_store().exact("Rat")


def test_a_big_file_is_indexed_once_and_again_when_it_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "_WORTH_CACHING_BYTES", 0)
    path = tmp_path / "f"
    for name in ["Rat", "Mouse"]:
        path.write_text(json.dumps({"name": name, "layout": "normal"}))
        assert [row.name for row in store_for([path]).rows()] == [name]
    assert len(list((tmp_path / "cache/files").iterdir())) == 1
    monkeypatch.delattr(store, "read_card_data")
    assert store_for([path]).exact("mouse")


ROWS = [
    row("Bolt"),
    row("Wizard // Bolt"),
    row("Giant // Stomp"),
    row("Ninja"),
    row("Ninja", "2/2", kind="token", sets=("neo",)),
    row("Witness"),
    row("Witness", "4/4", kind="token", sets=("tdc", "mh2")),
    row("Zombie", "2/2", kind="token", sets=("isd", "m21", "mh2")),
    row("Zombie", "3/3", kind="token", sets=("bro",)),
    row("Spirit", "1/1", kind="token", sets=("isd",)),
    row("Spirit", "4/4", kind="token", sets=("neo",)),
]


@pytest.mark.parametrize(
    ("name", "printing", "card_id", "warned"),
    [
        ("bolt", Printing(), "Bolt", False),
        ("Stomp", Printing(), "Giant // Stomp", False),
        ("Ninja", Printing("neo"), "Ninja", False),
        ("Ninja", Printing("tneo"), "Ninja (token 2/2)", False),
        ("Ninja", Printing(token=True), "Ninja (token 2/2)", False),
        ("Witness", Printing("tdc"), "Witness", False),
        ("Witness", Printing("ttdc"), "Witness (token 4/4)", False),
        ("Bolt // Bolt", Printing(), "Bolt", False),
        ("Zombie", Printing(), "Zombie", True),
        ("Zombie", Printing("ddq"), "Zombie", True),
        ("Zombie", Printing("tmh2"), "Zombie", False),
        ("Zombie", Printing("tbro"), "Zombie (token 3/3)", False),
        ("Zombie", Printing(token=True, size="3/3"), "Zombie (token 3/3)", False),
        ("spirit (token 4/4)", Printing(), "Spirit (token 4/4)", False),
    ],
)
def test_namesakes_are_told_apart(name, printing, card_id, warned):
    pool = pool_of([], [Store.in_memory(merge(ROWS))])
    assert (pool.find(name, printing).id, bool(pool.warnings)) == (card_id, warned)
    assert list(pool.cards) == [card_id]


def test_tokens_with_no_clear_favourite_are_listed():
    pool = pool_of([], [Store.in_memory(merge(ROWS))])
    with pytest.raises(InputError, match=r"'Spirit \(token 1/1\)'.*'Spirit \(token 4/4\)'"):
        pool.find("Spirit")
    with pytest.raises(InputError, match="no 9/9 token"):
        pool.find("Zombie", Printing(token=True, size="9/9"))


@pytest.mark.parametrize(
    ("sets", "code"),
    [
        ([("isd", "m21", "mh2"), ("bro",)], "tmid"),  # in neither's sets
        ([("isd", "m21", "mid"), ("mid",)], "tmid"),  # in both
        ([("tfdn",), ("tmid",)], "tmid"),  # one printing of each, so the other may be in it too
    ],
)
def test_a_set_that_does_not_settle_the_token_brings_a_question(sets, code):
    rows = [
        row("Zombie", size, kind="token", sets=s)
        for size, s in zip(["2/2", "3/3"], sets, strict=True)
    ]
    with pytest.raises(InputError, match=r"does not settle.*Zombie \(token 3/3\)"):
        pool_of([], [Store.in_memory(merge(rows))]).find("Zombie", Printing(code))


def test_a_bundled_token_does_not_stand_for_another_of_its_name():
    def zombie(*stores):
        pool = pool_of([], stores)
        pool.add(MagicCardSpec(id="Zombie", name="Zombie", type="Token Creature", power=2))
        return pool.find("Zombie", Printing("tmid"))

    with pytest.raises(InputError, match="only card data can tell"):
        zombie()
    rows = merge([row("Zombie", "3/3", kind="token", sets=("tmid",))])
    assert zombie(Store.in_memory(rows)).power == 3


def test_a_card_goes_by_its_printed_and_flavor_names_in_any_language(tmp_path):
    def printing(name, **fields):
        return {"name": name, "layout": "normal", "type_line": "Land", "oracle_text": ""} | fields

    faces = [printing("Up", printed_name="Haut"), printing("Down", printed_name="Bas")]
    scryfall = [
        printing("Bolt", lang="ja", printed_name="稲（いな）妻（ずま）"),
        printing("Bolt", lang="de", printed_name="Blitz"),
        printing("Bolt", flavor_name="Zap King"),
        printing("Bolt"),
        printing("Rush", printed_name="Bolt", lang="it"),
        printing("Up // Down", layout="split", card_faces=faces, lang="fr"),
    ]
    foreign = [{"language": "Korean", "name": "쥐"}]
    rat = {"name": "Rat", "type": "Land", "flavorName": "Big Rat", "foreignData": foreign}
    (tmp_path / "a").write_text(json.dumps(scryfall))
    (tmp_path / "b").write_text(json.dumps({"data": {"cards": [rat]}}))
    pool = pool_of([], [store_for([tmp_path / "a", tmp_path / "b"])])
    for name in ["稲妻", "稲（いな）妻（ずま）", "blitz", "Zap King", "Bolt"]:
        assert (pool.find(name).id, pool.find(name).aliases) == ("Bolt", ("稲妻",))
    assert {pool.find(name).id for name in ["Haut", "Haut // Bas", "Haut/Bas"]} == {"Up // Down"}
    assert {pool.find(name).id for name in ["쥐", "Big Rat"]} == {"Rat"}


def test_a_definition_overrides_a_row_by_any_of_the_rows_names():
    giant, rat = Card(id="Giant", name="Giant"), Card(id="Rat", name="Rat")
    pool = pool_of([giant, rat], [Store.in_memory(merge([*ROWS, row("Rat", name_ja="ネズミ")]))])
    assert [pool.find(name) for name in ["Giant // Stomp", "Stomp", "ネズミ"]] == [
        giant,
        giant,
        rat,
    ]


def test_a_row_keeps_its_printed_numbers_and_what_is_not_known_is_not_modelled():
    bear, goyf = compile_card(CITY, row("Bear", "2/3")), compile_card(CITY, row("Goyf", "*/1+*"))
    assert (bear.power, bear.toughness, bear.support) == (2, 3, "full")
    half = Row(id="A // B", name="A // B", faces=(row("A").faces[0], Face(name="B", missing=True)))
    assert "full" not in (goyf.support, compile_card(CITY, half).support)


def test_a_cost_without_braces_gets_them(tmp_path):
    (tmp_path / "f").write_text('{"name": "A", "layout": "token", "mana_cost": "10RR"}')
    assert read_card_data(tmp_path / "f").rows[0].faces[0].mana_cost == "{10}{R}{R}"
