"""These functions turn the games of every pairing into standings and verdicts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import Any, Literal

from sim.analysis.intervals import ALPHA, Interval
from sim.analysis.scores import Estimate, Scores, average
from sim.studies.balance.goals import Goals, pairings_of
from sim.studies.balance.result import Goal, Measured, Rung, Verdict
from sim.studies.matchups.play import cross_table, wins_of
from sim.studies.matchups.result import FirstPlayer, Mean
from sim.studies.shared.arms import Arm
from sim.studies.shared.metrics import FIRST_PLAYER, TURNS, WIN_RATE


class RoundRobin:
    def __init__(
        self, names: Sequence[str], arms: Sequence[Arm], for_these_players: bool = False
    ) -> None:
        """`arms` has one for each pairing, in order.

        Goals that are `for_these_players` leave out what other practice would have taught.
        """
        self._names, self._for_these_players = names, for_these_players
        self._arms = dict(zip(pairings_of(len(names)), arms, strict=True))

    def wins(self, deck: int | None) -> list[Scores]:
        """Returns a deck's wins against each other deck, or for None the first player's."""
        if deck is None:
            return [self._counted(arm.scores(FIRST_PLAYER)) for arm in self._arms.values()]
        return list(map(self._counted, wins_of(self._arms, deck)))

    def goals(self, goals: Goals, alpha: float = ALPHA) -> list[Goal]:
        found = [
            _goal("deck", name, None, average(self.wins(deck), alpha), goals.band)
            for deck, name in enumerate(self._names)
        ]
        even = Interval(0, goals.lopsided)
        found += [_goal("pairing", *pairing, even) for pairing in self._winners(alpha)]
        if goals.first_player:
            seat = average(self.wins(None), alpha)
            found.append(_goal("first_player", None, None, seat, goals.first_player))
        return found

    def measured(self, seed: int) -> Measured:
        matchups, decks = cross_table(self._names, self._arms, seed)
        turns = average([arm.scores(TURNS) for arm in self._arms.values()])
        return Measured(decks, matchups, FirstPlayer(average(self.wins(None))), Mean(turns))

    def rung(self, settings: dict[str, Any]) -> Rung:
        rates = {name: average(self.wins(deck)) for deck, name in enumerate(self._names)}
        lowest, *_between, highest = sorted(rates, key=rates.__getitem__)
        return Rung(
            changes=len(settings),
            set=settings,
            highest=highest,
            highest_rate=rates[highest],
            lowest=lowest,
            lowest_rate=rates[lowest],
            most_lopsided=max(rate for _winner, _loser, rate in self._winners(ALPHA)),
            first_player=average(self.wins(None)),
        )

    def _counted(self, scores: Scores) -> Scores:
        return replace(scores, ceiling=inf) if self._for_these_players else scores

    def _winners(self, alpha: float) -> Iterator[tuple[str, str, Estimate]]:
        for pair, arm in self._arms.items():
            rates = [self._counted(arm.scores(WIN_RATE, side)).estimate(alpha) for side in (0, 1)]
            side = int(rates[1].value > rates[0].value)
            yield self._names[pair[side]], self._names[pair[1 - side]], rates[side]


def _goal(
    kind: Literal["deck", "pairing", "first_player"],
    name: str | None,
    opponent: str | None,
    rate: Estimate,
    bounds: Interval,
) -> Goal:
    verdict: Verdict = "undecided"
    if bounds.low <= rate.low and rate.high <= bounds.high:
        verdict = "met"
    elif rate.high < bounds.low or bounds.high < rate.low:
        verdict = "missed"
    low, high = bounds
    return Goal(
        kind=kind, name=name, opponent=opponent, measured=rate, low=low, high=high, verdict=verdict
    )
