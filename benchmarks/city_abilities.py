"""Generates abilities from City Defense's grammar, and compares what Tenbin says with play.

It lists each accepted ability that changed no game, which may only have lacked its chance, and
each refused or cautioned one that did change a game, of which only a part may be idle.
"""

import argparse
import random
import sys
from collections import Counter
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))

from city_trial import cases


def survey(options: argparse.Namespace) -> None:
    chosen = [case for case in cases() if options.only in f"{case.carrier}: {case.text}"]
    chosen = chosen[options.skip :]
    if options.sample:
        chosen = random.Random(options.seed).sample(chosen, min(options.sample, len(chosen)))
    counts: Counter[str] = Counter()
    for case in chosen:
        outcome = verdict = case.verdict()
        if verdict != "unreadable":
            try:
                acts = case.has_effect(options.games)
            except Exception:
                if verdict != "refused":
                    raise
                acts = False  # the rules need not survive what is refused
            outcome = f"{verdict} and {'had an effect' if acts else 'idle'}"
            if acts != (verdict == "accepted"):
                print(f"{outcome} | {case.carrier} | {case.text}", flush=True)
        counts[outcome] += 1
    print(f"{len(chosen)} abilities:", *(f"{n} {what};" for what, n in sorted(counts.items())))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="at most, for each ability")
    parser.add_argument("--only", default="", help="the carriers or texts that hold these words")
    parser.add_argument("--skip", type=int, default=0, help="leave out the first so many")
    parser.add_argument("--sample", type=int, default=0, help="so many abilities, at random")
    parser.add_argument("--seed", type=int, default=0)
    survey(parser.parse_args())
