"""The table card is the one page that a table plays from."""

from collections.abc import Iterator, Sequence
from math import isfinite

from sim.messages import Message, _, all_of, capitalised, joined, label, sentences
from sim.render.view import CardPart, Table, TableCard
from sim.runner.spec.addresses import split_setting
from sim.studies.shared.context import Context
from sim.studies.shared.wording import spelled
from sim.studies.tune.result import LEAST_TURNS, NORMAL, Offer, Result, Rules
from sim.studies.tune.view.wording import LEVELS, PLAYERS, ROUGH, is_rough, row_name

_MISSED = "*"


def table_card(result: Result, context: Context) -> Iterator[TableCard]:
    tuned = result.skill_check.tuned if result.skill_check else ()
    offers = [o for o in (*(result.table or [result.offer]), *tuned) if not o.unplayable]
    if not (offers and (schedule := offers[0].schedule)):
        return
    usual = max(offer.schedule.usual_turns for offer in offers if offer.schedule)
    # Without a rule for the later turns, the list must serve a long game too.
    turns = range(1, (min(usual, LEAST_TURNS) if offers[0].any_turn else LEAST_TURNS) + 1)
    has_levels = any(offer.level or offer.agent for offer in offers)
    who = [_("Team size"), *([_("Difficulty")] if has_levels else [])]
    set_up, counts = [], []
    for offer in offers:
        name = _who(context, offer)[: len(who)]
        figures = [f"{figure.value:,}" for figure in offer.set_up]
        set_up.append([*name, *figures, _wins(offer), _length(result, offer)])
        numbers = offer.schedule.counts[: len(turns)] if offer.schedule else []
        counts.append([*name, *numbers, *filter(None, [offer.any_turn])])
    labels = [figure.label for figure in offers[0].set_up]
    stamps = {_("Provisional"): min(context.modelled.values()) < 1}
    stamps[_("Off target")] = not any(offer.reached for offer in offers)
    has_misses = not all(offer.reached for offer in (*offers, *result.team_table))
    yield TableCard(
        title=joined(filter(None, [label(context.answer.manifest.title), context.enemy]), " · "),
        stamps=[stamp for stamp, applies in stamps.items() if applies],
        set_up=Table("", [*who, *labels, _("Wins about"), _("Lasts about")], set_up, len(who)),
        schedule=Table(
            _("{counted} on each enemy turn", counted=capitalised(label(schedule.label))),
            [*who, *turns, *([_("Turn t")] if offers[0].any_turn else [])],
            counts,
            len(who),
        ),
        parts=[
            part
            for part in (_changes(context, offers), _teams(result), _boss(result.rules))
            if part and part.blocks
        ],
        reminder=CardPart(_("How to play"), result.rules.reminder if result.rules else ()),
        note=sentences(
            _(
                "Measured with computer players and the decks {decks}. If your table wins much "
                "more or less often, change the boss's HP.",
                decks=all_of(context.decks),
            ),
            _("{mark} This row misses a target.", mark=_MISSED) if has_misses else "",
            *context.cautions(),
            ROUGH if is_rough(result) else "",
        ),
    )


def _who(context: Context, offer: Offer) -> list[object]:
    level = PLAYERS.get(str(offer.players)) or LEVELS[offer.level or NORMAL]
    return [offer.set.get("players") or context.players, level]


def _wins(offer: Offer) -> str:
    return f"{offer.win_rate:.0%}{'' if offer.reached else _MISSED}"


def _length(result: Result, offer: Offer) -> str:
    means = [row.mean.value for row in result.common.point_lengths if row.point == offer.point]
    return _("{count:.1f} turns", count=means[0]) if means and isfinite(means[0]) else "-"


def _changes(context: Context, offers: Sequence[Offer]) -> CardPart:
    lines: list[str] = [c for c in offers[0].changes if all(c in o.changes for o in offers)]
    for offer in offers:
        own = (
            [c for c in offer.changes if c not in lines] if offer.set_up else _knobs(context, offer)
        )
        name = row_name(offer)
        lines += [_("{row}: {finding}", row=name, finding=c) if name else c for c in own]
    return CardPart(_("Changes to the rules"), lines)


def _knobs(context: Context, offer: Offer) -> list[Message]:
    """A result that holds no words for its settings can only name the knobs."""
    counting = context.game.schedule
    told = ("players", counting.explicit, *counting.breaks) if counting else ()
    knobs = dict(map(split_setting, context.answer.notes.settings)) | offer.set
    changes = [spelled({knob: value}) for knob, value in knobs.items() if knob not in told]
    return [_("Play with {setting}.", setting=all_of(changes))] if changes else []


def _boss(rules: Rules | None) -> CardPart | None:
    if rules is None:
        return None
    blocks: list[str | Table] = []
    for ability in rules.abilities:
        rows = [[roll.faces, roll.text] for roll in ability.rolls]
        blocks += [ability.text, *([Table("", ["", ""], rows, words=2)] if rows else [])]
    return CardPart(_("The boss: {name}", name=rules.boss), blocks or [_("It has no abilities.")])


def _teams(result: Result) -> CardPart | None:
    """Of each team's set-up, only the figures that differ from its row's."""
    usual = {row.players: row for row in result.table if row.level == NORMAL}
    pairs = [(team, usual.get(team.players, result.own)) for team in result.team_table]
    if not (pairs := [(team, row) for team, row in pairs if not team.unplayable]):
        return None
    places = sorted(
        {
            i
            for team, row in pairs
            for i, figure in enumerate(team.set_up)
            if figure != row.set_up[i]
        }
    )
    rows = [
        [team.team, *(f"{team.set_up[i].value:,}" for i in places), _wins(team)]
        for team, _row in pairs
    ]
    labels = [pairs[0][0].set_up[i].label for i in places]
    table = Table("", [_("Team"), *labels, _("Wins about")], rows, wide=True)
    advice = _(
        "For a normal game, one of these teams takes its own figure, and the rest of its row."
    )
    return CardPart(_("Teams differ widely"), [advice, table])
