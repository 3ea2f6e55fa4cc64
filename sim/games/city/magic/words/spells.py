"""Targets, modes, counterspells, and the choices that an effect leaves to a player."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import NO_ANSWER, OPTION, PASS, action, detail_of
from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.moves import move
from sim.engine.nodes import Amount, Effect, Filter, Selector
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import FOREVER, GRAVEYARD, NOBODY, STACK
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.amounts import Constant
from sim.engine.words.control import payable
from sim.engine.words.selections import OnCards
from sim.games.city.magic.judge import magic_judge
from sim.games.city.magic.state import magic
from sim.games.city.magic.targets import Modal, Target
from sim.games.city.magic.terms import UNCOUNTERABLE
from sim.games.city.magic.words.descriptions import has_subtype
from sim.games.city.magic.words.permanents import remember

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
    return Modal(count, count, first, rest)


WORDS.add("effect", "choose one of ({effects}) or {mode/or}", _modes, 1)
WORDS.add("effect", "choose {number} of ({effects}) or {mode/or}", _modes)
WORDS.add("effect", "choose {number} to {number} of ({effects}) or {mode/or}", Modal)


@final
class Counter(OnCards):
    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return card.zone == STACK and magic(state).keywords(card) & UNCOUNTERABLE == 0

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        game = magic(state)
        for card in cards:
            if self.suits(state, frame, card):
                if state.narrating:
                    state.say(f"{state.name(card)} is countered")
                game.stack = [live for live in game.stack if not game.is_spell_of(live, card)]
                move(state, card, GRAVEYARD)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return -judge.favor(scope, card.controller) * magic_judge(judge).spell(card)


WORDS.add("effect", "counter {selection}", Counter)


@final
class Unless(Effect):
    """Each of the players may pay in turn, until one does. `frame.count` have had their chance."""

    def __init__(self, players: Selector, cost: Effect, effect: Effect) -> None:
        self.players = players
        self.cost = cost
        self.effect = effect

    def run(self, state: State, frame: Frame) -> None:
        answer = frame.take_answer()
        players = self.players.collect(state, frame)
        if answer != NO_ANSWER and answer != PASS:
            frame.finish()
            state.call(self.cost).controller = frame.mark
        elif frame.count >= len(players):
            frame.finish()
            state.call(self.effect)
        else:
            frame.mark = players[frame.count].controller
            frame.count += 1
            if payable(state, _as(frame, frame.mark), self.cost):
                state.ask_whether(frame.mark)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        worth = self.effect.worth(judge, scope)
        for player in self.players.collect(judge.state, scope):
            payer = _as(scope, player.controller)
            if payable(judge.state, payer, self.cost):
                favor = judge.favor(scope, payer.controller)
                worth = favor * max(favor * worth, self.cost.worth(judge, payer))
        return worth

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        if answer == PASS:
            return self.effect.worth(judge, scope)
        return judge.favor(scope, judge.seat) * self.cost.worth(judge, _as(scope, judge.seat))

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        return f"{'refuse to pay' if answer == PASS else 'pay'}: {self.cost.text}"


def _as(scope: Scope, seat: i64) -> Scope:
    imagined = scope.fork()
    imagined.controller = seat
    return imagined


WORDS.add("clause", "unless {reference} pays|pay ({effects}): {effects}", Unless)

_CHOSEN_TYPE: Final = "chosen type"


@final
class ChooseType(Effect):
    """Among the creature types of this game's cards. A permanent remembers the choice."""

    def run(self, state: State, frame: Frame) -> None:
        answer = frame.take_answer()
        types = magic(state).creature_types
        if answer == NO_ANSWER and types:
            for number in range(len(types)):
                state.offer(action(OPTION, 0, number))
            state.ask(frame.controller)
            return
        frame.finish()
        if types:
            frame.bind_number(_CHOSEN_TYPE, detail_of(answer))
            remember(state, frame.source, _CHOSEN_TYPE, [], detail_of(answer))

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return 0

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        """The player's own tribe."""
        subtype = magic(judge.state).creature_types[detail_of(answer)]
        return len([card for card in judge.state.lists[scope.controller] if subtype in card.tags])

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        return f"choose the type {magic(state).creature_types[detail_of(answer)]}"


@final
class OfChosenType(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        game = magic(state)
        chosen = scope.lookup(_CHOSEN_TYPE)
        if chosen is not None:
            return has_subtype(state, card, game.creature_types[chosen.number], True)
        # An agent that looks ahead expects to choose its own tribe.
        commander = game.commanders[scope.controller]
        if scope.viewer == NOBODY or commander == NOBODY:
            return False
        return not game.cards[commander].printed.tags.isdisjoint(card.definition.tags)


WORDS.add("effect", "choose a creature type", ChooseType)
WORDS.add("adjective", "chosen-type", OfChosenType)
