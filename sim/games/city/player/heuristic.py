"""This player develops its board, races the boss, and keeps back blockers for the next attack."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import ACCEPT, PASS, card_of
from sim.engine.agent import Agent
from sim.engine.state import State
from sim.engine.terms import HAND, TYPES
from sim.games.city.player.attacks import AttackPlan
from sim.games.city.player.blocks import BlockPlan
from sim.games.city.player.caution import CityForesight
from sim.games.city.player.hand_worth import lands_in_hand
from sim.games.city.player.judge import CityJudge
from sim.games.city.player.lands import best_land
from sim.games.city.player.plays import Planner
from sim.games.city.rules.setting_up import DECIDING, MULLIGANS, MULLIGANS_TAKEN
from sim.games.city.rules.state import City, city
from sim.games.city.rules.team_memory import TeamMemory
from sim.games.city.terms import CITY
from sim.magic.rules.cards import Activated, Spell, face
from sim.magic.rules.combat import ATTACKING, BLOCKING
from sim.magic.rules.priority import ORDERING, Priority
from sim.magic.rules.targets import ChooseTargets
from sim.magic.terms import (
    BEGINNING_OF_COMBAT,
    DECLARE_BLOCKERS,
    END_STEP,
    FIRST_MAIN,
    LAND,
    MANA_VALUE,
    SECOND_MAIN,
)

_LONG_TURN: Final = 2000
"""The decisions in a turn after which a player takes a combination to be endless, and stops."""


@final
class CityHeuristic(Agent):
    def __init__(self, is_careful: bool = True) -> None:
        """A careful player tries a risky choice on a copy first."""
        super().__init__()
        self._is_careful = is_careful
        self._is_new_to_the_game = True

    def start_game(self, key: i64, seat: i64) -> None:
        super().start_game(key, seat)
        self._is_new_to_the_game = True

    def choose(self, state: State) -> i64:
        game = city(state)
        decider = _decider_of(game)
        if self._is_new_to_the_game:
            self._is_new_to_the_game = False
            decider.forget()
        game.stat_cache.begin(game)
        try:
            chosen = decider.choose()
            return decider.safe_choice(chosen) if self._is_careful else chosen
        finally:
            game.stat_cache.end()

    def appraise(self, state: State, side: i64) -> i64:
        race = city(state).race
        race.update()
        return race.lead() if side == CITY else -race.lead()


def _decider_of(game: City) -> Decider:
    memory = game.team_memory
    if isinstance(memory, Decider):
        return memory
    decider = Decider(game)
    game.team_memory = decider
    return decider


@final
class Decider(TeamMemory):
    """This object decides for all the seats that the heuristic plays, and keeps their plans."""

    def __init__(self, game: City) -> None:
        self.game: Final = game
        self.judge: Final = CityJudge(game)
        self.planner: Final = Planner(self.judge)
        self.attack: Final = AttackPlan(self.judge)
        self.defense: Final = BlockPlan(self.judge)
        self._foresight: CityForesight | None = None

    def foresight(self) -> CityForesight:
        foresight = self._foresight
        if foresight is None:
            foresight = self._foresight = CityForesight(self.judge, CityHeuristic(False))
        return foresight

    def safe_choice(self, chosen: i64) -> i64:
        question = self.game.frame.node
        if question is BLOCKING or question is ORDERING or question is MULLIGANS:
            return chosen
        foresight = self.foresight()
        is_passing = chosen == PASS and isinstance(question, Priority)
        safe = foresight.pass_or_last_stand() if is_passing else foresight.safe_choice(chosen)
        if safe != chosen:
            self.planner.rule_out(chosen)
        return safe

    def forget(self) -> None:
        self.judge.forget()
        self.planner.forget()
        if self._foresight is not None:
            self._foresight.forget()

    def choose(self) -> i64:
        game, judge = self.game, self.judge
        question = game.frame.node
        if isinstance(question, Priority):
            return self._use_priority()
        if question is ORDERING:
            return game.options.at(0)
        if question is MULLIGANS:
            judge.moment.touch(1 << game.decider)  # the forecast reads the size of the hands
        judge.read_position()
        if question is ATTACKING:
            return self.attack.next_attacker()
        if question is BLOCKING:
            return self.defense.next_block()
        if question is MULLIGANS:
            return self._settle_hand()
        if isinstance(question, ChooseTargets):
            ability = game.stack[-1].ability
            if isinstance(ability, Activated) and ability.taps:
                judge.tapping = game.card(game.frame.source).index
        return judge.best_answer()

    def _use_priority(self) -> i64:
        game = self.game
        if game.decisions - game.decisions_before_turn > _LONG_TURN:
            return PASS
        if not self._is_time_to_act():
            return PASS
        land = best_land(self.judge)
        return self.planner.best_play() if land == PASS else land

    def _is_time_to_act(self) -> bool:
        game = self.game
        if game.stack:
            top = game.stack[-1]
            return top.controller == game.enemy and isinstance(top.ability, Spell)
        phase = game.phase
        if game.active == game.enemy:
            return phase == BEGINNING_OF_COMBAT or phase == DECLARE_BLOCKERS or phase == END_STEP
        return phase == FIRST_MAIN or phase == DECLARE_BLOCKERS or phase == SECOND_MAIN

    def _settle_hand(self) -> i64:
        game = self.game
        if game.frame.step == DECIDING:
            return PASS if _is_worth_keeping(game, game.frame[MULLIGANS_TAKEN]) else ACCEPT
        worst = game.options.at(0)
        for option in game.options.to_list():
            card, rival = game.cards[card_of(option)], game.cards[card_of(worst)]
            if self.judge.card_now(card) < self.judge.card_now(rival):
                worst = option
        return worst


def _is_worth_keeping(game: City, mulligans: i64) -> bool:
    """The first mulligan is free, so the first hand has to be a good one."""
    lands = lands_in_hand(game, game.decider)
    if mulligans > 0:
        return 2 <= lands <= 5 or (mulligans > 1 and 1 <= lands <= 6) or mulligans > 2
    cheap_mana: i64 = 0
    for card in game.zone(game.decider, HAND).cards:
        is_cheap = card.printed.stats[TYPES] & LAND == 0 and card.printed.stats[MANA_VALUE] <= 2
        if is_cheap and face(card).mana_abilities:
            cheap_mana += 1
    return 2 <= lands <= 4 and 3 <= lands + cheap_mana <= 5
