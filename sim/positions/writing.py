"""This module writes a position as TOML, with a card on each line."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec

from sim.positions.records import UNKNOWN, Given, Placed
from sim.positions.rules import PositionRules


def write_position(
    given: Given, rules: PositionRules, names: Mapping[str, str], heading: Sequence[str] = ()
) -> str:
    """`names` gives each card's name by its id, for a comment where the two differ."""
    lines = [_comment(line) for line in heading]
    lines += _keys({"turn": given.turn, "active": given.active, "phase": given.phase} | given.facts)
    lines += _keys({"moves": given.moves} if given.moves else {})
    if given.unowned is not None:
        is_plain = len(given.unowned) == 1 and not given.unowned[0].facts
        count = {rules.unowned: given.unowned[0].count} if is_plain else {}
        lines += _keys(count) if is_plain else _pile(rules.unowned, given.unowned, names)
    for player in given.players:
        lines += ["", "[[players]]", *_keys({"deck": player.name} | player.facts)]
        for key, pile in player.piles.items():
            lines += _pile(key, pile, names)
    for effect in given.effects:
        lines += ["", "[[effects]]", *_keys(msgspec.to_builtins(effect))]
    return "\n".join(lines) + "\n"


def inline(value: Any) -> str:
    """Returns a value as TOML on one line."""
    if isinstance(value, Mapping):
        return "{ " + ", ".join(_keys(value)) + " }" if value else "{}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(inline, value)) + "]"
    # JSON's strings are TOML's, but for one control character.
    return (
        msgspec.json.encode(str(value) if isinstance(value, str) else value)
        .decode()
        .replace("\x7f", "\\u007f")
    )


def _keys(table: Mapping[str, Any]) -> list[str]:
    return [
        f"{key if re.fullmatch('[A-Za-z0-9_-]+', key) else inline(key)} = {inline(value)}"
        for key, value in table.items()
    ]


def _pile(key: str, pile: Sequence[Placed], names: Mapping[str, str]) -> Iterator[str]:
    if [(placed.card, placed.facts) for placed in pile] == [(UNKNOWN, {})]:
        yield f"{key} = {pile[0].count}"
        return
    yield f"{key} = ["
    for placed in pile:
        count = {"count": placed.count} if placed.count > 1 else {}
        entry = {"card": placed.card} | count | placed.facts
        name = names.get(placed.card, placed.card)
        remark = "" if name == placed.card else "  " + _comment(name)
        yield f"  {inline(entry if len(entry) > 1 else placed.card)},{remark}"
    yield "]"


def _comment(text: str) -> str:
    return "# " + "".join(letter if letter.isprintable() else " " for letter in text)
