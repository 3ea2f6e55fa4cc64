"""These words combine effects. What follows a colon runs to the end of the sentence or bracket."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import NO_ANSWER, OPTION, PASS, action, detail_of
from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.limits import NO_SORTS
from sim.engine.nodes import Amount, Condition, Effect, Node, Selection, Selector
from sim.engine.review import Referent, Review
from sim.engine.scopes import IT, Binding, Frame, Scope
from sim.engine.state import State
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.selections import OnCards
from sim.messages import _

WORDS: Final = Vocabulary()
WORDS.same("effects", "{effect}")
WORDS.same("effects", "{clause}")
WORDS.same("effect", "({effects})")


@final
class Nothing(Effect):
    def run(self, state: State, frame: Frame) -> None:
        frame.finish()

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return 0


WORDS.add("effect", "do nothing", Nothing)


@final
class Sequence(Effect):
    def __init__(self, first: Effect, rest: Effect) -> None:
        self.steps: list[Effect] = [first, *steps_of(rest)]

    def run(self, state: State, frame: Frame) -> None:
        step = self.steps[frame.step]
        frame.step += 1
        if frame.step == len(self.steps):
            frame.finish()
        state.call(step)

    def possible(self, state: State, scope: Scope) -> bool:
        return self.steps[0].possible(state, scope)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return judge.steps(self.steps, scope)

    def review(self, review: Review) -> bool:
        works = [step.review(review) for step in self.steps]
        return any(works)


def steps_of(effect: Effect) -> list[Effect]:
    return effect.steps if isinstance(effect, Sequence) else [effect]


def payable(state: State, scope: Scope, cost: Effect) -> bool:
    if not isinstance(cost, Sequence):
        return cost.possible(state, scope)
    return all(step.possible(state, scope) for step in cost.steps)


WORDS.add("effects", "{effect}; {effects}", Sequence)


@final
class May(Effect):
    """This effect is optional. The player is asked only when it can be done."""

    def __init__(self, effect: Effect) -> None:
        self.effect = effect

    def run(self, state: State, frame: Frame) -> None:
        answer = frame.take_answer()
        if answer == NO_ANSWER and self.effect.possible(state, frame):
            state.ask_whether(frame.controller)
            return
        frame.finish()
        if answer == NO_ANSWER or answer == PASS:
            frame.bind(IT, [])
        else:
            state.call(self.effect)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        if not self.effect.possible(judge.state, scope):
            return 0
        return max(0, self.effect.worth(judge, scope))

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        return i64(0) if answer == PASS else self.effect.worth(judge, scope)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        if answer == PASS:
            return _("decline to {effect}", effect=self.effect.text)
        return _("choose to {effect}", effect=self.effect.text)

    def review(self, review: Review) -> bool:
        return review.review_branches([self.effect])


WORDS.add("effect", "may {effect}", May)
WORDS.add("clause", "may {clause}", May)


@final
class Pay(Effect):
    """This effect does nothing unless its whole cost can be paid."""

    def __init__(self, cost: Effect, effect: Effect) -> None:
        self.cost = cost
        self.effect = effect

    def run(self, state: State, frame: Frame) -> None:
        if frame.step == 1:
            frame.finish()
            state.call(self.effect)
        elif payable(state, frame, self.cost):
            frame.step = 1
            state.call(self.cost)
        else:
            frame.finish()

    def possible(self, state: State, scope: Scope) -> bool:
        return payable(state, scope, self.cost)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        if not self.possible(judge.state, scope):
            return 0
        return self.cost.worth(judge, scope) + self.effect.worth(judge, scope)

    def review(self, review: Review) -> bool:
        return review.review_branches([Sequence(self.cost, self.effect)])


WORDS.add("clause", "pay ({effects}): {effects}", Pay)


@final
class Choose(OnCards):
    """This effect names cards for the rest of the sentence, which runs only if it finds enough."""

    def __init__(self, selection: Selection, name: str, effect: Effect) -> None:
        super().__init__(selection)
        self.name = name
        self.effect = effect

    def binds_names(self) -> list[str]:
        return [self.name]

    def run(self, state: State, frame: Frame) -> None:
        if frame.step == 0 and not self.possible(state, frame):
            frame.finish()
            return
        frame.step = 1
        cards = self.selection.pick(state, frame, self)
        if cards is not None:
            frame.finish()
            frame.bind(self.name, cards)
            state.call(self.effect)

    def possible(self, state: State, scope: Scope) -> bool:
        if not self.selection.possible(state, scope, self):
            return False
        return not isinstance(self.effect, (Choose, Pay)) or self.effect.possible(state, scope)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        if not self.possible(judge.state, scope):
            return 0
        return self.selection.worth(judge, scope, self)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        imagined = scope.fork()
        imagined.bind(self.name, [card])
        return self.effect.worth(judge, imagined)

    def review(self, review: Review) -> bool:
        picked = self.selection.sorts(review)
        review.names[self.name] = Referent(picked)
        return review.review_branches([self.effect]) and (
            bool(picked) or not self.selection.needs_a_card()
        )


def _choose_it(selection: Selection, effect: Effect) -> Choose:
    return Choose(selection, IT, effect)


WORDS.add("clause", "choose {selection}: {effects}", _choose_it)
WORDS.add("clause", "choose {selection} as {letter}: {effects}", Choose)


@final
class Remember(Effect):
    """This effect names a number as it is now."""

    def __init__(self, name: str, amount: Amount, effect: Effect) -> None:
        self.name = name
        self.amount = amount
        self.effect = effect

    def binds_names(self) -> list[str]:
        return [self.name]

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        frame.bind_number(self.name, self.amount.value(state, frame))
        state.call(self.effect)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        imagined = scope.fork()
        imagined.bind_number(self.name, self.amount.value(judge.state, scope))
        return self.effect.worth(judge, imagined)

    def review(self, review: Review) -> bool:
        varies = self.amount.review(review)
        review.names[self.name] = Referent(review.limits.everything if varies else NO_SORTS)
        return self.effect.review(review)


WORDS.add("clause", "with X = {amount}: {effects}", Remember, "X")
WORDS.add("clause", "with Y = {amount}: {effects}", Remember, "Y")


@final
class If(Effect):
    def __init__(self, condition: Condition, then: Effect, otherwise: Effect | None = None) -> None:
        self.condition = condition
        self.then = then
        self.otherwise = otherwise

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        branch = self._branch(state, frame)
        if branch is not None:
            state.call(branch)

    def possible(self, state: State, scope: Scope) -> bool:
        branch = self._branch(state, scope)
        return branch is not None and branch.possible(state, scope)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        branch = self._branch(judge.state, scope)
        return i64(0) if branch is None else branch.worth(judge, scope)

    def _branch(self, state: State, scope: Scope) -> Effect | None:
        return self.then if self.condition.holds(state, scope) else self.otherwise

    def review(self, review: Review) -> bool:
        can_hold = self.condition.review(review)
        branches: list[Node] = [self.then] if can_hold else []
        if self.otherwise is not None:
            branches.append(self.otherwise)
        return review.review_branches(branches, self.condition if can_hold else None)


WORDS.add("clause", "if {condition}: {effects}", If)
WORDS.add("clause", "if {condition}: {effect}, otherwise: {effects}", If)


@final
class Either(Effect):
    """The player picks among the modes that can be done in full, or among all if none can."""

    def __init__(self, first: Effect, rest: list[Effect]) -> None:
        self.modes = [first, *rest]

    def run(self, state: State, frame: Frame) -> None:
        answer = frame.take_answer()
        if answer == NO_ANSWER:
            for number in self._open_modes(state, frame):
                state.offer(action(OPTION, 0, number))
            state.ask(frame.controller)
        else:
            frame.finish()
            state.call(self.modes[detail_of(answer)])

    def possible(self, state: State, scope: Scope) -> bool:
        return any(mode.possible(state, scope) for mode in self.modes)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        numbers = self._open_modes(judge.state, scope)
        return max([self.modes[number].worth(judge, scope) for number in numbers])

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        return self.modes[detail_of(answer)].worth(judge, scope)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        return _("choose to {effect}", effect=self.modes[detail_of(answer)].text)

    def _open_modes(self, state: State, scope: Scope) -> list[int]:
        numbers = [n for n, mode in enumerate(self.modes) if mode.possible(state, scope)]
        return numbers or list(range(len(self.modes)))

    def review(self, review: Review) -> bool:
        return review.review_branches(list(self.modes))


WORDS.add("effect", "either ({effects}) or {mode/or}", Either)
WORDS.same("mode", "({effects})")


# The field of a `Repeat` frame.
_TIMES: Final = 0


@final
class Repeat(Effect):
    def __init__(self, times: Amount, effect: Effect) -> None:
        self.times = times
        self.effect = effect

    def run(self, state: State, frame: Frame) -> None:
        if frame.step == 0:
            frame[_TIMES] = self.times.value(state, frame)
        frame.step += 1
        if frame.step > frame[_TIMES]:
            frame.finish()
        else:
            state.call(self.effect)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return self.times.value(judge.state, scope) * self.effect.worth(judge, scope)

    def review(self, review: Review) -> bool:
        return self.times.review(review) and review.review_branches([self.effect])


WORDS.add("clause", "{count} times: {effects}", Repeat)


@final
class ForEach(Effect):
    """This effect runs once with each card as `it`, or once with each player as `you`."""

    def __init__(self, as_player: bool, cards: Selector, effect: Effect) -> None:
        self.as_player = as_player
        self.cards = cards
        self.effect = effect

    def binds_names(self) -> list[str]:
        return [] if self.as_player else [IT]

    def run(self, state: State, frame: Frame) -> None:
        if frame.step == 0:
            for card in self.cards.collect(state, frame):
                frame.picked.add(card.ref)
        if frame.step == frame.picked.size:
            frame.finish()
            return
        frame.step += 1
        self._turn_to(state, state.call(self.effect), frame.picked.at(frame.step - 1))

    def worth(self, judge: Judge, scope: Scope) -> i64:
        total: i64 = 0
        for card in self.cards.collect(judge.state, scope):
            imagined = scope.fork()
            self._turn_to(judge.state, imagined, card.ref)
            total += judge.favor(scope, imagined.controller) * self.effect.worth(judge, imagined)
        return total

    def _turn_to(self, state: State, scope: Scope, ref: i64) -> None:
        if self.as_player:
            scope.controller = state.card(ref).controller
        else:
            scope.bindings = Binding(IT, [ref], 1, scope.bindings)

    def review(self, review: Review) -> bool:
        sorts, you = self.cards.sorts(review), review.you
        if not self.as_player:
            review.names[IT] = Referent(sorts)
        elif sorts:
            review.you = frozenset(sort.own for sort in sorts)
        works = review.review_branches([self.effect])
        review.you = you
        return works and bool(sorts)


WORDS.add("clause", "for each {group}: {effects}", ForEach, False)
WORDS.add("clause", "for each of {reference}: {effects}", ForEach, False)
WORDS.add("clause", "{reference} does|do: {effects}", ForEach, True)
WORDS.add("clause", "each {group} does: {effects}", ForEach, True)
