"""`make messages` brings the catalogue of translations into step with the source."""

import ast
import io
import tomllib
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from sim.registry import load_game

ROOT = Path(__file__).parent
CATALOGUE = ROOT / "sim/render/locales/ja.po"
HEADER = """\
# Tenbin in Japanese. `make messages` adds, removes and sorts the entries.
# docs/maintainers/manual.md tells how to translate them.
msgid ""
msgstr ""
"Language: ja\\n"
"Plural-Forms: nplurals=1; plural=0;\\n"
"Content-Type: text/plain; charset=utf-8\\n"

"""
MARKS = {"_": 1, "Message": 1, "plural": 2}
"""How many templates each function takes."""

Key = str | tuple[str, ...]
"""A template, or a singular and a plural one."""


def marked_calls() -> Iterator[tuple[Path, ast.Call]]:
    """Babel's own extractor overlooks a message that is deep in the values of another."""
    for path in sorted(ROOT.glob("sim/**/*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in MARKS:
                yield path, node


def key_of(call: ast.Call) -> Key | None:
    """It is None where a template is not a literal."""
    templates = call.args[: MARKS[call.func.id]]
    if not all(isinstance(each, ast.Constant) for each in templates):
        return None
    return tuple(each.value for each in templates) if len(templates) > 1 else templates[0].value


def study_texts() -> Iterator[str]:
    """The bundled studies' titles and questions, and all of what `tenbin new study` writes."""
    for path in sorted(ROOT.glob("experiments/*.toml")):
        text = path.read_text("utf-8")
        study = tomllib.loads(text)
        texts = [study["title"], *(part["question"] for part in study["part"])]
        for each in [text] if path.stem == "template" else texts:
            yield each.replace("{", "{{").replace("}", "}}")


def game_words() -> Iterator[str]:
    """What the bundled games declare as plain text, since results store it."""
    for path in ROOT.glob("sim/games/*/game.py"):
        game = load_game(path.parent.name)
        yield from (game.title, *game.endings, *(each.label for each in game.statistics))
        yield from [game.enemy.team_name] if game.enemy else []
        yield from [game.schedule.label] if game.schedule else []


def keys(calls: list[ast.Call]) -> set[Key]:
    found = {*filter(None, map(key_of, calls)), *study_texts(), *game_words()}
    return found - {form for key in found if isinstance(key, tuple) for form in key}


def stored() -> Catalog:
    return read_po(io.BytesIO(CATALOGUE.read_bytes()), locale="ja")


def updated(old: Catalog, wanted: set[Key]) -> Catalog:
    """A new entry is empty: a guess from a similar one could pass for a translation."""
    new = Catalog(locale="ja")
    for key in sorted(wanted, key=lambda key: (key,) if isinstance(key, str) else key):
        is_plural = isinstance(key, tuple)
        entry = old.get(key) or (old.get(key[1]) if is_plural else None)
        text = (entry.string[0] if entry.pluralizable else entry.string) if entry else ""
        comments = entry.user_comments if entry else ()
        added = new.add(key, (text,) if is_plural else text, user_comments=comments)
        added.flags = {"fuzzy"} if entry and entry.fuzzy else set()
    return new


def written(catalogue: Catalog) -> str:
    """There are no dates, line numbers or wrapped lines, so that two people's edits merge."""
    file = io.BytesIO()
    write_po(file, catalogue, width=0, omit_header=True)
    return HEADER + file.getvalue().decode().rstrip() + "\n"


def untranslated(catalogue: Catalog) -> list[Key]:
    """The space between sentences is the one message that is empty in Japanese."""
    empty = [each.id for each in catalogue if each.fuzzy or not any(each.string)]
    return [key for key in empty if key not in ("", " ")]


if __name__ == "__main__":
    catalogue = updated(stored(), keys([call for _path, call in marked_calls()]))
    CATALOGUE.write_text(written(catalogue), "utf-8", newline="\n")
    missing = untranslated(catalogue)
    print(*map(repr, missing), f"{len(missing)} of {len(catalogue)} to translate.", sep="\n")
