"""A run plays one point, as single games or as matches."""

from collections.abc import Callable

from msgspec import UNSET
from msgspec.structs import replace

from sim.analysis.scores import Estimate
from sim.analysis.sequential import verdict
from sim.engine.errors import InputError
from sim.messages import _, listed
from sim.runner.figures import measure
from sim.runner.figures.arc import measure_arc
from sim.runner.figures.records import Common
from sim.runner.game_runner import GameRunner, Point
from sim.runner.limits import MAX_GAMES
from sim.runner.precision import half_width
from sim.runner.spec import Spec, distinct
from sim.runner.spec.siding import Siding, wants_matches
from sim.runner.store.tally import Tally
from sim.studies.run.options import Options
from sim.studies.run.result import Duel, FirstPlayer, GameError, Result
from sim.studies.shared.arms import BASE, Budget
from sim.studies.shared.matches.play import Series, overview
from sim.studies.shared.metrics import FIRST_PLAYER, WIN_RATE
from sim.studies.shared.session import Session
from sim.studies.shared.skill import play as skill
from sim.studies.shared.skill.result import SkillCheck

DEFAULT_GAMES = 10_000
EVEN = 0.05
"""In a skill check, a win rate within this of a half counts as even."""


def play(options: Options, session: Session) -> Result:
    if wants_matches(options.best_of, options.side_plan):
        return _play_matches(options, session)
    budget = Budget.of(options, DEFAULT_GAMES, limit=MAX_GAMES)
    search_games, spec = skill.search_games(options), session.specify()
    runner = session.open(spec)
    point = runner.point(BASE, spec, cards=_counts_cards(runner, spec))
    # An arm would keep each game's outcome. A point keeps none, so a run may be of any length.
    for games in budget.looks(runner, lambda: half_width(point.total)):
        runner.play([(point, range(point.total.games, games))])
    result = _describe(runner, point)
    if search_games:
        result.skill_check = _check_skill(skill.SkillChecker(runner, spec, search_games), point)
    return result


def _play_matches(options: Options, session: Session) -> Result:
    if options.skill_check or options.skill_games is not None:
        raise InputError(_("--skill-check is for single games. Ask it without the matches."))
    budget, spec = Budget.of(options, DEFAULT_GAMES), session.specify()
    siding = Siding(session.builder, options.side_plan, first_deck=spec.decks[0].name)
    duels = siding.after_siding(spec, distinct(deck.name for deck in spec.decks))
    siding.tell_of_unused()
    runner = session.open(spec, siding.question())
    runner.coach.plan([spec, *duels])
    series = Series(runner, BASE, spec, duels, cards=_counts_cards(runner, spec))
    budget.spend(runner, [series], lambda: (series.scores(WIN_RATE, side) for side in (0, 1)))
    result = _describe(runner, series.point)
    result.matches = replace(overview(runner, [series], siding), standings=series.standings())
    return result


def _counts_cards(runner: GameRunner, spec: Spec) -> bool:
    return runner.manifest.events or any(card.unmodelled for card in spec.cards.values())


def _describe(runner: GameRunner, point: Point) -> Result:
    spec, tally = point.spec, point.total
    seatings, unmodelled = measure.seatings(spec, tally), measure.unmodelled(spec, tally)
    if idle := [seating.name for seating in seatings if not seating.games]:
        runner.notices.add(
            _("So few games leave none for {names}. Raise --games.", names=listed(idle))
        )
    return Result(
        sides=measure.sides(spec, tally),
        duel=None if spec.enemy else _duel(spec, tally),
        seats=measure.seats(spec, tally),
        opponents=() if spec.enemy else seatings,
        teams=seatings if spec.enemy else (),
        turns=measure.length(tally),
        endings=measure.endings(spec, tally),
        lengths=measure.lengths(tally),
        rounds=measure.rounds(spec, tally),
        reveal_curve=measure.reveal_curve(spec, tally),
        survival=measure.survival(spec, tally),
        squares=measure.squares(spec, tally),
        tempo=measure.tempo_of(tally),
        metrics=measure.metrics(spec, tally),
        arc=measure_arc(spec, tally),
        common=Common(
            ended_by=measure.deciding_cards([point]),
            leaders=measure.leaders(tally),
            outcome_curves=measure.outcome_curves(spec, tally),
            totals=measure.totals([point]),
        ),
        unmodelled=unmodelled,
        unmodelled_table=unmodelled,
        first_errors=[GameError(*error) for error in tally.first_errors],
    )


def _duel(spec: Spec, tally: Tally) -> Duel:
    wins, losses, first = tally.wins(0), tally.wins(1), tally.first_wins
    unfinished, ceiling = tally.unfinished, tally.ceiling
    seat = measure.favoured(first, wins + losses - first, unfinished, ("first", "second"), ceiling)
    if spec.given is not UNSET and (spec.given.turn or spec.given.active):
        seat = None  # one deck always goes first
    deck = measure.favoured(wins, losses, unfinished, spec.sides(), ceiling)
    return Duel(deck, FirstPlayer(first, measure.rate(first, tally.games, ceiling), seat))


def _check_skill(checker: skill.SkillChecker, asked: Point) -> SkillCheck:
    def tally(agent: str) -> Tally:
        if checker.was_asked(agent):
            return asked.total
        point = checker.runner.point(f"{BASE} ({agent})", skill.played_by(agent, asked.spec))
        return checker.runner.play([(point, range(checker.games(agent, asked.total.games)))])[0]

    tallies, checks = {agent: tally(agent) for agent in checker.levels}, []
    counts: dict[str, Callable[[Tally], int]] = {WIN_RATE.name: lambda each: each.wins(0)}
    if asked.spec.enemy is None:
        counts[FIRST_PLAYER.name] = lambda each: each.first_wins
    for metric, wins in counts.items():
        value, low, high, games = _rate(wins(asked.total), asked.total)
        claim = skill.CLAIMS.get(verdict(Estimate(value - 0.5, low - 0.5, high - 0.5, games), EVEN))
        levels = {agent: _rate(wins(each), each) for agent, each in tallies.items()}
        checks.append(skill.check(metric, claim, 0.5, EVEN, levels))
    return checker.conclude(checks)


def _rate(wins: int, tally: Tally) -> Estimate:
    """Its interval holds however the unfinished games would have ended."""
    most = measure.rate(wins + tally.unfinished, tally.games, tally.ceiling)
    return measure.rate(wins, tally.games, tally.ceiling)._replace(high=most.high)
