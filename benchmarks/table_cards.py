"""Tunes each bundled enemy, and rewrites the manual's table cards in both languages.

It plays the study `city-difficulty`, and resumes in its folder. With --check, it then plays each
row again on a seed that the tuning never saw, and prints which targets hold there.
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from tuned_evenings import DECKS, check

import sim
from sim.render.language import translated
from sim.render.view import Table, TableCard

DOCS = Path(__file__).resolve().parents[1] / "docs"
PAGES = {"en": DOCS / "guide" / "table-cards.md", "ja": DOCS / "ja" / "table-cards.md"}


def grid(table: Table) -> str:
    def line(cells: Sequence[object]) -> str:
        return "| " + " | ".join(str(cell).replace("*", "\\*") for cell in cells) + " |"

    rule = ["---" if place < table.words else "--:" for place in range(len(table.columns))]
    return "\n".join(map(line, [table.columns, rule, *table.rows]))


def paragraphs(cards: Sequence[TableCard]) -> Iterator[str]:
    for card in cards:
        yield f"## {' · '.join([card.title, *card.stamps])}"
        yield from (grid(card.set_up), f"**{card.schedule.title}**", grid(card.schedule))
        for part in card.parts:
            yield f"**{part.title}**"
            yield from (grid(each) if isinstance(each, Table) else each for each in part.blocks)
        yield card.note.replace("*", "\\*")
    yield f"## {cards[0].reminder.title}"
    yield "\n".join(f"- {line}" for line in cards[0].reminder.blocks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", default="results/city-difficulty")
    parser.add_argument("-j", "--jobs", type=int)
    parser.add_argument("--check", nargs="*", metavar="LEVEL", help="by default, every level")
    options = parser.parse_args()
    study = sim.study("city-difficulty", out=options.out, jobs=options.jobs)
    cards = [card for part in study._view().parts for card in part.cards]
    for language, page in PAGES.items():
        body = "\n\n".join(paragraphs(translated(cards, language)))
        opening = page.read_text("utf-8").partition("\n## ")[0]
        page.write_text(f"{opening}\n{body}\n", "utf-8")
    for enemy, part in study.parts.items() if options.check is not None else ():
        for row in part.summary["table"]:
            if not options.check or row["level"] in options.check:
                print(check(row, DECKS, enemy=enemy, games=1020, jobs=options.jobs), flush=True)


if __name__ == "__main__":
    main()
