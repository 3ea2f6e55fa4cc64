"""How often the search of `tune` is right, on made-up problems whose answers are known.

It is right if its setting truly meets the targets and is about the nearest that does, or if it
names a conflict where no setting meets them. The problems are in tests/support/made_up.py.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path
from statistics import mean

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests" / "support"))

from made_up import KINDS, problem


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", help="by default, all")
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--first", type=int, default=2000, help="the first seed")
    options = parser.parse_args()
    for kind in KINDS:
        if options.kinds and kind.__name__ not in options.kinds:
            continue
        problems = [problem(kind, options.first + seed) for seed in range(options.seeds)]
        faults = Counter(each.fault(each.solve()) for each in problems)
        right, games = faults.pop(None, 0), mean(each.games for each in problems)
        print(f"{kind.__name__:13} {right:4} right {games:6,.0f} games  {dict(faults)}", flush=True)


if __name__ == "__main__":
    main()
