"""This module declares what Magic's own words ask of a heuristic."""

from __future__ import annotations

from typing import cast

from mypy_extensions import i64

from sim.engine.cards import Card, Definition
from sim.engine.judge import Judge


class MagicJudge(Judge):
    """This judge values Magic's effects. Each answer is the worth to the seat or the controller."""

    def life(self, seat: i64, change: i64) -> i64:
        raise NotImplementedError

    def mana(self, seat: i64, amount: i64) -> i64:
        """Returns the worth of mana in the pool, gained or paid."""
        raise NotImplementedError

    def counters(self, card: Card, kind: str, count: i64) -> i64:
        raise NotImplementedError

    def boost(self, card: Card, power: i64, toughness: i64, keywords: i64, until: i64) -> i64:
        """Returns the worth of power, toughness and keywords that are gained together."""
        raise NotImplementedError

    def animation(self, card: Card, power: i64, until: i64) -> i64:
        """Returns the worth of becoming a creature, with this much more power than is printed."""
        raise NotImplementedError

    def another_combat(self, seat: i64) -> i64:
        raise NotImplementedError

    def entering_as(self, definition: Definition) -> i64:
        """Returns the worth of a permanent that enters as a copy of such a card."""
        raise NotImplementedError

    def rescue(self, card: Card) -> i64:
        """Returns the worth of the card's being safe from damage and destruction this turn."""
        raise NotImplementedError

    def missed_combat(self, card: Card) -> i64:
        """Returns what is lost if the card takes no part in one combat."""
        raise NotImplementedError

    def attachment_worth(self, attachment: Card, host: Card) -> i64:
        """Returns what an Aura or an Equipment does for its host's controller."""
        raise NotImplementedError

    def damage_from(self, dealer: Card, card: Card, amount: i64) -> i64:
        """Returns what is lost to damage from a source, allowing for deathtouch and protection."""
        raise NotImplementedError

    def fog(self, seat: i64) -> i64:
        """Returns the worth of preventing all combat damage this turn."""
        raise NotImplementedError

    def spell(self, card: Card) -> i64:
        """Returns the worth of a spell on the stack."""
        raise NotImplementedError


def magic_judge(judge: Judge) -> MagicJudge:
    return cast(MagicJudge, judge)
