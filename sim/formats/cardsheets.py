"""A designer's own cards in a spreadsheet: a row for each card, a column for each field."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from sim.engine.errors import InputError
from sim.engine.spec import CardSpec
from sim.formats.cardfiles import FieldError, WrittenCard, build_card, field_types
from sim.formats.headings import read_heading
from sim.formats.ijinden.dates import date_complaint
from sim.formats.names import fold, loosen
from sim.formats.sheets import Sheet, column_meaning, find_sheet
from sim.formats.text import place, quoted, refuse

_SYNONYMS = {
    "abilities": "ability effect effects text rules rulestext 能力 効果 テキスト",
    "aliases": "alias 別名",
    "color": "colour colors colours 色",
    "cost": "manacost コスト 魔力コスト マナコスト",
    "legacy": "遺業能力",
    "level": "lv レベル",
    "power": "パワー",
    "toughness": "タフネス",
    "traits": "trait 特性",
    "type": "種類 タイプ",
}
_JAPANESE_VALUES = {
    "イジン": "ijin", "ハイケイ": "haikei", "マホウ": "mahou", "マリョク": "maryoku",
    "赤": "red", "青": "blue", "緑": "green", "黄": "yellow", "紫": "purple",
    "白": "white", "黒": "black",
}  # fmt: skip
_SENTENCE_FIELDS = {"abilities", "unmodelled", "aliases"}
"""Their items hold commas, so only a new line in the cell, or a further column, parts them."""
_TRUTH = dict.fromkeys(["true", "yes", "y", "1", "○", "はい"], True) | dict.fromkeys(
    ["false", "no", "n", "0", "×", "いいえ"], False
)


def read_card_sheet(
    text: str, source: str, card_type: type[CardSpec], warnings: list[str]
) -> list[WrittenCard]:
    types = field_types(card_type)

    def is_header(cells: list[str]) -> bool:
        fields = {_field(cell, types) for cell in cells} - {None}
        return len(fields) > 1 and not fields.isdisjoint(["id", "name"])

    sheet = find_sheet(text, source, is_header)
    if sheet is None or not sheet.rows:
        raise InputError(
            f"{source}: there are no cards in it. A card file has [cards.ID] tables, or rows under "
            f"a header that names these fields: {', '.join(types)}. `tenbin new cards` writes one."
        )
    columns = _columns(sheet, source, types, warnings)
    cards: dict[str, WrittenCard] = {}
    problems = []
    for line, cells in sheet.rows:
        if cells == sheet.header or cells[0].startswith("#"):
            continue
        heading = read_heading(next(filter(None, cells)))
        if heading and heading.meaning == "total":
            warnings.append(f"{place(source, line)}: this row was taken for a total, not a card.")
            continue
        try:
            card = build_card(card_type, _fields(columns, cells, types))
            if first := cards.get(fold(card.id)):
                raise FieldError("id", f"{card.id} is on line {first.line} too. Keep one of them.")
            cards[fold(card.id)] = WrittenCard(card, source, line)
        except FieldError as error:
            problems.append(f"{place(source, line)}: {error}")
    refuse(problems)
    return list(cards.values())


def _field(title: str, types: dict[str, Any]) -> str | None:
    key = loosen(title).rstrip("0123456789")  # Ability 1, Ability 2
    names = {loosen(field): field for field in types}
    synonyms = {loosen(w): field for field, words in _SYNONYMS.items() for w in words.split()}
    field = names.get(key) or synonyms.get(key) or column_meaning(title)
    return field if field in types else None


def _columns(
    sheet: Sheet, source: str, types: dict[str, Any], warnings: list[str]
) -> list[str | None]:
    from rapidfuzz import fuzz, process

    for line, cells in sheet.above:
        if not cells[0].startswith("#"):
            title = quoted(" ".join(filter(None, cells)))
            warnings.append(f"{place(source, line)}: {title} was taken for a title.")
    where = place(source, sheet.header_line)
    columns = [_field(title, types) for title in sheet.header]
    for index, (title, field) in enumerate(zip(sheet.header, columns, strict=True)):
        if field and field not in _SENTENCE_FIELDS and columns.index(field) < index:
            raise InputError(f"{where}: two columns give the {field}. Keep one of them.")
        if field or column_meaning(title) == "count":
            continue
        if near := process.extractOne(fold(title), list(types), scorer=fuzz.ratio, score_cutoff=75):
            raise InputError(f"{where}: there is no field {title!r}. Did you mean {near[0]!r}?")
        if any(any(cells[index : index + 1]) for _, cells in sheet.rows):
            warnings.append(f"{where}: column {title or index + 1!r} is no field, and was ignored.")
    return columns


def _fields(columns: list[str | None], cells: list[str], types: dict[str, Any]) -> dict[str, Any]:
    if any(cells[len(columns) :]):
        raise FieldError("", "the row is longer than the header. Put quotes round a cell's commas.")
    fields: dict[str, Any] = {}
    for field, cell in zip(columns, cells, strict=False):
        if field in _SENTENCE_FIELDS:
            items = [item.strip() for item in re.split("[\n¶]", cell) if item.strip(" -")]
            fields[field] = fields.get(field, []) + items
        elif field and cell not in ("", "-") and (field, cell) != ("color", "無色"):
            fields[field] = _value(cell, types[field])
    if "id" not in fields and "name" not in fields:
        raise FieldError("id", "the row has neither an id nor a name. Give one, or delete the row.")
    card_id = fields.get("id") or fields["name"]
    if not card_id.isdigit() and (complaint := date_complaint(card_id, ())):
        raise FieldError("id", complaint)
    return {"id": card_id, "name": card_id} | fields


def _value(cell: str, wanted: Any) -> Any:
    """A cell is only text, so it becomes the first thing that it could mean and the field takes."""
    for meaning in _meanings(cell, wanted):
        with suppress(msgspec.ValidationError):
            msgspec.convert(meaning, wanted)
            return meaning
    return next(_meanings(cell, int))


def _meanings(cell: str, wanted: Any) -> Iterator[Any]:
    plain = cell if wanted is str else unicodedata.normalize("NFKC", cell)
    if number := re.fullmatch(r"([-+]?(?:\d{1,9}|\d{1,3}(?:[, ]\d{3}){1,2}))(?:[.,]00?)?", plain):
        yield int(re.sub("[, ]", "", number[1]))
    if plain.lower() in _TRUTH:
        yield _TRUTH[plain.lower()]
    for text in (plain, plain.lower()):
        items = [item.strip() for item in re.split("[\n,;/、・]", text) if item.strip()]
        yield from [items, text] if len(items) > 1 and wanted is not int else [text, items]
        english = [_JAPANESE_VALUES.get(item, item) for item in items]
        yield english[0] if len(english) == 1 else english
    yield [plain]
