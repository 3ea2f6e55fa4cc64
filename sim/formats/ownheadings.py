"""This module finds headings in a user's own words, which only their place tells from cards."""

import re
from dataclasses import dataclass
from itertools import groupby

from sim.formats.decklist import Entry, total_of
from sim.formats.headings import Heading, is_role
from sim.formats.misreadings import is_misspelt
from sim.formats.outline import Part
from sim.formats.pool import CardPool

_MOST_TRIED = 100
"""The most lines that are tried as headings, since looking for near names is slow."""

_DRESSED_AS_HEADING = re.compile(r".+:|\[.+\]|【.+】|<.+>|\*\*.+\*\*|[■◆▼].+")
_ARCHIDEKT_COUNT = re.compile(r"\d+x ")
_OWN_TOTAL = re.compile(r"\((\d{1,3})(?: ?枚| cards)?\)\W*$")
_LAST_NUMBER = re.compile(r"\D.*?(?<!\d)(\d{1,2})枚?\)?")


@dataclass
class CardLine:
    text: str
    entry: Entry
    counted: bool

    @property
    def block(self) -> int:
        return self.entry.block


def with_own_headings(lines: list[Part | CardLine], pool: CardPool) -> list[Part | CardLine]:
    """A line with no count may be a heading, if counted cards follow it."""
    _count_misspelt_cards([line for line in lines if isinstance(line, CardLine)], pool)
    layout, read = _Layout(lines, pool), list(lines)
    bare = [
        (index, line)
        for index, line in enumerate(lines)
        if isinstance(line, CardLine) and not line.counted and line.entry.section == "main"
    ]
    for index, line in bare[:_MOST_TRIED]:
        if layout.is_heading(line, lines[index - 1] if index else None, lines[index + 1 :]):
            heading = Heading("group" if is_role(line.text) else "unknown")
            read[index] = Part(heading, line.text, line.entry.line or 0, line.block)
    return read


class _Layout:
    def __init__(self, lines: list[Part | CardLine], pool: CardPool) -> None:
        self._pool = pool
        cards = [line for line in lines if isinstance(line, CardLine)]
        blocks = [list(block) for _number, block in groupby(lines, lambda line: line.block)]
        is_headed = all(
            rest and len(_counted_run(rest)) == len(rest) and not _counted_run([head])
            for head, *rest in blocks
        )
        self._headed_blocks = len(blocks) if is_headed else 0
        self._is_archidekt = all(_ARCHIDEKT_COUNT.match(c.text) for c in cards if c.counted)
        self._has_bare_names = any(not c.counted and pool.is_card(c.entry.name) for c in cards[1:])

    def is_heading(
        self, line: CardLine, above: Part | CardLine | None, following: list[Part | CardLine]
    ) -> bool:
        below = _counted_run(following)
        if not below:
            return False
        if self._is_archidekt and self._headed_blocks > 1:
            return True  # even a card's name, such as Sacrifice
        if self._pool.is_card(line.entry.name):
            return False
        total = _OWN_TOTAL.search(line.text)
        adds_up = total is not None and len(below) > 1 and int(total[1]) == total_of(below)
        if adds_up or is_role(line.text) or self._headed_blocks > 2:
            return True
        if above is None:  # it may be the list's title
            return False
        set_apart = isinstance(above, CardLine) and (above.block < line.block or self._is_archidekt)
        stands_out = set_apart and not self._has_bare_names
        is_dressed = _DRESSED_AS_HEADING.fullmatch(line.text) is not None
        return (stands_out or is_dressed) and not is_misspelt(line.entry.name, self._pool)


def _counted_run(lines: list[Part | CardLine]) -> list[Entry]:
    """Returns the entries up to the first line that is not a counted card."""
    run = []
    for line in lines:
        if isinstance(line, Part) or not line.counted:
            break
        run.append(line.entry)
    return run


def _count_misspelt_cards(cards: list[CardLine], pool: CardPool) -> None:
    """Where counts follow names, `Mountian 4` is meant as a card, and is no title or heading."""
    ending_in_number = [(c, last) for c in cards if (last := _LAST_NUMBER.fullmatch(c.text))]
    if any(card.counted and int(last[1]) == card.entry.count for card, last in ending_in_number):
        for card, _last in ending_in_number:
            card.counted |= "(" not in card.text and not pool.is_card(card.entry.name)
