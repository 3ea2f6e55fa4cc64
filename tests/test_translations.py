"""The Japanese catalogue has every message, and each translation fits its template."""

import re
import runpy
from pathlib import Path
from string import Formatter

import pytest

TOOL = runpy.run_path(str(Path(__file__).parents[1] / "translations.py"))
STORED = TOOL["stored"]()
PAIRS = [
    ("".join(entry.id), "".join(entry.string)) for entry in STORED if entry.id and any(entry.string)
]


@pytest.fixture(scope="module")
def calls():
    return list(TOOL["marked_calls"]())


def blanks(template):
    return {(name, spec) for _text, name, spec, _how in Formatter().parse(template) if name}


def test_the_catalogue_is_as_make_messages_leaves_it(calls):
    wanted = TOOL["keys"]([call for _path, call in calls])
    assert {"Ijinden", "the boss falls", "And with three?", " or "} < wanted
    assert {entry.id for entry in STORED if entry.id} == wanted, "Run `make messages`."
    written = TOOL["written"](TOOL["updated"](STORED, wanted))
    assert TOOL["CATALOGUE"].read_text("utf-8") == written, "Run `make messages`."


def test_no_translation_is_empty_or_fuzzy():
    assert TOOL["untranslated"](STORED) == []


def test_a_translation_has_only_its_templates_blanks_in_the_same_formats():
    assert [text for template, text in PAIRS if not blanks(text) <= blanks(template)] == []


def test_a_translation_names_the_same_flags_and_knobs():
    def names(text):
        return set(re.findall(r"--[a-z][a-z-]+|rules\.[a-z_]+", text))

    assert [text for template, text in PAIRS if names(text) != names(template)] == []


def test_every_template_is_a_literal(calls):
    # These files pass on templates that were marked elsewhere.
    built = {path.name for path, call in calls if TOOL["key_of"](call) is None}
    assert built == {"messages.py", "metrics.py"}
