"""An offer is made here from the games that confirm a setting."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from sim.engine.game import CardPlan
from sim.messages import Message, _, label, verbatim
from sim.notation.reader import Reader
from sim.runner.spec import Spec
from sim.runner.spec.addresses import spell, split_address, split_setting
from sim.runner.spec.builder import SpecBuilder
from sim.runner.spec.knobs import Knob, find_deck
from sim.runner.spec.patches import absent_deck
from sim.studies.shared.arms import Arm
from sim.studies.shared.kinds import Setting
from sim.studies.shared.metrics import WIN_RATE, find_metric
from sim.studies.tune import result
from sim.studies.tune.result import LEAST_TURNS, Offer
from sim.studies.tune.targets import Target

HORIZON = 0.99
"""Schedules count as the same if they agree on the turns in which this share of games is played."""
_NOT_AT_THE_TABLE = ("players", "rules.turn_limit")

Settings = Mapping[str, Any]


def horizon(arm: Arm, share: float = HORIZON) -> int:
    return max(int(np.quantile(arm.games["turns"], share, method="higher")), 1)


@dataclass(frozen=True)
class Offers:
    builder: SpecBuilder
    fixed: Sequence[Setting]
    """What `--set` changed in every game."""

    def of(self, arm: Arm, settings: Settings, targets: Sequence[Target]) -> Offer:
        measured = [target.measured(arm) for target in targets]
        offer = Offer(
            set=dict(settings),
            point=arm.name,
            win_rate=arm.scores(WIN_RATE).mean,
            measured=measured[0].measured,
            fresh_games=len(arm.games),
            reached=all(each.met for each in measured),
            targets=measured,
            schedule=self._schedule(arm),
            unplayable=list(self._objections(arm, targets)),
        )
        if (card := self._card) and (boss := _boss(arm.spec)):
            figures = card.set_up(arm.spec.options, boss, arm.spec.team_size())
            offer.set_up = [result.Figure(*figure) for figure in figures]
            offer.any_turn = card.any_turn(arm.spec.options)
            offer.changes = list(self._changes(arm.spec, settings, card))
        return offer

    def rules(self, spec: Spec) -> result.Rules | None:
        """What the table card says for all of its rows."""
        if not ((card := self._card) and (boss := _boss(spec))):
            return None
        abilities = [
            result.Ability(each.text, [result.Roll(*row) for row in each.rolls])
            for each in card.abilities(boss, Reader(self.builder.game, spec.cards).read)
        ]
        return result.Rules(boss.name, abilities, card.reminder(spec.options))

    def fixed_knobs(self, spec: Spec) -> list[str]:
        fixed = [each for each in self.fixed if not absent_deck(each, spec)]
        typed = [split_setting(each)[0] if isinstance(each, str) else each[0] for each in fixed]
        return [self.builder.knob(spec, address).address for address in typed]

    @property
    def _card(self) -> CardPlan | None:
        return self.builder.game.tuning.card if self.builder.game.tuning else None

    def _schedule(self, arm: Arm) -> result.Schedule | None:
        schedule = self.builder.game.schedule
        if schedule is None:
            return None
        longest = max(int(arm.games["turns"].max()), LEAST_TURNS)
        counts = schedule.counts(arm.spec.options, longest)
        return result.Schedule(schedule.label, counts, horizon(arm))

    def _objections(self, arm: Arm, targets: Sequence[Target]) -> Iterator[Message]:
        """Why no table could play it. A figure that the user aimed at is no objection."""
        game, spec = self.builder.game, arm.spec
        if game.schedule and spec.enemy:
            most = max(game.schedule.counts(spec.options, horizon(arm, 0.5)))
            if most > len(spec.enemy.cards):
                yield _(
                    "A usual game comes to a turn with {count} {counted}, and the enemy's deck "
                    "holds {size}.",
                    count=most,
                    counted=label(game.schedule.label),
                    size=len(spec.enemy.cards),
                )
        aimed = {target.metric.name: target.band.high for target in targets}
        for name, limit in game.tuning.limits.items() if game.tuning else ():
            metric = find_metric(name, spec)
            figure = arm.scores(metric).estimate()
            if figure.low > limit >= aimed.get(name, 0):
                yield _(
                    "There, {subject} is {level}, and a table would bear {limit} at most.",
                    subject=metric.of(spec.sides()[0]),
                    level=metric.stated(figure.value),
                    limit=metric.stated(limit),
                )

    def _changes(self, spec: Spec, settings: Settings, card: CardPlan) -> Iterator[Message]:
        for address in dict.fromkeys([*self.fixed_knobs(spec), *settings]):
            if address not in (*card.covers, *_NOT_AT_THE_TABLE):
                yield self._in_words(spec, self.builder.knob(spec, address))

    def _in_words(self, spec: Spec, knob: Knob) -> Message:
        value = _value_in_words(knob.value)
        match split_address(knob.address):
            case ["rules", _name]:
                return _("“{rule}”: {value}", rule=knob.description, value=value)
            case ["decks", deck, card]:
                name = (spec.cards.get(card) or self.builder.catalog.find_card(card)).name
                values = {"deck": spec.deck(find_deck(spec, deck)).name, "card": name}
                return _("Copies of {card} in {deck}: {value}", value=value, **values)
            case parts:
                field = ".".join(parts[2:] if parts[0] == "cards" else parts[1:])
                values = {"card": spec.cards[knob.card or ""].name, "field": field}
                return _("{card}, its {field}: {value}", value=value, **values)


def _value_in_words(value: object) -> Message:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, tuple):
        return verbatim(" / ".join(map(str, value)) or "-")
    return verbatim(value if isinstance(value, str) else spell(value))


def _boss(spec: Spec) -> Any:
    return spec.cards[spec.enemy.leader] if spec.enemy and spec.enemy.leader else None
