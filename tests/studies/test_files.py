import zipfile
from dataclasses import replace

import pytest
from running import figures, quick_run, snapshot, tenbin

import sim
from sim.api.study_files import bundled, read_study, template
from sim.runner.store.folder import Folder
from sim.runner.store.resuming import locked
from sim.studies import study_module
from sim.studies.shared.session import Session

TOP = 'game = "ijinden"\ndecks = ["red", "blue"]\nagent = "random"\nseed = 1\ngames = 20\n'


def write(folder, text):
    (folder / "study.toml").write_text(TOP + text)
    return folder / "study.toml"


RUN_WHOLE_ELSEWHERE = {"ijinden-published", "ijinden-starters"}
"""A page of the manual runs the first, and the test of the installation the second."""
OF_LIKE_PARTS = {"city-difficulty", "grid-proposals"}


@pytest.mark.parametrize("name", bundled())
def test_each_bundled_study_runs_by_name(name):
    parts = read_study(name).parts[: 1 if name in RUN_WHOLE_ELSEWHERE | OF_LIKE_PARTS else None]
    finished = tenbin("study", name, "-n", 2, "-j", 1, *(f"--only={part.name}" for part in parts))
    assert finished.status == 0, finished.err
    assert all(part.question in finished.out for part in parts)


@pytest.mark.parametrize("name", sorted(OF_LIKE_PARTS))
def test_each_of_a_studys_like_parts_describes_a_table(name):
    for part in read_study(name).parts:
        options = study_module(part.command, "options").Options.read(part.options)
        Session(part.command, replace(options, decks=options.decks[:2], quiet=True)).specify()


def test_the_template_runs_with_its_commented_parts_too(tmp_path):
    opening, mark, rest = template().partition("# [[part]]")
    (tmp_path / "all.toml").write_text(opening + (mark + rest).replace("# ", ""))
    result = sim.study(tmp_path / "all.toml", games=2, jobs=1, quiet=True)
    commands = [part["command"] for part in result.summary["parts"]]
    assert commands == ["run", "compare", "sweep", "tune", "matchups", "impact"]


def test_a_part_is_its_command_with_the_shared_options(tmp_path):
    (tmp_path / "mine.txt").write_text("20 R-13\n20 B-13")
    file = write(
        tmp_path,
        'set = { rules.guardians = 2, cards."R-1".power = 0 }\n[[part]]\nname = "a"\n'
        'command = "run"\ndecks = ["red", "x=mine.txt"]\nset = ["rules.hand_size=5"]\n',
    )
    knobs = {"rules.guardians": 2, "cards.R-1.power": 0, "rules.hand_size": 5}
    direct = quick_run("red", f"x={tmp_path / 'mine.txt'}", games=20, set=knobs)
    assert figures(sim.study(file, jobs=1, quiet=True)["a"].summary) == figures(direct.summary)


def test_a_stored_study_loads_replays_and_exports(tmp_path):
    parts = '[[part]]\ncommand = "run"\n[[part]]\ncommand = "sweep"\nvary = "rules.guardians=1,2"'
    out = tmp_path / "out"
    result = sim.study(write(tmp_path, parts), out=out, jobs=1, quiet=True, report=False)
    loaded = sim.load(out)
    assert (loaded.summary, repr(loaded)) == (result.summary, repr(result))
    assert tenbin("replay", out / "2-sweep", 3, "--point", "rules.guardians=2").status == 0
    assert "2-sweep" in tenbin("replay", out, 3).err
    (book,) = loaded.export(tmp_path / "all.xlsx")
    assert b'name="2-points"' in zipfile.ZipFile(book).read("xl/workbook.xml")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "tables headed \\[\\[part\\]\\]"),
        ("sead = 2", "line 6: unknown key 'sead'. Did you mean 'seed'"),
        ('[[part]]\ncommand = "swep"', "line 7: .* Did you mean 'sweep'"),
        ('[[part]]\ncommand = "sweep"', "line 6: this sweep needs `vary`"),
        ('[[part]]\ncommand = "run"\ngames = "many"', "line 8: `games` takes a whole number"),
        ('[[part]]\ncommand = "run"\nname = "../up"', "line 8: '../up' cannot name a part"),
        ('[[part]]\ncommand = "run"\n[[part]]\ncommand = "run"\nname = "1-RUN"', "cannot name"),
        (
            '[[part]]\ncommand = "run"\n[[part]]\ncommand = "run"\nset = "rules.x=1"',
            "line 8 .*no knob",
        ),
        ("[[part]", "not valid TOML"),
    ],
)
def test_a_bad_file_is_refused_before_anything_is_stored(text, complaint, tmp_path):
    with pytest.raises(sim.InputError, match=complaint):
        sim.study(write(tmp_path, text), out=tmp_path / "out", quiet=True)
    assert not (tmp_path / "out").exists()


def test_a_folder_with_other_files_is_refused(tmp_path):
    with pytest.raises(sim.InputError, match="holds other files"):
        sim.study(write(tmp_path, '[[part]]\ncommand = "run"'), out=tmp_path)


def test_a_folder_takes_the_same_study_with_more_parts_and_is_untouched_by_any_other(tmp_path):
    out = tmp_path / "out"

    def study(*parts):
        text = "".join(f'[[part]]\ncommand = "run"\n{part}\n' for part in parts)
        return sim.study(write(tmp_path, text), out=out, jobs=1, quiet=True, report=False)

    study('name = "a"')
    before = snapshot(out)
    for parts, complaint in [
        (['name = "b"'], "a part called a"),
        (['name = "b"', 'name = "a"\nset = "rules.guardians=3"'], "other rules"),
        (['name = "a"\nseed = 2'], "seed 1"),
        (['name = "a"\nevents = true'], "no --events"),
    ]:
        with pytest.raises(sim.InputError, match=complaint):
            study(*parts)
    with locked(Folder(out), list), pytest.raises(sim.InputError, match="Another run"):
        study('name = "a"', 'name = "b"')
    assert snapshot(out) == before
    assert list(study('name = "a"', 'name = "b"').parts) == ["a", "b"]
