import ast
import re
from pathlib import Path
from string import Formatter

import pytest

import sim.report
from sim.catalog import game_names, load_game
from sim.report.language import Language, translations

JAPANESE = translations("ja")
FOLDER = Path(sim.report.__file__).parent


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def strings(node):
    return {n.value for n in ast.walk(node) if isinstance(getattr(n, "value", None), str)}


def source_phrases():
    """Those that are given to `say`, and all the other strings, among which are its variables."""
    said, others = set(), set()
    files = [*FOLDER.glob("html/*.py"), *FOLDER.glob("plots/*.py")]
    for file in [*files, FOLDER / "story.py", FOLDER / "language.py"]:
        tree = ast.parse(file.read_text(encoding="utf-8"))
        others |= strings(tree)
        for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
            if ast.unparse(call.func).endswith("say") and isinstance(call.args[0], ast.Constant):
                said.add(call.args[0].value)
    for file in FOLDER.glob("html/templates/*.html"):
        said |= {part.split('"')[0] for part in file.read_text("utf-8").split('say("')[1:]}
    return said, others


def test_every_phrase_is_translated_and_every_translation_is_used():
    said, others = source_phrases()
    phrases = JAPANESE["phrases"].keys()
    with_blanks = {text for text in others if re.search(r"\{\w+\} | \{\w+\}", text)}
    assert (said | with_blanks) - phrases - JAPANESE["warnings"].keys() == set()
    assert phrases - said - others == set()


def test_a_translation_has_the_blanks_of_its_english():
    for english, japanese in JAPANESE["phrases"].items():
        assert blanks(japanese) == blanks(english), english
    for english, japanese in JAPANESE["warnings"].items():
        assert blanks(japanese) <= blanks(english), english


@pytest.mark.parametrize("name", game_names())
def test_every_label_of_a_game_is_translated(name):
    game = load_game(name)
    labels = {game.title, *game.endings, *(statistic.label for statistic in game.statistics)}
    labels |= {game.enemy.team_name} if game.enemy else set()
    labels |= {game.schedule.label} if game.schedule else set()
    assert labels - JAPANESE["labels"].keys() == set()


def test_each_reason_why_a_deck_is_illegal_is_translated_and_the_unknown_is_kept():
    warning = "x is played although it is illegal: it has 3 cards, and needs 40: add 37; it is odd"
    assert Language("ja").warning(warning).endswith("3枚ですが、40枚以上が必要です。it is odd")
    assert Language("en").warning(warning) == warning
