"""Where teams of one size differ widely, each is tuned by itself with one knob."""

import dataclasses
from collections.abc import Iterator, Sequence
from math import ceil

from msgspec.structs import replace
from scipy.stats import chi2_contingency

from sim.runner.figures import measure, records
from sim.studies.shared.arms import FRESH, Budget
from sim.studies.shared.metrics import WIN_RATE
from sim.studies.tune.bounds import Varied, around
from sim.studies.tune.result import Offer, Uneven
from sim.studies.tune.several import JointTuning

WIDELY = 0.2
"""Teams differ widely if their win rates span this much, and luck cannot explain it."""
BY_LUCK = 0.01
MOST_TEAMS = 15
"""More would not fit on the card."""
LOOSER = 1.5
"""A team's own tolerance is so many times that of all teams together."""


def uneven_teams(tuning: JointTuning, offer: Offer) -> Uneven | None:
    arm = tuning.arm(offer.set, FRESH)
    teams = [row for row in measure.seatings(arm.spec, arm.point.total) if row.games]
    if not (arm.spec.enemy and differ_widely(teams)):
        return None
    weakest, *_between, strongest = sorted(teams, key=lambda row: row.result.win_rate.value)
    size, low, high = arm.spec.team_size(), weakest.result.win_rate, strongest.result.win_rate
    return Uneven(size, len(arm.spec.seatings()), weakest.name, low, strongest.name, high)


def differ_widely(teams: Sequence[records.Seating]) -> bool:
    rates = [row.result.win_rate.value for row in teams]
    if not teams or max(rates) - min(rates) < WIDELY:
        return False
    counts = [(row.result.wins, row.games - row.result.wins) for row in teams]
    return bool(chi2_contingency(counts).pvalue < BY_LUCK)


def tune_each_team(tuning: JointTuning, offer: Offer, address: str) -> Iterator[Offer]:
    """Only the win rate is aimed at, since one knob cannot meet more."""
    spec = tuning.arm(offer.set, FRESH).spec
    knob, seatings = tuning.session.builder.knob(spec, address), spec.seatings()
    targets = [
        dataclasses.replace(target, tolerance=LOOSER * target.tolerance)
        for target in tuning.targets
        if target.metric is WIN_RATE
    ]
    games = ceil(tuning.games / LOOSER**2)
    for seating in seatings if targets and len(seatings) <= MOST_TEAMS else ():
        alone = dataclasses.replace(
            tuning,
            knobs=[Varied(knob, *around(knob, knob.value, times=16))],
            targets=targets,
            games=games,
            confirmation=Budget(games),
            held=offer.set,
            suffix=f" ({seating.name})",
            team=seating.decks,
        )
        found = alone.find(targets, budget=3 * games // 2)
        yield replace(found, players=spec.team_size(), team=seating.name)
