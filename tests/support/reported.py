"""Small results of every kind, played once for all the tests of plots and reports."""

from dataclasses import replace
from functools import cache

from running import QUICK, quick_run

import sim

DUEL = ("ijinden", "red", "blue")
SCRIPT, FORMULA = "<script>alert(1)</script>", "$x^$"
LONG = "とても長い名前の大会優勝デッキ（青単コントロール）"

_KINDS = {
    "run": lambda: quick_run(games=30),
    "one game": lambda: quick_run(games=1),
    "troubled": lambda: quick_run(
        f"{FORMULA}=red",
        f"{LONG}=blue",
        games=10,
        set={"rules.turn_limit": 12, "decks.1.R-1": 9},
        allow_illegal=True,
    ),
    "board": lambda: quick_run("red", "green", game="grid", games=4, events=True),
    "team": lambda: quick_run(
        "elves", "soldiers", "dragons", game="city", games=12, set="players=2", agent="heuristic"
    ),
    "compare": lambda: sim.compare(
        *DUEL, swap=[("R-1", "R-2", 1), ("R-3", "R-4", 1)], games=10, **QUICK
    ),
    "curve": lambda: sim.sweep(*DUEL, vary="rules.guardians=4,0,2", games=10, **QUICK),
    "map": lambda: sim.sweep(
        *DUEL, vary=["rules.mulligan=true,false", "rules.guardians=0,2,4"], games=6, **QUICK
    ),
    "tune": lambda: sim.tune(*DUEL, vary="rules.guardians=1..3", target=0.5, games=10, **QUICK),
    "matchups": lambda: sim.matchups(*DUEL, f"{LONG}=green", games=10, **QUICK),
    "balance": lambda: sim.balance(*DUEL, vary="R-1", games=8, **QUICK),
    "build": lambda: sim.build(*DUEL, pool="starter-red", swaps=2, games=10, **QUICK),
    "impact": lambda: sim.impact(*DUEL, games=4, **QUICK),
    "openings": lambda: sim.openings(*DUEL, games=2, all_of="R-1 + R-2", **QUICK),
    "moves": lambda: sim.moves(*DUEL, given="hand=R-1", games=4, **QUICK),
    "price": lambda: sim.price("ijinden", "R-12", cost="cost", replace="R-11", games=20, **QUICK),
}
KINDS = list(_KINDS)


@cache
def result(kind):
    return _KINDS[kind]()


def rewritten(kind, **summary):
    """A result with other figures, for outcomes that would take many games to come by."""
    answer = result(kind)._answer
    return sim.Result(replace(answer, summary=answer.summary | summary))
