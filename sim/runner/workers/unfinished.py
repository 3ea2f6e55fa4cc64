"""This module stops a study whose games do not finish, before it spends hours on them."""

from sim.engine.errors import InputError
from sim.engine.playout import GameTable
from sim.engine.terms import TIMEOUT
from sim.messages import _

FEWEST_CUT_OFF = 3
FEWEST_LATER = 25
"""The fewest cut-off games past a point's opening, so that chance does not end a long study."""
LEAST_SHARE = 0.25
WASTED_GAMES = 2
"""The work that may go on cut-off games, in multiples of the limit on one game's work."""
LOOPS_A_LIMIT = 10
"""A loop wastes at least one part in this many of the limit, however soon it is found."""


class EndlessError(InputError):
    """Too many games were cut off, at too great a cost."""


class TimeoutGuard:
    """This guard watches one run of games. It counts work, not time, so all machines stop alike."""

    def __init__(self, first: int) -> None:
        self._first = first
        self._fewest = FEWEST_LATER if first else FEWEST_CUT_OFF
        self._cut_off: list[tuple[int, int]] = []
        self._wasted = 0

    def note(self, index: int, table: GameTable) -> None:
        if table.state.status != TIMEOUT:
            return
        self._cut_off.append((index, table.state.turn))
        state = table.state
        is_loop = state.ran_away or state.turn < state.turn_limit
        self._wasted += max(table.work(), state.work.limit // LOOPS_A_LIMIT if is_loop else 0)
        count, played = len(self._cut_off), index + 1 - self._first
        is_costly = self._wasted >= WASTED_GAMES * state.work.limit
        if is_costly and count >= max(self._fewest, LEAST_SHARE * played):
            raise EndlessError(
                _(
                    "The games do not finish, so the study has stopped: {count} of {played} were "
                    "cut off, as loops or as far too long. The first was game {index}, in turn "
                    "{turn}. Look for abilities that set each other off, or for a setting under "
                    "which neither side can win. To watch a game, use `tenbin run` with "
                    "`-n {few} --out DIR`, and then `tenbin replay`.",
                    count=count,
                    played=played,
                    index=self._cut_off[0][0],
                    turn=self._cut_off[0][1],
                    few=self._cut_off[0][0] + 1,
                )
            )
