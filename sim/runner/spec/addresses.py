"""This module reads a setting, `KNOB=VALUE`, where the knob is a dotted key as in TOML."""

import math
import re
import tomllib
from collections.abc import Iterable
from typing import Any

import msgspec

from sim.engine.errors import InputError
from sim.formats.text import quoted
from sim.messages import _
from sim.runner.limits import MAX_SETTING_LENGTH

# Unlike TOML, a bare part may hold spaces, apostrophes and Japanese: shells strip quotes.
_PART = re.compile(r"""\s*("(?:[^"\\]|\\.)*"|'[^']*'|[^\s."'=][^."=]*)\s*""")
_LARGEST = 10**9


class TooLargeError(msgspec.ValidationError):
    """A number is beyond what any knob takes, whatever the knob's own bounds."""


def split_setting(text: str) -> tuple[str, str]:
    """Returns the address and the value's text of `KNOB=VALUE`."""
    end = _scan(text)[1]
    if text[end : end + 1] != "=":
        raise InputError(
            _("{text} is not KNOB=VALUE. An example: rules.turn_limit=100", text=quoted(text))
        )
    return text[:end].strip(), text[end + 1 :].strip()


def split_address(address: str) -> list[str]:
    parts, end = _scan(address)
    if end != len(address):
        raise InputError(
            _("{text} is not a knob. An example: rules.turn_limit", text=quoted(address))
        )
    return parts


def join_address(parts: Iterable[str]) -> str:
    return ".".join(part if re.fullmatch(r"[\w-]+", part) else spell(part) for part in parts)


def _scan(text: str) -> tuple[list[str], int]:
    """Returns the parts of the address with which `text` begins, and where it ends."""
    if len(text) > MAX_SETTING_LENGTH:
        raise InputError(
            _(
                "{text} is over the limit of {limit:,} characters.",
                text=quoted(text),
                limit=MAX_SETTING_LENGTH,
            )
        )
    parts, position = [], 0
    while match := _PART.match(text, position):
        part = match[1].strip()
        name = _toml(part) if part[0] in "\"'" else part
        if not isinstance(name, str):
            break
        parts.append(name)
        if text[match.end() : match.end() + 1] != ".":
            return parts, match.end()
        position = match.end() + 1
    raise InputError(
        _(
            "{text} does not begin with a knob. Join the parts with dots, and close each "
            'quote, as in cards."Goblin Piledriver".power',
            text=quoted(text),
        )
    )


def _toml(text: str) -> Any:
    """Returns the TOML value that `text` spells, or None."""
    try:
        document = tomllib.loads(f"value = {text}")
    except (ValueError, RecursionError):
        return None
    return document["value"] if len(document) == 1 else None


def read_value(value: object, annotation: Any) -> Any:
    """Returns `value`, or what it spells, as the type. Raises `msgspec.ValidationError`."""
    errors = []
    for reading in _readings(value):
        try:
            _check_size(reading)
            return msgspec.convert(reading, annotation)
        except msgspec.ValidationError as error:
            errors.append(error)
        except UnicodeError as error:
            errors.append(msgspec.ValidationError(str(error)))
    raise errors[0]


def _readings(value: object) -> list[Any]:
    """Returns what `value` may mean, the likeliest first."""
    if not isinstance(value, str):
        plain = _plain(value)
        return [plain] if isinstance(plain, list) else [plain, [plain]]
    if value.lower() in ("none", "null"):
        return [None, value]
    text = value.lower() if value.lower() in ("true", "false") else value
    parsed = _toml(re.sub(r"^\.(?=\d)", "0.", text))
    if isinstance(parsed, list):
        return [_plain(parsed)]
    if parsed is not None:
        return [_plain(parsed), [_plain(parsed)], value]
    if not text or text.startswith("["):
        return [value]
    listed = _toml(f"[{text}]")
    return [_plain(listed), value] if listed else [value, [value]]


def _plain(value: Any) -> Any:
    """Returns a value without NumPy's types, and with 2.0 as 2, which suits any numeric knob."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list | tuple | range):
        return [_plain(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _check_size(value: object) -> None:
    if isinstance(value, list):
        for item in value:
            _check_size(item)
    elif isinstance(value, int | float) and (abs(value) > _LARGEST or math.isnan(value)):
        raise TooLargeError(_(" Expected a number from -{limit:,} to {limit:,}.", limit=_LARGEST))
    elif isinstance(value, str):
        value.encode()


def spell(value: object) -> str:
    """Returns a value as a setting would give it."""
    # JSON's strings are TOML's, but for one control character.
    text = msgspec.json.encode(value).decode().replace("\x7f", "\\u007f")
    return "none" if value is None else text
