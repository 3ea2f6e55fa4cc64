"""A comparison races its candidates, and then measures the best against the base."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from sim.analysis.racing import race
from sim.analysis.scores import Estimate, Scores, pairing_gain, simultaneous
from sim.analysis.sequential import anytime, looks, verdict
from sim.engine.errors import InputError
from sim.messages import Message, _, all_of, verbatim
from sim.runner.figures import measure
from sim.runner.game_runner import GameRunner
from sim.runner.limits import MAX_DECK_SIZE, whole_number
from sim.runner.spec import Spec, distinct
from sim.runner.spec.builder import SpecBuilder
from sim.runner.store.answer import plain
from sim.studies.compare.options import Options
from sim.studies.compare.result import Candidate, Difference, Result
from sim.studies.shared.arms import BASE, FRESH, Arm, Budget, play_arms
from sim.studies.shared.metrics import Metric, find_metric, metrics_of
from sim.studies.shared.session import Session
from sim.studies.shared.skill import play as skill
from sim.studies.shared.skill.result import SkillCheck
from sim.studies.shared.values import point_name

MOST_GAMES = 32_000
"""By default, no arm of a race or of a sequential test plays more."""


def play(options: Options, session: Session) -> Result:
    if options.sequential and options.precision is not None:
        raise InputError(_("Give --sequential or --precision, not both: each says when to stop."))
    budget = Budget.of(options, MOST_GAMES)
    if options.with_agent and options.skill_check:
        raise InputError(
            _("--skill-check replaces every agent, so it cannot check --with-agent. Give one.")
        )
    search_games, spec = skill.search_games(options), session.specify()
    metric, margin = find_metric(options.metric, spec), options.margin
    margin = metric.margin if margin is None else metric.checked("--margin", margin, spec)
    candidates = _candidates(options, session.builder, spec)
    question = {"candidates": list(candidates), "metric": metric.name}
    runner = session.open(spec, question, more_agents=options.with_agent)
    runner.coach.plan([spec, *candidates.values()])
    until_settled = options.sequential or (options.games is None and options.precision is None)
    result = Comparison(runner, metric, margin, budget, until_settled).conduct(spec, candidates)
    if search_games:
        checker = skill.SkillChecker(runner, spec, search_games)
        result.skill_check = _check_skill(checker, result, spec, candidates[result.change])
    return result


def _candidates(options: Options, builder: SpecBuilder, spec: Spec) -> dict[Message, Spec]:
    found = []
    if options.change:
        knobs = [k if isinstance(k, str) else point_name(dict([plain(k)])) for k in options.change]
        name = verbatim(" ".join(knobs))
        found.append((name, builder.change(spec, options.change, warn_same=True)))
    for out, in_, count in options.swap:
        count = whole_number(_("The COUNT of --swap"), count, 1, MAX_DECK_SIZE)
        try:
            swapped = builder.swap(spec, 0, out, in_, count)
        except InputError as error:
            place = f"--swap {out} {in_} {count}"
            raise InputError(_("{place}: {cause}", place=place, cause=error)) from None
        found.append((_("{count} {new} for {old}", count=count, new=in_, old=out), swapped))
    for version in options.with_:
        deck = builder.catalog.load_deck(version, options.mayor)
        found.append((verbatim(deck.name), builder.with_deck(spec, 0, deck)))
    for agent in options.with_agent:
        seats = len(spec.agents) if spec.enemy else 1
        played = builder.check(replace(spec, agents=(agent,) * seats + spec.agents[seats:]))
        replaced = all_of(list(dict.fromkeys(spec.agents[:seats])))
        found.append((_("{new} in place of {old}", new=agent, old=replaced), played))
    if not found:
        raise InputError(
            _(
                "There is nothing to compare. Give --change KNOB=VALUE, --swap OUT IN COUNT, "
                "--with DECK or --with-agent NAME."
            )
        )
    names = distinct([BASE, *(name for name, _spec in found)])[1:]
    return {
        name if name == unique else verbatim(unique): changed
        for unique, (name, changed) in zip(names, found, strict=True)
    }


@dataclass(frozen=True)
class Comparison:
    runner: GameRunner
    metric: Metric
    margin: float
    budget: Budget
    sequential: bool

    def conduct(self, base: Spec, candidates: Mapping[Message, Spec]) -> Result:
        before = Arm(self.runner, BASE, base)
        arms = {name: Arm(self.runner, str(name), spec) for name, spec in candidates.items()}
        ranking = self._race(before, arms) if len(arms) > 1 else []
        name = ranking[0].name if ranking else next(iter(arms))
        pair = [before, arms[name]]
        if ranking:  # The winner was picked for its luck as well as its merit, so it starts afresh.
            pair = [Arm(self.runner, arm.name + FRESH, arm.spec, stream=1) for arm in pair]
        self._settle(*pair)
        for change in (change for change, arm in arms.items() if arm.plays_like(before)):
            self.runner.notices.add(
                _(
                    "{change} altered no game: each had the same winner, length and number of "
                    "decisions as in the base.",
                    change=change,
                )
            )
        rows = {}
        for metric in metrics_of(base):
            row = self._difference(metric, *(arm.scores(metric) for arm in pair))
            rows[metric] = replace(row, metric=metric.name)
        seatings = self._by_seating(*pair)
        return Result(
            side=base.sides()[0],
            change=name,
            asked=rows[self.metric],
            margin=self.margin,
            sequential=self.sequential,
            pairing_gain=pairing_gain(*(arm.scores(self.metric) for arm in pair)),
            differences=list(rows.values()),
            candidates=ranking,
            opponents=() if base.enemy else seatings,
            teams=seatings if base.enemy else (),
            tempo=[measure.tempo_of(arm.point.total, arm.name) for arm in pair],
            common=measure.common(self.runner, [arm.point for arm in pair]),
        )

    def _race(self, base: Arm, candidates: Mapping[Message, Arm]) -> list[Candidate]:
        names, arms = list(candidates), list(candidates.values())

        def scores(running: Sequence[int], games: int) -> list[Scores]:
            play_arms(self.runner, [base, *(arms[i] for i in running)], games)
            return [arms[i].scores(self.metric) for i in running]

        limit = min(self.budget.games, MOST_GAMES) if self.budget.precision else self.budget.games
        raced = race(len(arms), scores, limit, self.margin)
        alpha, before = simultaneous(len(arms)), base.scores(self.metric)
        rows = []
        for rank, i in enumerate(raced.ranking, 1):
            own, is_dropped = raced.scores[i], i in raced.dropped
            lead = anytime(own - before, alpha)
            rows.append(Candidate(rank, names[i], len(own), own.mean, lead, is_dropped))
        return rows

    def _settle(self, before: Arm, after: Arm) -> None:
        def differences() -> Scores:
            return after.scores(self.metric) - before.scores(self.metric)

        if not self.sequential:
            return self.budget.spend(self.runner, [before, after], lambda: [differences()])
        for games in looks(self.budget.games):
            play_arms(self.runner, [before, after], games)
            scores = differences()
            is_saturated = games > 8 * scores.ceiling  # the doubt that is left is practice's
            if is_saturated or verdict(anytime(scores), self.margin) != "undecided":
                break

    def _difference(self, metric: Metric, before: Scores, after: Scores) -> Difference:
        estimate = anytime(after - before) if self.sequential else (after - before).estimate()
        margin = self.margin if metric.unit == self.metric.unit else metric.margin
        return Difference(
            pairs=estimate.games,
            base=before.mean,
            changed=after.mean,
            difference=estimate,
            verdict=verdict(estimate, margin),
        )

    def _by_seating(self, before: Arm, after: Arm) -> list[Difference]:
        """The difference against each opponent or for each team, where both arms seat the same."""
        seatings, later = before.spec.seatings(), after.spec.seatings()
        if len(seatings) == 1 or [s.decks for s in seatings] != [s.decks for s in later]:
            return []
        rows = []
        for table, seating in enumerate(seatings):
            here = [a.scores(self.metric)[before.games["table"] == table] for a in (before, after)]
            row = self._difference(self.metric, *here)
            rows.append(replace(row, name=seating.name, share=seating.share))
        return rows


def _check_skill(
    checker: skill.SkillChecker, found: Result, base: Spec, changed: Spec
) -> SkillCheck:
    """Of a race, only the winner is asked about, on the fresh seeds that confirmed it."""
    metric, stream = find_metric(found.asked.metric, base), 1 if found.candidates else 0

    def difference(agent: str) -> Estimate:
        if checker.was_asked(agent):
            return found.asked.difference
        suffix = f"{FRESH if stream else ''} ({agent})"
        old = Arm(checker.runner, BASE + suffix, skill.played_by(agent, base), stream)
        new = Arm(checker.runner, found.change + suffix, skill.played_by(agent, changed), stream)
        play_arms(checker.runner, [old, new], checker.games(agent, found.asked.pairs, share=2))
        return (new.scores(metric) - old.scores(metric)).estimate()

    claim = skill.CLAIMS.get(found.asked.verdict)
    levels = {agent: difference(agent) for agent in checker.levels}
    return checker.conclude([skill.check(metric.name, claim, 0, found.margin, levels)])
