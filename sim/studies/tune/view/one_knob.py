"""This view tells of one knob's search for one value."""

from collections.abc import Iterator
from math import ceil, floor

from sim.messages import Message, _, all_of, sentences
from sim.render.view import Block, Table, percent
from sim.studies.shared.context import Context
from sim.studies.shared.games import view as games
from sim.studies.shared.metrics import WIN_RATE
from sim.studies.shared.wording import GAMES, knob_value
from sim.studies.tune.result import Offer, OneKnob, Result, Span
from sim.studies.tune.view import pictures
from sim.studies.tune.view.wording import gives, unplayable


def view(result: Result, context: Context) -> Iterator[Block]:
    assert result.one_knob, "any other search has `knobs`"
    return _Tuning(result, result.one_knob, context).blocks()


class _Tuning:
    def __init__(self, result: Result, search: OneKnob, context: Context) -> None:
        self.result, self.search, self.context = result, search, context
        self.metric = context.metric(result.metric)
        self.target = self.metric.stated(result.target)
        margin = self.metric.amount(result.tolerance)
        self.aim = _("within {margin} of {level}", margin=margin, level=self.target)

    def blocks(self) -> Iterator[Block]:
        result, search, metric = self.result, self.search, self.metric
        if result.offer.unplayable:
            yield unplayable(self.context, result.offer)
        yield from self._findings()
        rows = [
            [knob_value(r.value), f"{r.games:,}", *metric.cells(r.measured)] for r in search.trials
        ]
        yield Table(_("The search, on shared seeds"), [search.knob, GAMES, *metric.columns], rows)
        yield pictures.of_one_knob(result, search, self.context)

    def _findings(self) -> Iterator[Message]:
        result, offer = self.result, self.result.offer
        if offer.set == result.own.set:
            yield self._verdict()
        elif offer.unplayable:
            yield _("{result}.", result=self._measured(offer, True))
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
        if self.search.range:
            yield self._range(self.search.range)
        for other in result.alternatives:
            if not other.reached:
                yield _("This misses it too: {result}.", result=self._measured(other, True))
        if result.own.outcome == "between_steps" and offer.schedule and not offer.reached:
            yield _("No other setting that was tried reaches it either. Try a wider --tolerance.")

    def _verdict(self) -> Message:
        result = self.result
        low, high = map(knob_value, self.search.searched)
        values = {"knob": self.search.knob, "low": low, "high": high, "aim": self.aim}
        values |= {"result": self._measured(result.own), "target": self.target}
        match result.own.outcome:
            case "reached" if result.own.unplayable:
                return _("{result}.", **values)
            case "reached":
                return _("Reached: {result}, {aim}.", **values)
            case "out_of_range":
                found = _(
                    "Out of reach: no value from {low} to {high} was found to give {target}. "
                    "The nearest, {result}.",
                    **values,
                )
                wider = _("To widen the search, give --vary {knob}=LOW..HIGH.", **values)
                return sentences(found, wider if self.search.value in self.search.searched else "")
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
        return gives(self.result, self.context, offer, as_flags)

    def _steps(self) -> Message:
        steps = []
        for row in self.search.nearest:
            level = self.metric.stated(row.measured.value)
            steps.append(_("{level} at {value}", level=level, value=knob_value(row.value)))
        values = {"knob": self.search.knob, "target": self.target, "steps": all_of(steps)}
        return _("No value of {knob} gives {target}: it lies between two steps, {steps}.", **values)

    def _range(self, span: Span) -> Message:
        if span.low == span.high:
            return _("No other value of {knob} was found to work.", knob=self.search.knob)
        # Rounded inwards, so that the printed ends are on the right side of a step.
        low, high = (round(end * 10**4, 6) for end in (span.low, span.high))
        ends = {"low": knob_value(ceil(low) / 10**4), "high": knob_value(floor(high) / 10**4)}
        if span.includes_high:
            return _("Values from {low} to {high} were found to work.", **ends)
        return _("Values from {low} up to, but not including, {high} were found to work.", **ends)
