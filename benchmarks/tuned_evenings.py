"""Tunes bundled or real decks against each bundled enemy, and plays each answer on an unseen seed.

Without DATA it takes the bundled decks. DATA holds Commander lists in `decks/tribal`, whose cards
`tenbin cards` has stored. Each is cut to a legal 60: its cheapest spells, and 23 lands. Cards that
can end the game are left out.
"""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import sim
from sim.catalog import Catalog
from sim.magic.terms import MANA_VALUE
from sim.notation import define_cards
from sim.registry import load_game

TRIBES = ["elf_khc", "vampire_lcc", "merfolk_lcc", "dragon_scd"]
DECKS = ["elves", "soldiers", "vampires", "dragons"]
ENEMIES = ["goblin-army", "zombie-horde", "sky-raid"]
LANDS, CREATURES, OTHERS = 23, 22, 14


def cut_to_sixty(path: Path) -> str:
    game = load_game("city")
    catalog = Catalog(game)
    deck = catalog.load_deck(path)
    cards = catalog.cards_for([deck])
    defined, mayor = define_cards(game, cards), cards[deck.leader]
    cautions = game.cautions(deck, False, cards, defined, game.options())
    fatal = {caution.card for caution in cautions if caution.kind == "ends_game"}
    held = [cards[id] for id in deck.cards if id not in fatal and not cards[id].extra_turns]
    held.sort(key=lambda card: defined[card.id].stats[MANA_VALUE])
    lands = [card for card in held if "land" in card.types]
    tribe = [c for c in held if "creature" in c.types and set(c.subtypes) & set(mayor.subtypes)]
    others = [card for card in held if not {"land", "creature"} & set(card.types)]
    some_lands = [lands[i * len(lands) // LANDS] for i in range(LANDS)]
    spells = [*tribe[:CREATURES], *others[:OTHERS], *tribe[CREATURES:], *others[OTHERS:]]
    kept = [*some_lands, *spells[: CREATURES + OTHERS]]
    return "\n".join(["Mayor", f"1 {mayor.name}", "", "Deck", *(f"1 {c.name}" for c in kept)])


def check(row: dict, decks: Sequence[object], **options: object) -> str:
    """Plays an answer's `set` on another seed, and tells how each of its targets fares."""
    (knob, value), *rest = row["set"].items()
    swept = sim.sweep("city", decks, vary={knob: [value]}, set=rest, seed=99, quiet=True, **options)
    (point,) = swept.summary["points"]
    cells = []
    for target in row["targets"]:
        mean = point[target["metric"]]
        holds = target["low"] - 1e-9 <= mean <= target["high"] + 1e-9
        cells.append(f"{target['metric']} {mean:.3f}{'' if holds else ' MISSED'}")
    return f"{options['enemy']} {row['set']} {row['outcome']}. Unseen: {', '.join(cells)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA", nargs="?")
    parser.add_argument("-n", "--games", type=int, default=1000, help="on the unseen seed")
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4])
    parser.add_argument("--enemies", nargs="+", default=ENEMIES)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        decks = [Path(folder, f"{tribe}.txt") for tribe in TRIBES] if options.data else DECKS
        for deck in decks if options.data else ():
            (listed,) = options.data.glob(f"decks/tribal/{deck.stem}*.txt")
            deck.write_text(cut_to_sixty(listed), "utf-8")
        for enemy in options.enemies:
            for size in options.players:
                started, shared = time.process_time(), {"enemy": enemy, "jobs": 1}
                found = sim.tune("city", decks[:size], seed=1, quiet=True, **shared).summary
                cost = f"{found['games']:,} games, {time.process_time() - started:.0f} CPU s"
                unseen = check(found, decks[:size], games=options.games, **shared)
                print(f"{size} players, {cost}: {unseen}", flush=True)


if __name__ == "__main__":
    main()
