"""Runs what the READMEs and every page of docs/ show, with few games.

All pages share one folder, and what one has run is not run again for another. A block whose first
line is `# NAME.SUFFIX` is that file, for the commands of any page. A command in running text, which
may be a mere pattern, is only checked for its words and options.
"""

import ast
import re
import shlex
import sys
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import dropwhile, takewhile
from pathlib import Path

import pytest
from running import tenbin

import sim
import sim.api.study  # before `conduct` is replaced, or it would keep the replacement
from sim.api.calls import conduct, study_call
from sim.catalog import data_folder

ROOT = Path(__file__).parents[2]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
}
TRANSLATIONS = {"README.md": "README.ja.md"} | {
    page: page.replace("/guide/", "/ja/") for page in PAGES if page.startswith("docs/guide/")
}
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.DOTALL | re.MULTILINE)
FILE_NAME = re.compile(r"# ([\w/-]+\.\w+)\n")
USES_THE_PACKAGE = re.compile(r"^import sim$|\bsim\.\w+\(", re.MULTILINE)
NOT_RUN = re.compile(r"cards (fetch|import)| -( |$)")
"""These download, change the user's cache or wait for a paste. They have tests of their own."""

READERS_DECKS = {
    "alice.txt": "city/elves.txt",
    "my-deck.txt": "ijinden/red.txt",
    "lists/purple.txt": "ijinden/green.txt",
}
"""The files that a page takes its reader to have, and the bundled deck that stands in for each."""

GAMES, FEWEST_GAMES = {"run": 8, "pace": 10}, 2


@pytest.fixture
def small(monkeypatch):
    """Every study is short and stays in this process, whoever asks for it."""

    def shortened(games, study, options, *rest):
        most = games.get(study, FEWEST_GAMES)
        few = min(options.games or most, most)
        here = replace(options, games=few, precision=None, jobs=1, cluster=None)
        return conduct(study, here, *rest)

    monkeypatch.setattr("sim.api.calls.conduct", partial(shortened, GAMES))
    monkeypatch.setattr("sim.api.study.conduct", partial(shortened, {}))
    # Drawing takes most of a report's time, and has its own tests.
    monkeypatch.setattr("sim.render.plots.figures.svg", lambda plot: b"")


def files_of(text):
    return [(named[1], code) for _, code in BLOCK.findall(text) if (named := FILE_NAME.match(code))]


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    """A folder with the files that the pages name, and the set of what has been run in it."""
    folder, decks = tmp_path_factory.mktemp("docs"), data_folder("decks")
    files = {name: (decks / deck).read_text("utf-8") for name, deck in READERS_DECKS.items()}
    for name, content in [*files.items(), *files_of("\n".join(PAGES.values()))]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, "utf-8")
    return folder, set()


@pytest.fixture
def done(filled, small, monkeypatch):
    folder, steps = filled
    monkeypatch.chdir(folder)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setenv("MPLBACKEND", "Agg")
    yield steps
    for module in folder.glob("*.py"):
        sys.modules.pop(module.stem, None)


def commands(code):
    for line in code.replace("\\\n", " ").splitlines():
        if found := re.match(r"\s*(?:\$ )?(?:\S*/)?(?:tenbin|python -m sim) (.*)", line):
            yield tuple(shlex.split(found[1], comments=True))


def run_command(words):
    arguments = list(takewhile(lambda word: word not in ("|", ">", "<"), words))
    if NOT_RUN.search(" ".join(arguments)):
        arguments.append("--help")
    done = tenbin(*arguments)
    assert done.status == 0, f"tenbin {shlex.join(words)}\n{done.err}"
    if ">" in words:
        Path(words[-1]).write_text(done.out, "utf-8")


def steps_of(text):
    """Each command's words, and then the page's Python as one script, without its comments."""
    blocks = BLOCK.findall(text)
    for language, code in blocks:
        yield from commands(code) if language != "python" else ()
    python = [code for language, code in blocks if language == "python"]
    if script := "".join(dropwhile(lambda code: not USES_THE_PACKAGE.search(code), python)):
        yield ast.unparse(ast.parse(script))


def mentions_of(text):
    for span in re.findall(r"`tenbin ([a-z-][^`]*)`", BLOCK.sub("", text)):
        # Twice, since a last option may take the first for its value.
        yield (*shlex.split(re.sub(r"\\?\|\w+", "", span)), "--help", "--help")


def run_page(text, done):
    for step in [*steps_of(text), *mentions_of(text)]:
        if step in done:
            continue
        if isinstance(step, str):
            exec(step, {"sim": sim, "__name__": "__main__"})
        else:
            run_command(step)
        done.add(step)


@pytest.mark.parametrize("page", [page for page in PAGES if page not in TRANSLATIONS.values()])
def test_all_that_a_page_and_its_translation_show_runs(page, done):
    run_page(PAGES[page], done)
    if page in TRANSLATIONS:
        run_page(PAGES[TRANSLATIONS[page]], done)


@pytest.mark.parametrize("page", TRANSLATIONS)
def test_a_translation_shows_the_same_examples(page):
    assert list(steps_of(PAGES[TRANSLATIONS[page]])) == list(steps_of(PAGES[page]))


def test_the_example_of_a_new_study_works(done, monkeypatch):
    monkeypatch.setattr(sim.studies, "__path__", [*sim.studies.__path__, str(Path.cwd())])
    result = study_call("pace")("ijinden", "red", "blue", by=11, games=10, seed=1, jobs=1)
    assert 0 < result.summary["share"] == (result.games.turns <= 11).mean() < 1
    assert "of the games have a winner by turn 11." in result.findings()[0]


def test_a_name_means_one_file_or_one_result_on_all_pages():
    """Or a reader who follows two pages would be refused, as would these tests."""
    meanings = {file for text in PAGES.values() for file in files_of(text)} | {
        (step[step.index("--out") + 1], step)
        for text in PAGES.values()
        for step in steps_of(text)
        if isinstance(step, tuple) and "--out" in step
    }
    names = Counter(name for name, _ in meanings)
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize("page", ["README.md", "README.ja.md"])
def test_a_readme_links_to_files_that_exist(page):
    """MkDocs checks the links of the other pages."""
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", PAGES[page])
    assert targets
    assert [target for target in targets if not (ROOT / target).exists()] == []


@pytest.mark.parametrize(
    "text",
    [
        "```sh\ntenbin run ijinden red bleu\n```",
        "```\n$ tenbin run ijinden red \\\n    absent.txt  # a file\n```",
        "```python\nsim.run('ijinden', 'red', 'bleu')\n```",
        "Use `tenbin run GAME DECK --gmes N`.",
    ],
)
def test_a_wrong_example_is_caught(text, done):
    with pytest.raises((AssertionError, sim.InputError), match=r"Did you mean|No such|neither"):
        run_page(text, done)
