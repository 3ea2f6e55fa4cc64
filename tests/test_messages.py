import ast
import copy
import pickle
from pathlib import Path

import pytest

from sim.engine.errors import InputError
from sim.messages import _, all_of, label, one_of, plural, sentences, verbatim

SOURCE = sorted(Path(__file__).parents[1].glob("sim/**/*.py"))
JAPANESE = {
    "{count} games": "{count}戦",
    "{some} and {last}": "{some}と{last}",
    ", ": "、",
    " ": "",
    "In {path}: {cause}": "{path}：{cause}",
    "No {name!r}.": "{name!r}はありません。",
}


def japanese(message):
    return message.worded(lambda template: JAPANESE.get(template, template))


def test_a_message_is_its_english_text():
    assert _("{share:.0%} of {name!r}", share=0.5, name="red") == "50% of 'red'"
    assert [plural("{count} game", "{count} games", n) for n in (1, 2)] == ["1 game", "2 games"]
    assert [one_of("abc"[:n]) for n in range(4)] == ["", "a", "a or b", "a, b or c"]


def test_the_messages_within_a_message_are_translated_and_a_users_text_is_not():
    cause = InputError(_("No {name!r}.", name="{count} games"))
    message = _("In {path}: {cause}", path=Path("a.txt"), cause=cause)
    assert japanese(message) == "a.txt：'{count} games'はありません。"
    games = plural("{count} game", "{count} games", 3)
    assert japanese(sentences(all_of([games, "b", "c"]), "", verbatim(", "))) == "3戦、bとc, "
    assert label("{odd}") == japanese(label("{odd}")) == "{odd}"


@pytest.mark.parametrize("send", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_a_message_can_still_be_translated_when_it_comes_from_a_worker(send):
    error = send(InputError(_("No {name!r}.", name="{x}")))
    assert japanese(error.args[0]) == "'{x}'はありません。"


def test_no_function_that_marks_a_message_also_uses_the_mark_as_a_throwaway_name():
    def uses(function, how):
        names = (node for node in ast.walk(function) if isinstance(node, ast.Name))
        return any(name.id == "_" and isinstance(name.ctx, how) for name in names)

    clashes = [
        f"{path.name}:{node.lineno}"
        for path in SOURCE
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.FunctionDef) and uses(node, ast.Load) and uses(node, ast.Store)
    ]
    assert len(SOURCE) > 100
    assert not clashes
