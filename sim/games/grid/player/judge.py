"""This judge prices the grid game's cards from their numbers, their abilities and the board."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.abilities import Static, Triggered
from sim.engine.cards import Card, Definition
from sim.engine.index import lowest_bit
from sim.engine.judge import Judge
from sim.engine.nodes import Modifier
from sim.engine.query import conditions_hold, has
from sim.engine.terms import (
    ADJUSTING,
    BATTLEFIELD,
    DECK,
    ENTERS,
    HAND,
    INDEFINITELY,
    KEYWORDS,
    POWER,
    STACK,
    TOUGHNESS,
    TYPES,
)
from sim.engine.words.modifiers import ChangeNumber
from sim.games.grid.player.army import body_worth
from sim.games.grid.player.auras import best_aura
from sim.games.grid.player.combat_model import GAME_POINT
from sim.games.grid.player.evaluator import DRAW_FOR_A_DEATH, BoardEvaluator
from sim.games.grid.player.prices import Prices
from sim.games.grid.player.valuation import Valuation
from sim.games.grid.rules.cards import GridCard, grid_card, is_a, stands, use_of
from sim.games.grid.rules.squares import SQUARES
from sim.games.grid.rules.state import Grid
from sim.games.grid.terms import (
    ATTACKS_UNTAPPED,
    BLOCK_B,
    BLOCK_F,
    BLOCK_L,
    BLOCK_R,
    CANNOT_ATTACK,
    CANNOT_BE_ATTACKED,
    CANNOT_BE_BLOCKED,
    CANNOT_MOVE,
    COST,
    COUNTER,
    CREATURE,
    DOES_NOT_HEAL,
    DOES_NOT_UNTAP,
    EXTRA_LANDS,
    EXTRA_TARGETS,
    IGNORES_COUNTER,
    IGNORES_GUARDS,
    LAND,
    MOBILE,
    MOVES_DIAGONALLY,
    MOVES_FREELY,
    MOVES_UNTAPPED,
    REACH,
    SET_COST,
    SHROUD,
    UNIT,
    UNTAPS_IN_CLEANUP,
)

_KEYWORD_WORTH: Final = [
    (BLOCK_F, 10),
    (BLOCK_B, 10),
    (BLOCK_L, 10),
    (BLOCK_R, 10),
    (SHROUD, 80),
    (MOBILE, 5),
    (UNTAPS_IN_CLEANUP, 15),
    (CANNOT_ATTACK, -80),
    (CANNOT_MOVE, -15),
    (CANNOT_BE_BLOCKED, 20),
    (CANNOT_BE_ATTACKED, 60),
    (DOES_NOT_UNTAP, -70),
    (DOES_NOT_HEAL, -25),
    (IGNORES_COUNTER, 10),
    (IGNORES_GUARDS, 60),
    (MOVES_DIAGONALLY, 5),
    (MOVES_FREELY, 25),
    (MOVES_UNTAPPED, 5),
    (ATTACKS_UNTAPPED, 15),
]
_UNSEEN: Final = 110


def acts_on_arrival(card: Card) -> bool:
    return card.printed.events >> (ENTERS + BATTLEFIELD) & 1 != 0


@final
class GridJudge(Judge):
    def __init__(self, game: Grid, valuation: Valuation, prices: Prices) -> None:
        super().__init__(game)
        self.game: Final = game
        self.evaluator: Final = BoardEvaluator(game, self, valuation)
        self.prices: Final = prices
        self._looking_ahead = False
        self._uses_deep: i64 = 0

    def take_seat(self, seat: i64) -> None:
        """Sets the seat that is deciding, and forgets the last board.

        Call it before each decision.
        """
        self.seat = seat
        self.evaluator.forget()

    # Cards.

    def card_now(self, card: Card) -> i64:
        if card.zone == STACK:
            return self.use(card) if use_of(card.printed) is not None else self._entering(card)
        if card.zone != BATTLEFIELD:
            return self.card_in(card, card.zone, 0)
        if not stands(card):
            return self.token(card.printed) if self.knows(card) and not card.face_down else _UNSEEN
        self.evaluator.imagine()
        self.evaluator.army(card.controller).remove(grid_card(card).square)
        draws = self.game.draw_on_death and is_a(card, CREATURE)
        return (DRAW_FOR_A_DEATH if draws else 0) - self.evaluator.gain(card.controller)

    def card_in(self, card: Card, zone: i64, manner: i64) -> i64:
        if zone == BATTLEFIELD:
            return self._entering(card)
        if zone != HAND or card.token:
            return 0
        if not self.knows(card):
            return 60
        mana = self.game.full_mana(card.owner)
        if card.printed.stats[TYPES] & LAND:
            return 90 if mana < 5 else 40 if mana < SQUARES else 5
        wait = max(0, card.printed.stats[COST] - mana - 1)
        return max(10, 45 + self.token(card.printed) // 8 - 12 * wait)

    def token(self, definition: Definition) -> i64:
        stats = definition.stats
        if stats[TYPES] & UNIT:
            body = body_worth(stats[POWER], stats[TOUGHNESS], stats[REACH])
            return body + self.abilities(definition)
        return (120 if stats[TYPES] & LAND else 30) + self.abilities(definition)

    def _entering(self, card: Card) -> i64:
        return self.token(card.printed) + self.arrival(card) if self.knows(card) else i64(_UNSEEN)

    def arrival(self, card: Card) -> i64:
        """Returns the worth of what a card's own abilities would do as it entered now."""
        total: i64 = 0
        if acts_on_arrival(card) and not self._looking_ahead:
            self._looking_ahead = True
            scope = self.imagine(card.scope())
            for ability in card.printed.abilities:
                if isinstance(ability, Triggered) and ability.self_only:
                    fires = ability.trigger.kinds >> (ENTERS + BATTLEFIELD) & 1 != 0
                    if fires and conditions_hold(self.game, ability, scope):
                        total += ability.effect.worth(self, scope)
            self._looking_ahead = False
        return total

    def use(self, spell: Card) -> i64:
        """Returns the worth of a spell if it resolved now, looking one spell into the chain."""
        use = use_of(spell.printed)
        if use is None:
            return self._lasting(spell)
        if self._uses_deep > 1:
            return _UNSEEN
        self._uses_deep += 1
        worth = use.effect.worth(self, self.imagine(spell.scope()))
        self._uses_deep -= 1
        return worth

    def _lasting(self, spell: Card) -> i64:
        worth = self._entering(spell) * self.prices.lasting_percent // 100
        if self.prices.aura_gain_percent and spell.zone != STACK:
            gain = best_aura(self.evaluator, grid_card(spell))[0]
            worth += gain * self.prices.aura_gain_percent // 100
        return worth

    # Squares.

    def auras(self, card: GridCard, square: i64) -> i64:
        """Returns the worth of the bonuses that the card would give and get on the square."""
        game = self.game
        if not (card.printed.indexed_abilities or game.modifiers.kinds):
            return 0
        actual, card.square = card.square, square
        total: i64 = 0
        for ability in card.printed.indexed_abilities:
            if isinstance(ability, Static) and not ability.self_only:
                scope = self.imagine(card.scope())
                for other in ability.subject.collect(game, scope):
                    total += self.favor(scope, other.controller) * ability.modifier.rating(self)
        stats = game.modifiers.kinds & (1 << POWER | 1 << TOUGHNESS | 1 << REACH)
        while stats:
            stat = lowest_bit(stats)
            stats &= stats - 1
            for instance in game.modifiers.of(stat):
                aura = instance.ability
                if isinstance(aura, Static) and aura.subject.describes(game, instance, card):
                    total += aura.modifier.rating(self)
        card.square = actual
        return total * self.prices.aura_percent // 100

    def step(self, unit: GridCard, square: i64, taps: bool) -> i64:
        """Returns what a move is worth to the unit's controller."""
        self.evaluator.imagine()
        taps = taps and not has(self.game, unit, KEYWORDS, MOVES_FREELY | MOVES_UNTAPPED)
        self.evaluator.army(unit.controller).move(unit.square, square, taps)
        gain = self.evaluator.gain(unit.controller)
        return gain + self.auras(unit, square) - self.auras(unit, unit.square)

    # What the shared words ask.

    def destruction(self, card: Card) -> i64:
        if not stands(card):
            return self.card_now(card)
        return self.damage(card, self.game.toughness_left(card))

    def damage(self, card: Card, amount: i64) -> i64:
        self.evaluator.imagine()
        army = self.evaluator.army(card.controller)
        if card.index < self.game.seats:
            army.life -= amount
        elif stands(card):
            army.hurt(grid_card(card).square, amount)
        return -self.evaluator.gain(card.controller)

    def draws(self, seat: i64, count: i64) -> i64:
        deck = self.game.zone(seat, DECK).size
        if count > deck:
            return -GAME_POINT
        if deck - count < 6:
            return -30 * count
        return count * (self.prices.draw + (30 if self.game.zone(seat, HAND).size < 4 else 0))

    def readiness(self, card: Card) -> i64:
        if not stands(card):
            return 25
        self.evaluator.imagine()
        army = self.evaluator.army(card.controller)
        unit = grid_card(card)
        if unit.tapped:
            army.add_piece(
                unit.square, True, unit.controller == self.game.active and not unit.acted
            )
            return self.evaluator.gain(unit.controller)
        army.tap(unit.square)
        return -self.evaluator.gain(unit.controller)

    def recurring_ability(self) -> i64:
        return 55

    def number(self, stat: i64, change: i64) -> i64:
        if stat == POWER or stat == EXTRA_TARGETS:
            return 35 * change
        if stat == TOUGHNESS:
            return 25 * change
        if stat == SET_COST or stat == EXTRA_LANDS:
            return -15 * max(change, -2) if stat == SET_COST else 160 * change
        return (-20 if stat == COST else 15 if stat == COUNTER or stat == REACH else 0) * change

    def bits(self, stat: i64, gained: i64) -> i64:
        if stat != KEYWORDS:
            return 0
        return sum(worth for keyword, worth in _KEYWORD_WORTH if gained & keyword)

    def modifier(self, card: Card, modifier: Modifier, until: i64) -> i64:
        """Prices a modifier. A passing one is tried for the rest of this turn's fighting only."""
        lasting = until == INDEFINITELY
        if not (
            isinstance(modifier, ChangeNumber) and modifier.layer == ADJUSTING and stands(card)
        ):
            return modifier.rating(self) // (1 if lasting else 4)
        change = modifier.amount.typical()
        square = grid_card(card).square
        trial = self.evaluator.imagine()
        army = self.evaluator.army(card.controller)
        army.adjust(square, modifier.stat, change)
        if lasting:
            army.pieces[square].loss += modifier.rating(self) * self.prices.change_percent // 100
        else:
            trial.finish_turn()
            army.adjust(square, modifier.stat, -change)
        return self.evaluator.gain(card.controller)
