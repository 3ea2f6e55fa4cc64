"""This module has the dice answer for the enemy where it could decline or stop (C15)."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.actions import PASS
from sim.engine.state import State
from sim.engine.words.selections import OnCards, Some
from sim.magic.rules.targets import MODE_COUNT, ChooseModes, ChooseTargets
from sim.magic.words.library import Search
from sim.magic.words.picks import Pick


def answer_by_chance(state: State, takes_all: bool) -> i64:
    """Each number of picks is as likely as any other, so "may" and "up to 1" are a coin.

    If stopping were one option among the cards, fifty citizens would make it all but impossible.
    """
    others = state.options.size - 1
    node = state.frame.node
    is_a_search = isinstance(node, Search) or (isinstance(node, Pick) and node.is_a_search)
    may_stop = not (takes_all or is_a_search)
    if may_stop and state.dice.below(min(_picks_left(state), others) + 1) == 0:
        return PASS
    answers = [option for option in state.options.to_list() if option != PASS]
    return answers[state.dice.below(others) if others > 1 else i64(0)]


def _picks_left(state: State) -> i64:
    frame = state.frame
    node = frame.node
    if isinstance(node, ChooseModes):
        return node.modal.most.value(state, frame) - frame[MODE_COUNT]
    if isinstance(node, ChooseTargets):
        return node.target.most.value(state, frame) - frame.picked.size
    if isinstance(node, OnCards) and isinstance(node.selection, Some):
        return node.selection.most.value(state, frame) - frame.picked.size
    return 1
