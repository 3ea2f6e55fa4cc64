"""The words of plots and reports. The source is in English, and `locales/` has the rest."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files

from sim.engine.errors import InputError

LANGUAGES = ("en", "ja")


class Language:
    def __init__(self, code: str) -> None:
        if code not in LANGUAGES:
            raise InputError(f"--lang is {' or '.join(LANGUAGES)}, not {code!r}.")
        self.code = code

    def __call__(self, text: str, /, **values: object) -> str:
        """One of the reports' own phrases, with its blanks filled in."""
        return translations(self.code).get("phrases", {}).get(text, text).format(**values)

    def label(self, text: str) -> str:
        """A word that a game or a stored result supplies. One that is not known stays as it is."""
        return translations(self.code).get("labels", {}).get(text, text)

    def warning(self, text: str) -> str:
        """Warnings are stored in English, so each is known by its pattern."""
        for english, translated in translations(self.code).get("warnings", {}).items():
            if (values := blanks(english, text)) is not None:
                problems = map(self.warning, filter(None, values.pop("problems", "").split("; ")))
                return translated.format(**values, problems=self.sentences(problems))
        return text

    def listed(self, names: Iterable[str]) -> str:
        return self(", ").join(names)

    def each(self, names: Sequence[str]) -> str:
        return self._joined("{some} and {last}", names)

    def either(self, names: Sequence[str]) -> str:
        return self._joined("{some} or {last}", names)

    def _joined(self, phrase: str, names: Sequence[str]) -> str:
        *some, last = names
        return self(phrase, some=self.listed(some), last=last) if some else last

    def sentences(self, texts: Iterable[str]) -> str:
        return self(" ").join(texts)


@cache
def translations(code: str) -> dict[str, dict[str, str]]:
    if code == "en":
        return {}
    return tomllib.loads((files("sim.report") / "locales" / f"{code}.toml").read_text("utf-8"))


def blanks(template: str, text: str) -> dict[str, str] | None:
    """What fills each `{blank}` of `template` to make `text`, or None if nothing does."""
    pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", re.escape(template))
    match = re.fullmatch(pattern, text, re.DOTALL)
    return match.groupdict() if match else None
