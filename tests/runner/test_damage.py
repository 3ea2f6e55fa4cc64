import json
import random
import shutil
from pathlib import Path

import msgspec
import pyarrow.parquet as pq
import pytest
from running import quick_run, snapshot

import sim
from sim import InputError
from sim.registry import load_game
from sim.runner.store.folder import Folder

FORMAT_1 = Path(__file__).parent / "format-1"
KINDS = ["games/*", "turns/*", "events/*", "tallies/*", "points/*"]
KINDS += ["summary.json", "tables.json", "manifest.json"]


def run(out):
    return quick_run(games=4, events=True, out=out)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    out = tmp_path_factory.mktemp("source")
    run(out)
    return out


@pytest.fixture
def out(source, tmp_path):
    return shutil.copytree(source, tmp_path / "out")


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(FORMAT_1, tmp_path / "old")


def everything(path):
    result = sim.load(path)
    rows = [table.values.tolist() for table in (result.games, result.turns, result.events)]
    return result.summary, result._answer.tables, repr(rows), Folder(path).tally(0)


@pytest.mark.parametrize("kind", KINDS)
def test_a_flipped_bit_or_a_cut_is_refused_by_name_or_changes_nothing(out, kind):
    (file,) = out.glob(kind)
    whole, data, dice, refused = everything(out), file.read_bytes(), random.Random(kind), 0
    flips = [int.from_bytes(data) ^ 1 << dice.randrange(8 * len(data)) for _ in range(12)]
    for damaged in [*(n.to_bytes(len(data)) for n in flips), b"", data[: len(data) // 2]]:
        file.write_bytes(damaged)
        try:
            assert everything(out) == whole
        except InputError as error:
            assert f"{file} is damaged" in str(error)
            refused += 1
    assert refused >= 12


@pytest.mark.parametrize("kind", ["games/*", "turns/*", "events/*", "summary.json", "tables.json"])
def test_the_cure_that_the_message_gives_works(out, kind):
    whole, (file,), (part,) = everything(out), out.glob(kind), out.glob("games/*")
    file.write_bytes(file.read_bytes()[:90])
    is_part = file.suffix == ".parquet"
    with pytest.raises(InputError, match=f"Delete .*{part.name}" if is_part else "Repeat the"):
        everything(out)
    if is_part:
        part.unlink()
    run(out)
    assert everything(out)[1:] == whole[1:]


@pytest.mark.parametrize("name", ["manifest.json", "points/0000.json"])
@pytest.mark.parametrize("fault", ["is damaged", "cannot be read"])
def test_resuming_names_a_cut_or_lost_file_and_touches_nothing(out, name, fault):
    file = out / name
    file.write_bytes(file.read_bytes()[:200]) if fault == "is damaged" else file.unlink()
    before = snapshot(out)
    with pytest.raises(InputError, match=f"{file.name} {fault}.*Restore it"):
        run(out)
    assert snapshot(out) == before


def test_a_part_under_another_s_name_is_refused(out):
    for table in ("games", "turns"):
        (file,) = out.glob(f"{table}/*")
        shutil.copy(file, Folder(out).part_file(table, 0, range(4, 8)))
    with pytest.raises(InputError, match=r"0000000008\.parquet is damaged"):
        quick_run(games=8, out=out)


def test_json_that_was_only_laid_out_anew_is_not_damaged(out):
    whole = everything(out)
    for file in out.rglob("*.json"):
        text = json.dumps(json.loads(file.read_bytes()), indent=1)
        file.write_text(text, newline="\r\n")
    assert everything(out) == whole


def test_the_summary_stays_what_json_prints(out):
    assert json.loads((out / "summary.json").read_bytes()) == sim.load(out).summary


def test_a_further_file_is_checked_too(tmp_path):
    class Notes(msgspec.Struct, forbid_unknown_fields=True):
        counts: dict[int, tuple[str, float]]

    folder, notes = Folder(tmp_path), Notes({1: ("注", 0.25)})
    folder.write_json("notes.json", notes)
    assert folder.read("notes.json", Notes) == notes
    file = tmp_path / "notes.json"
    file.write_bytes(file.read_bytes().replace(b"0.25", b"0.35"))
    with pytest.raises(InputError, match=r"notes\.json is damaged"):
        folder.read("notes.json", Notes)


@pytest.mark.parametrize(("table", "column"), [("games", "decisions"), ("turns", "hand")])
def test_rows_without_a_checksum_are_held_against_the_tally(old, table, column):
    (file,) = old.glob(f"{table}/*")
    rows = pq.read_table(file)
    values = [value + 1 for value in rows[column].to_pylist()]
    rows = rows.set_column(rows.column_names.index(column), column, [values])
    pq.write_table(rows.replace_schema_metadata(pq.read_metadata(file).metadata), file)
    with pytest.raises(InputError, match=r"disagree with .*0000\.json"):
        everything(old)


def test_a_summary_without_a_checksum_is_held_against_the_tally(old):
    summary = json.loads((old / "summary.json").read_bytes())
    summary["sides"][0]["win_rate"] += 0.1
    (old / "summary.json").write_text(json.dumps(summary))
    with pytest.raises(InputError, match=r"summary\.json disagrees"):
        sim.load(old)


def test_an_old_summary_that_makes_no_sense_gives_no_traceback(old):
    summary = json.loads((old / "summary.json").read_bytes())
    summary["sides"][0]["ci"] = 1
    (old / "summary.json").write_text(json.dumps(summary))
    with pytest.raises(InputError, match="probably damaged"):
        repr(sim.load(old))


def test_the_endings_that_stored_tallies_count_keep_their_numbers():
    assert [load_game(game).endings[:3] for game in ("ijinden", "city")] == [
        ("an unblocked attacker", "an empty deck", "a card's ability"),
        ("the boss falls", "the city has no life", "no citizen is left"),
    ]
    assert load_game("grid").endings[:2] == ("no life left", "an empty deck")
