"""Trials are the games that a search plays under patches, and what they show."""

from collections.abc import Hashable, Iterator, Mapping

import numpy as np

from sim.analysis.chance import Floats
from sim.engine.terms import DECIDED
from sim.runner.game_runner import GameRunner
from sim.runner.store.tally import HELD
from sim.studies.balance.changes import Patch
from sim.studies.balance.format import Format
from sim.studies.balance.model import Case, Observation, Prominence
from sim.studies.shared.arms import Arm
from sim.studies.shared.search.play import Search

_MOST_ALIKE = 0.97
"""Games that were all the same so far do not prove that the next will be."""
_FEWEST_HELD = 50


class Trials:
    def __init__(self, format: Format, search: Search, runner: GameRunner) -> None:
        """The runner's coach must have planned the unchanged format."""
        self._format, self._search, self._coach = format, search, runner.coach
        places = range(len(format.pairings))
        self.unchanged = [
            search.arm(format.label((), place), format.duel((), place), True, place)
            for place in places
        ]
        self.practised: Patch | None = None if self._coach.report() is None else ()
        """The players last practised under this patch, if they practise at all."""
        self._arms = {Case((), place, self.practised): self.unchanged[place] for place in places}

    def practise(self, patch: Patch) -> None:
        self._coach.plan(self._format.duels(patch))
        self.practised = patch

    def practice_for(self, patch: Patch) -> Hashable:
        """Names the practice with which a patch would be confirmed."""
        return None if self.practised is None else patch

    def extend(self, wanted: Mapping[tuple[Patch, int], int]) -> bool:
        """Plays so many more games of each patch in a pairing, and returns whether it could."""
        goals: dict[Arm, int] = {}
        for (patch, place), games in wanted.items():
            arm = self._arm(self._format.seen_in(patch, place), place)
            goals[arm] = goals.get(arm, len(arm.games)) + games - games % 2
        return self._search.play_each(goals)

    def observations(self, with_seats: bool) -> list[Observation]:
        played = {arm: case for case, arm in self._arms.items() if len(arm.games)}
        seen, count = [], len(self.unchanged)
        for is_seat in (False, True)[: 1 + with_seats]:
            plain = [_shares(arm, is_seat) for arm in self.unchanged]
            for arm, case in played.items():
                ours, is_plain = _shares(arm, is_seat), arm is self.unchanged[case.figure]
                likeness = 1 if is_plain else _likeness(ours, plain[case.figure])
                figure = case._replace(figure=case.figure + is_seat * count)
                seen.append(Observation(figure, float(ours.sum()), len(ours), likeness))
        return seen

    def undecided(self) -> Floats:
        """Returns the share of each unchanged pairing's games that nobody won."""
        totals = [arm.point.total for arm in self.unchanged]
        return np.array([1 - (each.wins(0) + each.wins(1)) / each.games for each in totals])

    def stalling(self) -> Iterator[Patch]:
        """Yields the patches under which clearly more games than before go unfinished."""
        for case, arm in self._arms.items():
            ours, plain = arm.point.total, self.unchanged[case.figure].point.total
            usual = 2 + ours.games * (0.02 + 2 * plain.unfinished / plain.games)
            if case.patch and ours.unfinished > usual:
                yield case.patch

    def prominence(self) -> Prominence:
        """Tells how each card stands out in its deck, by the games in which it was drawn."""
        found: dict[tuple[int, str | None], float] = {}
        for deck in range(len(self._format.names)):
            counts: dict[str, Floats] = {}
            for arm, pairing in zip(self.unchanged, self._format.pairings, strict=True):
                for (side, card, event), count in arm.point.total.cards.items():
                    if event == HELD and pairing[side] == deck:
                        counts[card] = counts.get(card, 0) + np.array([count.wins, count.games])
            rates = {c: n[0] / n[1] for c, n in sorted(counts.items()) if n[1] >= _FEWEST_HELD}
            if rates:
                usual, spread = np.median([*rates.values()]), np.std([*rates.values()]) + 0.005
                found |= {(deck, c): float((rate - usual) / spread) for c, rate in rates.items()}
        return found

    def _arm(self, patch: Patch, place: int) -> Arm:
        case = Case(patch, place, self.practised)
        if case not in self._arms:
            label, spec = self._format.label(patch, place), self._format.duel(patch, place)
            self._arms[case] = self._search.arm(label, spec, stream=place)
        return self._arms[case]


def _shares(arm: Arm, of_first_player: bool) -> Floats:
    """Scores each game for the first deck or the first player. One that nobody won is a half."""
    games = arm.games
    won = games["winner"] == (games["first"] if of_first_player else 0)
    return np.where(games["status"] == DECIDED, won, 0.5)


def _likeness(ours: Floats, theirs: Floats) -> float:
    shared = min(len(ours), len(theirs))
    ours, theirs = ours[:shared], theirs[:shared]
    if not ours.std() * theirs.std():
        return 0
    return float(np.clip(np.corrcoef(ours, theirs)[0, 1], 0, _MOST_ALIKE))
