"""Messages are put into the reader's language. `locales/` has all but the English."""

import locale
import os
from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar, cast

from sim.engine.errors import InputError
from sim.messages import Message, _, one_of

T = TypeVar("T")

LANGUAGES = ("en", "ja")


def choose_language(asked: str | None) -> str:
    """The one asked for, or else that of the user's locale."""
    if asked is None:
        names = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
        # Windows sets none of them, and calls the locale Japanese_Japan.
        code = (next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE))[:2].lower()
        return code if code in LANGUAGES else "en"
    if asked not in LANGUAGES:
        codes = one_of(LANGUAGES)
        raise InputError(_("--lang is {codes}, not {asked!r}.", codes=codes, asked=asked))
    return asked


def translated(value: T, language: str) -> T:
    """`value` with each message in it, however deep, in this language."""
    known = catalogue(language)
    return cast(T, _worded(value, lambda template: known.get(template, template)))


def _worded(value: Any, translate: Callable[[str], str]) -> Any:
    if isinstance(value, Message):
        return value.worded(translate)
    if isinstance(value, dict):
        return dict(_worded(list(value.items()), translate))
    if isinstance(value, list | tuple):
        return getattr(value, "_make", type(value))(_worded(item, translate) for item in value)
    if is_dataclass(value) and not isinstance(value, type):
        parts = {field.name: getattr(value, field.name) for field in fields(value)}
        return replace(value, **_worded(parts, translate))
    return value


@cache
def catalogue(language: str) -> dict[str, str]:
    """Each template's translation. No language here tells singular from plural."""
    if language == "en":
        return {}
    from babel.messages.pofile import read_po

    with (files("sim.render") / "locales" / f"{language}.po").open("rb") as file:
        return {
            template: entry.string[0] if entry.pluralizable else str(entry.string)  # type: ignore[index]
            for entry in read_po(file)
            for template in (entry.id if entry.pluralizable else [str(entry.id)])
            if template
        }
