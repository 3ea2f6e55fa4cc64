"""Deck lists with a card on each line: nearly every tool's, and every blog's."""

import re
import unicodedata

from sim.formats.cardline import read_card_line, without_comment
from sim.formats.decklist import DeckList, Entry, IsCard, Section
from sim.formats.headings import Heading, read_heading, section_named
from sim.formats.text import quoted

MAX_LINE_LENGTH = 500

_SETTING = re.compile(r"(?:name|author|layout main|layout sideboard) ?:|sep=.?$", re.IGNORECASE)
_ABOUT = re.compile(r"name\s|[\w ]+=", re.IGNORECASE)
_RULER = re.compile(r"[-=*~─━ ]+")
_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*)"')


def read_lines(text: str, source: str, is_card: IsCard, first_line: int = 1) -> DeckList:
    reader = LineReader(DeckList(source), is_card)
    for number, line in enumerate(text.split("\n"), first_line):
        reader.read(line, number)
    return reader.finish()


class LineReader:
    def __init__(self, deck: DeckList, is_card: IsCard) -> None:
        self.deck = deck
        self.section: Section = "main"
        self._is_card = is_card
        self._block = 0
        self._in_about = False
        self._under_heading = 0
        """The index of the first entry below the last heading."""
        self._uncounted: list[Entry] = []
        self._totals: list[tuple[int, Heading]] = []

    def read(self, raw: str, number: int) -> None:
        line = unicodedata.normalize("NFKC", raw).strip(" \t,;")
        if cell := _QUOTED_CELL.fullmatch(line):
            line = cell[1].replace('""', '"').strip()
        if not line.strip('",; \t') or _RULER.fullmatch(line):
            self._blank()
        elif line.startswith(("#", "//")):
            heading = read_heading(line)
            if heading and heading.meaning not in ("about", "total"):
                self._enter(heading._replace(total=None), line, number)
        elif _SETTING.match(line) or (self._in_about and _ABOUT.match(line)):
            pass
        elif len(line) > MAX_LINE_LENGTH:
            self.deck.reject(number, f"{quoted(line)} is too long. Put one card on each line.")
        elif not self.read_heading(line, number):
            self._card(line, number)

    def read_heading(self, line: str, number: int) -> bool:
        heading = read_heading(without_comment(line))
        if heading is None or self._is_card(line):
            return False
        if heading.total is not None and self._is_card(read_card_line(line, self._is_card)[0].name):
            return False
        self._enter(heading, line, number)
        return True

    def finish(self) -> DeckList:
        entries = self.deck.entries
        for index, entry in enumerate(entries[:3]):
            if entry not in self._uncounted[:3] or index + 1 == len(entries):
                break
            set_apart = entries[index + 1].block > entry.block
            entry.may_be_title = set_apart or len(self._uncounted) <= min(3, len(entries) / 2)
        for number, heading in self._totals:
            found = {sum(entry.count for entry in entries if entry.section in sections)
                     for sections in _COUNTED_BY[heading.meaning]}  # fmt: skip
            if heading.total not in found and not any(entry.may_be_title for entry in entries):
                self.deck.warn(
                    number, f"it says {heading.total} cards, but {min(found)} are listed."
                )
        return self.deck

    def _blank(self) -> None:
        self._block += 1
        if self.section == "leader" and len(self.deck.entries) > self._under_heading:
            self.section = "main"

    def _enter(self, heading: Heading, line: str, number: int) -> None:
        above = self.deck.entries[self._under_heading :]
        self._under_heading = len(self.deck.entries)
        self._in_about = heading.meaning == "about"
        self._block += 1
        match heading.meaning:
            case "group" | "about" | "total":
                if self.section == "leader":
                    self.section = "main"
            case section if line.startswith("-") and heading.total == sum(e.count for e in above):
                for entry in above:  # some Japanese sites put `-サイドボード(15)-` below its cards
                    entry.section = section
            case section:
                self.section = section
        if heading.total is not None and heading.meaning in _COUNTED_BY:
            self._totals.append((number, heading))

    def _card(self, line: str, number: int) -> None:
        prefix, _, rest = line.partition(":")
        section = section_named(prefix) if rest.strip() and not self._is_card(line) else None
        entry, counted = read_card_line(rest.strip() if section else line, self._is_card)
        entry.line, entry.block = number, self._block
        if entry.section == "main":
            entry.section = section or self.section
        self.deck.entries.append(entry)
        self._in_about = False
        if not counted and entry.section == "main":
            self._uncounted.append(entry)


_COUNTED_BY: dict[str, list[tuple[Section, ...]]] = {
    "main": [("main",), ("main", "leader")],
    "side": [("side",)],
    "total": [("main",), ("main", "leader"), ("main", "leader", "side"), ("side",)],
}
