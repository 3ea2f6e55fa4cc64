"""Trials play the benches: every cost at first, and then those in doubt on fresh seeds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from sim.analysis.pricing import Gain, in_doubt
from sim.analysis.scores import Scores
from sim.engine.spec import CardSpec
from sim.runner.spec import Spec, distinct
from sim.runner.spec.builder import SpecBuilder
from sim.studies.price.benches import Bench
from sim.studies.price.hosts import Host, playable
from sim.studies.shared.arms import MAX_GAMES_AN_ARM, Arm
from sim.studies.shared.metrics import WIN_RATE
from sim.studies.shared.search.play import Search, affordable

_ROUNDS = 2


@dataclass(frozen=True)
class Played:
    """These are the arms of one bench, which share their seeds."""

    bench: Bench
    at_cost: Mapping[int, Arm]
    standards: Mapping[int, Sequence[Arm]]
    unchanged: Arm | None = None

    def gain(self, cost: int) -> Gain:
        return Gain.over(wins(self.at_cost[cost]), [wins(arm) for arm in self.standards[cost]])

    def arms(self, costs: Iterable[int]) -> list[Arm]:
        return [arm for cost in costs for arm in (self.at_cost[cost], *self.standards[cost])]


@dataclass(frozen=True)
class Found:
    """This is all that one card played, with an item for each host."""

    searched: Sequence[Played]
    fresh: Sequence[Played]
    handicaps: Sequence[Mapping[str, int]]

    @property
    def card(self) -> CardSpec:
        return self.fresh[0].bench.card

    def as_written(self) -> list[Arm]:
        return [played.at_cost[played.bench.written] for played in self.fresh]


def wins(arm: Arm) -> Scores:
    return arm.scores(WIN_RATE)


def gains(hosts: Sequence[Played], costs: Iterable[int]) -> dict[int, Gain]:
    """Returns the gain at each cost, as a mean over the hosts."""
    return {cost: Gain.mean_of([each.gain(cost) for each in hosts]) for cost in costs}


@dataclass(frozen=True)
class Trials:
    search: Search
    builder: SpecBuilder
    hosts: Sequence[Host]
    handicaps: Mapping[Host, Mapping[str, int]]

    def conduct(self, cards: Sequence[Sequence[Bench]]) -> list[Found]:
        """Each item of `cards` holds one card's benches."""
        searched = [[self._arms(bench) for bench in benches] for benches in cards]
        costs = [list(benches[0].at_cost) for benches in cards]
        for rounds in range(_ROUNDS, 0, -1):
            arms = dict.fromkeys(
                arm
                for hosts, running in zip(searched, costs, strict=True)
                for played in hosts
                for arm in played.arms(running)
            )
            games = affordable(list(arms), self.search.left // rounds, MAX_GAMES_AN_ARM)
            if self.search.play(arms, games):
                costs = [in_doubt(gains(*each)) for each in zip(searched, costs, strict=True)]
        fresh = self._confirm(searched, costs)
        found = [
            Found(before, after, [self.handicaps[played.bench.host] for played in after])
            for before, after in zip(searched, fresh, strict=True)
        ]
        for arm in (arm for each in found for arm in each.as_written()):
            arm.point.is_trial = False
        return found

    def _arms(self, bench: Bench) -> Played:
        def arm(label: str, spec: Spec) -> Arm:
            stream = self.hosts.index(bench.host)
            return self.search.arm(label, self._ready(bench.host, spec), stream=stream)

        card, host = bench.card.id, bench.host.name
        return Played(
            bench,
            {cost: arm(f"{card} at {cost} in {host}", s) for cost, s in bench.at_cost.items()},
            {
                c: [arm(f"standard in {host}", s) for s in some]
                for c, some in bench.standards.items()
            },
        )

    def _confirm(
        self, cards: Sequence[Sequence[Played]], in_doubt: Sequence[Sequence[int]]
    ) -> list[list[Played]]:
        """The written cost gives the verdict. The two ends show whether the cost matters at all."""
        chosen = []
        for hosts, costs in zip(cards, in_doubt, strict=True):
            every = list(hosts[0].at_cost)
            kept = sorted({every[0], every[-1], hosts[0].bench.written, *costs})
            chosen.append([self._with_unchanged(played, kept) for played in hosts])
        streams = {
            arm: self.hosts.index(played.bench.host)
            for hosts in chosen
            for played in hosts
            for arm in (*played.arms(played.at_cost), played.unchanged)
            if arm
        }
        labels = dict(zip(distinct(arm.name for arm in streams), streams, strict=True))
        confirmed = self.search.confirm(
            {label: arm.spec for label, arm in labels.items()},
            streams={label: streams[arm] for label, arm in labels.items()},
        )
        for arm in confirmed:
            arm.point.is_trial = True  # all but each card as written
        anew = dict(zip(streams, confirmed, strict=True))
        return [
            [
                Played(
                    played.bench,
                    {cost: anew[arm] for cost, arm in played.at_cost.items()},
                    {c: [anew[arm] for arm in played.standards[c]] for c in played.at_cost},
                    played.unchanged and anew[played.unchanged],
                )
                for played in hosts
            ]
            for hosts in chosen
        ]

    def _with_unchanged(self, played: Played, costs: Sequence[int]) -> Played:
        host = played.bench.host
        spec, stream = self._ready(host, host.spec), self.hosts.index(host)
        unchanged = self.search.arm(host.name, spec, stream=stream)
        return Played(
            played.bench, {c: played.at_cost[c] for c in costs}, played.standards, unchanged
        )

    def _ready(self, host: Host, spec: Spec) -> Spec:
        for address, value in self.handicaps[host].items():
            spec = self.builder.knob(spec, address).set(spec, value)
        return playable(self.builder, spec)
