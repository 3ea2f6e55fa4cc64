"""A deck's text to its list, in whichever format the content shows it to be."""

import re

from sim.engine.errors import InputError
from sim.formats.decklist import DeckList
from sim.formats.ijinden.codes import find_code, read_code
from sim.formats.lines import read_lines
from sim.formats.markup import read_json, read_xml
from sim.formats.pool import CardPool
from sim.formats.sheets import find_sheet, is_deck_header, read_deck_sheet

MAX_DECK_LINES = 30_000


def read_deck(text: str, source: str, pool: CardPool) -> DeckList:
    start = text.lstrip()[:100]
    if re.match(r"<(\?xml|!|cockatrice|deck\s+xmlns|deck>\s*<)", start, re.IGNORECASE):
        return read_xml(text, source)
    if re.match(r'(\[\s*)?\{\s*"', start):
        return read_json(text, source)
    if text.count("\n") > MAX_DECK_LINES:
        raise InputError(f"{source}: it is over the limit of {MAX_DECK_LINES:,} lines for a deck.")
    if listed := read_deck_code(text, source, pool):
        return listed
    if sheet := find_sheet(text, source, is_deck_header):
        return read_deck_sheet(sheet, source, pool.is_card)
    return read_lines(text, source, pool.is_card)


def read_deck_code(text: str, source: str, pool: CardPool) -> DeckList | None:
    """None where the text is no deck code, or the game's cards have no numbers for one."""
    lines = [line for line in text.split("\n") if not line.lstrip().startswith("# ")]
    code = find_code("\n".join(lines))
    ids = {number: card_id for card_id in pool.cards if (number := code_number(pool, card_id))}
    return read_code(code, ids, source) if code is not None and ids else None


def code_number(pool: CardPool, card_id: str) -> int:
    """0 for a card that no deck code can name."""
    return getattr(pool.cards.get(card_id), "number", None) or 0
