"""Plants faults in the grid game's decks, and sees whether `balance` mends them.

    python benchmarks/planted_faults.py SEED [--only 1 2 3] [-n GAMES] [-j JOBS] [--agent NAME]

Faults 1 to 4 make one card too strong, 5 to 7 two cards, and 8 to 10 one card too weak. Each is
drawn from the seed, and drawn again until its deck's interval lies outside 45% to 55%.
"""

import argparse
import os
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import sim
from sim.catalog import Catalog
from sim.registry import load_game
from sim.runner.spec.knobs import ability_numbers

DECKS = ("red", "blue", "green", "black", "white")
FAULTS = [(1, +1)] * 4 + [(2, +1)] * 3 + [(1, -1)] * 3
"""Each is a number of cards, and whether they grow stronger or weaker."""
CATALOG = Catalog(load_game("grid"))
QUIET: dict[str, Any] = {"quiet": True, "keep_rows": False}


def misprints(card: Any, sign: int, chance: random.Random) -> Iterator[tuple[str, int]]:
    """Yields each knob of a card with a wrong value. A larger number in a text is mostly better."""
    numbers = {field: getattr(card, field) for field in card.needed_fields}
    for place, (_line, number) in ability_numbers(CATALOG.game, card).items():
        numbers[".".join(place)] = number.value
    for field, value in numbers.items():
        wrong = max(value + chance.randint(2, 4) * (-sign if field == "cost" else sign), 1)
        if wrong != value:
            yield f"cards.{card.id}.{field}", wrong


def draw(cards: int, sign: int, chance: random.Random) -> tuple[str, dict[str, int]]:
    """Returns the deck of the first card, and one or two wrong numbers for each card."""
    decks, fault = chance.choices(DECKS, k=cards), {}
    for deck in decks:
        held = map(CATALOG.find_card, CATALOG.load_deck(deck).cards)
        card = chance.choice([card for card in held if card.needed_fields])
        wrong = list(misprints(card, sign, chance))
        fault |= dict(chance.sample(wrong, min(chance.randint(1, 2), len(wrong))))
    is_whole = len({knob.split(".")[1] for knob in fault}) == cards
    return (decks[0], fault) if is_whole else draw(cards, sign, chance)


def is_out_of_band(deck: str, fault: dict[str, int], seed: int, agent: str | None) -> bool:
    """A short look throws most harmless draws away."""
    with tempfile.TemporaryDirectory() as folder:
        field = Path(folder, "field.txt")
        field.write_text("".join(f"1 {other}\n" for other in DECKS if other != deck))
        asked = {"field": field, "set": fault, "seed": seed, "jobs": 1, **QUIET}
        for games in (200, 600, 2400):
            summary = sim.run("grid", deck, games=games, agent=agent, **asked).summary
            low, high = summary["sides"][0]["ci"]
            if 0.45 < (low + high) / 2 < 0.55:
                return False
    return bool(high < 0.45 or low > 0.55)


def span(stage: dict[str, Any]) -> str:
    rates = [deck["win_rate"] for deck in stage["decks"]]
    return f"{min(rates):.1%} to {max(rates):.1%}"


def spelled(settings: dict[str, int]) -> str:
    return ", ".join(f"`{knob.removeprefix('cards.')}={n}`" for knob, n in settings.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("--only", type=int, nargs="+", default=range(1, len(FAULTS) + 1))
    parser.add_argument("-n", "--games", type=int)
    parser.add_argument("-j", "--jobs", type=int, default=1)
    parser.add_argument("--agent")
    asked = parser.parse_args()
    print("| | Fault | Before | Patch | After | Reached | Games | CPU (s) |")
    for number in asked.only:
        chance = random.Random(f"{asked.seed} {number}")
        while True:
            deck, fault = draw(*FAULTS[number - 1], chance)
            if is_out_of_band(deck, fault, chance.randrange(10**9), asked.agent):
                break
        options = {"seed": chance.randrange(10**9), "games": asked.games, "jobs": asked.jobs}
        options["agent"] = asked.agent
        started = sum(os.times()[:4])
        found = sim.balance("grid", DECKS, set=fault, max_changes=3, **options, **QUIET).summary
        cells = [number, spelled(fault), span(found["before"]), spelled(found["set"])]
        cells += [span(found["after"]), "yes" if found["reached"] else "no", f"{found['games']:,}"]
        print(
            "|", " | ".join(map(str, cells)), f"| {sum(os.times()[:4]) - started:.0f} |", flush=True
        )


if __name__ == "__main__":
    main()
