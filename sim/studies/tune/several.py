"""Several knobs are searched together, and each answer is confirmed on fresh seeds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil, comb
from zlib import crc32

from msgspec.structs import replace

from sim.analysis.tuning.search import CONFIRMATIONS, Sample, Search
from sim.analysis.tuning.space import Setting
from sim.engine.errors import InputError
from sim.runner.spec import Spec
from sim.studies.shared.arms import FRESH, Arm, Budget, play_arms
from sim.studies.shared.session import Session
from sim.studies.shared.values import point_name
from sim.studies.tune.bounds import Varied
from sim.studies.tune.offers import Offers, Settings
from sim.studies.tune.result import Offer, Tried
from sim.studies.tune.targets import Target


class _Trial(Arm):
    """Each trial of a round plays its own number of games, and all of them play at once."""

    wanted = 0

    def needs(self, games: int) -> list[tuple[Arm, int]]:
        return [(self, max(games, self.wanted))]


@dataclass
class JointTuning:
    """This plays the games of one table's search. Each goal learns from those before it."""

    session: Session
    offers: Offers
    spec: Spec
    knobs: Sequence[Varied]
    targets: Sequence[Target]
    """Each goal has these metrics, in this order."""
    games: int
    """The search is as precise as so many games."""
    confirmation: Budget
    held: Settings = field(default_factory=dict)
    """Every point has these settings too."""
    suffix: str = ""
    """This ends the name of each point, where the settings do not tell two tunings apart."""
    team: Sequence[int] = ()
    """If there are any, only the decks at these positions play."""

    def __post_init__(self) -> None:
        self._arms: dict[str, _Trial] = {}
        self._tried: dict[Setting, _Trial] = {}
        # Each team must have its share of even the shortest trial.
        size = self.held.get("players", self.spec.team_size())
        teams = max(comb(len(self.spec.decks), size), 1) if not self.team else 1
        self._search = Search(
            self,
            [each.ladder() for each in self.knobs],
            [target.metric.is_rate for target in self.targets],
            self.games,
            step=min(teams, ceil(self.games / 4)),
        )

    def find(
        self, targets: Sequence[Target], budget: int | None = None, tries: int = CONFIRMATIONS
    ) -> Offer:
        finding = self._search.find([target.band for target in targets], budget, tries)
        settings = self._settings(finding.setting)
        offer = self.offers.of(self.arm(settings, FRESH), settings, targets)
        at_fault = [targets[number].metric.name for number in finding.at_fault]
        return replace(offer, outcome=finding.outcome, at_fault=at_fault)

    def measure(self, settings: Settings) -> Offer:
        """What a setting that was found elsewhere gives here."""
        return self.offers.of(self._confirmed(settings), settings, self.targets)

    def tried(self) -> list[Tried]:
        rows = []
        for setting, arm in self._tried.items():
            figures = {t.metric.name: arm.scores(t.metric).estimate() for t in self.targets}
            knobs = {k: v for k, v in self._settings(setting).items() if k not in self.held}
            rows.append(Tried(arm.name, self.held.get("players"), len(arm.games), knobs, figures))
        return rows

    def arm(self, settings: Settings, kind: str = "") -> _Trial:
        name = point_name(settings) + kind + self.suffix
        if name not in self._arms:
            # The surrogates pool the trials, whose luck averages out only if it is not shared.
            stream = 2 * crc32(name.encode(errors="replace")) + (3 if kind else 2)
            self._arms[name] = _Trial(self.session.runner, name, self._spec_at(settings), stream)
        return self._arms[name]

    def allows(self, setting: Setting) -> bool:
        try:
            self.session.at(self.spec, self._settings(setting))
        except InputError:
            return False
        return True

    def play(self, games: Mapping[Setting, int]) -> list[Sample]:
        arms = {setting: self.arm(self._settings(setting)) for setting in games}
        for setting, arm in arms.items():
            arm.wanted = games[setting]
            # A first look at a far setting may find endless games, and the search then turns back.
            arm.point.stops_if_endless = not self._tried or setting in self._tried
        self._tried |= arms
        play_arms(self.session.runner, list(arms.values()), 0)
        return [self._sample(arm) for arm in arms.values()]

    def confirm(self, setting: Setting) -> Sample:
        return self._sample(self._confirmed(self._settings(setting)))

    def _confirmed(self, settings: Settings) -> Arm:
        """A second confirmation adds to the first, so that no bad luck is thrown away."""
        arm, runner = self.arm(settings, FRESH), self.session.runner
        if len(arm.games):
            play_arms(runner, [arm], len(arm.games) + self.games)
        else:
            self.confirmation.spend(runner, [arm], lambda: [arm.scores(self.targets[0].metric)])
        return arm

    def _sample(self, arm: Arm) -> Sample:
        readings = [target.reading(arm) for target in self.targets]
        return Sample(len(arm.games), readings, float(arm.games["decisions"].mean()))

    def _settings(self, setting: Setting) -> Settings:
        pairs = zip(self.knobs, setting, strict=True)
        return {**self.held, **{each.knob.address: each.knob.read(value) for each, value in pairs}}

    def _spec_at(self, settings: Settings) -> Spec:
        spec = self.session.at(self.spec, settings)
        if not self.team:
            return spec
        decks, agents = zip(*((spec.decks[i], spec.agents[i]) for i in self.team), strict=True)
        return replace(spec, decks=decks, agents=agents, players=None)
