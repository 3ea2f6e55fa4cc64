"""The search probes many changes, races the likeliest patches, and rehearses the best."""

from collections.abc import Iterable, Sequence
from itertools import islice
from math import inf

import numpy as np

from sim.analysis.chance import Floats
from sim.studies.balance.changes import Patch
from sim.studies.balance.format import Format
from sim.studies.balance.goals import Shortfall
from sim.studies.balance.model import Fit, Model
from sim.studies.balance.planning import Planner, badness
from sim.studies.balance.trials import Trials
from sim.studies.shared.search.play import Search

_WAVES = ((120, 3), (90, 3), (60, 2), (30, 2))
"""Each wave probes so many changes, so many at a time."""
_HEATS = (8, 8, 6, 6, 4, 3, 2)
"""Each heat of the race has so many patches."""
_PROBING, _REHEARSING = 0.35, 0.3
"""These are shares of the games that are left when each stage begins."""
_REHEARSALS = 3
_FEWEST_GAMES = 30
_DRAWS = 24
_SAFE = 0.0005
"""A patch with a shortfall as small as this is nearly sure to be confirmed."""


class PatchSearch:
    def __init__(
        self,
        format: Format,
        trials: Trials,
        search: Search,
        shortfall: Shortfall,
        most_knobs: int,
        seed: int,
    ) -> None:
        self._format, self._trials, self._search = format, trials, search
        self._shortfall, self._changes = shortfall, format.changes
        self._random = np.random.default_rng(seed)
        self._prominence = trials.prominence()
        self._model = Model(self._changes, len(format.names), shortfall.figures, self._prominence)
        self._planner = Planner(self._changes, shortfall, most_knobs)
        self._raced: dict[Patch, None] = {(): None}
        self._barred: set[Patch] = set()
        self._learn()

    def run(self) -> Patch:
        games = int(self._search.left * _PROBING / len(_WAVES))
        for changes, at_a_time in _WAVES:
            self._probe(changes, at_a_time, games)
        reserve = 0 if self._trials.practised is None else int(self._search.left * _REHEARSING)
        for number, size in enumerate(_HEATS):
            games = max(self._search.left - reserve, 0) // (len(_HEATS) - number)
            if not self._heat(size, games, may_end=number > 1):
                break
        return self._winner() if self._trials.practised is None else self._rehearsed()

    def best_of_size(self, knobs: int) -> Patch:
        """Returns the patch that is expected to come nearest with so many knobs, if any has."""
        sized = [p for p in self._shortlist() if self._planner.knobs(p) == knobs]
        return self._leader(sized) if sized else ()

    def most_moved(self, change: int) -> int | None:
        """Returns the deck that a change is expected to move most, or None for the first player."""
        decks = len(self._format.names)
        moves = np.abs(self._effects[change] @ self._shortfall.weights)
        holders = self._changes[change].decks
        has_seat = self._shortfall.figures > len(self._format.pairings)
        if has_seat and not holders and moves[-1] > moves[:decks].max():
            return None
        return max(holders or range(decks), key=moves.__getitem__)

    def _learn(self) -> None:
        with_seats = self._shortfall.figures > len(self._format.pairings)
        self._fit = Fit(self._model, self._trials.observations(with_seats))
        unchanged = self._fit.forecast([((), None)], self._shortfall.weights)
        self._start, self._effects = unchanged.figures[0], self._fit.effects()
        self._draws = self._fit.draws(_DRAWS, self._random)
        self._barred.update(self._trials.stalling())
        self._bother = np.array([self._bother_of(c) for c in range(len(self._changes))])

    def _bother_of(self, number: int) -> float:
        """A designer weakens a deck's best cards and strengthens its worst, and not the reverse."""
        change = self._changes[number]
        if (number,) in self._barred:
            return inf
        if not change.decks:
            return change.bother
        deck = change.decks[0]
        is_buff = self._effects[number] @ self._shortfall.weights[:, deck] > 0
        standing = self._prominence.get((deck, change.dial.card), 0)
        aptness = -standing if is_buff else standing
        return change.bother + 0.3 * min(max(2 - aptness, 0), 3)

    def _probe(self, count: int, at_a_time: int, games: int) -> None:
        """Plays the changes that may help most, a few at once, against one opponent each."""
        slope = self._shortfall.slope(self._start)
        gains = -self._draws @ slope
        promise = (gains.mean(axis=0) + gains.std(axis=0)) / self._bother
        best: dict[tuple[str, bool], int] = {}
        # A step of two or three shows more than one does, and the model infers the other steps.
        for number in map(int, np.argsort(-promise, kind="stable")):
            change = self._changes[number]
            if abs(change.steps) <= 3 and np.isfinite(self._bother[number]):
                best.setdefault((change.dial.address, change.steps > 0), number)
        count = min(count, at_a_time * games // _FEWEST_GAMES)
        groups = self._grouped([*best.values()][:count], at_a_time)
        wanted = {}
        for group in filter(self._allowed, groups):
            places = self._format.touched(group[:1])
            odds = np.abs(slope[places]) + np.abs(slope).mean() + 1e-12
            place = int(self._random.choice(places, p=odds / odds.sum()))
            wanted[group, place] = games // len(groups)
        if wanted and self._trials.extend(wanted):
            self._learn()

    def _grouped(self, changes: Sequence[int], size: int) -> list[Patch]:
        """A group's changes are to different cards of the same decks."""
        groups: list[list[int]] = []
        for number in map(int, self._random.permutation(changes)):
            change = self._changes[number]
            cards = {dial.card or dial.address for dial, _value in change.turns}
            for group in (group for group in groups if len(group) < size):
                others = [self._changes[other] for other in group]
                taken = {d.card or d.address for other in others for d, _value in other.turns}
                if others[0].decks == change.decks and not cards & taken:
                    group.append(number)
                    break
            else:
                groups.append([number])
        return [tuple(sorted(group)) for group in groups]

    def _heat(self, size: int, games: int, may_end: bool) -> bool:
        """Gives more games to the likeliest patches and to the most hopeful, if any is in doubt."""
        patches = self._shortlist()
        shortfalls, expected, hoped = self._marks(patches)
        likely, hopeful = np.argsort(expected, kind="stable"), np.argsort(hoped, kind="stable")
        leader = next(i for i in likely if self._allowed(patches[i]))
        is_safe = patches[leader] in self._raced and shortfalls[leader] < _SAFE
        if may_end and is_safe and hoped.min() > expected[leader] - 0.03:
            return False
        entrants = dict.fromkeys(
            patches[i] for two in zip(likely, hopeful, strict=True) for i in two
        )
        places = len(self._format.pairings)
        size = min(size, max(300 // places, 2), max(games // (places * _FEWEST_GAMES), 1))
        chosen = list(islice(filter(self._allowed, entrants), size))
        # The unchanged pairings are as much a part of the leader's figures as the changed ones.
        wanted = [(patches[leader], place) for place in range(places)]
        wanted += [(patch, place) for patch in chosen for place in self._format.touched(patch)]
        wanted = list(dict.fromkeys(wanted))
        if games < 2 * len(wanted):
            return True
        if not self._trials.extend(dict.fromkeys(wanted, games // len(wanted))):
            return False
        self._raced |= dict.fromkeys(chosen)
        self._learn()
        return True

    def _winner(self) -> Patch:
        """If the games or the time ran out before the race, the probes alone must choose."""
        return self._leader(self._raced if len(self._raced) > 1 else self._shortlist())

    def _rehearsed(self) -> Patch:
        """Has the players practise under the leader, which may undo it, and so on for the next."""
        rehearsed: list[Patch] = [()]
        places = range(len(self._format.pairings))
        for turn in range(_REHEARSALS):
            leader = self._leader(self._shortlist())
            games = self._search.left // (_REHEARSALS - turn) // len(places)
            if leader in rehearsed:
                break
            if games < 2:
                return self._winner()
            self._trials.practise(leader)
            if not self._trials.extend({(leader, place): games for place in places}):
                return leader
            rehearsed.append(leader)
            self._raced[leader] = None
            self._learn()
            if self._marks([leader])[0][0] < 3 * _SAFE:  # more practice is dear
                return leader
        return self._leader(rehearsed)

    def _shortlist(self) -> list[Patch]:
        """Returns the patches that have raced, and the best by the mean and by a few draws."""
        doubts = (self._draws @ self._shortfall.weights).var(axis=0) / 16
        tables = [(self._effects, doubts, 4), *((draw, doubts / 4, 1) for draw in self._draws[:3])]
        planned = [
            patch
            for effects, doubt, width in tables
            for patch in self._planner.best(
                self._start, effects, doubt, self._bother, self._barred, width
            )
        ]
        return list(dict.fromkeys([*self._raced, *planned]))

    def _allowed(self, patch: Patch) -> bool:
        if patch not in self._barred and not self._format.allows(patch):
            self._barred.add(patch)
            self._barred.update((c,) for c in patch if not self._format.allows((c,)))
        return not any(set(barred) <= set(patch) for barred in self._barred)

    def _marks(self, patches: Sequence[Patch]) -> tuple[Floats, Floats, Floats]:
        """Returns each patch's expected shortfall, its badness, and its badness if it is lucky."""
        cases = [(patch, self._trials.practice_for(patch)) for patch in patches]
        forecast = self._fit.forecast(cases, self._shortfall.weights)
        bother = np.array([self._bother[list(patch)].sum() for patch in patches])
        expected = self._shortfall(forecast.figures, forecast.doubt)
        hoped = self._shortfall(forecast.figures, forecast.doubt, hope=0.7)
        return expected, badness(expected, bother), badness(hoped, bother)

    def _leader(self, patches: Iterable[Patch]) -> Patch:
        """Returns the best of these patches that can be played, or else the empty one."""
        listed = list(patches)
        ranked = (listed[i] for i in np.argsort(self._marks(listed)[1], kind="stable"))
        # The notes play each change by itself.
        return next((p for p in ranked if all(map(self._allowed, [p, *((c,) for c in p)]))), ())
