"""These senses tell the practised player of Ijinden's mana, guardians and battles."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.agents.senses import ANSWER, GAME_TOPIC, Senses
from sim.agents.sight import Sight
from sim.engine.actions import PASS, PICK, IntList, card_of, verb_of
from sim.engine.cards import Card
from sim.engine.query import has
from sim.engine.state import State
from sim.engine.terms import ATTACKS, BATTLEFIELD, COLORS, ENTERS, HAND, KEYWORDS, POWER, TYPES
from sim.games.ijinden.player.heuristic import IjindenHeuristic
from sim.games.ijinden.player.judge import IjindenJudge
from sim.games.ijinden.player.race import GAME_POINT
from sim.games.ijinden.player.synergies import new_colors
from sim.games.ijinden.rules.battle import (
    ATTACKING,
    BLOCKING,
    FIGHTING,
    is_ready_to_block,
    pressure,
)
from sim.games.ijinden.rules.offers import has_color
from sim.games.ijinden.rules.state import Ijinden, ijinden
from sim.games.ijinden.rules.timing import SETTLE
from sim.games.ijinden.rules.turn import SETTING_UP, TURN
from sim.games.ijinden.rules.using import RESOLVING, PayingMana
from sim.games.ijinden.terms import (
    ATTACK,
    COST,
    IJIN,
    LEVEL_TO_USE,
    MAHOU,
    MANA,
    MARYOKU,
    PLACE,
    PLACE_FACE_DOWN,
    PLAY,
    WATCHER,
)

_PLACING: Final = GAME_TOPIC
_PLACING_FACE_DOWN: Final = GAME_TOPIC + 1
_ENTERING: Final = GAME_TOPIC + 2
_CASTING: Final = GAME_TOPIC + 3
_ATTACKING: Final = GAME_TOPIC + 4
_PICKING: Final = GAME_TOPIC + 5  # and the next, for the other side's cards

_A_STEP_OF_POWER: Final = 500
_QUESTIONS_A_READING: Final = 8
"""So many of abilities' questions are answered from one reading of the board, which is dear."""


@final
class _Front:
    """A front is one side's battlefield, in a few numbers."""

    def __init__(self) -> None:
        self.guardians: i64 = 0
        self.ijin: i64 = 0
        self.strongest: i64 = 0
        self.blockers: i64 = 0
        """The number of Ijin that can block. The next three are their power."""
        self.strongest_blocker: i64 = 0
        self.weakest_blocker: i64 = 0
        self.all_blockers: i64 = 0

    def read(self, game: Ijinden, seat: i64) -> None:
        self.guardians = self.ijin = self.strongest = self.blockers = 0
        self.strongest_blocker = self.weakest_blocker = self.all_blockers = 0
        for card in game.zone(seat, BATTLEFIELD).cards:
            if card.face_down:
                self.guardians += 1
            elif game.is_ijin(card):
                power = _power(game, card)
                self.ijin += 1
                self.strongest = max(self.strongest, power)
                if is_ready_to_block(game, card):
                    self.blockers += 1
                    self.all_blockers += power
                    self.strongest_blocker = max(self.strongest_blocker, power)
                    if self.blockers == 1 or power < self.weakest_blocker:
                        self.weakest_blocker = power


@final
class IjindenSenses(Senses):
    def __init__(self) -> None:
        heuristic = IjindenHeuristic()
        super().__init__(heuristic)
        self._heuristic: Final = heuristic
        self._board: Final = IntList()
        """The rows of the board as it was last read: in this turn, by this seat."""
        self._board_turn: i64 = 0
        self._board_seat: i64 = 0
        self._board_serves_until: i64 = -1
        self._own: Final = _Front()
        self._enemy: Final = _Front()
        self._usual_worth: i64 = 0

    def start_game(self, key: i64, seat: i64) -> None:
        super().start_game(key, seat)
        self._board_serves_until = -1

    def is_worth_a_thought(self, state: State) -> bool:
        """The heuristic works a battle out, and takes a win that is on the board."""
        game = ijinden(state)
        question = game.frame.node
        if question is ATTACKING or question is BLOCKING or question is FIGHTING:
            return False
        if question is SETTLE or isinstance(question, PayingMana):
            return False  # practice gains nothing on these
        judge = self._heuristic.judge_of(game)
        judge.ignores_lethal = False
        may_attack = question is TURN and not game.battled
        return not (may_attack and judge.race.spare_blockers(1 - game.decider) < 0)

    def is_safe(self, state: State, chosen: i64) -> bool:
        game = ijinden(state)
        if _is_asked_by_an_ability(game):
            loss = self._usual_worth - self.worth_of_answer(self._heuristic.judge_of(game), chosen)
            if game.decider != game.active and loss > GAME_POINT // 2:
                return False  # the usual answer stops a winning attack
        return self._heuristic.foresight(state).safe_choice(chosen) == chosen

    def read_position(self, state: State, sight: Sight, usual: i64) -> None:
        game = ijinden(state)
        judge = self._heuristic.judge_of(game)
        super().read_position(state, sight, usual)
        sight.count(8 * game.placements)
        sight.count(8 * game.summons)
        sight.whether(game.battled)
        sight.count(4 * game.phase)
        if _is_asked_by_an_ability(game):
            self._usual_worth = self.worth_of_answer(judge, usual)
            is_own = self._board_turn == game.turn and self._board_seat == game.decider
            if is_own and game.decisions <= self._board_serves_until:
                sight.repeat(self._board)
                return
        self._read_board(judge, sight)

    def read_option(self, state: State, sight: Sight, option: i64, usual: i64) -> None:
        super().read_option(state, sight, option, usual)
        game = ijinden(state)
        judge = self._heuristic.judge_of(game)
        verb, card = verb_of(option), game.cards[card_of(option)]
        if verb == PLACE:
            sight.topic(_PLACING)
            sight.whether(new_colors(judge, card.owner, card.printed.stats[COLORS]) > 0)
            sight.worth(judge.arrival(card, MANA))
        elif verb == PLACE_FACE_DOWN:
            sight.topic(_PLACING_FACE_DOWN)
            _read_card_in_hand(judge, sight, card)
        elif verb == PLAY:
            self._read_play(judge, sight, card)
        elif verb == ATTACK:
            self._read_attack(judge, sight, card)
        elif _is_asked_by_an_ability(game):
            self._read_answer(judge, sight, option, usual)

    def _read_board(self, judge: IjindenJudge, sight: Sight) -> None:
        game, start = judge.game, sight.size
        _read_hand(judge, sight)
        self.read_cards(game, sight)
        self._read_player(judge, sight, game.decider, self._own)
        self._read_player(judge, sight, 1 - game.decider, self._enemy)
        sight.copy_to(self._board, start)
        self._board_turn, self._board_seat = game.turn, game.decider
        self._board_serves_until = game.decisions + _QUESTIONS_A_READING

    def _read_player(self, judge: IjindenJudge, sight: Sight, seat: i64, front: _Front) -> None:
        front.read(judge.game, seat)
        self.read_side(judge.game, sight, seat)
        sight.count(2 * judge.mana_level_and_colors(seat)[0])
        sight.count(4 * front.guardians)
        sight.count(4 * front.ijin)
        sight.count(4 * front.blockers)
        sight.count(front.strongest)
        sight.difference(3 * judge.race.spare_blockers(seat))

    def _read_play(self, judge: IjindenJudge, sight: Sight, card: Card) -> None:
        game, stats = judge.game, card.printed.stats
        level = judge.mana_level_and_colors(card.owner)[0]
        if stats[TYPES] & MAHOU:
            sight.topic(_CASTING)
            sight.count(2 * (level - stats[COST]))
            sight.worth(RESOLVING.worth(judge, judge.imagine(card.scope())))
            return
        sight.topic(_ENTERING)
        sight.count(3 * (level - stats[LEVEL_TO_USE]))
        sight.worth(judge.arrival(card, BATTLEFIELD))
        sight.worth(judge.other_triggers(card, ENTERS + BATTLEFIELD))
        if stats[TYPES] & IJIN:
            sight.difference(2 * (stats[POWER] // _A_STEP_OF_POWER - self._enemy.strongest))
            sight.count(8 * game.summons)

    def _read_attack(self, judge: IjindenJudge, sight: Sight, card: Card) -> None:
        game, enemy = judge.game, self._enemy
        card.attacking = True  # for its bonuses
        power = _power(game, card)
        card.attacking = False
        sight.topic(_ATTACKING)
        sight.difference(2 * (power - enemy.strongest_blocker))
        sight.difference(2 * (power - enemy.weakest_blocker))
        sight.difference(power - enemy.all_blockers)
        sight.count(8 * pressure(game, card))
        sight.whether(has(game, card, KEYWORDS, WATCHER))
        sight.worth(judge.triggers(card, card.definition, ATTACKS))

    def _read_answer(self, judge: IjindenJudge, sight: Sight, option: i64, usual: i64) -> None:
        game = judge.game
        if option != usual:
            worth = self.worth_of_answer(judge, option)
            sight.topic(ANSWER)
            sight.worth(worth - self._usual_worth)
            if option != PASS:
                sight.worth(worth)
        card = game.cards[card_of(option)]
        if verb_of(option) == PICK and card.index >= game.seats and judge.knows(card):
            sight.topic(_PICKING + i64(card.controller != game.decider))
            if card.zone != BATTLEFIELD:
                _read_card_in_hand(judge, sight, card)


def _is_asked_by_an_ability(game: Ijinden) -> bool:
    return game.frame.node is not TURN and game.frame.node is not SETTING_UP


def _power(game: Ijinden, card: Card) -> i64:
    return game.power(card) // _A_STEP_OF_POWER


def _read_hand(judge: IjindenJudge, sight: Sight) -> None:
    """Counts the Maryoku, and the Ijin that can be summoned by the next level and only later."""
    level, colors = judge.mana_level_and_colors(judge.seat)
    maryoku: i64 = 0
    soon: i64 = 0
    later: i64 = 0
    off_color: i64 = 0
    for card in judge.game.zone(judge.seat, HAND).cards:
        stats = card.printed.stats
        if stats[TYPES] & MARYOKU:
            maryoku += 1
        elif not has_color(stats[COLORS], colors):
            off_color += 1
        if stats[TYPES] & IJIN:
            soon += stats[LEVEL_TO_USE] <= max(level + 1, i64(2))
            later += stats[LEVEL_TO_USE] > max(level + 1, i64(2))
    sight.count(5 * maryoku)
    sight.count(5 * soon)
    sight.count(5 * later)
    sight.count(5 * off_color)


def _read_card_in_hand(judge: IjindenJudge, sight: Sight, card: Card) -> None:
    """Tells how soon a known card could be played, and how many like it are in hand."""
    level, colors = judge.mana_level_and_colors(card.owner)
    stats = card.printed.stats
    copies: i64 = 0
    for other in judge.game.zone(judge.seat, HAND).cards:
        copies += other.printed is card.printed
    sight.difference(3 * (stats[LEVEL_TO_USE] - level))
    sight.whether(has_color(stats[COLORS], colors))
    sight.count(8 * copies)
