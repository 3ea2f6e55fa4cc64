"""This module reads a deck from the rows of a sheet, whose header says what each column holds."""

import re
from dataclasses import replace

from sim.engine.errors import InputError
from sim.formats.cardline import read_name
from sim.formats.decklist import (
    MAX_LINE_LENGTH,
    DeckList,
    Entry,
    IsCard,
    Section,
    read_count,
    some_of,
)
from sim.formats.headings import is_role, read_heading, section_named, section_of_category
from sim.formats.lines import heading_in
from sim.formats.misreadings import disagreement
from sim.formats.names import fold, loosen
from sim.formats.outline import Outline
from sim.formats.sheets import Sheet, column_meaning
from sim.formats.text import located, place, quoted
from sim.messages import _

_YES = ("true", "yes", "y", "1", "1.0", "x", "○", "◯", "〇", "✓", "✔", "はい")
_NO = ("false", "no", "n", "0", "0.0", "-", "いいえ")
_FLAG_TITLE = re.compile(r"is[ _]?(?P<flag>.+)|(?P<participle>.+board)ed")
_COUNT_WORD = re.compile(r"count|quantity|qty|copies|枚数")
_SECTIONS: tuple[Section, ...] = ("leader", "main", "side", "outside")
_INITIALS = {"m": "main", "mb": "main", "md": "main", "s": "side", "sd": "side"}
"""What a column of boards may hold. Elsewhere these letters mean other things, such as rarity."""

_Row = dict[str, list[str]]
"""The cells that are not blank, by the meaning of their columns. Beside those that
`column_meaning` gives, `side count` holds copies for a section, and `side flag` says yes or no."""


def is_deck_header(cells: list[str]) -> bool:
    meanings = {column_meaning(cell) for cell in cells}
    titled = sum(map(bool, cells)) > 1 and not any(cell.isdigit() for cell in cells)
    counted = "count" in meanings or "main" in map(_section_titled, cells)
    return titled and ("name" in meanings or ("id" in meanings and counted))


def read_deck_sheet(sheet: Sheet, source: str, is_card: IsCard) -> DeckList:
    return _SheetReader(sheet, source, is_card).read()


class _SheetReader:
    def __init__(self, sheet: Sheet, source: str, is_card: IsCard) -> None:
        self._sheet = sheet
        self._is_card = is_card
        self._deck = DeckList(source)
        self._outline = Outline(self._deck)
        self._columns = _columns(sheet, source)
        self._unknown: dict[bool, dict[str, int]] = {True: {}, False: {}}
        """The first line of each section of the user's own, by whether its cards are played."""

    def read(self) -> DeckList:
        sheet, deck = self._sheet, self._deck
        for line, cells in sheet.above:
            if not self._is_heading_or_comment(cells, line):
                text = quoted(" ".join(filter(None, cells)))
                deck.warn(
                    line, _("{text} is above the header, and was taken for a title.", text=text)
                )
        if not any(column and column.endswith("count") for column in self._columns):
            deck.warn(sheet.header_line, _("no column is headed Count, so each row is one copy."))
        for line, cells in sheet.rows:
            if cells != sheet.header and not self._is_heading_or_comment(cells, line):
                row = _by_column(sheet, self._columns, cells)
                if entry := self._named(row, line):
                    self._place(entry, row, line)
                    self._add(entry, row)
        self._tell_of_unknown_sections()
        return self._outline.settle()

    def _is_heading_or_comment(self, cells: list[str], line: int) -> bool:
        text = " ".join(filter(None, cells))
        if part := heading_in(text, line, 0, self._is_card):
            self._outline.begin(part)
        is_alone = sum(map(bool, cells)) == 1
        return (
            bool(part) or text.startswith(("# ", "## ", "//", "※")) or (is_alone and text[0] == "#")
        )

    def _named(self, row: _Row, line: int) -> Entry | None:
        is_card, cells = self._is_card, row.get("id", []) + row.get("name", [])
        if not cells:
            cause = _("the row names no card. Fill in the name, or delete the row.")
            self._deck.reject(line, cause)
            return None
        if any(len(cell) > MAX_LINE_LENGTH for cell in cells):
            self._deck.reject(line, _("the name is too long. Is a closing quote missing?"))
            return None
        ids, names = ([read_name(c, is_card) for c in row.get(key, [])] for key in ("id", "name"))
        if ids and names:
            card_id, name = ids[0].name, names[0].name
            both = is_card(card_id) and is_card(name) and loosen(card_id) != loosen(name)
            if both and not is_card(f"{card_id} {name}"):
                self._deck.reject(line, disagreement(card_id, name))
                return None
        entry = next((each for each in ids + names if is_card(each.name)), (names or ids)[0])
        entry.line = line
        if set_codes := [code for code in row.get("set", []) if code.isalnum() and len(code) <= 5]:
            entry.printing = replace(entry.printing, set_code=set_codes[0].lower())
        return entry

    def _place(self, entry: Entry, row: _Row, line: int) -> None:
        found = [entry.section]
        for flagged in _SECTIONS:
            for cell in row.get(f"{flagged} flag", []):
                if fold(cell) in (*_YES, fold(entry.name)) or section_named(cell) == flagged:
                    found.append(flagged)
                elif fold(cell) not in _NO and flagged != "leader":
                    cause = _("{cell} is neither yes nor no. Write one of them.", cell=quoted(cell))
                    self._deck.reject(line, cause)
        for column in ("board", "section", "category"):
            for cell in row.get(column, []):
                name = cell.strip("[]").partition(",")[0]
                if column == "board":
                    name = _INITIALS.get(fold(name), name)
                heading = read_heading(name)
                section = section_of_category(name) or section_named(name)
                entry.among_tokens |= heading is not None and heading.meaning == "tokens"
                if not section and not heading and not is_role(name):
                    self._unknown[column != "board"].setdefault(name, line)
                    section = "outside" if column == "board" else "main"
                found.append(section or "main")
        entry.section = next(
            (each for each in ("outside", "leader", "side") if each in found), "main"
        )

    def _add(self, entry: Entry, row: _Row) -> None:
        counts = [(each, cell) for each in _SECTIONS for cell in row.get(f"{each} count", [])]
        if not counts:
            is_counted = any(column.endswith("count") for column in row)
            self._deck.add(next(iter(row.get("count", [])), "" if is_counted else "1"), entry)
        for section, cell in counts:
            if fold(cell) not in _NO:
                placed = entry.section if section == "main" else section
                self._deck.add(cell, replace(entry, section=placed))

    def _tell_of_unknown_sections(self) -> None:
        for is_played, lines in self._unknown.items():
            if not lines:
                continue
            names = some_of(list(lines))
            played = _(
                "these are no sections that Tenbin knows, and their cards are in the deck: "
                "{names}. To leave some out, write Maybeboard.",
                names=names,
            )
            left_out = _(
                "these are no boards that Tenbin knows, and their cards are left out: "
                "{names}. To play some, write Main.",
                names=names,
            )
            self._deck.warn(min(lines.values()), played if is_played else left_out)


def _columns(sheet: Sheet, source: str) -> list[str | None]:
    titles = [loosen(title) for title in sheet.header if column_meaning(title) in ("name", "id")]
    if len(set(titles)) < len(titles):
        cause = _("two tables stand side by side. Put the second below the first, with a heading.")
        raise InputError(located(place(source, sheet.header_line), cause))
    has_count = "count" in map(column_meaning, sheet.header)
    columns = []
    for index, title in enumerate(sheet.header):
        cells = {row[index] for _line, row in sheet.rows if index < len(row)} - {"", title}
        column = _meaning(title, cells, has_count)
        if has_count and column in ("side count", "outside count"):
            cause = _(
                "the numbers under {title} may be a part of the count, or more cards. "
                "Head the main deck's counts Main, or write yes and no.",
                title=quoted(title),
            )
            raise InputError(located(place(source, sheet.header_line), cause))
        columns.append(column)
    return columns


def _meaning(title: str, cells: set[str], has_count: bool) -> str | None:
    """A column's cells settle what its title leaves open."""
    meaning, sections = column_meaning(title), set(map(section_named, cells))
    if meaning == "section" and "main" in sections:
        return "board"
    if meaning:
        return meaning
    if sections and (None not in sections or {"main", "side"} <= sections):
        return "board"
    if flag := _FLAG_TITLE.fullmatch(fold(title)):
        section = section_named(flag["flag"] or flag["participle"])
        return section and f"{section} flag"
    section = _section_titled(title)
    if section is None:
        return "section" if sections & {"main", "side"} else None
    if section == "main" and has_count:
        return "board" if len(cells) > 1 else None
    has_numbers = any(read_count(cell) for cell in cells)
    return f"{section} count" if has_numbers and section != "leader" else f"{section} flag"


def _section_titled(title: str) -> Section | None:
    return section_named(_COUNT_WORD.sub("", fold(title)))


def _by_column(sheet: Sheet, columns: list[str | None], cells: list[str]) -> _Row:
    while len(cells) > len(columns) and not cells[-1]:
        cells = cells[:-1]
    if len(cells) > len(columns) and "name" in columns:  # a comma in a name that has no quotes
        start = columns.index("name")
        stop = start + 1 + len(cells) - len(columns)
        cells = [*cells[:start], f"{sheet.delimiter} ".join(cells[start:stop]), *cells[stop:]]
    row: _Row = {column: [] for column in columns if column}
    for column, cell in zip(columns, cells, strict=False):
        if column and cell:
            row[column].append(cell)
    return row
