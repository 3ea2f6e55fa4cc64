"""Measures `tenbin build`. Each gain is measured again here, on a seed that the search never had.

starters  improves each Ijinden starter against all five, and checks the gain under `search`
blanks    blanks the four key cards of a tournament list, and sees how much is won back
cuts      cuts each Commander deck of DATA to 60, and sets it against random legal cuts
equal     counts how often the interval covers zero, where all the cards on offer play alike
"""

import argparse
import random
import tempfile
import time
from collections import Counter
from pathlib import Path

from msgspec.structs import replace

import sim
from sim.catalog import Catalog
from sim.formats.templates import card_toml, deck_text
from sim.registry import load_game

STARTERS = ["red", "blue", "green", "yellow", "purple"]
TOURNAMENT = ["fes-2024", "rs-colosseo", "column-red", "column-arena", "amida"]
QUIET = {"jobs": 1, "quiet": True, "keep_rows": False}
KEY_CARDS, RANDOM_CUTS = 4, 4


def written(folder, name, text):
    (path := Path(folder, name)).write_text(text, "utf-8")
    return path


def field_of(folder, decks):
    return written(folder, "field.txt", "".join(f"1 {deck}\n" for deck in decks))


def points(summary):
    low, high = (100 * end for end in summary["ci"])
    return f"{100 * summary['difference']:+.1f} ({low:+.1f} to {high:+.1f})"


def build(asked, *arguments, **options):
    """Returns the summary, and the CPU time of the search."""
    started = time.process_time()
    found = sim.build(*arguments, games=asked.games, seed=asked.seed, **QUIET, **options)
    return found.summary, f"{time.process_time() - started:.0f} s"


def starters(asked, folder):
    table = {"field": field_of(folder, STARTERS), "practice": asked.practice}
    for deck in asked.only or STARTERS:
        found, took = build(asked, "ijinden", deck, swaps=8, **table)
        check = {"with_": found["code"], "games": asked.check, "seed": asked.seed + 1, **QUIET}
        searched = sim.compare("ijinden", deck, agent="search", **check, **table).summary
        swaps = sum(swap["count"] for swap in found["swaps"])
        print(
            deck, swaps, points(found), "search", points(searched), took, found["code"], flush=True
        )


def blanks(asked, folder):
    catalog = Catalog(game := load_game("ijinden"))
    table = {"field": field_of(folder, TOURNAMENT), "practice": asked.practice}
    table["cards"] = written(folder, "blank.toml", card_toml(game.blank))
    for name in asked.only or TOURNAMENT[:3]:
        impact = sim.impact("ijinden", name, games=600, seed=asked.seed + 2, **QUIET, **table)
        key = [row["card"] for row in impact.summary["cards"][:KEY_CARDS]]
        cards = catalog.load_deck(name).cards
        blanked = Counter(game.blank.id if card in key else card for card in cards)
        found, took = build(asked, "ijinden", blanked, swaps=blanked[game.blank.id], **table)
        rebuilt = {row["id"]: row["count"] for row in found["deck"]}
        check = {"games": asked.check, "seed": asked.seed + 1, **QUIET, **table}
        whole, poor, mended = (
            sim.run("ijinden", deck, **check).summary["sides"][0]["win_rate"]
            for deck in (name, blanked, rebuilt)
        )
        rates = (
            f"{whole:.1%} {poor:.1%} {mended:.1%}, won back {(mended - poor) / (whole - poor):.0%}"
        )
        print(name, key, blanked[game.blank.id], rates, took, flush=True)


def random_cut(catalog, given, mayor, dice):
    """Returns 35 of the deck's legal spells and 24 of its lands, or None if those are no deck.

    Where it has fewer of either, its basic lands are repeated.
    """
    game, cards = catalog.game, catalog.cards
    held = [card for card in (given.leader, *given.cards) if card and card != mayor]
    legal = [c for c in held if not game.building.objection(cards[c], cards[mayor], game.options())]
    dice.shuffle(legal)
    lands = [card for card in legal if "land" in cards[card].types]
    creatures = [card for card in legal if "creature" in cards[card].types][:19]
    rest = [card for card in legal if card not in lands + creatures][:16]
    basics = dice.choices([card for card in lands if "basic" in cards[card].supertypes], k=59)
    deck = replace(given, leader=mayor, side=(), cards=(*creatures, *rest, *lands, *basics)[:59])
    return None if game.check_deck(deck, cards, game.options()) else deck


def cuts(asked, folder):
    data = [Path(asked.data, "cards.jsonl.gz")]
    catalog, dice = Catalog(load_game("city"), data), random.Random(asked.seed)
    for path in sorted(Path(asked.data).glob("decks/tribal/*.txt")):
        if asked.only and not path.name.startswith(tuple(asked.only)):
            continue
        found, took = build(asked, "city", path, cards=data)
        table = {"cards": data, "set": found.get("set"), "seed": asked.seed + 1, **QUIET}

        def wins(text, games, table=table):
            played = sim.run("city", written(folder, "deck.txt", text), games=games, **table)
            return played.summary["sides"][0]["win_rate"]

        given = catalog.load_deck(path)
        others = [random_cut(catalog, given, found["mayor"], dice) for _cut in range(RANDOM_CUTS)]
        texts = [deck_text(deck, catalog.cards) for deck in others if deck]
        at_random = " ".join(f"{wins(text, asked.check // RANDOM_CUTS):.0%}" for text in texts)
        bought = sum(row["count"] for row in found.get("added", ()) if row["id"] not in given.cards)
        rates = f"built {wins(found['text'], asked.check):.1%}, at random {at_random or 'none'}"
        size = sum(row["count"] for row in found["deck"])
        row = [
            path.stem,
            found["mayor"],
            size,
            bought,
            found.get("set"),
            points(found),
            rates,
            took,
        ]
        print(*row, sep=" | ", flush=True)


def equal(asked, folder):
    """Random players choose otherwise among cards with other names, so the paired games differ."""
    catalog = Catalog(load_game("grid"))
    hound = catalog.find_card("Cinder Hound")
    alike = [replace(hound, id=f"hound-{n}", name=f"Hound {n}", aliases=()) for n in range(12)]
    cards = written(folder, "alike.toml", "\n".join(map(card_toml, alike)))
    deck = {card.id: 4 for card in alike[:6]} | {"scorched-earth": 16}
    pool = "".join(f"4 {card.id}\n" for card in alike)
    table = {"cards": cards, "pool": pool, "keep": "scorched-earth", "agent": "random"}
    counts = Counter()
    for seed in range(asked.seed, asked.seed + asked.check):
        found = sim.build(
            "grid", deck, "red", games=asked.games, seed=seed, **table, **QUIET
        ).summary
        low, high = found["ci"]
        counts.update(searches=1, covered=low <= 0 <= high, recommended=found["recommended"])
        counts.update(differed=found["difference"] != 0)
    print(dict(counts))


def main():
    parts = {part.__name__: part for part in (starters, blanks, cuts, equal)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("part", choices=parts)
    parser.add_argument("data", nargs="?", help="a folder with cards.jsonl.gz and decks/tribal")
    parser.add_argument("-n", "--games", type=int, help="each search's budget")
    parser.add_argument("--check", type=int, default=200, help="games of a check, or searches")
    parser.add_argument("--practice", type=int)
    parser.add_argument("--only", nargs="+", help="these decks")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    if asked.part == "cuts" and asked.data is None:
        parser.error("cuts needs the folder DATA")
    with tempfile.TemporaryDirectory() as folder:
        parts[asked.part](asked, folder)


if __name__ == "__main__":
    main()
