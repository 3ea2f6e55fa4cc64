"""This module reads deck lists with a card on each line, as most tools and all blogs write."""

import re
import unicodedata
from collections.abc import Iterator

from sim.formats.cardline import read_card_line, read_run_of_cards, without_comment
from sim.formats.decklist import MAX_LINE_LENGTH, DeckList, Entry, IsCard
from sim.formats.headings import read_heading, section_named
from sim.formats.outline import Outline, Part
from sim.formats.ownheadings import CardLine, with_own_headings
from sim.formats.pool import CardPool
from sim.formats.text import quoted
from sim.messages import _

_MOST_TITLE_LINES = 3

_SETTING = re.compile(r"(?:name|author|layout main|layout sideboard) ?:|sep=.?$", re.IGNORECASE)
_ABOUT = re.compile(r"name\s|[\w ]+=", re.IGNORECASE)
_RULER = re.compile(r"[-=*~─━_ー ]+")
_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*)"')
_NOTHING = re.compile(r"[\s:(・*-]*(?:特に)?(?:なし|無し|ナシ|\bnone|\bempty)\)?$", re.IGNORECASE)


def read_lines(text: str, source: str, pool: CardPool, first_line: int = 1) -> DeckList:
    deck = DeckList(source)
    lines = list(_read(text, first_line, deck, pool.is_card))
    outline, has_heading = Outline(deck), False
    uncounted = []
    for line in with_own_headings(lines, pool):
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
    """Returns the part that a line begins, where it is a heading in known words."""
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


def _read(text: str, first: int, deck: DeckList, is_card: IsCard) -> Iterator[Part | CardLine]:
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


def _cards(line: str, is_card: IsCard) -> list[CardLine]:
    prefix, _colon, rest = line.partition(":")
    section = section_named(prefix) if rest.strip() and not is_card(line) else None
    text = rest.strip() if section else line
    entry, counted = read_card_line(text, is_card)
    run = [] if is_card(entry.name) else read_run_of_cards(text, is_card)
    cards = [CardLine(line, each, True) for each in run] or [CardLine(line, entry, counted)]
    for card in cards:
        if section and card.entry.section == "main":
            card.entry.section = section
    return cards


def _mark_titles(entries: list[Entry], uncounted: list[Entry]) -> None:
    for entry, bare, below in zip(
        entries[:_MOST_TITLE_LINES], uncounted, entries[1:], strict=False
    ):
        if entry is not bare:
            break
        few_are_bare = len(uncounted) <= min(_MOST_TITLE_LINES, len(entries) / 2)
        entry.may_be_title = below.block > entry.block or few_are_bare
