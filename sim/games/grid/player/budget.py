"""This module shares a turn's mana among the things that it could buy."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import PASS, IntList, card_of, verb_of
from sim.engine.cards import Card
from sim.engine.query import value
from sim.engine.terms import BATTLEFIELD, FOREVER, HAND, TYPES
from sim.games.grid.player.abilities import use_worth
from sim.games.grid.player.evaluator import is_trap
from sim.games.grid.player.judge import GridJudge
from sim.games.grid.rules.activated import ability_of, mana_given_up
from sim.games.grid.rules.cards import color_of, is_a, use_of
from sim.games.grid.rules.spells import has_a_use, is_cast_from_hand
from sim.games.grid.rules.squares import size_of, squares_in
from sim.games.grid.rules.state import Grid
from sim.games.grid.terms import (
    ACTIVATE,
    CHANT,
    COST,
    LASTING,
    REGENERATION,
    SET_SPELL,
    SUMMON,
    USE,
)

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
        self._prices: Final = judge.prices
        self._actions: Final = IntList()
        self._costs: Final = IntList()
        self._worths: Final = IntList()
        self._can_wait: i64 = 0
        self._chosen: i64 = 0
        self._most: i64 = 0
        self.cheapest: i64 = 0
        """The least cost of anything that was considered."""
        self._cheapest_spell: i64 = 0

    def list_purchases(self, with_summons: bool, mana: i64) -> None:
        """Prices what the options offer. A spell that costs more than `mana` is not tried."""
        game = self.game
        self._actions.clear()
        self._costs.clear()
        self._worths.clear()
        self._can_wait = 0
        self.cheapest = self._cheapest_spell = FOREVER
        for position in range(game.options.size):
            option = game.options.at(position)
            if with_summons or verb_of(option) != SUMMON:
                self._consider(option, mana)
        if self._actions.size or not with_summons:
            self._consider_reserves()

    def spend(self, mana: i64) -> i64:
        """Plans the best of the listed purchases for so much mana, and returns their worth."""
        self._chosen = self._most = 0
        if self._actions.size:
            room = size_of(self.game.field(self.game.active).free_for_units())
            self._search(0, 0, 0, mana, room)
        return self._most

    def promise(self, mana: i64) -> i64:
        """Returns what so much mana may be worth, once the board has changed."""
        hope = self._prices.mana_for_a_spell if mana >= self._cheapest_spell else i64(0)
        return max(self.spend(mana), hope)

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
            self._add_purchase(option, cost, self._gain_now(card, cost) if cost <= mana else i64(0))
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
        gain = self._gain_now(spell, whole) if affordable and has_a_use(game, spell) else i64(0)
        if gain > 0:
            self._add_purchase(option, whole, gain)
        else:
            self._can_wait |= 1 << self._actions.size
            if affordable and is_a(spell, CHANT):
                self._add_purchase(option, whole, self._trap_worth())
            else:
                self._add_purchase(option, game.cost_to_set(spell), self._prices.set_for_later)

    def _trap_worth(self) -> i64:
        evaluator = self.judge.evaluator
        return self._prices.set_with_mana_open + evaluator.valuation.trap(evaluator.imagine())

    def _gain_now(self, spell: Card, cost: i64) -> i64:
        types = spell.printed.stats[TYPES]
        gain = self.judge.use(spell)
        if types & LASTING:
            return gain
        self._cheapest_spell = min(self._cheapest_spell, cost)
        bar = self._prices.keeping_a_chant if types & CHANT else self._prices.keeping_a_ritual
        return gain + self._prices.spell_bonus if gain > bar else i64(0)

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
                worth = self.judge.token(field.units.at(square).printed)
                self._add_purchase(PASS, cost, worth * self._prices.regeneration_percent // 100)
        for card in game.zone(game.active, HAND).cards:
            if is_a(card, CHANT) and not _must_be_set(game, card):
                self._reserve_for(card)

    def _reserve_for(self, spell: Card) -> None:
        cost = spell.printed.stats[COST]
        if is_trap(spell) and cost:
            self._add_purchase(PASS, cost, self._prices.mana_for_a_chant)

    def _add_purchase(self, action: i64, cost: i64, worth: i64) -> None:
        self.cheapest = min(self.cheapest, cost)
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
