"""These words have players vote between two words (CR 701.38)."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import NO_ANSWER, OPTION, action, detail_of
from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.nodes import Effect, Selector
from sim.engine.scopes import Binding, Frame, Scope
from sim.engine.state import State
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.references import Named
from sim.messages import _

WORDS: Final = Vocabulary()


def _ballot(option: str) -> str:
    return f"voters for {option}"


@final
class Vote(Effect):
    """The players vote in turn, from the ability's own on. `frame.step` counts their votes."""

    def __init__(self, voters: Selector, first: str, second: str, effect: Effect) -> None:
        self.voters = voters
        self.options = [first, second]
        self.effect = effect

    def binds_names(self) -> list[str]:
        return [_ballot(option) for option in self.options]

    def _in_turn(self, state: State, scope: Scope) -> list[Card]:
        voters = self.voters.collect(state, scope)
        return [voter for voter in voters if voter.index >= scope.controller] + [
            voter for voter in voters if voter.index < scope.controller
        ]

    def _open_ballots(self, scope: Scope) -> None:
        for option in self.options:
            scope.bind(_ballot(option), [])

    def _cast_vote(self, scope: Scope, voter: Card, option: i64) -> None:
        name = _ballot(self.options[option])
        earlier = scope.lookup(name)
        refs: list[int] = [voter.ref] if earlier is None else [*earlier.refs, voter.ref]
        scope.bindings = Binding(name, refs, len(refs), scope.bindings)

    def run(self, state: State, frame: Frame) -> None:
        answer, voters = frame.take_answer(), self._in_turn(state, frame)
        if answer == NO_ANSWER:
            self._open_ballots(frame)
        else:
            self._cast_vote(frame, voters[frame.step], detail_of(answer))
            frame.step += 1
        if frame.step == len(voters):
            frame.finish()
            state.call(self.effect)
        else:
            for option in range(len(self.options)):
                state.offer(action(OPTION, 0, option))
            state.ask(voters[frame.step].index)

    def _worth_if(self, judge: Judge, scope: Scope, voters: list[Card], option: i64) -> i64:
        """Expects the judge's team to vote for the option, and the others against it."""
        imagined, team = scope.fork(), judge.state.team(judge.seat)
        for voter in voters:
            is_ally = judge.state.team(voter.index) == team
            self._cast_vote(imagined, voter, option if is_ally else 1 - option)
        return self.effect.worth(judge, imagined)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        imagined, voters = scope.fork(), self._in_turn(judge.state, scope)
        self._open_ballots(imagined)
        favor = judge.favor(scope, judge.seat)
        first = favor * self._worth_if(judge, imagined, voters, 0)
        return favor * max(first, favor * self._worth_if(judge, imagined, voters, 1))

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        still_to_vote = self._in_turn(judge.state, scope)[judge.state.frame.step :]
        return self._worth_if(judge, scope, still_to_vote, detail_of(answer))

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        return _("vote for {option}", option=self.options[detail_of(answer)])


def _voters_for(option: str) -> Selector:
    return Named(_ballot(option))


WORDS.add("clause", "{reference} votes|vote for {quoted} or {quoted}: {effects}", Vote)
WORDS.add("reference", "the voters for {quoted}", _voters_for)
