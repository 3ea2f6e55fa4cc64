"""Deck lists with a card on each line."""

import re

from sim.formats.decklist import DeckList, Entry, Section

_HEADINGS: dict[str, Section] = {
    "mayor": "leader",
    "commander": "leader",
    "deck": "main",
    "sideboard": "side",
}


def read_lines(text: str, source: str, first_line: int = 1) -> DeckList:
    deck = DeckList(source)
    section: Section = "main"
    for number, raw in enumerate(text.split("\n"), first_line):
        line = raw.partition("#")[0].strip()
        if line.lower() in _HEADINGS:
            section = _HEADINGS[line.lower()]
        elif match := re.fullmatch(r"(\d{1,4})\s+(.+)", line):
            deck.entries.append(Entry(int(match[1]), match[2], number, section))
        elif line:
            deck.entries.append(Entry(1, line, number, section))
    return deck
