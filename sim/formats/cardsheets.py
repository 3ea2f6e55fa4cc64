"""This module reads a designer's spreadsheet: a row for each card, a column for each field."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from sim.engine.errors import InputError
from sim.engine.spec import CardSpec
from sim.formats.cardfields import FieldError, WrittenCard, build_card, field_types
from sim.formats.dates import date_complaint
from sim.formats.headings import read_heading
from sim.formats.names import fold, loosen
from sim.formats.sheets import Sheet, column_meaning, find_sheet
from sim.formats.text import located, page_source, place, quoted, refuse
from sim.formats.workbooks import CELL_LINE_BREAK
from sim.messages import Message, _, listed

_SYNONYMS = {
    "abilities": "ability effect effects text rules rulestext 能力 特殊能力 効果 テキスト",
    "aliases": "alias 別名",
    "basic": "基本 基本土地",
    "color": "colour colors colours 色",
    "cost": "manacost コスト 魔力コスト マナコスト",
    "lasting": "永続 場に残る",
    "legacy": "遺業能力",
    "level": "lv レベル",
    "loyalty": "忠誠度",
    "power": "パワー 攻撃力",
    "reach": "range リーチ 射程",
    "toughness": "タフネス 耐久力",
    "traits": "trait 特性",
    "type": "cardtype typeline 種類 種別 タイプ カードの種類 カードタイプ",
}
_INITIALS = {"p": "power", "t": "toughness", "r": "reach"}
_JAPANESE_VALUES = {
    "イジン": "ijin", "ハイケイ": "haikei", "マホウ": "mahou", "マリョク": "maryoku",
    "クリーチャー": "creature", "オブジェ": "object", "オブジェクト": "object", "土地": "land",
    "ランド": "land", "チャント": "chant", "リチュアル": "ritual",
    "赤": "red", "青": "blue", "緑": "green", "黄": "yellow", "紫": "purple",
    "白": "white", "黒": "black",
}  # fmt: skip
_AROUND_A_VALUE = re.compile(r"^スペル\W+|\W*(スペル)?(カード)?\)?$|色$")
"""The rule book writes クリーチャーカード, and a chant is a スペル(チャント)."""
_NOTHING = {"-", "ー", "なし", "無し", "none"}
_COLORLESS = {"無", "無色", "colorless", "colourless"}
_SENTENCE_FIELDS = {"abilities", "unmodelled", "aliases"}
"""The fields whose items hold commas, so that only a new line or a further column parts them."""
_TRUTH = dict.fromkeys(["true", "yes", "y", "1", "○", "〇", "はい"], True) | dict.fromkeys(
    ["false", "no", "n", "0", "×", "いいえ"], False
)


Column = tuple[str, ...]
"""The fields that a column gives: none, one, or several as in `Power/Toughness`."""


def read_card_sheets(
    pages: Mapping[str, str], source: str, card_type: type[CardSpec], warnings: list[Message]
) -> list[WrittenCard]:
    """`pages` are a workbook's sheets by title, or a file's one untitled text."""
    types = field_types(card_type)

    def is_header(cells: list[str]) -> bool:
        fields = {field for cell in cells for field in _column(cell, types)}
        return len(fields) > 1 and not fields.isdisjoint(["id", "name"])

    cards: dict[str, WrittenCard] = {}
    problems: list[Message] = []
    for title, text in pages.items():
        page = page_source(source, title)
        if sheet := find_sheet(text, page, is_header):
            problems += _add_cards(sheet, page, card_type, cards, warnings)
        elif len(pages) > 1:
            warnings.append(
                _("{page}: this sheet has no header of card fields, and was ignored.", page=page)
            )
    refuse(problems)
    if not cards:
        raise InputError(
            _(
                "{source}: there are no cards in it. A card file has [cards.ID] tables, or rows "
                "under a header that names these fields: {fields}. `tenbin new cards` writes one.",
                source=source,
                fields=listed(types),
            )
        )
    return list(cards.values())


def _add_cards(
    sheet: Sheet,
    source: str,
    card_type: type[CardSpec],
    cards: dict[str, WrittenCard],
    warnings: list[Message],
) -> list[Message]:
    """Adds each good row to `cards`, and returns a problem for each of the others."""
    types = field_types(card_type)
    columns = _columns(sheet, source, types, warnings)
    problems: list[Message] = []
    for line, cells in sheet.rows:
        where = place(source, line)
        if cells == sheet.header or _is_comment(cells):
            continue
        heading = read_heading(next(filter(None, cells)))
        if heading and heading.meaning == "total":
            warnings.append(_("{where}: this row was taken for a total, not a card.", where=where))
            continue
        try:
            card = build_card(card_type, _fields(columns, cells, types))
        except FieldError as error:
            problems.append(located(where, error))
            continue
        first = cards.setdefault(fold(card.id), WrittenCard(card, source, line))
        if first.spec is not card:
            problems.append(
                _(
                    "{where}: {id} is in {first} too. Keep one of them.",
                    where=where,
                    id=card.id,
                    first=place(first.source, first.line),
                )
            )
    return problems


def in_english(value: str) -> str:
    """Returns a type or a colour that may be written in Japanese."""
    return _JAPANESE_VALUES.get(_AROUND_A_VALUE.sub("", value), value)


def _is_comment(cells: list[str]) -> bool:
    """Returns whether a row is a comment. A spreadsheet's `#REF!` is none, nor is the id `#12`."""
    return re.match(r"#(?!\d|N/A|[A-Z/0]+[!?])", cells[0]) is not None


def _field(title: str, types: dict[str, Any]) -> str | None:
    key = loosen(title).rstrip("0123456789")  # Ability 1, Ability 2
    names = {loosen(field): field for field in types if field != "text"}
    synonyms = {loosen(w): field for field, words in _SYNONYMS.items() for w in words.split()}
    field = names.get(key) or synonyms.get(key) or column_meaning(title)
    return field if field in types else None


def _column(title: str, types: dict[str, Any]) -> Column:
    if field := _field(title, types):
        return (field,)
    parts = fold(title).split("/")
    fields = tuple(filter(None, (_field(_INITIALS.get(part, part), types) for part in parts)))
    return fields if len(fields) == len(parts) > 1 else ()


def _columns(
    sheet: Sheet, source: str, types: dict[str, Any], warnings: list[Message]
) -> list[Column]:
    from rapidfuzz import fuzz, process

    for line, cells in sheet.above:
        if not cells[0].startswith("#"):
            title = quoted(" ".join(filter(None, cells)))
            warnings.append(
                _("{where}: {title} was taken for a title.", where=place(source, line), title=title)
            )
    where = place(source, sheet.header_line)
    columns = [_column(title, types) for title in sheet.header]
    given = [field for column in columns for field in column if field not in _SENTENCE_FIELDS]
    if twice := [field for field in given if given.count(field) > 1]:
        raise InputError(
            _("{where}: two columns give {field!r}. Keep one of them.", where=where, field=twice[0])
        )
    for index, (title, column) in enumerate(zip(sheet.header, columns, strict=True)):
        if column or column_meaning(title) == "count":
            continue
        if near := process.extractOne(fold(title), list(types), scorer=fuzz.ratio, score_cutoff=75):
            raise InputError(
                _(
                    "{where}: there is no field {title!r}. Did you mean {near!r}?",
                    where=where,
                    title=title,
                    near=near[0],
                )
            )
        if any(any(cells[index : index + 1]) for _line, cells in sheet.rows):
            warnings.append(
                _(
                    "{where}: column {title!r} is no field, and was ignored.",
                    where=where,
                    title=title or index + 1,
                )
            )
    return columns


def _cells_by_field(columns: list[Column], cells: list[str]) -> Iterator[tuple[str, str]]:
    if any(cells[len(columns) :]):
        raise FieldError(
            "", _("the row is longer than the header. Put quotes round a cell's commas.")
        )
    for column, cell in zip(columns, cells + [""] * len(columns), strict=False):
        if len(column) == 1:
            yield column[0], cell
        elif column and cell and fold(cell) not in _NOTHING:
            parts = fold(cell).split("/")
            if len(parts) != len(column):
                raise FieldError(
                    column[0],
                    _(
                        "{cell} does not give {fields}. Write - for one that the card lacks.",
                        cell=quoted(cell),
                        fields="/".join(column),
                    ),
                )
            yield from zip(column, parts, strict=True)


def _fields(columns: list[Column], cells: list[str], types: dict[str, Any]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for field, cell in _cells_by_field(columns, cells):
        if field in _SENTENCE_FIELDS:
            items = [item.strip() for item in re.split(f"[\n{CELL_LINE_BREAK}]", cell)]
            fields[field] = fields.get(field, []) + [
                item for item in items if item and fold(item) not in _NOTHING
            ]
        elif field in ("id", "name"):
            fields |= {field: cell} if cell.strip("-") else {}
        elif field == "color" and fold(cell) in _COLORLESS:
            fields[field] = [] if _takes([], types[field]) else ""
        elif fold(cell) in _NOTHING:
            fields |= {field: ""} if types[field] is str else {}
        elif cell:
            fields[field] = _value(cell.replace(CELL_LINE_BREAK, "\n"), types[field])
        elif field == "color" and _takes([], types[field]):
            raise FieldError(field, _("the colour is blank. Give one, or write - for none."))
    if "id" not in fields and "name" not in fields:
        raise FieldError(
            "id", _("the row has neither an id nor a name. Give one, or delete the row.")
        )
    card_id = fields.get("id") or fields["name"]
    if not card_id.isdigit() and (complaint := date_complaint(card_id, ())):
        raise FieldError("id", complaint)
    return {"id": card_id, "name": card_id} | fields


def _takes(value: object, wanted: Any) -> bool:
    try:
        msgspec.convert(value, wanted)
    except msgspec.ValidationError:
        return False
    return True


def _value(cell: str, wanted: Any) -> Any:
    """A cell is only text, so it becomes the first thing that it could mean and the field takes."""
    taken = (meaning for meaning in _meanings(cell, wanted) if _takes(meaning, wanted))
    return next(taken, next(_meanings(cell, int)))


def _meanings(cell: str, wanted: Any) -> Iterator[Any]:
    plain = cell if wanted is str else unicodedata.normalize("NFKC", cell)
    if number := re.fullmatch(r"([-+]?(?:\d{1,9}|\d{1,3}(?:[, ]\d{3}){1,2}))(?:[.,]00?)?", plain):
        yield int(re.sub("[, ]", "", number[1]))
    if re.fullmatch(r"\d(\.\d{1,9})?E\+0\d", plain) and float(plain).is_integer():
        yield int(float(plain))
    if plain.lower() in _TRUTH:
        yield _TRUTH[plain.lower()]
    for text in (plain, plain.lower()):
        items = [item.strip() for item in re.split("[\n,;/、・]", text) if item.strip()]
        yield from [items, text] if len(items) > 1 and wanted is not int else [text, items]
        english = [in_english(item) for item in items]
        yield english[0] if len(english) == 1 else english
    yield [plain]
