"""Measures the Oracle compiler on real cards and decks, and checks it at full size.

DATA is a folder with `cards.jsonl.gz`, `decks/tribal/` and `decks/enemy/`. Every figure is taken
from the cards' text alone, before any definition in the notation overrides it.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))

import sim
from sim.catalog import Catalog
from sim.games.city.game import GAME as CITY
from sim.magic.data.datafiles import read_card_data
from sim.magic.data.rows import Row, merge
from sim.magic.oracle import compile_card
from sim.magic.spec import MagicCardSpec
from sim.notation import define_card
from sim.registry import load_game

HELD_OUT = ("cat_c17", "elf_khc", "faerie_woc", "merfolk_lcc", "vampire_lcc", "zombie_drc")
"""The grammar was written without a look at these. Keep it so: read only their totals."""
LONG_TEXT = 40
"""A text is long from this many words, reminders aside."""


class Data:
    def __init__(self, folder: Path) -> None:
        self.cards = folder / "cards.jsonl.gz"
        self.tribal = sorted((folder / "decks" / "tribal").glob("*.txt"))
        self.hordes = sorted((folder / "decks" / "enemy").glob("zombie*.txt"))


@cache
def rows_of(data: Data) -> list[Row]:
    return merge(read_card_data(data.cards).rows)


def coverage(data: Data, _: argparse.Namespace) -> bool:
    catalog = Catalog(load_game("city"), [data.cards])
    rows = {row.id.split(" // ")[0]: row for row in rows_of(data)}
    rows |= {row.id: row for row in rows_of(data)}
    held_out = [path for path in data.tribal if path.stem.startswith(HELD_OUT)]
    groups = {
        "held-out decks": held_out,
        "development decks": [path for path in data.tribal if path not in held_out],
        "zombie hordes": data.hordes,
    }
    for label, paths in groups.items():
        copies: Counter[str] = Counter()
        for path in paths:
            deck = catalog.load_enemy(path) if path in data.hordes else catalog.load_deck(path)
            copies.update(card for card in (*deck.cards, deck.leader) if card in rows)
        lands = {card for card in copies if "Land" in rows[card].faces[0].type_line}
        for kind, cards in (("nonland cards", copies.keys() - lands), ("lands", lands)):
            full = [card for card in cards if not compile_card(CITY, rows[card]).unmodelled]
            if cards:
                by_copy = share(sum(copies[c] for c in full), sum(copies[c] for c in cards))
                print(
                    f"{label}, {kind}: {by_copy}; of different ones {share(len(full), len(cards))}"
                )
    return True


def share(part: int, whole: int) -> str:
    return f"{part:,} of {whole:,} ({part / whole:.1%})"


def pool(data: Data, options: argparse.Namespace) -> bool:
    """Each row must give a card that the game can define, however little is modelled."""
    rows, start = rows_of(data)[:: options.every], time.process_time()
    counts: Counter[str] = Counter()
    for row in rows:
        try:
            card = compile_card(CITY, row)
            define_card(load_game("city"), card, {})
        except Exception as error:
            print(f"{row.id} crashed: {error!r}")
            counts["crashed"] += 1
        else:
            counts["withheld" if card.is_withheld else card.support] += 1
    for name, count in counts.most_common():
        print(f"{name}: {share(count, len(rows))}")
    print(f"{time.process_time() - start:.0f} CPU-seconds")
    return "crashed" not in counts


def full_cards(rows: Iterable[Row]) -> Iterator[tuple[Row, MagicCardSpec]]:
    return ((row, card) for row in rows if not (card := compile_card(CITY, row)).unmodelled)


def words_in(row: Row) -> int:
    return sum(len(re.sub(r"\(.*?\)", "", face.oracle_text).split()) for face in row.faces)


def idle(data: Data, options: argparse.Namespace) -> bool:
    """Lists the abilities of `full` cards that did nothing. They may only have lacked a chance."""
    from auditions import idle_abilities

    counts: Counter[str] = Counter()
    for row, card in full_cards(rows_of(data)[options.seed % options.every :: options.every]):
        counts.update({"cards": 1, "abilities": len(card.abilities)})
        try:
            unfired, fruitless = idle_abilities(card, options.tables)
        except Exception as error:
            unfired, fruitless = [], []
            print(f"{row.id} | crashed | {error!r}", flush=True)
            counts["crashed"] += 1
        for finding, texts in (("made no difference", unfired), ("changed nothing", fruitless)):
            counts[finding] += len(texts)
            for text in texts:
                print(f"{row.id} | {finding} | {text}", flush=True)
    print(", ".join(f"{count:,} {name}" for name, count in counts.items()))
    return "crashed" not in counts


def draw(data: Data, options: argparse.Namespace) -> bool:
    """Prints `full` cards to be checked, half of them long: text, notation and a rehearsal."""
    from rehearsal import Rehearsal

    rows = random.Random(options.seed).sample(rows_of(data), len(rows_of(data)))
    long = full_cards(row for row in rows if words_in(row) >= LONG_TEXT)
    short = full_cards(row for row in rows if 0 < words_in(row) < LONG_TEXT)
    drawn = [*islice(long, options.cards // 2), *islice(short, (options.cards + 1) // 2)]
    for number, (row, card) in enumerate(drawn, 1):
        print(f"\n{number}. {row.id}", *(face.oracle_text for face in row.faces), sep="\n")
        print(*(f"  = {line}" for line in (*card.abilities, *card.idle)), sep="\n")
        print(*(f"  > {line}" for line in Rehearsal(card).story), sep="\n")
    return True


def games(data: Data, options: argparse.Namespace) -> bool:
    counts: Counter[str] = Counter()
    pairs = [(deck, horde) for deck in data.tribal for horde in data.hordes]
    for deck, horde in pairs[:: options.every]:
        summary = sim.run(
            "city",
            deck,
            enemy=horde,
            cards=data.cards,
            allow_illegal=True,
            games=options.games,
            seed=options.seed,
            jobs=1,
            keep_rows=False,
        ).summary
        found = {name: summary[name] for name in ("games", "errors", "timeouts")}
        print(deck.stem, horde.stem, found, flush=True)
        counts.update(found)
    print(", ".join(f"{count:,} {name}" for name, count in counts.items()))
    return counts["errors"] == 0


def load(data: Data, options: argparse.Namespace) -> bool:
    """CPU time of `tenbin check` beyond that for a bundled deck, with nothing parsed before."""

    def seconds(*arguments: object) -> float:
        for kept in [*Path(folder).glob("phrases/*"), *Path(folder).glob("cards/*")]:
            kept.unlink()
        before = sum(os.times()[2:4])
        command = [sys.executable, "-P", "-m", "sim", *map(str, arguments)]
        subprocess.run(command, env=os.environ | {"TENBIN_CACHE": folder}, capture_output=True)
        return sum(os.times()[2:4]) - before

    with tempfile.TemporaryDirectory() as folder:
        seconds("cards", "import", data.cards)
        bundled = min(seconds("check", "city", "elves") for _ in range(2))
        added = [seconds("check", "city", deck) - bundled for deck in data.tribal[:: options.every]]
    print(f"A bundled deck takes {bundled:.2f} s. A tribal deck adds", *map("{:.2f}".format, added))
    return True


def main() -> None:
    checks = {check.__name__: check for check in (coverage, pool, idle, draw, games, load)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=checks)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--every", type=int, default=1, help="take one row or table in so many")
    parser.add_argument("-n", "--games", type=int, default=1000, help="for each deck and horde")
    parser.add_argument("--cards", type=int, default=150, help="how many to draw")
    parser.add_argument("--tables", type=int, default=6, help="the most to try for one card")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    sys.exit(0 if checks[options.check](Data(options.data), options) else 1)


if __name__ == "__main__":
    main()
