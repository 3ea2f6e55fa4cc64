"""This module reads a deck's text in whichever format the content shows it to be."""

import re
from collections.abc import Mapping

from sim.engine.errors import InputError
from sim.formats.decklist import DeckList, some_of
from sim.formats.decksheets import is_deck_header, read_deck_sheet
from sim.formats.headings import section_named
from sim.formats.lines import read_lines
from sim.formats.markup import read_json, read_xml
from sim.formats.pool import CardPool
from sim.formats.sheets import find_sheet
from sim.formats.text import located, page_source
from sim.messages import _

MAX_DECK_LINES = 30_000


def read_deck_pages(pages: Mapping[str, str], source: str, pool: CardPool) -> DeckList:
    """A workbook may have a sheet for each section."""
    if len(pages) == 1:
        return read_deck(next(iter(pages.values())), source, pool)
    if strangers := [title for title in pages if section_named(title) is None]:
        cause = _(
            "the workbook has several filled sheets, and these name no section of a deck: "
            "{titles}. Name each Main, Sideboard or Maybeboard, or save the deck's sheet alone.",
            titles=some_of(strangers),
        )
        raise InputError(located(source, cause))
    whole = DeckList(source)
    for title, text in pages.items():
        page = read_deck(text, page_source(source, title), pool)
        for entry in page.entries:
            entry.page, entry.block, entry.has_heading = title, 0, True
            if entry.section == "main":
                entry.section = section_named(title) or "main"
        whole.entries += page.entries
        whole.problems += page.problems
        whole.warnings += page.warnings
    return whole


def read_deck(text: str, source: str, pool: CardPool) -> DeckList:
    start = text.lstrip()[:100]
    if re.match(r"<(\?xml|!|cockatrice|deck\s+\w+[:=]|deck>\s*<)", start, re.IGNORECASE):
        return read_xml(text, source, pool.is_card)
    if re.match(r'(\[\s*)?\{\s*"', start):
        return read_json(text, source)
    if text.count("\n") > MAX_DECK_LINES:
        cause = _("it is over the limit of {limit:,} lines for a deck.", limit=MAX_DECK_LINES)
        raise InputError(located(source, cause))
    if listed := read_deck_code(text, source, pool):
        return listed
    if sheet := find_sheet(text, source, is_deck_header):
        return read_deck_sheet(sheet, source, pool.is_card)
    return read_lines(text, source, pool)


def read_deck_code(text: str, source: str, pool: CardPool) -> DeckList | None:
    """The result is None where the text is no deck code of the pool's game."""
    code = "\n".join(line for line in text.split("\n") if not line.lstrip().startswith("# "))
    return pool.read_code(code, source) if pool.is_code(code) else None
