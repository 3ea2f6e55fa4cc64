"""Who wins, how often, and how fast?"""

from typing import Any, Unpack

from sim.api.reporting import reported
from sim.api.result import Result, finish
from sim.api.shared import DEFAULT_GAMES, Names, Shared, names, open_lab, prepare
from sim.engine.errors import InputError
from sim.runner import figures, tempo
from sim.runner.answer import Row
from sim.runner.lab import Lab, Point
from sim.runner.limits import MAX_GAMES, whole_number
from sim.runner.precision import FIRST_LOOK, check_precision, half_width, next_look
from sim.runner.siding import Siding, wants_matches
from sim.runner.spec import Spec, distinct
from sim.runner.tally import Tally
from sim.studies.arms import Budget
from sim.studies.metrics import WIN_RATE
from sim.studies.series import Series, describe_matches
from sim.studies.skill import SkillCheck, search_games


@reported
def run(
    game: str,
    *decks: Names,
    games: int | None = None,
    precision: float | None = None,
    skill_check: bool = False,
    skill_games: int | None = None,
    best_of: int | None = None,
    side_plan: Names | None = None,
    **shared: Unpack[Shared],
) -> Result:
    """Plays `games` games (10,000 by default), or until the win rate is known to ± `precision`.

    With both, `games` is the most to play. With `best_of=3` or a `side_plan`, both are of matches.
    The other options are those of `tenbin run`.
    """
    if wants_matches(best_of, plans := names(side_plan)):
        if skill_check or skill_games is not None:
            raise InputError("--skill-check is for single games. Ask it without the matches.")
        budget = Budget.of(games, precision, DEFAULT_GAMES, "matches")
        return _run_matches(game, names(decks), plans, budget, shared)
    most = DEFAULT_GAMES if precision is None else MAX_GAMES
    most = most if games is None else whole_number("--games", games, 1, MAX_GAMES)
    precision = None if precision is None else check_precision(precision)
    skill = search_games(skill_check, skill_games)
    bench, spec = prepare(game, decks, shared)
    with open_lab("run", bench, spec, shared) as lab:
        point = lab.point("base", spec, cards=_counts_cards(lab, spec))
        if precision is None:
            lab.play([(point, range(most))])
        else:
            _play_to_precision(lab, point, precision, most)
        _warn_of_idle_tables(lab, point)
        found = describe_games(spec, point.total)
        if skill:
            found = SkillCheck(lab, spec, skill, found).of_run(point.total)
        return finish(lab, *found)


def _run_matches(
    game: str, decks: list[str], plans: list[str], budget: Budget, shared: Shared
) -> Result:
    """The usual keys describe game 1 of each match, and so equal those of a plain run."""
    bench, spec = prepare(game, decks, shared, sided=bool(plans))
    siding = Siding(bench, plans, first_deck=spec.decks[0].name)
    duels = siding.after_siding(spec, distinct(deck.name for deck in spec.decks))
    siding.tell_of_unused()
    with open_lab("run", bench, spec, shared, siding.question()) as lab:
        series = Series(lab, "base", spec, duels, cards=_counts_cards(lab, spec))
        budget.spend(lab, [series], lambda: (series.scores(WIN_RATE, side) for side in (0, 1)))
        _warn_of_idle_tables(lab, series.point)
        total = series.point.total
        summary, tables = describe_games(spec, total)
        for count in ("games", "draws", "timeouts", "errors", "decisions"):
            summary[count] = getattr(total, count)
        matches, match_tables = describe_matches(lab, series, siding)
        return finish(lab, {"matches": matches} | summary, match_tables | tables)


def _counts_cards(lab: Lab, spec: Spec) -> bool:
    return lab.manifest.events or any(card.unmodelled for card in spec.cards.values())


def _warn_of_idle_tables(lab: Lab, point: Point) -> None:
    if idle := [r["name"] for r in figures.seatings(point.spec, point.total) if not r["games"]]:
        lab.notices.add(f"So few games leave none for {', '.join(idle)}. Raise --games.")


def _play_to_precision(lab: Lab, point: Point, precision: float, most: int) -> None:
    played, look = 0, FIRST_LOOK
    while played < most:
        lab.play([(point, range(played, min(look, most)))])
        played, reached = point.total.games, half_width(point.total)
        if reached <= precision:
            return
        look = next_look(played, reached, precision)
    lab.notices.add(
        f"{most:,} games give ±{half_width(point.total):.4f}, short of --precision {precision:g}. "
        "Raise --games, or leave it out."
    )


def describe_games(spec: Spec, tally: Tally) -> tuple[dict[str, Any], dict[str, list[Row]]]:
    """The summary and the tables of one specification's games."""
    summary: dict[str, Any] = {"sides": figures.sides(spec, tally)}
    tables = {"sides": summary["sides"]}
    if spec.enemy is None:
        wins, names = [tally.wins(0), tally.wins(1)], spec.sides()
        deck = figures.favoured(wins[0], wins[1], tally.unfinished)
        seat = figures.favoured(tally.first_wins, sum(wins) - tally.first_wins, tally.unfinished)
        summary["favoured"] = None if deck is None else names[deck]
        summary["first_player"] = {
            **figures.rate(tally.first_wins, tally.games),
            "favoured": None if seat is None else ("first", "second")[seat],
        }
        tables["seats"] = figures.seats(spec, tally)
    if spec.shares or len(spec.seatings()) > 1:
        key = "opponents" if spec.shares else "teams"
        summary[key] = tables[key] = figures.seatings(spec, tally)
    summary["turns"] = figures.length(tally)
    summary["endings"] = tables["endings"] = figures.endings(spec, tally)
    tables["lengths"] = figures.lengths(tally)
    if spec.enemy is None:
        tables["tempo"] = figures.tempo(spec, tally)
    else:
        summary["reveal_curve"] = tables["reveal_curve"] = figures.reveal_curve(spec, tally)
        tables["survival"] = figures.survival(spec, tally)
    if squares := figures.squares(spec, tally):
        tables["squares"] = squares
    summary["tempo"] = tempo.summary(tally)
    tables |= tempo.tables(spec, tally)
    summary["unmodelled"] = figures.unmodelled(spec, tally)
    if summary["unmodelled"]:
        tables["unmodelled"] = summary["unmodelled"]
    summary["first_errors"] = [{"game": i, "error": text} for i, text in tally.first_errors]
    return summary, {name: [figures.flat(row) for row in rows] for name, rows in tables.items()}
