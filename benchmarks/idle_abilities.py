"""Generates abilities from a duel's grammar, and finds those that are accepted and do nothing.

It lists each accepted ability that changed no game. With `--refused` it plays the refused ones
instead, and lists each that did change one. A listed ability may only have lacked its chance.
"""

import argparse
import random
import sys
from collections import Counter
from contextlib import nullcontext
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))

from ability_survey import DUELS, cases, has_effect, reading, unvetted


def survey(options: argparse.Namespace) -> None:
    name = options.game
    chosen = [case for case in cases(name) if options.only in f"{case.pairing}: {case.text}"]
    if options.sample:
        chosen = random.Random(options.seed).sample(chosen, min(options.sample, len(chosen)))
    counts: Counter[str] = Counter()
    for case in chosen:
        verdict, _ = reading(name, case)
        counts[verdict] += 1
        if verdict == ("refused" if options.refused else "accepted"):
            with unvetted(name) if options.refused else nullcontext():
                try:
                    found = "had an effect" if has_effect(name, case, options.games) else "idle"
                except Exception as error:
                    found = f"raised {type(error).__name__}"
            counts[f"{verdict} and {found}"] += 1
            if found != ("idle" if options.refused else "had an effect"):
                print(f"{found} | {case.pairing} | {case.carrier} | {case.text}", flush=True)
    print(f"{len(chosen)} abilities:", *(f"{n} {what};" for what, n in sorted(counts.items())))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=DUELS)
    parser.add_argument("--games", type=int, default=30, help="at most, for each ability")
    parser.add_argument("--only", default="", help="the pairings or texts that hold these words")
    parser.add_argument("--sample", type=int, default=0, help="so many abilities, at random")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--refused", action="store_true")
    survey(parser.parse_args())
