"""This view tells what meets the targets."""

from collections.abc import Iterator
from dataclasses import replace

from sim.messages import Message, _, sentences
from sim.render.view import Block, Caution, Plot, Table
from sim.studies.shared.context import Context
from sim.studies.shared.games import arc, plots
from sim.studies.shared.games import view as games
from sim.studies.shared.skill.result import Check
from sim.studies.shared.skill.view import skill_check
from sim.studies.shared.wording import spelled
from sim.studies.tune.result import Result
from sim.studies.tune.view import one_knob, several
from sim.studies.tune.view.card import table_card
from sim.studies.tune.view.wording import PLAYERS, ROUGH, gives, is_rough


def view(result: Result, context: Context) -> Iterator[Block]:
    yield from (several if result.knobs else one_knob).view(result, context)
    if is_rough(result):
        yield Caution(ROUGH)
    yield from _skill(result, context)
    yield from table_card(result, context)
    yield from _at_the_setting(result, context)


def _skill(result: Result, context: Context) -> Iterator[Block]:
    def claimed(check: Check, subject: Message) -> Message:
        metric = context.metric(check.metric)
        return _(
            "{setting} puts {subject} within {margin} of {level}",
            setting=spelled(result.offer.set),
            subject=subject,
            margin=metric.amount(check.margin),
            level=metric.stated(check.reference),
        )

    yield from skill_check(result.skill_check, context.named(result.side), claimed, context=context)
    for offer in result.skill_check.tuned if result.skill_check else ():
        found = gives(result, context, offer, as_flags=True)
        values = {"players": PLAYERS[str(offer.players)], "agent": offer.agent, "result": found}
        missed = "" if offer.reached else _("That is the nearest found, and misses the target.")
        yield sentences(_("For {players} ({agent}): {result}.", **values), missed)


def _at_the_setting(result: Result, context: Context) -> Iterator[Block]:
    """What else is told is of the games that confirm the answer."""
    setting = spelled(result.own.set)
    note = _("With {setting}.", setting=setting)
    reveal_curve = games.reveal_curve(context, result.reveal_curve)
    for block in (
        *(arc.view(context, result.arc) if result.arc else games.tempo(result.tempo)),
        *plots.against_the_enemy(context, result.reveal_curve, result.survival),
        *games.seatings(context, result.opponents or result.teams),
        *games.deciding_cards(context, result.common),
        *(replace(table, place="report only") for table in reveal_curve),
        *plots.lengths(context, result.lengths),
        *plots.by_turn(context, result.reveal_curve, result.common),
    ):
        if isinstance(block, Table | Plot):
            yield replace(block, note=sentences(note, block.note))
        elif result.knobs and not result.table:
            yield block
        else:
            yield _("At {setting}: {finding}", setting=setting, finding=block)
