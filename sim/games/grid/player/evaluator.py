"""The evaluator prices a change to the board by playing out combat with it and without it."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.abilities import Static
from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.query import value
from sim.engine.scopes import AbilityInstance
from sim.engine.streams import folded, mix
from sim.engine.terms import BATTLEFIELD, DECK, HAND, KEYWORDS, NOBODY, POWER, TOUGHNESS, TYPES
from sim.games.grid.player.army import MAX_SUMMON_POWER, Army, Piece, body_worth
from sim.games.grid.player.combat_model import CombatModel
from sim.games.grid.player.outcomes import Outcomes
from sim.games.grid.player.valuation import Valuation
from sim.games.grid.rules.cards import grid_card, is_a
from sim.games.grid.rules.combat import THE_PLAYER, is_fighter
from sim.games.grid.rules.squares import squares_in
from sim.games.grid.rules.state import Grid
from sim.games.grid.terms import (
    ANY_COLOR,
    CHANT,
    COUNTER,
    CREATURE,
    EXTRA_TARGETS,
    LASTING,
    REACH,
    REGENERATION,
)

DRAW_FOR_A_DEATH: Final = 95


def is_trap(spell: Card) -> bool:
    """Tells whether a spell is a chant that is used once."""
    return spell.printed.stats[TYPES] & (CHANT | LASTING) == CHANT


@final
class BoardEvaluator:
    """To price a change, call `imagine`, change the model that it returns, and ask for `gain`."""

    def __init__(self, game: Grid, judge: Judge, valuation: Valuation) -> None:
        self.game: Final = game
        self.judge: Final = judge
        self.valuation: Final = valuation
        self._now: Final = CombatModel()
        self._trial: Final = CombatModel()
        self._spare: Final = CombatModel()
        self._newcomer: Final = Piece()
        """The unit that was last imagined to arrive, which is tried on one square after another."""
        self._newcomer_index: i64 = NOBODY
        self._newcomer_key: i64 = 0
        self._board_key: i64 = NOBODY
        self._outcomes: Final = Outcomes()
        self._board_is_read = False
        self._baseline: i64 = 0
        self._has_baseline = False
        self._real: Final = CombatModel()
        self._is_assuming = False
        self.best_change: Final = CombatModel()
        self.best_gain: i64 = 0
        """The best board for the turn player that `gain` has met since `assume`, and its gain."""

    def forget(self) -> None:
        self._is_assuming = False
        self._board_is_read = self._has_baseline = False
        self._board_key = self._newcomer_index = NOBODY

    def imagine(self) -> CombatModel:
        if not self._board_is_read:
            self._read_board()
        self._trial.copy_from(self._now)
        return self._trial

    def suppose(self, board: CombatModel) -> CombatModel:
        """Imagines another board in place of the real one."""
        self._trial.copy_from(board)
        return self._trial

    def assume(self, board: CombatModel) -> None:
        """Takes a planned board for the real one, so that the judge prices changes to the plan."""
        self._real.copy_from(self._now)
        self._take(board)
        self._is_assuming = True
        self.best_gain = 0

    def stop_assuming(self) -> None:
        self._take(self._real)
        self._is_assuming = False

    def _take(self, board: CombatModel) -> None:
        self._now.copy_from(board)
        self._has_baseline = False
        self._board_key = NOBODY

    def army(self, seat: i64) -> Army:
        """Returns the seat's army on the imagined board."""
        return self._trial.attackers if seat == self.game.active else self._trial.defenders

    def score(self, seat: i64) -> i64:
        """Scores the imagined board for a seat, for comparing it with other imagined boards."""
        return self._seen_by(seat, self.valuation.of(self._trial))

    def gain(self, seat: i64) -> i64:
        if not self._is_assuming:
            return self.score(seat) - self._score_as_it_is(seat)
        # An enemy that is untouched, or has been fought already, leaves the plan nothing to keep.
        is_change = self._trial.attackers.ready == self._now.attackers.ready and (
            self._trial.defenders.fingerprint(0) != self._now.defenders.fingerprint(0)
        )
        self._spare.copy_from(self._trial)
        gain = self.valuation.of(self._spare) - self._score_as_it_is(self.game.active)
        if is_change and gain > self.best_gain:
            self.best_change.copy_from(self._trial)
            self.best_gain = gain
        return self._seen_by(seat, gain)

    def add(self, unit: Card, square: i64) -> None:
        """Imagines the unit newly arrived on the square."""
        army = self.army(unit.controller)
        self._read_newcomer(unit)
        army.hand -= i64(unit.zone == HAND)
        army.pieces[square].copy_from(self._newcomer)
        army.add_piece(square, True, self._may_act_at_once(unit))

    def score_with(self, unit: Card, square: i64) -> i64:
        """Returns the `score` of the real board with the unit added, for its controller.

        The choices of a land's square, of a summon and of its square all ask this.
        """
        if not self._board_is_read:
            self._read_board()
        if self._board_key == NOBODY:
            self._board_key = self.valuation.fingerprint(self._now)
        self._read_newcomer(unit)
        is_attacker = unit.controller == self.game.active
        arrival = square << 2 | i64(is_attacker) << 1 | i64(self._may_act_at_once(unit))
        key = folded(self._newcomer_key, arrival << 1 | i64(unit.zone == HAND))
        if self._newcomer.regeneration:
            key = folded(folded(key, self._now.attackers.mana), self._now.defenders.mana)
        key = mix(self._board_key ^ mix(key))
        if not self._outcomes.has(key):
            self.imagine()
            self.add(unit, square)
            self._outcomes.keep(key, self.valuation.of(self._trial))
        return self._seen_by(unit.controller, self._outcomes.of(key))

    def impact(self, unit: Card, square: i64) -> i64:
        """Returns what the unit would gain at once on the square, beyond standing there."""
        score = self.score_with(unit, square)
        return score - self._score_as_it_is(unit.controller) - self._newcomer.loss

    def _score_as_it_is(self, seat: i64) -> i64:
        if not self._has_baseline:
            self._spare.copy_from(self._now)
            self._baseline = self.valuation.of(self._spare)
            self._has_baseline = True
        return self._seen_by(seat, self._baseline)

    def _seen_by(self, seat: i64, outcome: i64) -> i64:
        return outcome if seat == self.game.active else -outcome

    def _may_act_at_once(self, unit: Card) -> bool:
        return unit.controller == self.game.active and not self.game.summoning_sickness

    def _read_newcomer(self, unit: Card) -> None:
        if unit.index != self._newcomer_index:
            self.read_unit(unit, self._newcomer)
            self._newcomer_index = unit.index
            self._newcomer_key = mix(self._newcomer.fingerprint())

    def _read_board(self) -> None:
        game = self.game
        now = self._now
        self._board_is_read = True
        now.attacker = NOBODY
        now.aim = THE_PLAYER if grid_card(game.cards[1 - game.active]).targeted else 0
        now.blocker = 0
        self._read_army(now.attackers, game.active)
        self._read_army(now.defenders, 1 - game.active)

    def _read_army(self, army: Army, seat: i64) -> None:
        game = self.game
        army.present = army.guards = army.shrouded = army.blockers = army.ready = army.spent = 0
        army.life = game.life(seat)
        army.mana = game.mana(seat, ANY_COLOR)
        army.lands = game.field(seat).lands.filled
        army.income = game.full_mana(seat)
        army.hand = game.zone(seat, HAND).size
        army.deck = game.zone(seat, DECK).size
        army.traps = self._count_traps(seat)
        may_summon = army.hand > 0 and not game.summoning_sickness
        power = min(MAX_SUMMON_POWER, 3 * (army.income + 1) // 4)
        army.expected_summon = power if may_summon else i64(0)
        units = game.field(seat).units
        acting = seat == game.active and not game.tactics_are_over
        for square in squares_in(units.filled):
            unit = units.at(square)
            self.read_unit(unit, army.pieces[square])
            if army.pieces[square].toughness_left > 0:
                may_act = acting and (unit.attacking or game.can_act(unit))
                army.add_piece(square, not unit.tapped, may_act)
            if unit.attacking:
                self._now.attacker = square
            if unit.targeted:
                self._now.aim |= 1 << square
            if unit.blocks != NOBODY:
                self._now.blocker = 1 << square

    def _count_traps(self, seat: i64) -> i64:
        spells = self.game.field(seat).spells
        count: i64 = 0
        for square in squares_in(spells.filled):
            spell = spells.at(square)
            if spell.face_down and (not self.judge.knows(spell) or is_trap(spell)):
                count += 1
        return count

    def read_unit(self, unit: Card, piece: Piece) -> None:
        game = self.game
        piece.power = max(0, value(game, unit, POWER))
        piece.toughness = value(game, unit, TOUGHNESS)
        piece.damage = unit.damage
        piece.reach = value(game, unit, REACH)
        if unit.zone == BATTLEFIELD:
            piece.counter = value(game, unit, COUNTER)
            piece.regeneration = value(game, unit, REGENERATION)
            piece.extra_targets = value(game, unit, EXTRA_TARGETS)
        else:
            piece.counter = self._on_arrival(unit, COUNTER)
            piece.regeneration = self._on_arrival(unit, REGENERATION)
            piece.extra_targets = self._on_arrival(unit, EXTRA_TARGETS)
        piece.keywords = value(game, unit, KEYWORDS)
        piece.heals = is_a(unit, CREATURE)
        piece.fights = is_fighter(game, unit)
        piece.guards = game.guards_line(unit)
        piece.text = self.judge.abilities(unit.definition)
        piece.loss = body_worth(piece.power, piece.toughness, piece.reach) + piece.text
        piece.draws = i64(piece.heals and game.draw_on_death)
        if piece.draws:
            piece.loss = max(10, piece.loss - DRAW_FOR_A_DEATH)

    def _on_arrival(self, unit: Card, stat: i64) -> i64:
        """Returns a number that the unit's own abilities will give it once it has arrived."""
        number: i64 = 0
        for ability in unit.definition.indexed_abilities:
            if isinstance(ability, Static) and ability.self_only and ability.modifier.stat == stat:
                scope = self.judge.imagine(unit.scope())
                instance = AbilityInstance(ability, scope)
                number = ability.modifier.apply(self.game, scope, instance, unit, number)
        return number
