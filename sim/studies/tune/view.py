"""This view tells what reaches the target."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil, floor

from sim.messages import Message, _, all_of, capitalised, joined, label, sentences
from sim.render.charts import Curves, Target
from sim.render.view import Block, Caution, Plot, ScheduleCard, Table, percent
from sim.runner.spec.addresses import split_setting
from sim.studies.shared import wording
from sim.studies.shared.context import Context
from sim.studies.shared.games import plots
from sim.studies.shared.games import view as games
from sim.studies.shared.metrics import METRICS, WIN_RATE
from sim.studies.shared.skill.result import Check
from sim.studies.shared.skill.view import skill_check
from sim.studies.shared.wording import GAMES, flags, knob_value, spelled
from sim.studies.tune.result import LEAST_TURNS, Offer, Result, Schedule, Span

_ROUGH = _("The interval is wider than the tolerance, so the answer is a rough one.")
_PLAYERS = {"beginners": _("beginners"), "experts": _("experts")}


def view(result: Result, context: Context) -> Iterator[Block]:
    return _Tuning(result, context).blocks()


class _Tuning:
    def __init__(self, result: Result, context: Context) -> None:
        self.result, self.context, self.metric = result, context, METRICS[result.metric]
        self.subject = self.metric.of(context.named(result.side))
        self.target = self.metric.stated(result.target)
        margin = self.metric.amount(result.tolerance)
        self.aim = _("within {margin} of {level}", margin=margin, level=self.target)
        self.is_rough = not result.offer.measured.ci.half_width <= result.tolerance

    def blocks(self) -> Iterator[Block]:
        result, context = self.result, self.context
        yield from self._findings()
        if self.is_rough:
            yield Caution(_ROUGH)
        yield from self._search()
        yield from skill_check(result.skill_check, context.named(result.side), self._claimed)
        tuned = result.skill_check.tuned if result.skill_check else ()
        for offer in tuned:
            players, found = _PLAYERS[offer.players or ""], self._measured(offer, as_flags=True)
            values = {"players": players, "agent": offer.agent, "result": found}
            missed = "" if offer.reached else _("That is the nearest found, and misses the target.")
            yield sentences(_("For {players} ({agent}): {result}.", **values), missed)
        for offer in (result.offer, *tuned):
            if offer.schedule:
                yield self._card(offer, offer.schedule)
        yield from self._at_the_value()

    def _findings(self) -> Iterator[Message]:
        result, offer = self.result, self.result.offer
        if offer.set == result.own.set:
            yield self._verdict()
        else:
            values = {"result": self._measured(offer, True), "aim": self.aim}
            yield _("Reached with other settings: {result}, {aim}.", **values)
        lengths = [row for row in result.common.point_lengths if row.point == offer.point]
        yield from games.length(self.context, lengths)
        if self.metric is not WIN_RATE:
            side, rate = self.context.opening(result.side), percent(offer.win_rate)
            yield _("{side} wins {rate} of those games.", side=side, rate=rate)
        if offer.set != result.own.set:
            yield self._steps()
        if result.range:
            yield self._range(result.range)
        for other in result.alternatives:
            if not other.reached:
                yield _("This misses it too: {result}.", result=self._measured(other, True))
        if result.outcome == "between_steps" and offer.schedule and not offer.reached:
            yield _("No other setting that was tried reaches it either. Try a wider --tolerance.")

    def _verdict(self) -> Message:
        result = self.result
        low, high = map(knob_value, result.searched)
        values = {"knob": result.knob, "low": low, "high": high, "aim": self.aim}
        values |= {"result": self._measured(result.own), "target": self.target}
        match result.outcome:
            case "reached":
                return _("Reached: {result}, {aim}.", **values)
            case "out_of_range":
                found = _(
                    "Out of reach: no value from {low} to {high} was found to give {target}. "
                    "The nearest, {result}.",
                    **values,
                )
                wider = _("To widen the search, give --vary {knob}=LOW..HIGH.", **values)
                return sentences(found, wider if result.value in result.searched else "")
            case "between_steps":
                steps = self._steps()
                return _("Not reached. {steps} The nearest, {result}.", steps=steps, **values)
            case "not_monotone":
                return _(
                    "Not settled: the result both rises and falls from {low} to {high}, so the "
                    "knob is not monotone. The nearest, {result}. Narrow it with {knob}=LOW..HIGH.",
                    **values,
                )
            case "unfinished":
                return _(
                    "Not settled: {result}, but the unfinished games could change that.", **values
                )
        return _(
            "Not confirmed: {result}, and not {aim} as in the search. A larger -n may settle it.",
            **values,
        )

    def _measured(self, offer: Offer, as_flags: bool = False) -> Message:
        return _(
            "{setting} puts {subject} at {level} in {games:,} games on fresh seeds",
            setting=flags(offer.set) if as_flags else spelled(offer.set),
            subject=self.subject,
            level=self.metric.estimate(offer.measured),
            games=offer.fresh_games,
        )

    def _steps(self) -> Message:
        steps = []
        for row in self.result.nearest:
            level = self.metric.stated(row.measured.value)
            steps.append(_("{level} at {value}", level=level, value=knob_value(row.value)))
        values = {"knob": self.result.knob, "target": self.target, "steps": all_of(steps)}
        return _("No value of {knob} gives {target}: it lies between two steps, {steps}.", **values)

    def _range(self, span: Span) -> Message:
        if span.low == span.high:
            return _("No other value of {knob} was found to work.", knob=self.result.knob)
        # Rounded inwards, so that the printed ends are on the right side of a step.
        low, high = (round(end * 10**4, 6) for end in (span.low, span.high))
        ends = {"low": knob_value(ceil(low) / 10**4), "high": knob_value(floor(high) / 10**4)}
        if span.includes_high:
            return _("Values from {low} to {high} were found to work.", **ends)
        return _("Values from {low} up to, but not including, {high} were found to work.", **ends)

    def _search(self) -> Iterator[Block]:
        result, metric, title = self.result, self.metric, _("The search, on shared seeds")
        trials = result.trials
        rows = [[knob_value(r.value), f"{r.games:,}", *metric.cells(r.measured)] for r in trials]
        yield Table(title, [result.knob, GAMES, *metric.columns], rows)
        value = knob_value(result.value)
        reached, nearest = _("Answer: {value}", value=value), _("Nearest: {value}", value=value)
        name = reached if result.own.reached else nearest
        answer = wording.curve(name, [(result.value, result.own.measured)])
        aim = _("Target: {level}", level=self.target)
        line = wording.curve("", [(row.value, row.measured) for row in trials])
        x, y = wording.knob_scale(result.knob, line.x), metric.level_scale()
        chart = Curves([line], x, y, "bars", Target(aim, result.target, result.tolerance, answer))
        note = _(
            "Points are the search, and the star was measured on fresh seeds, with 95% intervals. "
            "The band is the tolerance."
        )
        yield Plot("tuning", _("The search for the target"), note, chart)

    def _claimed(self, check: Check, subject: Message) -> Message:
        return _(
            "{setting} puts {subject} within {margin} of {level}",
            setting=spelled(self.result.offer.set),
            subject=subject,
            margin=self.metric.amount(check.margin),
            level=self.metric.stated(check.reference),
        )

    def _card(self, offer: Offer, schedule: Schedule) -> ScheduleCard:
        context, counting = self.context, self.context.game.schedule
        players = offer.set.get("players") or context.players
        title = [context.enemy, _("{count} players", count=players) if players > 1 else _("solo")]
        stamps = {_("Provisional"): min(context.modelled.values()) < 1}
        stamps[_("Off target")] = not offer.reached
        told = ("players", counting.explicit, *counting.breaks) if counting else ()
        knobs = dict(map(split_setting, context.answer.notes.settings)) | offer.set
        changes = [spelled({knob: value}) for knob, value in knobs.items() if knob not in told]
        counts = schedule.counts[: max(LEAST_TURNS, schedule.usual_turns)]
        return ScheduleCard(
            title=joined(filter(None, [*title, _PLAYERS.get(offer.players or "")]), " · "),
            stamps=[stamp for stamp, applies in stamps.items() if applies],
            counted=_("{counted} on each enemy turn", counted=capitalised(label(schedule.label))),
            counts=[(_("Turn {turn}", turn=turn), count) for turn, count in enumerate(counts, 1)],
            instruction=_("Play with {setting}.", setting=all_of(changes)) if changes else "",
            note=sentences(
                _("{result}.", result=self._measured(offer)),
                _("99% of the games were over by turn {turn}.", turn=schedule.usual_turns),
                *context.cautions(),
                _ROUGH if self.is_rough else "",
            ),
        )

    def _at_the_value(self) -> Iterator[Block]:
        """What else is told is of the games that confirm the knob's own value."""
        result, context, setting = self.result, self.context, spelled(self.result.own.set)
        note = _("With {setting}.", setting=setting)
        reveal_curve = games.reveal_curve(context, result.reveal_curve)
        for block in (
            *games.tempo(result.tempo),
            *plots.against_the_enemy(context, result.reveal_curve, result.survival),
            *games.seatings(context, result.opponents or result.teams),
            *games.deciding_cards(context, result.common),
            *(replace(table, place="report only") for table in reveal_curve),
            *plots.lengths(context, result.lengths),
            *plots.by_turn(context, result.reveal_curve, result.common),
        ):
            if isinstance(block, Table | Plot):
                yield replace(block, note=sentences(note, block.note))
            else:
                yield _("At {setting}: {finding}", setting=setting, finding=block)
