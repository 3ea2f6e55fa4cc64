"""The Ijinden heuristic places mana, develops its board, uses what helps, and then attacks."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from sim.engine.actions import ACCEPT, PASS, card_of, verb_of
from sim.engine.agent import Agent
from sim.engine.cards import Card
from sim.engine.knowledge import look_alike
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, COLORS, FACE_DOWN, GRAVEYARD, HAND, TYPES
from sim.games.ijinden.player.ambush import ambush_of
from sim.games.ijinden.player.caution import IjindenForesight, IjindenTolls
from sim.games.ijinden.player.judge import IjindenJudge
from sim.games.ijinden.player.ordering import (
    answers_to_come,
    gains_before_placing,
    unlocks_a_better_summon,
)
from sim.games.ijinden.player.position_score import estimate_lead
from sim.games.ijinden.player.race import GAME_POINT
from sim.games.ijinden.player.synergies import new_colors
from sim.games.ijinden.player.tactics import AttackPlanner, BattleReader, next_blocker
from sim.games.ijinden.rules.battle import ATTACKING, BLOCKING, FIGHTING, is_blocked
from sim.games.ijinden.rules.offers import meets_conditions
from sim.games.ijinden.rules.state import Ijinden, ijinden
from sim.games.ijinden.rules.turn import SETTING_UP, TURN
from sim.games.ijinden.rules.using import RESOLVING
from sim.games.ijinden.terms import (
    ATTACK,
    BLOCK,
    COST,
    HAIKEI,
    IJIN,
    LEVEL_TO_USE,
    MAHOU,
    MANA,
    MARYOKU,
    PLACE,
    PLACE_FACE_DOWN,
    PLAY,
)


@final
class IjindenHeuristic(Agent):
    def __init__(self, is_careful: bool = True) -> None:
        """A careful player tries a risky choice on a copy first."""
        super().__init__()
        self._is_careful = is_careful
        self._foresight: IjindenForesight | None = None
        self._planner: AttackPlanner | None = None

    def start_game(self, key: i64, seat: i64) -> None:
        super().start_game(key, seat)
        if self._planner is not None:
            self._planner.forget()

    def choose(self, state: State) -> i64:
        chosen = self._first_thought(ijinden(state))
        return self.foresight(state).safe_choice(chosen) if self._is_careful else chosen

    def foresight(self, state: State) -> IjindenForesight:
        foresight = self._foresight
        if foresight is None or foresight.state is not state:
            guide = IjindenHeuristic(False)
            foresight = self._foresight = IjindenForesight(state, guide, IjindenTolls(state))
        return foresight

    def _first_thought(self, game: Ijinden) -> i64:
        planner = self._planner_for(game)
        judge = planner.judge
        judge.take_seat(game.decider)
        question = game.frame.node
        if question is ATTACKING:
            return _option_for(game, ATTACK, planner.next_attacker(True))
        planner.forget()
        if question is TURN:
            return _main_action(game, planner)
        if question is BLOCKING:
            return _option_for(game, BLOCK, next_blocker(planner.reader))
        if question is FIGHTING:
            return _next_fight(game)
        if question is SETTING_UP:
            return PASS if _is_playable_hand(game) else ACCEPT
        return judge.best_answer()

    def appraise(self, state: State, side: i64) -> i64:
        return estimate_lead(self._planner_for(ijinden(state)).judge, side)

    def judge_of(self, game: Ijinden) -> IjindenJudge:
        """Returns the judge, which remembers what it worked out for the last choice."""
        return self._planner_for(game).judge

    def _planner_for(self, game: Ijinden) -> AttackPlanner:
        planner = self._planner
        if planner is None or planner.game is not game:
            planner = self._planner = AttackPlanner(BattleReader(IjindenJudge(game)))
        return planner


def _is_playable_hand(game: Ijinden) -> bool:
    """Judges an opening hand, which needs Ijin. Any card can be mana, so one Maryoku will do."""
    hand = game.zone(game.decider, HAND)
    maryoku: i64 = 0
    ijin: i64 = 0
    early: i64 = 0
    for card in hand.cards:
        stats = card.printed.stats
        maryoku += stats[TYPES] & MARYOKU != 0
        ijin += stats[TYPES] & IJIN != 0
        early += stats[TYPES] & IJIN != 0 and stats[LEVEL_TO_USE] <= 3
    worth = 10 * min(maryoku, 2) + 80 * min(ijin, 2) + 60 * min(early, 2)
    return maryoku > 0 and worth - 55 * max(0, maryoku - hand.size // 2) >= 160


def _main_action(game: Ijinden, planner: AttackPlanner) -> i64:
    """Picks a main-phase action. Mahou come late, since paying for one lowers the mana level."""
    judge = planner.judge
    chosen = _best_placement(game, judge) if game.placements else i64(PASS)
    if chosen != PASS:
        return _play_before(game, judge, chosen)
    if _is_offered(game, PLAY):
        chosen = _best_play(game, judge, False)
        if chosen == PASS:
            chosen = _best_play(game, judge, True)
    if chosen == PASS and _is_offered(game, ATTACK):
        chosen = _option_for(game, ATTACK, planner.next_attacker(False))
    return chosen


def _play_before(game: Ijinden, judge: IjindenJudge, placement: i64) -> i64:
    """Returns a play that should come before the placement, or else the placement."""
    placed, face_down = game.cards[card_of(placement)], verb_of(placement) == PLACE_FACE_DOWN
    for position in range(game.options.size):
        option = game.options.at(position)
        card = game.cards[card_of(option)]
        is_play = verb_of(option) == PLAY and card is not placed
        if is_play and gains_before_placing(card.printed, face_down):
            is_ijin = card.printed.stats[TYPES] & IJIN != 0
            is_outdone = is_ijin and unlocks_a_better_summon(judge, placed, face_down, card)
            if not is_outdone and judge.card_in(card, BATTLEFIELD, 0) > 0:
                return option
    return placement


def _is_offered(game: Ijinden, verb: i64) -> bool:
    options = game.options
    return any(verb_of(options.at(position)) == verb for position in range(options.size))


def _best_placement(game: Ijinden, judge: IjindenJudge) -> i64:
    best: i64 = PASS
    most: i64 = 0
    for position in range(game.options.size):
        option = game.options.at(position)
        verb = verb_of(option)
        if verb != PLACE and verb != PLACE_FACE_DOWN:
            continue
        card = game.cards[card_of(option)]
        if game.has_ambushes and ambush_of(card) is not None:
            needed = new_colors(judge, card.owner, card.printed.stats[COLORS]) > 0
            manner = i64(0) if needed else i64(FACE_DOWN)
            is_right_way_up = needed == (verb == PLACE)
            gain = 1000 + judge.card_in(card, MANA, manner) if is_right_way_up else i64(1)
        elif verb == PLACE:
            worth = judge.card_in(card, MANA, 0)
            gain = 1000 + worth if worth >= 0 else worth
        elif card.printed.stats[TYPES] & MARYOKU == 0:
            gain = _need_for_a_level(game, judge, card) - judge.card_now(card)
        else:
            continue
        if gain > most:
            best, most = option, gain
    return best


def _need_for_a_level(game: Ijinden, judge: IjindenJudge, placed: Card) -> i64:
    """Returns the worth of one more mana level to the cards that stay in hand, above all now."""
    level, colors = judge.mana_level_and_colors(game.decider)
    waiting = False
    summon_without: i64 = 0
    summon_with: i64 = 0
    for card in game.zone(game.decider, HAND).cards:
        stats = card.printed.stats
        needed = stats[LEVEL_TO_USE]
        waiting = waiting or (card is not placed and level < needed <= level + 4)
        if stats[TYPES] & IJIN and game.summons and meets_conditions(game, card, level + 1, colors):
            worth = judge.summon(card)
            if needed <= level:
                summon_without = max(summon_without, worth)
            if card is not placed:
                summon_with = max(summon_with, worth)
    worth = judge.card_in(placed, MANA, FACE_DOWN)
    return (worth + 55 if waiting else worth // 3) + 3 * (summon_with - summon_without) // 4


def _best_play(game: Ijinden, judge: IjindenJudge, mahou: bool) -> i64:
    best: i64 = PASS
    most: i64 = 0
    for position in range(game.options.size):
        option = game.options.at(position)
        card = game.cards[card_of(option)]
        if verb_of(option) == PLAY and (card.printed.stats[TYPES] & MAHOU != 0) == mahou:
            gain = _casting(game, judge, card) if mahou else judge.card_in(card, BATTLEFIELD, 0)
            if gain > 0 and not mahou:
                answers = answers_to_come(judge, card)
                # A Haikei needs no summon, so it can go before an Ijin that does not answer it.
                if answers > 0 or card.printed.stats[TYPES] & HAIKEI:
                    gain += GAME_POINT // 2 + max(answers, 0)
            if gain > most:
                best, most = option, gain
    return best


def _casting(game: Ijinden, judge: IjindenJudge, card: Card) -> i64:
    gain = RESOLVING.worth(judge, judge.imagine(card.scope())) - judge.card_now(card) // 4
    cost = game.number(card, COST)
    if gain <= 0 or cost == 0:
        return gain
    losses = [
        judge.card_now(mana) - judge.card_in(mana, GRAVEYARD, 0)
        for mana in game.zone(game.decider, MANA).cards
    ]
    return gain - sum(sorted(losses)[:cost])


def _next_fight(game: Ijinden) -> i64:
    """Picks blocked attackers first, since a legacy may yet stop an unblocked one."""
    for position in range(game.options.size):
        attacker = game.cards[card_of(game.options.at(position))]
        if is_blocked(game, attacker):
            return game.options.at(position)
    return game.options.at(0)


def _option_for(game: Ijinden, verb: i64, card: Card | None) -> i64:
    """Returns the action on offer for this card, or for the twin that stands for it."""
    if card is not None:
        for position in range(game.options.size):
            option = game.options.at(position)
            if verb_of(option) == verb:
                offered = game.cards[card_of(option)]
                if offered is card or look_alike(game, game.decider, offered, card):
                    return option
    return PASS
