"""A patch is a file of settings, which `balance` writes and `--patch` applies."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Self

import msgspec

from sim.engine.errors import InputError
from sim.formats.text import read_text
from sim.messages import _
from sim.runner.spec import Spec, distinct
from sim.runner.spec.addresses import join_address, split_address

PATCH = "patch.toml"
_CARD_NAME = re.compile(r"cards\..+\.name")
"""A card file names its cards, and a name is no knob."""


class PatchSetting(tuple[str, Any]):
    """This is an address and a value, which knows the file that it came from."""

    source: str

    @classmethod
    def of(cls, source: Path, address: str, value: object) -> Self:
        setting = cls((address, value))
        setting.source = str(source)
        return setting


class _Answer(msgspec.Struct):
    set: dict[str, Any]


def read_patch(argument: str) -> list[PatchSetting]:
    """Reads a patch, a result folder's patch, or the `set` of a stored `--json` answer."""
    path = Path(argument).expanduser()
    path = path / PATCH if path.is_dir() else path
    text = read_text(path)
    if not text.strip():
        raise InputError(_("{path} is empty. Is it the right file?", path=path))
    try:
        if text.lstrip().startswith("{"):
            knobs = list(msgspec.json.decode(text, type=_Answer).set.items())
        else:
            knobs = list(flattened(tomllib.loads(text)))
    except (ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise InputError(
            _(
                "{path} is not a patch: {cause}. Write a knob on each line, as in "
                'cards."Ash Raider".cost = 4',
                path=path,
                cause=error,
            )
        ) from None
    if any(_CARD_NAME.fullmatch(address) for address, _value in knobs):
        raise InputError(_("{path} is a card file, not a patch. Give it with --cards.", path=path))
    return [PatchSetting.of(path, address, value) for address, value in knobs]


def flattened(table: Mapping[str, Any], *prefix: str) -> Iterator[tuple[str, Any]]:
    """Yields knobs and their values. TOML nests a bare `rules.x`, and leaves a quoted one whole."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flattened(value, *prefix, key)
        else:
            yield join_address([*prefix, key]) if prefix else key, value


def absent_deck(setting: object, spec: Spec) -> str | None:
    """Returns the name of the deck whose list a patch changes, if that deck does not play here."""
    if isinstance(setting, PatchSetting):
        family, *rest = split_address(setting[0])
        present = [*distinct(deck.name for deck in spec.all_decks()), "enemy"]
        if family == "decks" and rest[1:] and rest[0] not in present and not rest[0].isdecimal():
            return rest[0]
    return None
