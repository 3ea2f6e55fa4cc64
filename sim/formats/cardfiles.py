"""Card files and enemy files, in TOML."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, get_args, get_origin

import msgspec

from sim.engine.errors import InputError, did_you_mean
from sim.engine.spec import CardSpec
from sim.formats.text import place, quoted, refuse

_TYPE_WORDS = {
    "int": "a whole number",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list in [brackets]",
    "float": "a decimal number",
    "object": "a table",
}


@dataclass
class WrittenCard:
    """A card, and where a message about it should point."""

    spec: CardSpec
    source: str
    line: int | None
    text: str = ""
    """The file from that line on."""

    def place_of(self, message: str) -> str:
        """The line of the ability that the message quotes first, or else the card's own."""
        fields = msgspec.structs.asdict(self.spec) | {"id": None, "name": None}
        texts = [*self.spec.abilities, *(v for v in fields.values() if isinstance(v, str))]
        for text in sorted(texts, key=lambda text: message.find(repr(text))):
            if self.line and repr(text) in message and (at := self.text.find(text)) >= 0:
                return place(self.source, self.line + self.text.count("\n", 0, at))
        return place(self.source, self.line)


@dataclass(frozen=True)
class EnemyFile:
    boss: WrittenCard
    cards: list[WrittenCard]
    deck: str
    deck_line: int


class FieldError(InputError):
    def __init__(self, field: str, cause: str) -> None:
        super().__init__(cause)
        self.field = field


def build_card(card_type: type[CardSpec], fields: Mapping[str, Any]) -> CardSpec:
    known = card_type.__struct_fields__
    for key in fields:
        if key not in card_type.__struct_encode_fields__:
            fix = did_you_mean(key, known) or f" The fields are {', '.join(known)}."
            raise FieldError(key, f"there is no field {key!r}.{fix}")
    for key in ("name", "id"):
        if isinstance(fields[key], str) and not fields[key].strip():
            raise FieldError(key, f"the {key} is empty. Give the card one.")
    try:
        return msgspec.convert(fields, card_type)
    except msgspec.ValidationError as error:
        raise _explain(str(error), card_type, fields) from None


def field_types(card_type: type[CardSpec]) -> dict[str, Any]:
    return {field.encode_name: field.type for field in msgspec.structs.fields(card_type)}


def allowed_words(annotation: Any) -> list[str]:
    """The words that a field takes, alone or in a list. Empty where it takes any."""
    parts = get_args(annotation)
    if get_origin(annotation) is Literal:
        return list(map(str, parts))
    return list(dict.fromkeys(word for part in parts for word in allowed_words(part)))


def _explain(message: str, card_type: type[CardSpec], fields: Mapping[str, Any]) -> FieldError:
    if missing := re.match(r"Object missing required field `(\w+)`$", message):
        return FieldError("", f"it needs a value for {missing[1]!r}.")
    cause, _, path = message.partition(" - at `$.")
    field = re.split(r"\W", path)[0]
    if wrong := re.match(r"Invalid enum value (.*)", cause):
        choices = ", ".join(allowed_words(field_types(card_type).get(field)))
        return FieldError(field, f"{field} cannot be {wrong[1]}. Choose from {choices}.")
    if field in fields:
        cause = re.sub(r", got `\w+`", lambda _: f", not {_value_shown(fields[field])}", cause)
    cause = re.sub(r"`([\w| ]+)`", _in_plain_words, cause)
    cause = cause[:1].lower() + cause[1:]
    return FieldError(field, f"{field}: {cause}." if field else f"{cause}.")


def _value_shown(value: object) -> str:
    return f"the text {quoted(value)}" if isinstance(value, str) else str(value)[:60]


def _in_plain_words(types: re.Match[str]) -> str:
    names = [name for name in types[1].split(" | ") if name != "null"]
    return " or ".join(_TYPE_WORDS.get(name, name) for name in names)


class _Document:
    """A TOML file that can say on which line a table or a key stands."""

    def __init__(self, text: str, source: str, keys: Iterable[str]) -> None:
        self.source = source
        self.lines = text.split("\n")
        self.problems: list[str] = []
        try:
            self.data = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(
                f"{source}: not valid TOML: {error}. Text goes in straight quotes, "
                'and so does an id with spaces or Japanese in it: [cards."My Card"].'
            ) from None
        for key in sorted(self.data.keys() - set(keys)):
            fix = did_you_mean(key, keys) or f" The file may hold: {', '.join(keys)}."
            self.reject(self.tables.get((key,)) or self.line_of(key), f"unknown key {key!r}.{fix}")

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
        """Where the key is set in the table that starts on that line."""
        for number in range(start or 0, len(self.lines)):
            line = self.lines[number].lstrip()
            if start and line.startswith("["):
                break
            if "=" in line and line.partition("=")[0].strip() == key:
                return number + 1
        return start

    def reject(self, line: int | None, cause: str) -> None:
        self.problems.append(f"{place(self.source, line)}: {cause}")

    def card(
        self, card_type: type[CardSpec], fields: Mapping[str, Any], line: int | None
    ) -> list[WrittenCard]:
        """The card, or none and a problem."""
        try:
            spec = build_card(card_type, fields)
        except FieldError as error:
            self.reject(line and self.line_of(error.field, line), f"{fields['id']}: {error}")
            return []
        text = "\n".join(self.lines[line - 1 : line + 60]) if line else ""
        return [WrittenCard(spec, self.source, line, text)]

    def cards(self, card_type: type[CardSpec]) -> list[WrittenCard]:
        tables = self.data.get("cards", {})
        if not isinstance(tables, dict) or not all(isinstance(t, dict) for t in tables.values()):
            self.reject(self.tables.get(("cards",)), "each card is a table, headed [cards.ID].")
            return []
        cards = []
        for card_id, table in tables.items():
            line = self.tables.get(("cards", card_id))
            if table.get("id", card_id) != card_id:
                self.reject(line, f"{card_id}: the heading gives the id. Remove the id line.")
            cards += self.card(card_type, {"name": card_id, **table, "id": card_id}, line)
        return cards


def read_cards(text: str, source: str, card_type: type[CardSpec]) -> list[WrittenCard]:
    document = _Document(text, source, ["cards"])
    cards = document.cards(card_type)
    refuse(document.problems)
    if not cards:
        raise InputError(f"{source}: there are no cards in it. `tenbin new cards` shows the form.")
    return cards


def is_toml(text: str) -> bool:
    return (
        re.search(r"^[ \t]*(\[+ *(cards?|boss)\b|[\w.]+ += |\[.*\]\n\w+ *=)", text, re.M)
        is not None
    )


def is_enemy_file(text: str) -> bool:
    return re.search(r"^[ \t]*(\[ *boss *\]|\[cards\.|deck *= *[\"'\[])", text, re.M) is not None


def read_enemy(text: str, source: str, plain_boss: CardSpec) -> EnemyFile:
    document = _Document(text, source, ["deck", "boss", "cards"])
    table = document.data.get("boss", {})
    if not isinstance(table, dict):
        raise InputError(f"{source}: the boss is a table, headed [boss].")
    # TOML puts a `deck` that is written below the [boss] heading inside that table.
    deck = document.data.get("deck") or table.pop("deck", None)
    if not isinstance(deck, str):
        document.reject(
            document.line_of("deck"),
            'the enemy needs its list above the first table, as deck = """COUNT NAME lines""". '
            "`tenbin new enemy` shows the form.",
        )
    fields = msgspec.to_builtins(plain_boss)
    if "name" in table:
        fields |= {"id": table["name"], "aliases": ()}
    boss = document.card(type(plain_boss), fields | table, document.tables.get(("boss",)))
    cards = document.cards(type(plain_boss))
    refuse(document.problems)
    line = document.line_of("deck") or 1
    starts_below = document.lines[line - 1].endswith(('"""', "'''")) and "\n" in deck
    return EnemyFile(boss[0], cards, deck, line + starts_below)
