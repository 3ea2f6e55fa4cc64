"""How many times fewer games a one-card change needs in pairs than in two independent runs.

Each Ijinden starter in turn swaps one copy of a card for one more of the next card in its list.
The gain is the variance of the difference between independent games over that within pairs.
"""

import argparse
from statistics import median

import sim

MATCHUPS = {"R": ("red", "blue"), "B": ("blue", "green"), "G": ("green", "red")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", "--games", type=int, default=2_000, help="pairs for each swap")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    gains = []
    for prefix, decks in MATCHUPS.items():
        for number in (1, 4, 7, 10):
            swap = (f"{prefix}-{number}", f"{prefix}-{number + 1}", 1)
            summary = sim.compare(
                "ijinden", decks, swap=swap, games=options.games, seed=options.seed, keep_rows=False
            ).summary
            gains.append(summary["pairing_gain"])
            print(f"{' v '.join(decks):14} {summary['change']:18} {gains[-1]:5.1f}")
    print(f"Median gain {median(gains):.1f}, from {min(gains):.1f} to {max(gains):.1f}")


if __name__ == "__main__":
    main()
