"""A rule change forbids what the rules allow, or allows what they forbid."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Static
from sim.engine.cards import Card
from sim.engine.events import has_uses_left
from sim.engine.judge import Judge
from sim.engine.nodes import Modifier
from sim.engine.query import modifiers_on
from sim.engine.review import Review
from sim.engine.scopes import AbilityInstance, Scope
from sim.engine.state import State
from sim.engine.terms import NOBODY
from sim.engine.words.selectors import on_side
from sim.games.ijinden.rules.state import ijinden
from sim.games.ijinden.terms import (
    NO_BATTLE,
    NO_PAYING,
    NO_PLACING_FACE_DOWN,
    NO_PLAYING,
    PLACE_FROM_GRAVEYARD,
    RULE_CHANGES,
)
from sim.messages import _

_DONE_BY_PLAYERS: Final = NO_PLAYING | NO_PLACING_FACE_DOWN | NO_PAYING | NO_BATTLE


@final
class AbilitySource:
    """This class describes abilities by whose they are and where they work.

    With no zones it describes the rules themselves, which act with no seat.
    """

    def __init__(self, side: i64, zones: i64) -> None:
        self.side = side
        self.zones = zones

    def includes(self, state: State, scope: Scope, seat: i64, zone: i64) -> bool:
        if seat == NOBODY:
            return self.zones == 0
        return on_side(state, self.side, scope.controller, seat) and self.zones >> zone & 1 != 0


@final
class RuleChange(Modifier):
    """This modifier forbids or allows something. With `against`, it binds only those abilities."""

    def __init__(self, bits: i64, against: AbilitySource | None) -> None:
        super().__init__(RULE_CHANGES)
        self.bits = bits
        self.against = against

    def apply(
        self, state: State, scope: Scope, instance: AbilityInstance, card: Card, value: i64
    ) -> i64:
        game = ijinden(state)
        against = self.against
        seat, zone = game.acting_seat, game.acting_zone
        if against is not None and not against.includes(game, scope, seat, zone):
            return value
        return (
            value | self.bits if has_uses_left(game, instance.ability, instance.source) else value
        )

    def rating(self, judge: Judge) -> i64:
        return judge.bits(RULE_CHANGES, self.bits) // (1 if self.against is None else 2)

    def changed_bits(self) -> i64:
        return self.bits

    def counts_uses(self) -> bool:
        return self.bits == PLACE_FROM_GRAVEYARD

    def review(self, review: Review) -> bool:
        if self.against is not None and self.bits & _DONE_BY_PLAYERS:
            review.fault(self, _("No ability does that: only a player. Remove 'by abilities'."))
            return self.bits & ~_DONE_BY_PLAYERS != 0
        return True


def use_rule_change(state: State, card: Card, bit: i64) -> None:
    """Counts a use of the ability that allows `bit`, unless one allows it without limit."""
    limited: list[AbilityInstance] = []
    for instance in modifiers_on(state, card, RULE_CHANGES):
        if cast(RuleChange, cast(Static, instance.ability).modifier).bits & bit:
            if instance.ability.uses_per_turn == 0:
                return
            if has_uses_left(state, instance.ability, instance.source):
                limited.append(instance)
    state.used.append(limited[0])
