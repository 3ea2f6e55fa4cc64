"""Reads designers' first drafts of cards, and prints what each was taken to mean or why not.

    python benchmarks/first_drafts.py grid benchmarks/drafts/1-grid.tsv

A row has a name, a type, the text with ` // ` between its lines, and what the writer meant. Whether
an accepted card is read as it was meant is for the reader of the output to judge.
"""

import argparse
import csv
from pathlib import Path
from typing import Any

from sim.catalog import Catalog
from sim.engine.errors import InputError
from sim.notation import define_card
from sim.registry import load_game

NUMBERS = {
    "creature": {"cost": 2, "power": 2, "toughness": 2, "reach": 1},
    "object": {"cost": 2, "toughness": 2},
    "ijin": {"level": 3, "power": 2000},
}


def fields_of(game: str, kind: str, text: str) -> dict[str, Any]:
    """Returns what a card of this type needs beside its text."""
    if game != "city":
        kind, _dash, traits = kind.partition(" - ")
        *lasting, kind = kind.lower().split()
        fields: dict[str, Any] = {"type": kind, "color": "red"}
        fields["traits"] = tuple(traits.replace(",", " ").split())
        return fields | NUMBERS.get(kind, {}) | ({"lasting": True} if lasting else {})
    if kind.lower().startswith("boss"):
        return {"type": "Boss", "hp": 60}
    has_x = " X " in text and "where X" not in text
    cost = {} if "Land" in kind else {"cost": "{X}{G}" if has_x else "{2}{G}"}
    size = {"power": 2, "toughness": 2} if "Creature" in kind else {}
    return {"type": kind} | cost | size


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("game")
    parser.add_argument("drafts", type=Path)
    parser.add_argument("--refused", action="store_true", help="print only the refused cards")
    given = parser.parse_args()
    game = load_game(given.game)
    catalog = Catalog(game)
    with given.drafts.open(encoding="utf-8") as file:
        rows = list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    cards = [
        game.card_type(
            id=name, name=name, text=text.replace(" // ", "\n"), **fields_of(game.name, kind, text)
        )
        for name, kind, text, _meant in rows
    ]
    catalog.cards |= {card.id: card for card in cards}
    accepted = 0
    for card, (_name, kind, text, meant) in zip(cards, rows, strict=True):
        try:
            understood = catalog.in_notation(card)
            define_card(game, understood, catalog.cards)
        except InputError as error:
            print(f"REFUSED {kind}: {text}\n  {error}")
            continue
        accepted += 1
        if not given.refused:
            worded = [getattr(understood, name) for name in understood.worded_fields]
            lines = " // ".join(filter(None, [*understood.abilities, *worded]))
            print(f"accepted {kind}: {text}\n  meant: {meant}\n  read:  {lines}")
    print(f"{accepted} of {len(rows)} accepted")


if __name__ == "__main__":
    main()
