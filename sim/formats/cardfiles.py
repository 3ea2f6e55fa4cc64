"""This module reads card files and enemy files in TOML. A card file may also be a spreadsheet."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from sim.engine.errors import InputError, did_you_mean
from sim.engine.spec import CardSpec
from sim.formats.cardfields import FieldError, WrittenCard, build_card
from sim.formats.cardsheets import read_card_sheets
from sim.formats.text import located, place, read_pages, refuse
from sim.messages import Message, _, listed


@dataclass(frozen=True)
class EnemyFile:
    boss: WrittenCard
    cards: list[WrittenCard]
    deck: str
    deck_line: int


class _Document:
    """This is a TOML file that can say on which line a table or a key stands."""

    def __init__(self, text: str, source: str, keys: Iterable[str]) -> None:
        self.source = source
        self.lines = text.split("\n")
        self.problems: list[Message] = []
        try:
            self.data = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(
                _(
                    "{source}: not valid TOML: {cause}. Text goes in straight quotes, "
                    'and so does an id with spaces or Japanese in it: [cards."My Card"].',
                    source=source,
                    cause=error,
                )
            ) from None
        for key in sorted(self.data.keys() - set(keys)):
            fix = did_you_mean(key, keys) or _(" The file may hold: {keys}.", keys=listed(keys))
            line = self.tables.get((key,)) or self.line_of(key)
            self.reject(line, _("unknown key {key!r}.{fix}", key=key, fix=fix))

    @cached_property
    def tables(self) -> dict[tuple[str, ...], int]:
        found: dict[tuple[str, ...], int] = {}
        for number, line in enumerate(self.lines, 1):
            if header := re.fullmatch(r"""\s*\[\s*(\w+)\s*(?:\.(.+?))?\]\s*(?:#.*)?""", line):
                found.setdefault((header[1],), number)
                if header[2]:
                    found.setdefault((header[1], header[2].strip().strip("\"'")), number)
        return found

    def line_of(self, key: str, start: int | None = None) -> int | None:
        """Returns where the key is set in the table that starts on that line."""
        for number in range(start or 0, len(self.lines)):
            line = self.lines[number].lstrip()
            if start and line.startswith("["):
                break
            if "=" in line and line.partition("=")[0].strip() == key:
                return number + 1
        return start

    def reject(self, line: int | None, cause: Message) -> None:
        self.problems.append(located(place(self.source, line), cause))

    def card(
        self, card_type: type[CardSpec], fields: Mapping[str, Any], line: int | None
    ) -> list[WrittenCard]:
        """Returns a list of the one card, or records a problem and returns an empty list."""
        try:
            spec = build_card(card_type, fields)
        except FieldError as error:
            self.reject(
                line and self.line_of(error.field, line),
                located(fields["id"], error) if fields["id"] else error.args[0],
            )
            return []
        text = "\n".join(self.lines[line - 1 : line + 60]) if line else ""
        return [WrittenCard(spec, self.source, line, text)]

    def cards(self, card_type: type[CardSpec]) -> list[WrittenCard]:
        tables = self.data.get("cards", {})
        if not isinstance(tables, dict) or not all(isinstance(t, dict) for t in tables.values()):
            self.reject(self.tables.get(("cards",)), _("each card is a table, headed [cards.ID]."))
            return []
        cards = []
        for card_id, table in tables.items():
            line = self.tables.get(("cards", card_id))
            if table.get("id", card_id) != card_id:
                self.reject(
                    line, _("{id}: the heading gives the id. Remove the id line.", id=card_id)
                )
            cards += self.card(card_type, {"name": card_id, **table, "id": card_id}, line)
        return cards


def read_card_file(
    path: Path, card_type: type[CardSpec], warnings: list[Message]
) -> list[WrittenCard]:
    pages = read_pages(path)
    if _is_patch(pages.get("", "")):
        raise InputError(_("{path} is a patch, not a card file. Give it with --patch.", path=path))
    if is_toml(pages.get("", "")):
        return read_cards(pages[""], str(path), card_type)
    return read_card_sheets(pages, str(path), card_type, warnings)


def read_cards(text: str, source: str, card_type: type[CardSpec]) -> list[WrittenCard]:
    document = _Document(text, source, ["cards"])
    cards = document.cards(card_type)
    refuse(document.problems)
    if not cards:
        raise InputError(
            _(
                "{source}: there are no cards in it. `tenbin new cards` shows the form.",
                source=source,
            )
        )
    return cards


def is_toml(text: str) -> bool:
    return (
        re.search(r"^[ \t]*(\[+ *(cards?|boss)\b|[\w.]+ += |\[.*\]\n\w+ *=)", text, re.M)
        is not None
    )


def _is_patch(text: str) -> bool:
    """Whether each line sets a knob. Cards may be written in that way too, but have a type."""
    lines = re.findall(r"^[ \t]*([^#\s].*)", text, re.M)
    is_knob = re.compile(r"(cards|decks|rules)\.(?!.*\.(name|type) *=).+=").match
    return bool(lines) and all(map(is_knob, lines))


def is_enemy_file(text: str) -> bool:
    return re.search(r"^[ \t]*(\[ *boss *\]|\[cards\.|deck *= *[\"'\[])", text, re.M) is not None


def read_enemy(text: str, source: str, plain_boss: CardSpec) -> EnemyFile:
    document = _Document(text, source, ["deck", "boss", "cards"])
    table = document.data.get("boss", {})
    if not isinstance(table, dict):
        raise InputError(_("{source}: the boss is a table, headed [boss].", source=source))
    # TOML puts a `deck` that is written below the [boss] heading inside that table.
    deck = document.data.get("deck") or table.pop("deck", None)
    if not isinstance(deck, str):
        document.reject(
            document.line_of("deck"),
            _(
                'the enemy needs its list above the first table, as deck = """COUNT NAME lines""". '
                "`tenbin new enemy` shows the form."
            ),
        )
    fields = msgspec.to_builtins(plain_boss)
    if table:  # a boss of the user's own borrows no number from the plain one
        fields = {key: fields[key] for key in fields if key not in plain_boss.needed_fields}
    if "name" in table:
        fields |= {"id": table["name"], "aliases": ()}
    boss = document.card(type(plain_boss), fields | table, document.tables.get(("boss",)))
    cards = document.cards(type(plain_boss))
    refuse(document.problems)
    line = document.line_of("deck") or 1
    starts_below = document.lines[line - 1].endswith(('"""', "'''")) and "\n" in deck
    return EnemyFile(boss[0], cards, deck, line + starts_below)
