"""These words cover targets, modes, counterspells, and the choices left to a player."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Ability
from sim.engine.actions import NO_ANSWER, OPTION, PASS, action, detail_of
from sim.engine.cards import Card
from sim.engine.errors import InputError
from sim.engine.judge import Judge
from sim.engine.limits import CardSorts
from sim.engine.nodes import Amount, Effect, Selection, Selector
from sim.engine.review import Review
from sim.engine.scopes import EVENT, Event, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import FOREVER, INDEFINITELY, STACK, THIS_TURN
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.amounts import Constant
from sim.engine.words.control import Nothing, payable
from sim.engine.words.references import This, You
from sim.engine.words.selections import All, OnCards
from sim.magic.rules.cards import AsEnters, Spell, magic_card
from sim.magic.rules.departures import keep_last_known
from sim.magic.rules.judge import magic_judge
from sim.magic.rules.limits import A_SPELL
from sim.magic.rules.stack import put_away
from sim.magic.rules.state import magic
from sim.magic.rules.targets import Modal, Target, targets_of
from sim.magic.rules.usable import MOST_X, with_x
from sim.magic.terms import UNCOUNTERABLE
from sim.messages import _

WORDS: Final = Vocabulary()


def _exactly(count: Amount, selector: Selector) -> Target:
    return Target(count, count, selector)


WORDS.add("selection", "target {group}", _exactly, Constant(1))
WORDS.add("selection", "{count} target {group}", _exactly)
WORDS.add("selection", "{count} to {count} target {group}", Target)
WORDS.add("selection", "up to {count} target {group}", Target, Constant(0))
WORDS.add("selection", "any number of target {group}", Target, Constant(0), Constant(FOREVER))
WORDS.alias("selection", "any target", "target (creature/planeswalker/battle or player)")
WORDS.alias("clause", "target {group} does: {effects}", "choose target {0} as P: P does: {1}")


def _modes(count: int, first: Effect, rest: list[Effect]) -> Modal:
    return Modal(count, Constant(count), first, rest)


def _new_mode(until: int, first: Effect, rest: list[Effect]) -> Modal:
    if until != THIS_TURN and until != INDEFINITELY:
        raise InputError(_("a mode is new 'this turn' or 'from now on'."))
    modal = _modes(1, first, rest)
    modal.is_new_for = until
    return modal


WORDS.add("effect", "choose one of ({effects}) or {mode/or}", _modes, 1)
WORDS.add("effect", "choose {number} of ({effects}) or {mode/or}", _modes)
WORDS.add("effect", "choose {number} to {count} of ({effects}) or {mode/or}", Modal)
WORDS.add("effect", "choose a new one {duration} of ({effects}) or {mode/or}", _new_mode)


@final
class Counter(OnCards):
    def __init__(self, exiles: bool, selection: Selection) -> None:
        super().__init__(selection)
        self.exiles = exiles

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return card.zone == STACK and magic(state).keywords(card) & UNCOUNTERABLE == 0

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        game = magic(state)
        for card in cards:
            if self.suits(state, frame, card):
                if state.narrating:
                    state.say(_("{card} is countered", card=state.name(card)))
                game.stack = [
                    instance for instance in game.stack if not game.is_spell_of(instance, card)
                ]
                keep_last_known(game, card)
                magic_card(card).bound_for_exile |= self.exiles
                put_away(game, card)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return -judge.favor(scope, card.controller) * magic_judge(judge).spell(card)

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        return bool(review.require(self, sorts, A_SPELL))


WORDS.add("effect", "counter {selection}", Counter, False)
WORDS.add("effect", "counter {selection} into exile", Counter, True)


@final
class CounterTheTargeter(Effect):
    """This effect counters the spell or ability whose targeting was the event."""

    def needs_name(self) -> str:
        return EVENT

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        game, event = magic(state), cast(Event, frame.event)
        for instance in reversed(game.stack):
            if instance.source == event.other and event.subject in targets_of(instance):
                card = game.card(instance.source)
                if isinstance(instance.ability, Spell):
                    Counter(False, All(This())).apply(state, frame, [card])
                    return
                if state.narrating:
                    state.say(_("the ability of {card} is countered", card=state.name(card)))
                game.stack = [other for other in game.stack if other is not instance]
                return

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return 150


WORDS.add("effect", "counter that spell or ability", CounterTheTargeter)


# The fields of an `Unless` frame.
_PLAYERS_ASKED: Final = 0
_PAYER: Final = 1  # a seat


@final
class Unless(Effect):
    """Each of the players may pay in turn, until one does."""

    def __init__(self, players: Selector, cost: Effect, effect: Effect) -> None:
        self.players = players
        self.cost = cost
        self.effect = effect
        self.reward: Effect = Nothing()
        """What happens if somebody pays."""

    def run(self, state: State, frame: Frame) -> None:
        answer = frame.take_answer()
        players = self.players.collect(state, frame)
        if frame.step == 1:
            frame.finish()
            state.call(self.reward)
        elif answer != NO_ANSWER and answer != PASS:
            frame.step = 1
            state.call(self.cost).controller = frame[_PAYER]
        elif frame[_PLAYERS_ASKED] >= len(players):
            frame.finish()
            state.call(self.effect)
        else:
            frame[_PAYER] = players[frame[_PLAYERS_ASKED]].controller
            frame[_PLAYERS_ASKED] += 1
            if payable(state, _as(frame, frame[_PAYER]), self.cost):
                state.ask_whether(frame[_PAYER])

    def worth(self, judge: Judge, scope: Scope) -> i64:
        worth = self.effect.worth(judge, scope)
        for player in self.players.collect(judge.state, scope):
            payer = _as(scope, player.controller)
            if payable(judge.state, payer, self.cost):
                favor = judge.favor(scope, payer.controller)
                paying = self.cost.worth(judge, payer) + favor * self.reward.worth(judge, scope)
                worth = favor * max(favor * worth, paying)
        return worth

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        if answer == PASS:
            return self.effect.worth(judge, scope)
        price = judge.favor(scope, judge.seat) * self.cost.worth(judge, _as(scope, judge.seat))
        return price + self.reward.worth(judge, scope)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        cost = self.cost.text
        return (
            _("refuse to pay: {cost}", cost=cost) if answer == PASS else _("pay: {cost}", cost=cost)
        )


def _as(scope: Scope, seat: i64) -> Scope:
    imagined = scope.fork()
    imagined.controller = seat
    return imagined


def _if_paid(players: Selector, cost: Effect, reward: Effect, otherwise: Effect) -> Unless:
    unless = Unless(players, cost, otherwise)
    unless.reward = reward
    return unless


WORDS.add("clause", "unless {reference} pays|pay ({effects}): {effects}", Unless)
WORDS.add("clause", "if {reference} pays|pay ({effects}): {effect}, otherwise: {effects}", _if_paid)


@final
class _EnterTapped(Effect):
    """This effect makes the card tapped as it enters, so that nothing sees it become tapped."""

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        card = state.find(frame.source)
        if card is not None:
            card.tapped = True
            state.has_turned(card)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return -judge.readiness(judge.state.card(scope.source))


def _tapped_unless(cost: Effect) -> Ability:
    return AsEnters(Unless(You(), cost, _EnterTapped()))


WORDS.add("ability", "enters tapped unless you pay ({effects})", _tapped_unless)


@final
class ChooseX(Effect):
    """This effect chooses X among the numbers with which another effect can be done."""

    def __init__(self, most: Amount, effect: Effect) -> None:
        self.most = most
        self.effect = effect

    def binds_names(self) -> list[str]:
        return ["X"]

    def _numbers(self, state: State, scope: Scope) -> list[int]:
        numbers: list[int] = [0]
        most = self.most.value(state, scope)
        while len(numbers) <= most and self.effect.possible(state, with_x(scope, len(numbers))):
            numbers.append(len(numbers))
        return numbers

    def run(self, state: State, frame: Frame) -> None:
        answer = frame.take_answer()
        if answer == NO_ANSWER:
            for x in self._numbers(state, frame):
                state.offer(action(OPTION, 0, x))
            state.ask(frame.controller)
        else:
            frame.finish()
            frame.bind_number("X", detail_of(answer))
            state.call(self.effect)

    def possible(self, state: State, scope: Scope) -> bool:
        return self.effect.possible(state, with_x(scope, 0))

    def worth(self, judge: Judge, scope: Scope) -> i64:
        numbers = self._numbers(judge.state, scope)
        return max([self.effect.worth(judge, with_x(scope, x)) for x in numbers])

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        return self.effect.worth(judge, with_x(scope, detail_of(answer)))

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        return _("choose X = {number}", number=detail_of(answer))


WORDS.add("clause", "with any X: {effects}", ChooseX, Constant(MOST_X))
WORDS.add("clause", "with X up to {amount}: {effects}", ChooseX)
