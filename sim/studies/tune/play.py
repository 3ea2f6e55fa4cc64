"""A tuning checks its options, searches, and may then check its answer for skill."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from sim.engine.errors import InputError
from sim.messages import _
from sim.runner.figures import measure
from sim.runner.figures.arc import measure_arc
from sim.runner.spec import Spec
from sim.studies.shared.arms import FRESH, Arm, Budget
from sim.studies.shared.session import Session
from sim.studies.shared.skill.play import SkillChecker, search_games
from sim.studies.shared.values import read_values
from sim.studies.tune import result, skill
from sim.studies.tune.bounds import Varied, read_knobs, starting_values
from sim.studies.tune.offers import Offers
from sim.studies.tune.one_knob import Tuning
from sim.studies.tune.options import Options
from sim.studies.tune.result import NORMAL, Offer, OneKnob, Result, Trial
from sim.studies.tune.several import JointTuning
from sim.studies.tune.targets import (
    GAMES_AT_USUAL_TOLERANCE,
    Target,
    at_each_level,
    games_for,
    read_targets,
)
from sim.studies.tune.teams import tune_each_team, uneven_teams

_GAMES_A_GOAL = 3
"""A goal usually takes so many times the games of its confirmation, as the progress bar is told."""


def play(options: Options, session: Session) -> Result:
    spec, offers = session.specify(check=False), Offers(session.builder, options.set)
    knobs = read_knobs(options.vary, session, spec, offers.fixed_knobs(spec))
    targets = read_targets(options, spec, session.builder.game.tuning)
    is_single = len(options.vary) == len(targets) == 1 and options.players is None
    if is_single and targets[0].value is not None:
        return _one_knob(options, session, offers, spec, knobs[0], targets[0])
    return _several(options, session, offers, spec, knobs, targets)


def _budget(options: Options, usual: int) -> tuple[int, Budget]:
    """The games that a search is as precise as, and the budget of a confirmation."""
    confirmation = Budget.of(options, usual)
    return usual if options.games is None else confirmation.games, confirmation


def _one_knob(
    options: Options, session: Session, offers: Offers, spec: Spec, varied: Varied, target: Target
) -> Result:
    knob, skill_games = varied.knob, search_games(options)
    most, confirmation = _budget(options, target.games(GAMES_AT_USUAL_TOLERANCE))
    values = starting_values(session, spec, knob, varied.bounds)
    question = {"metric": target.metric.name, "target": target.aim, "tolerance": target.tolerance}
    runner = session.open(spec, {"vary": [knob.address, values[0], values[-1]], **question})
    tuning = Tuning(session, offers, spec, target, most, confirmation, not varied.bounds)
    found = tuning.conduct(knob, values)
    arm = tuning.arm(found.offer.set, stream=1)
    whole = _result(session, offers, arm, found.offer, target)
    whole = replace(whole, one_knob=found.search, alternatives=found.alternatives)
    whole.counts = result.counts([found.offer, *found.alternatives])
    if skill_games:
        checker = SkillChecker(runner, spec, skill_games)
        whole.skill_check = skill.check_one_knob(checker, tuning, knob, values, found)
    return whole


def _several(
    options: Options,
    session: Session,
    offers: Offers,
    spec: Spec,
    knobs: Sequence[Varied],
    targets: Sequence[Target],
) -> Result:
    skill_games, plan = search_games(options), session.builder.game.tuning
    games, confirmation = _budget(options, games_for(targets, plan))
    sizes = _sizes(options, session, spec, [*offers.fixed_knobs(spec), *(k.address for k in knobs)])
    levels = at_each_level(targets, plan) if sizes else {NORMAL: list(targets)}
    seated: list[dict[str, Any]] = [{"players": size} for size in sizes] or [{}]
    if not any(each.address.startswith(("decks.", "players")) for each in knobs):
        for held in seated:  # no setting could mend an illegal deck or table
            session.builder.change(spec, held.items())
    tunings = [
        JointTuning(session, offers, spec, knobs, targets, games, confirmation, held)
        for held in seated
    ]
    question = {
        "vary": [[each.address, each.low, each.high] for each in knobs],
        "target": [[each.metric.name, each.band.low, each.band.high] for each in targets],
        "players": sizes,
    }
    runner = session.open(spec, question)
    runner.progress.foresee(len(tunings) * len(levels) * _GAMES_A_GOAL * games)
    own: list[Offer] = []
    rows, uneven = [], []
    for tuning in tunings:
        normal = tuning.find(targets)
        for level, aims in levels.items():
            offer = normal if level == NORMAL else tuning.find(aims)
            rows.append(replace(offer, players=tuning.held.get("players"), level=level))
        if spread := uneven_teams(tuning, normal):
            uneven.append(spread)
            if plan and plan.team_knob and plan.team_knob not in offers.fixed_knobs(spec):
                own += tune_each_team(tuning, normal, plan.team_knob)
    # The rest of the answer tells of the largest table.
    tuning, main = tunings[-1], [row for row in rows if row.level == NORMAL][-1]
    main = replace(main, players=None, level=None, reached=all(row.reached for row in rows))
    whole = _result(session, offers, tuning.arm(main.set, FRESH), main, targets[0])
    whole.knobs = [result.Range(k.address, k.knob.value, k.low, k.high) for k in knobs]
    whole.tried = [row for each in tunings for row in each.tried()]
    whole.table, whole.uneven, whole.team_table = rows if sizes else (), uneven, own
    whole.card_rows = [result.CardRow.of(offer) for offer in (*rows, *own)]
    whole.counts = result.counts(rows if sizes else [main])
    if len(knobs) == 1:
        whole.one_knob = _as_one_knob(knobs[0].address, tuning.tried(), main)
    if skill_games:
        whole.skill_check = skill.check_several(
            SkillChecker(runner, spec, skill_games), tuning, main
        )
    return whole


def _sizes(options: Options, session: Session, spec: Spec, taken: Sequence[str]) -> list[int]:
    if options.players is None:
        return []
    knob = session.builder.knob(spec, "players")
    if knob.address in taken:
        raise InputError(_("--players gives the sizes of team. Leave out the knob `players`."))
    return sorted({knob.read(size) for size in read_values(options.players)})


def _as_one_knob(address: str, tried: Sequence[result.Tried], offer: Offer) -> OneKnob:
    metric, value = offer.targets[0].metric, offer.set[address]
    trials = [Trial(row.knobs[address], row.games, row.figures[metric]) for row in tried]
    trials.sort(key=lambda trial: trial.value)
    return OneKnob(
        knob=address,
        value=value,
        range=None,
        searched=[trials[0].value, trials[-1].value],
        nearest=[trial for trial in trials if trial.value == value],
        trials=trials,
    )


def _result(session: Session, offers: Offers, arm: Arm, offer: Offer, first: Target) -> Result:
    """What every tuning tells of the games that confirm its answer."""
    spec, tally, band = arm.spec, arm.point.total, first.band
    seatings = measure.seatings(spec, tally)
    return Result(
        metric=first.metric.name,
        side=spec.sides()[0],
        target=band.middle if first.value is None else first.value,
        tolerance=band.half_width if first.value is None else first.tolerance,
        confirmation=offer,
        alternatives=(),
        rules=offers.rules(spec),
        arc=measure_arc(spec, tally),
        tempo=measure.tempo_of(tally),
        lengths=measure.lengths(tally),
        reveal_curve=measure.reveal_curve(spec, tally),
        survival=measure.survival(spec, tally),
        opponents=() if spec.enemy else seatings,
        teams=seatings if spec.enemy else (),
        common=measure.common(session.runner, [arm.point]),
    )
