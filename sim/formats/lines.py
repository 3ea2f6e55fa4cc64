"""Deck lists with a card on each line: nearly every tool's, and every blog's."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice, takewhile

from sim.formats.cardline import read_card_line, read_run_of_cards, without_comment
from sim.formats.decklist import MAX_LINE_LENGTH, DeckList, Entry, IsCard
from sim.formats.headings import Heading, is_role, read_heading, section_named
from sim.formats.misreadings import is_misspelt
from sim.formats.outline import Outline, Part
from sim.formats.pool import CardPool
from sim.formats.text import quoted
from sim.messages import _

_MOST_TITLE_LINES = 3
_MOST_OWN_HEADINGS = 100

_SETTING = re.compile(r"(?:name|author|layout main|layout sideboard) ?:|sep=.?$", re.IGNORECASE)
_ABOUT = re.compile(r"name\s|[\w ]+=", re.IGNORECASE)
_RULER = re.compile(r"[-=*~─━_ー ]+")
_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*)"')
_NOTHING = re.compile(r"[\s:(・*-]*(?:特に)?(?:なし|無し|ナシ|\bnone|\bempty)\)?$", re.IGNORECASE)
_DRESSED_AS_HEADING = re.compile(r".+:|\[.+\]|【.+】|<.+>|\*\*.+\*\*|[■◆▼].+")
_ARCHIDEKT_COUNT = re.compile(r"\d+x ")
_OWN_TOTAL = re.compile(r"\((\d{1,3})(?: ?枚| cards)?\)\W*$")
_LAST_NUMBER = re.compile(r"\D.*?(?<!\d)(\d{1,2})枚?\)?")


@dataclass
class _CardLine:
    text: str
    entry: Entry
    counted: bool


def read_lines(text: str, source: str, pool: CardPool, first_line: int = 1) -> DeckList:
    deck = DeckList(source)
    lines = list(_read(text, first_line, deck, pool.is_card))
    outline, has_heading = Outline(deck), False
    uncounted = []
    for line in _with_own_headings(lines, pool):
        if isinstance(line, Part):
            outline.begin(line)
            has_heading |= line.heading.meaning not in ("about", "total")
        else:
            line.entry.has_heading = has_heading
            deck.entries.append(line.entry)
            if not line.counted and line.entry.section == "main":
                uncounted.append(line.entry)
    _mark_titles(deck.entries, uncounted)
    return outline.settle()


def heading_in(line: str, number: int, block: int, is_card: IsCard) -> Part | None:
    """The part that a line begins, where it is a heading in known words."""
    if is_comment(line):
        heading = read_heading(line)
        if heading is None or heading.meaning in ("about", "total"):
            return None
        return Part(heading._replace(total=None), line, number, block, is_comment=True)
    heading = read_heading(_NOTHING.sub("", without_comment(line)))
    if heading is None or (is_card(line) and not line.startswith("[")):
        return None
    if heading.total is not None and is_card(read_card_line(line, is_card)[0].name):
        return None
    return Part(heading, line, number, block)


def is_comment(line: str) -> bool:
    return line.startswith(("#", "//", "※"))


def _read(text: str, first: int, deck: DeckList, is_card: IsCard) -> Iterator[Part | _CardLine]:
    block, in_about = 0, False
    for number, raw in enumerate(text.split("\n"), first):
        line = unicodedata.normalize("NFKC", raw).strip(" \t,;")
        if cell := _QUOTED_CELL.fullmatch(line):
            line = cell[1].replace('""', '"').strip()
        if not line.strip('",; \t') or _RULER.fullmatch(line):
            block += 1
        elif _SETTING.match(line) or (in_about and _ABOUT.match(line)):
            continue
        elif len(line) > MAX_LINE_LENGTH:
            if not is_comment(line):
                cause = _("{text} is too long. Put one card on each line.", text=quoted(line))
                deck.reject(number, cause)
        elif part := heading_in(line, number, block + 1, is_card):
            block, in_about = part.block, part.heading.meaning == "about"
            yield part
        elif not is_comment(line) and (not _NOTHING.match(line) or is_card(line)):
            in_about = False
            for card in _cards(line, is_card):
                card.entry.line, card.entry.block = number, block
                yield card


def _cards(line: str, is_card: IsCard) -> list[_CardLine]:
    prefix, _colon, rest = line.partition(":")
    section = section_named(prefix) if rest.strip() and not is_card(line) else None
    text = rest.strip() if section else line
    entry, counted = read_card_line(text, is_card)
    run = [] if is_card(entry.name) else read_run_of_cards(text, is_card)
    cards = [_CardLine(line, each, True) for each in run] or [_CardLine(line, entry, counted)]
    for card in cards:
        if section and card.entry.section == "main":
            card.entry.section = section
    return cards


def _with_own_headings(lines: list[Part | _CardLine], pool: CardPool) -> list[Part | _CardLine]:
    """A line with no count may be a heading in the user's own words, if counted cards follow."""
    cards = [line for line in lines if isinstance(line, _CardLine)]
    if any(card.counted and _ends_in_count(card) for card in cards):
        for card in cards:  # `Mountian 4` is then a misspelt card, and no title or heading
            if not card.counted and not pool.is_card(card.entry.name) and "(" not in card.text:
                card.counted = _LAST_NUMBER.fullmatch(card.text) is not None
    by_category = _is_by_category(lines)
    has_bare_names = any(not card.counted and pool.is_card(card.entry.name) for card in cards[1:])
    read, tried = list(lines), 0
    for index, line in enumerate(lines):
        if isinstance(line, Part) or line.counted or line.entry.section != "main":
            continue
        below = list(takewhile(_is_counted, islice(lines, index + 1, None)))
        tried += 1
        if tried > _MOST_OWN_HEADINGS:
            break
        if not below or (pool.is_card(line.entry.name) and not by_category):
            continue
        above = lines[index - 1] if index else None
        set_apart = isinstance(above, _CardLine) and above.entry.block < line.entry.block
        own_total = _OWN_TOTAL.search(line.text)
        total = sum(card.entry.count for card in below if isinstance(card, _CardLine))
        if (
            by_category
            or is_role(line.text)
            or (own_total and int(own_total[1]) == total and len(below) > 1)
            or (
                above
                and (_DRESSED_AS_HEADING.fullmatch(line.text) or (set_apart and not has_bare_names))
                and not is_misspelt(line.entry.name, pool)
            )
        ):
            meaning = "group" if is_role(line.text) else "unknown"
            read[index] = Part(Heading(meaning), line.text, line.entry.line or 0, line.entry.block)
    return read


def _is_counted(line: Part | _CardLine) -> bool:
    return isinstance(line, _CardLine) and line.counted


def _ends_in_count(card: _CardLine) -> bool:
    number = _LAST_NUMBER.fullmatch(card.text)
    return number is not None and int(number[1]) == card.entry.count


def _is_by_category(lines: list[Part | _CardLine]) -> bool:
    """Archidekt's layout: blocks of `1x Name` lines, each under one line that is none."""
    blocks = [
        [isinstance(line, _CardLine) and bool(_ARCHIDEKT_COUNT.match(line.text)) for line in block]
        for _number, block in groupby(
            lines, lambda line: line.block if isinstance(line, Part) else line.entry.block
        )
    ]
    return len(blocks) > 1 and all(rest and all(rest) and not head for head, *rest in blocks)


def _mark_titles(entries: list[Entry], uncounted: list[Entry]) -> None:
    for entry, bare, below in zip(
        entries[:_MOST_TITLE_LINES], uncounted, entries[1:], strict=False
    ):
        if entry is not bare:
            break
        few_are_bare = len(uncounted) <= min(_MOST_TITLE_LINES, len(entries) / 2)
        entry.may_be_title = below.block > entry.block or few_are_bare
