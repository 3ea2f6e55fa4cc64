"""The learned valuation corrects the combat model's lead with a small integer network.

Each of a board's facts is a row of `LANES` weights, and the rows are summed. The first sum counts
as it is. Each other has what is negative cut off, and then a weight of its own.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from sim.engine.streams import folded, mix
from sim.games.grid.player.combat_model import CombatModel
from sim.games.grid.player.facts import Facts
from sim.games.grid.player.outcomes import Outcomes
from sim.games.grid.player.valuation import Valuation
from sim.games.grid.rules.state import Grid

LOG_ODDS: Final = 640
"""The value that multiplies the odds of winning by e."""
ONE: Final = 512
"""A weight of 1."""
LANES: Final = 16
LANES_A_WORD: Final = 4
"""So many weights share a word, in which one addition sums them all."""
LANE_BITS: Final = 15

_LANE: Final = (1 << LANE_BITS) - 1
_ZERO: Final = 1 << LANE_BITS - 1
"""A lane counts from here, so that a negative sum borrows nothing from the next."""
_ZEROS: Final = _ZERO | _ZERO << LANE_BITS | _ZERO << 2 * LANE_BITS | _ZERO << 3 * LANE_BITS
_CERTAIN: Final = 4
"""The factor by which a decided game outweighs the combat model's price for it."""
_MOST_LOSS: Final = 2000


@final
class ValueNetwork:
    def __init__(self, words: list[int], outputs: list[int]) -> None:
        """`words` holds the rows, four words to each, and `outputs` each lane's own weight."""
        self._words: Final = vec[i64](words)
        self._outputs: Final = vec[i64](outputs)

    def correction(self, facts: Facts) -> i64:
        words = self._words
        first: i64 = _ZEROS
        second: i64 = _ZEROS
        third: i64 = _ZEROS
        fourth: i64 = _ZEROS
        for position in range(facts.size):
            at = 4 * facts.rows[position]
            first += words[at]
            second += words[at + 1]
            third += words[at + 2]
            fourth += words[at + 3]
        total = min((first & _LANE) - _ZERO, 0) * self._outputs[0]
        total += self._weigh(first, 0) + self._weigh(second, 4)
        total += self._weigh(third, 8) + self._weigh(fourth, 12)
        return total * LOG_ODDS // (ONE * ONE)

    def _weigh(self, sums: i64, first_lane: i64) -> i64:
        total: i64 = 0
        for lane in range(i64(LANES_A_WORD)):
            size = (sums >> LANE_BITS * lane & _LANE) - _ZERO
            total += (size & ~(size >> 63)) * self._outputs[first_lane + lane]
        return total


@final
class LearnedValuation(Valuation):
    def __init__(self, game: Grid, network: ValueNetwork) -> None:
        self._game: Final = game
        self._network: Final = network
        self.facts: Final = Facts(game)
        self._outcomes: Final = Outcomes()
        self._spare: Final = CombatModel()

    def of(self, board: CombatModel) -> i64:
        board.finish_turn()
        board.attackers.clean_up()
        if board.attackers.life <= 0 or board.defenders.life <= 0:
            return _CERTAIN * board.lead()
        key = self.fingerprint(board)
        if not self._outcomes.has(key):
            guess = self.read(board)
            self._outcomes.keep(key, guess + self._network.correction(self.facts))
        return self._outcomes.of(key)

    def read(self, board: CombatModel) -> i64:
        """Takes the facts of a board whose turn has ended, and returns the lead to correct."""
        now = board.lead()
        self.facts.tell_board(board.attackers, board.defenders, self._game.active)
        board.play_reply()
        loss = min(now - board.lead(), _MOST_LOSS) if board.attackers.life > 0 else i64(_MOST_LOSS)
        self.facts.tell_reply(board.attackers, board.defenders, loss)
        return now - loss // 4

    def fingerprint(self, board: CombatModel) -> i64:
        key = mix(board.fingerprint() ^ board.attackers.means())
        return mix(folded(folded(key, self._game.active), board.defenders.means()))

    def trap(self, board: CombatModel) -> i64:
        self._spare.copy_from(board)
        self._spare.attackers.traps += 1
        self._spare.attackers.hand -= 1
        return self.of(self._spare) - self.of(board)
