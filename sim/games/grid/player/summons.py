"""This module plans a turn's summons together: which units, where, and with which spells."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import PASS, IntList, action, card_of
from sim.engine.cards import Card
from sim.engine.index import lowest_bit
from sim.engine.terms import FOREVER, HAND, NOBODY
from sim.games.grid.player.budget import Budget
from sim.games.grid.player.combat_model import CombatModel
from sim.games.grid.player.judge import acts_on_arrival
from sim.games.grid.player.lineup import MOST_RECRUITS, Lineup
from sim.games.grid.player.placement import usual_land_square
from sim.games.grid.rules.cards import color_of, grid_card, is_a
from sim.games.grid.rules.squares import EVERY_SQUARE, size_of, squares_in
from sim.games.grid.terms import ANY_COLOR, COST, LASTING, SUMMON, UNIT

_SETS_FOUGHT: Final = 6
_SETS_TRIED: Final = 4
_SETS_TRIED_WHEN_TENSE: Final = 6
_MARGIN: Final = 300
"""A set that the fight leaves further behind the best is not tried."""


@final
class Ranking:
    """A ranking lists sets of recruits, best first."""

    def __init__(self) -> None:
        self.sets: Final = IntList()
        self.estimates: Final = IntList()

    def clear(self) -> None:
        self.sets.clear()
        self.estimates.clear()

    def add(self, chosen: i64, estimate: i64) -> None:
        rank: i64 = 0
        while rank < self.sets.size and self.estimates.at(rank) >= estimate:
            rank += 1
        self.sets.insert(rank, chosen)
        self.estimates.insert(rank, estimate)


@final
class Summons:
    """This planner sifts the sets of units that the mana can pay for, in three ever dearer steps.

    It prices every set by its cards, fights out this turn with the better ones, and finds the best
    squares and spells for the best.
    """

    def __init__(self, budget: Budget) -> None:
        self.budget: Final = budget
        self._judge: Final = budget.judge
        self._evaluator: Final = budget.judge.evaluator
        self._game: Final = budget.game
        self._lineup: Final = Lineup(budget.judge.evaluator)
        self._recruits: i64 = 0
        self._mana: i64 = 0
        self._new_color: i64 = 0
        self._first: Card | None = None
        self._priced: Final = Ranking()
        self._fought: Final = Ranking()
        self._real: Final = CombatModel()
        self._most: i64 = 0
        self.board: Final = CombatModel()
        """The board with the planned units on it."""
        self.purchase: i64 = PASS
        """What to buy next: a spell, an ability, or the hindmost summon."""
        self.square: i64 = NOBODY
        """The square of that summon, or NOBODY for another purchase."""
        self.last_purchase: i64 = PASS
        """What to buy after the attacks."""

    def plan(self, is_tense: bool, first: Card | None) -> None:
        """Plans what to buy. `first` is a unit whose summon has begun, and needs a square."""
        self._begin(0, first)
        self._most = self.budget.spend(self._mana)
        self.purchase, self.square = self.budget.next_purchase(True), NOBODY
        self.last_purchase = self.budget.next_purchase(False)
        if self._recruits == 0:
            return
        self._evaluator.suppose(self._real)
        self._most += self._evaluator.score(self._game.active) if first is None else -FOREVER
        self._sift()
        cheapest, fought = self.budget.cheapest, self._fought
        for rank in range(_SETS_TRIED_WHEN_TENSE if is_tense else _SETS_TRIED):
            if (
                rank < fought.sets.size
                and fought.estimates.at(0) - fought.estimates.at(rank) <= _MARGIN
            ):
                self._try(fought.sets.at(rank), cheapest)

    def land_square(self, land: Card, right_handed: bool) -> i64:
        """Returns the best square for the land that is due, by the summons that it allows."""
        lineup, free = self._lineup, self._game.free_squares(land)
        usual = usual_land_square(~free & EVERY_SQUARE, right_handed)
        if size_of(free) == 1:
            return usual
        self._begin(color_of(land), None)
        lineup.spare_land = 1 << usual
        self._sift()
        self._deploy(self._fought.sets.at(0) if self._fought.sets.size else i64(0))
        self._arrivals()
        most = lineup.refine()
        if lineup.needed_land():
            return lowest_bit(lineup.needed_land())
        best = usual
        for square in squares_in(free & ~(1 << usual)):
            lineup.spare_land = 1 << square
            score = lineup.score()
            if score > most:
                best, most = square, score
        return best

    def _begin(self, new_color: i64, first: Card | None) -> None:
        """Reads the board and the hand, as they will be once a land of some colour is set."""
        game, lands = self._game, i64(new_color != 0)
        self._new_color = new_color
        self._mana = game.mana(game.active, ANY_COLOR) + lands
        self._lineup.spare_land = self._recruits = 0
        self.budget.list_purchases(False, self._mana)
        room = size_of(game.field(game.active).free_for_units()) + lands
        if room == 0 and not game.has_unusual_arrivals:
            return
        self._first = first
        self._enlist()
        if self._recruits or lands:
            self._real.copy_from(self._evaluator.imagine())
            own = self._real.attackers
            own.income += lands
            own.mana += lands
            own.hand -= lands

    def _enlist(self) -> None:
        """Lists the units in hand that could be paid for. Copies stand together, as one card."""
        game = self._game
        hand = game.zone(game.active, HAND).cards
        if self._first is not None:
            self._enlist_copies(self._first)
        for card in hand:
            if is_a(card, UNIT) and not self._is_enlisted(card):
                self._enlist_copies(card)

    def _enlist_copies(self, card: Card) -> None:
        cost, mana = self._game.number(card, COST), self._mana_for(card)
        for copy in self._game.zone(card.controller, HAND).cards:
            if copy.printed is card.printed and cost <= mana:
                mana -= cost
                self._add_recruit(card, cost)

    def _is_enlisted(self, card: Card) -> bool:
        for place in range(self._recruits):
            if self._lineup.recruits[place].card.printed is card.printed:
                return True
        return False

    def _add_recruit(self, card: Card, cost: i64) -> None:
        if self._recruits < MOST_RECRUITS:  # the rest wait for the next decision
            recruit = self._lineup.recruits[self._recruits]
            recruit.card, recruit.cost = grid_card(card), cost
            recruit.worth = self._judge.arrival(card) + self._judge.prices.summon_bonus
            self._evaluator.read_unit(card, recruit.piece)
            self._recruits += 1

    def _mana_for(self, card: Card) -> i64:
        color = color_of(card)
        return self._game.mana(self._game.active, color) + i64(color & self._new_color != 0)

    def _sift(self) -> None:
        self._priced.clear()
        self._fought.clear()
        self._price_sets(0, 0, 0, self._mana)
        for rank in range(self._priced.sets.size):
            chosen = self._priced.sets.at(rank)
            is_wanted = self._fought.sets.size < _SETS_FOUGHT and (
                self._first is None or chosen & 1 != 0
            )
            if is_wanted and self._deploy(chosen):
                board = self._lineup.imagine()
                board.finish_turn()
                estimate = self._priced.estimates.at(rank) + board.lead()
                for place in squares_in(chosen):
                    estimate -= self._lineup.recruits[place].piece.loss  # the lead has it too
                self._fought.add(chosen, estimate)

    def _price_sets(self, start: i64, chosen: i64, worth: i64, mana: i64) -> None:
        """Ranks the sets that go on from `chosen`, with what the rest of the mana could buy."""
        recruits = self._lineup.recruits
        for place in range(start, self._recruits):
            recruit = recruits[place]
            is_repeat = place > start and recruit.card is recruits[place - 1].card
            if recruit.cost <= mana and not is_repeat and self._has_the_color(chosen, place):
                total, left = worth + recruit.piece.loss + recruit.worth, mana - recruit.cost
                self._priced.add(chosen | 1 << place, total + self.budget.promise(left))
                self._price_sets(place + 1, chosen | 1 << place, total, left)

    def _has_the_color(self, chosen: i64, place: i64) -> bool:
        recruits = self._lineup.recruits
        card, cost = recruits[place].card, recruits[place].cost
        for other in squares_in(chosen):
            if color_of(recruits[other].card) == color_of(card):
                cost += recruits[other].cost
        return chosen == 0 or cost <= self._mana_for(card)

    def _deploy(self, chosen: i64) -> bool:
        self._lineup.base.copy_from(self._real)
        return self._lineup.deploy(chosen)

    def _try(self, chosen: i64, cheapest_spell: i64) -> None:
        lineup, budget = self._lineup, self.budget
        self._deploy(chosen)
        total, mana = self._arrivals(), self._mana
        for place in squares_in(chosen):
            mana -= lineup.recruits[place].cost
        spell: i64 = PASS
        if mana >= cheapest_spell:
            self._evaluator.assume(lineup.imagine())
            budget.list_purchases(False, mana)
            total += budget.spend(mana)
            spell = budget.next_purchase(True)
            if spell != PASS and not is_a(self._game.cards[card_of(spell)], LASTING):
                gain = self._take_effects()
                total -= gain
                spell = i64(PASS) if gain else spell  # it is aimed once the units have come
            self._evaluator.stop_assuming()
        total += lineup.refine()
        if total > self._most:
            self._most = total
            self.board.copy_from(lineup.imagine())
            first = lineup.hindmost() if self._first is None else lineup.recruits[0]
            self.purchase = action(SUMMON, first.card.index) if spell == PASS else spell
            self.square = first.square if spell == PASS else i64(NOBODY)

    def _arrivals(self) -> i64:
        """Imagines what the units do as they enter, and returns the worth that no board shows."""
        lineup, judge = self._lineup, self._judge
        total: i64 = 0
        for place in squares_in(lineup.chosen):
            card = lineup.recruits[place].card
            total += judge.prices.summon_bonus
            if acts_on_arrival(card):
                self._evaluator.assume(lineup.imagine())
                total += judge.arrival(card)
                total -= self._take_effects()
                self._evaluator.stop_assuming()
        return total

    def _take_effects(self) -> i64:
        """Keeps the best change that the judge has tried, and returns what that gains."""
        if self._evaluator.best_gain == 0:
            return 0
        before = self._lineup.score()
        self._lineup.take_effects(self._evaluator.best_change)
        return self._lineup.score() - before
