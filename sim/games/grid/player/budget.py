"""This module shares a turn's mana among the things that it could buy."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import PASS, IntList, card_of, verb_of
from sim.engine.cards import Card
from sim.engine.query import value
from sim.engine.terms import BATTLEFIELD, HAND, TYPES
from sim.games.grid.player.abilities import use_worth
from sim.games.grid.player.judge import GridJudge
from sim.games.grid.rules.activated import ability_of, mana_given_up
from sim.games.grid.rules.cards import color_of, is_a, use_of
from sim.games.grid.rules.spells import has_a_use, is_cast_from_hand
from sim.games.grid.rules.squares import size_of, squares_in
from sim.games.grid.rules.state import Grid
from sim.games.grid.terms import (
    ACTIVATE,
    ANY_COLOR,
    CHANT,
    COST,
    LASTING,
    REGENERATION,
    SET_SPELL,
    SUMMON,
    USE,
)

# A spell is kept for a better moment unless it gains more than this.
_KEEPING_A_RITUAL: Final = 30
_KEEPING_A_CHANT: Final = 150

_SET_FOR_LATER: Final = 20
_SET_WITH_MANA_OPEN: Final = 230
"""The worth of setting a chant and leaving its mana untapped through the enemy's turn."""
_MANA_FOR_A_CHANT: Final = 45
_SPELLS_FIRST: Final = 9500
_MOST_PURCHASES: Final = 14
"""The most purchases to weigh, since every subset is tried. The rest wait for the next decision."""


@final
class Budget:
    """A budget picks the best set of purchases that the turn's mana can pay for.

    A purchase has a cost, a worth, and the action that starts on it: `PASS` to keep the mana.
    """

    def __init__(self, judge: GridJudge) -> None:
        self.judge: Final = judge
        self.game: Final = judge.game
        self._actions: Final = IntList()
        self._costs: Final = IntList()
        self._worths: Final = IntList()
        self._can_wait: i64 = 0
        self._chosen: i64 = 0
        self._most: i64 = 0

    def plan(self) -> None:
        game = self.game
        self._actions.clear()
        self._costs.clear()
        self._worths.clear()
        self._can_wait = self._chosen = self._most = 0
        mana = game.mana(game.active, ANY_COLOR)
        for position in range(game.options.size):
            self._consider(game.options.at(position), mana)
        if self._actions.size:
            self._consider_reserves()
            self._search(0, 0, 0, mana, size_of(game.field(game.active).free_for_units()))

    def next_purchase(self, urgent: bool) -> i64:
        """Returns the best planned purchase, spells first.

        One that is not urgent follows attacks.
        """
        best: i64 = PASS
        most: i64 = 0
        for purchase in range(self._actions.size):
            chosen = self._actions.at(purchase)
            due = (self._can_wait >> purchase & 1 == 0) == urgent
            if self._chosen >> purchase & 1 and due and chosen != PASS:
                rank = self._worths.at(purchase) + (
                    0 if verb_of(chosen) == SUMMON else _SPELLS_FIRST
                )
                if rank > most:
                    best, most = chosen, rank
        return best

    def _consider(self, option: i64, mana: i64) -> None:
        game = self.game
        card = game.cards[card_of(option)]
        verb = verb_of(option)
        cost = card.printed.stats[COST]
        if verb == SUMMON:
            worth = self.judge.card_in(card, BATTLEFIELD, 0) + self._impact(card)
            self._add_purchase(option, game.number(card, COST), worth)
            for _ in range(min(self._copies(card), mana // max(cost, 1)) - 1):
                self._add_purchase(option, game.number(card, COST), worth)
        elif verb == ACTIVATE:
            self._add_purchase(option, cost, self._gain_now(card))
        elif verb == SET_SPELL and _must_be_set(game, card):
            self._consider_setting(option, card, mana)
        elif verb == USE:
            ability = ability_of(game, option)
            worth = use_worth(self.judge, card, ability)
            self._add_purchase(option, mana_given_up(card, ability), worth)

    def _impact(self, unit: Card) -> i64:
        """Returns what the unit would do at once on its best square, beyond standing there."""
        evaluator = self.judge.evaluator
        best: i64 = 0
        for square in squares_in(self.game.free_squares(unit)):
            best = max(best, evaluator.impact(unit, square))
        return best

    def _consider_setting(self, option: i64, spell: Card, mana: i64) -> None:
        game = self.game
        cost = spell.printed.stats[COST]
        whole = game.cost_to_set(spell) + cost
        affordable = whole <= mana and cost <= game.mana(game.active, color_of(spell))
        gain = self._gain_now(spell) if affordable and has_a_use(game, spell) else i64(0)
        if gain > 0:
            self._add_purchase(option, whole, gain)
        else:
            self._can_wait |= 1 << self._actions.size
            if affordable and is_a(spell, CHANT):
                self._add_purchase(option, whole, _SET_WITH_MANA_OPEN)
            else:
                self._add_purchase(option, game.cost_to_set(spell), _SET_FOR_LATER)

    def _gain_now(self, spell: Card) -> i64:
        types = spell.printed.stats[TYPES]
        gain = self.judge.use(spell)
        return (
            gain
            if types & LASTING or gain > (_KEEPING_A_CHANT if types & CHANT else _KEEPING_A_RITUAL)
            else 0
        )

    def _copies(self, card: Card) -> i64:
        count: i64 = 0
        for other in self.game.zone(card.controller, HAND).cards:
            if other.printed is card.printed:
                count += 1
        return count

    def _consider_reserves(self) -> None:
        """Adds purchases that leave mana untapped, for a chant and for Regenerate."""
        game = self.game
        field = game.field(game.active)
        if game.field(1 - game.active).units.filled == 0:
            return
        for square in squares_in(field.spells.filled):
            if field.spells.at(square).face_down:
                self._reserve_for(field.spells.at(square))
        for square in squares_in(field.units.filled):
            cost = value(game, field.units.at(square), REGENERATION) - 1
            if cost > 0:
                self._add_purchase(
                    PASS, cost, self.judge.token(field.units.at(square).printed) // 4
                )
        for card in game.zone(game.active, HAND).cards:
            if is_a(card, CHANT) and not _must_be_set(game, card):
                self._reserve_for(card)

    def _reserve_for(self, spell: Card) -> None:
        stats = spell.printed.stats
        if stats[TYPES] & (CHANT | LASTING) == CHANT and stats[COST]:
            self._add_purchase(PASS, stats[COST], _MANA_FOR_A_CHANT)

    def _add_purchase(self, action: i64, cost: i64, worth: i64) -> None:
        if worth > 0 and self._actions.size < _MOST_PURCHASES:
            self._actions.add(action)
            self._costs.add(cost)
            self._worths.add(worth)

    def _search(self, start: i64, chosen: i64, worth: i64, mana: i64, squares: i64) -> None:
        if worth > self._most:
            self._most = worth
            self._chosen = chosen
        for purchase in range(start, self._actions.size):
            cost = self._costs.at(purchase)
            room: i64 = 1 if verb_of(self._actions.at(purchase)) == SUMMON else 0
            if cost <= mana and room <= squares:
                gained = worth + self._worths.at(purchase)
                self._search(
                    purchase + 1, chosen | 1 << purchase, gained, mana - cost, squares - room
                )
                if cost == 0 and room == 0:
                    return  # nothing is gained by leaving out what is free


def _must_be_set(game: Grid, spell: Card) -> bool:
    use = use_of(spell.printed)
    return not is_cast_from_hand(game, spell) or (use is not None and use.is_local)
