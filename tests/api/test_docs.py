"""Runs what the README and every page of docs/ show, with few games.

A page's blocks run in order, in a folder of their own. A block whose first line is `# NAME.SUFFIX`
is that file, for the commands of any page. A command in running text, which may be a mere pattern,
is only checked for its words and options.
"""

import functools
import re
import shlex
import sys
from itertools import takewhile
from pathlib import Path

import pytest
from running import tenbin

import sim
from sim.catalog import data_folder

ROOT = Path(__file__).parents[2]
PAGES = {
    str(path.relative_to(ROOT)): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
}
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.DOTALL | re.MULTILINE)
FILE_NAME = re.compile(r"# ([\w/-]+\.\w+)\n")
USES_THE_PACKAGE = re.compile(r"^import sim$|\bsim\.\w+\(", re.MULTILINE)
NOT_RUN = re.compile(r"cards (fetch|import)| -( |$)")
"""These download, change the user's cache or wait for a paste. They have tests of their own."""

READERS_DECKS = {
    "my-deck.txt": "ijinden/red.txt",
    "lists/purple.txt": "ijinden/green.txt",
}
"""The files that a page takes its reader to have, and the bundled deck that stands in for each."""

GAMES = {"run": 20} | dict.fromkeys(["compare", "sweep", "tune", "matchups", "impact"], 2)


@pytest.fixture
def small(monkeypatch):
    """Every study is short and stays in this process, whether a command or a script asks for it."""

    def shortened(call, most):
        @functools.wraps(call)
        def wrapper(*arguments, **options):
            games = min(options.get("games") or most, most)
            here = {"games": games, "precision": None, "jobs": 1, "cluster": None}
            return call(*arguments, **options | here)

        return wrapper

    for name, most in GAMES.items():
        monkeypatch.setattr(sim, name, shortened(getattr(sim, name), most))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Takes a page's text, and fills the current folder with the files that it may name."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setenv("MPLBACKEND", "Agg")

    def fill(page):
        files = {
            name: (data_folder("decks") / deck).read_text("utf-8")
            for name, deck in READERS_DECKS.items()
        }
        for text in [*PAGES.values(), page]:
            files |= {
                named[1]: code
                for _, code in BLOCK.findall(text)
                if (named := FILE_NAME.match(code))
            }
        for name, content in files.items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(content, "utf-8")

    yield fill
    for module in tmp_path.glob("*.py"):
        sys.modules.pop(module.stem, None)


def commands(code):
    for line in code.replace("\\\n", " ").splitlines():
        if found := re.match(r"\s*(?:\$ )?(?:\S*/)?(?:tenbin|python -m sim) (.*)", line):
            yield shlex.split(found[1], comments=True)


def run_command(words):
    arguments = list(takewhile(lambda word: word not in ("|", ">", "<"), words))
    if NOT_RUN.search(" ".join(arguments)):
        arguments.append("--help")
    done = tenbin(*arguments)
    assert done.status == 0, f"tenbin {shlex.join(words)}\n{done.err}"
    if ">" in words:
        Path(words[-1]).write_text(done.out, "utf-8")


def run_page(text):
    names = {"sim": sim, "__name__": "__main__"}
    for language, code in BLOCK.findall(text):
        if language != "python":
            for words in commands(code):
                run_command(words)
        elif USES_THE_PACKAGE.search(code):
            exec(code, names)
    for span in re.findall(r"`tenbin ([a-z-][^`]*)`", BLOCK.sub("", text)):
        # Twice, since a last option may take the first for its value.
        run_command([*shlex.split(re.sub(r"\\?\|\w+", "", span)), "--help", "--help"])


@pytest.mark.parametrize("page", PAGES)
def test_all_that_a_page_shows_runs(page, small, folder):
    folder(PAGES[page])
    run_page(PAGES[page])


@pytest.mark.parametrize(
    "text",
    [
        "```sh\ntenbin run ijinden red bleu\n```",
        "```\n$ tenbin run ijinden red \\\n    absent.txt  # a file\n```",
        "```python\nsim.run('ijinden', 'red', 'bleu')\n```",
        "Use `tenbin run GAME DECK --gmes N`.",
    ],
)
def test_a_wrong_example_is_caught(text, small, folder):
    with pytest.raises((AssertionError, sim.InputError), match=r"Did you mean|No such|neither"):
        run_page(text)
