"""Every kind of tuning is told in these words."""

from sim.messages import Message, _, all_of, joined, plural, sentences
from sim.studies.shared.context import Context
from sim.studies.shared.wording import flags, spelled
from sim.studies.tune.result import Measured, Offer, Result

ROUGH = _("The interval is wider than the tolerance, so the answer is a rough one.")
PLAYERS = {"beginners": _("beginners"), "experts": _("experts")}
LEVELS = {"easy": _("easy"), "normal": _("normal"), "hard": _("hard")}


def is_rough(result: Result) -> bool:
    return not result.offer.measured.ci.half_width <= result.tolerance


def team_size(count: int) -> Message:
    return plural("{count} player", "{count} players", count)


def row_name(offer: Offer) -> Message:
    """Who a row of the table is for, as in "3 players, hard"."""
    players = offer.players
    who = team_size(players) if isinstance(players, int) else PLAYERS.get(players or "")
    return joined(filter(None, [who, LEVELS.get(offer.level or "")]), _(", "))


def gives(result: Result, context: Context, offer: Offer, as_flags: bool = False) -> Message:
    metric = context.metric(result.metric)
    return _(
        "{setting} puts {subject} at {level} in {games:,} games on fresh seeds",
        setting=flags(offer.set) if as_flags else spelled(offer.set),
        subject=metric.of(context.named(result.side)),
        level=metric.estimate(offer.measured),
        games=offer.fresh_games,
    )


def aim(context: Context, target: Measured) -> Message:
    metric = context.metric(target.metric)

    def number(value: float) -> str:
        return f"{100 * value:.10g}%" if metric.is_rate else f"{value:,.10g}"

    if target.value is not None:
        margin = number(round(target.high - target.value, 10))
        return _("{level} ± {margin}", level=number(target.value), margin=margin)
    if target.low == 0:
        return _("at most {level}", level=number(target.high))
    return _("{low} to {high}", low=number(target.low), high=number(target.high))


def unplayable(context: Context, offer: Offer) -> Message:
    """The headline for a setting that nobody would play."""
    plan = context.game.tuning
    others = [knob for knob in (plan.knobs if plan else ()) if knob not in offer.set]
    advice = _("Leave out --vary and --target, and `tune` looks for a good evening.")
    if others:
        advice = _("Vary {knobs} as well: without --vary, `tune` does so.", knobs=all_of(others))
    verdict = _("No table could play the setting that was found.")
    return sentences(verdict, *offer.unplayable, advice)
