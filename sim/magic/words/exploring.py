"""These words are the keyword actions that a creature carries out: explore and connive."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import ACCEPT, NO_ANSWER, card_of
from sim.engine.cards import Card
from sim.engine.events import happened
from sim.engine.judge import Judge
from sim.engine.moves import draw, move
from sim.engine.nodes import Effect, Selection, Trigger
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import BY_ABILITY, DECK, GRAVEYARD, HAND, NOBODY, POWER, TYPES
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.selections import OnCards, offer_picks
from sim.magic.rules.mechanics import code_of, note_deed
from sim.magic.rules.state import magic
from sim.magic.terms import EXPLORES, LAND, PLUS_ONE
from sim.messages import _

WORDS: Final = Vocabulary()


@final
class _Exploring(Effect):
    """This effect has the frame's source explore."""

    def run(self, state: State, frame: Frame) -> None:
        answer = frame.take_answer()
        deck, explorer = state.zone(frame.controller, DECK), state.find(frame.source)
        if answer == ACCEPT:
            move(state, deck.top(), GRAVEYARD)
        elif answer == NO_ANSWER:
            for card in deck.to_list()[-1:]:
                card.seen = state.everyone
            if deck.size and deck.top().definition.stats[TYPES] & LAND:
                move(state, deck.top(), HAND)
            else:
                if explorer is not None:
                    magic(state).put_counters(explorer, PLUS_ONE, 1)
                if deck.size:
                    state.ask_whether(frame.controller)
                    return
        frame.finish()
        happened(state, EXPLORES, state.card(frame.source))

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        top = judge.state.zone(scope.controller, DECK).top()
        return judge.card_in(top, GRAVEYARD, 0) if answer == ACCEPT else i64(0)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        name = state.name(state.zone(frame.controller, DECK).top())
        if answer == ACCEPT:
            return _("put {card} into the graveyard", card=name)
        return _("leave {card} on top", card=name)


_CONNIVE: Final = code_of("connive")


@final
class _Conniving(Effect):
    """This effect has the frame's source connive."""

    def run(self, state: State, frame: Frame) -> None:
        answer = frame.take_answer()
        hand = state.zone(frame.controller, HAND)
        if frame.step == 0:
            frame.step = 1
            draw(state, frame.controller, 1)
        elif answer == NO_ANSWER and hand.size:
            offer_picks(state, frame, hand.to_list())
            state.ask(frame.controller)
        else:
            frame.finish()
            if answer != NO_ANSWER:
                card, conniver = state.cards[card_of(answer)], state.find(frame.source)
                if conniver is not None and card.definition.stats[TYPES] & LAND == 0:
                    magic(state).put_counters(conniver, PLUS_ONE, 1)
                move(state, card, GRAVEYARD)
            note_deed(state, state.card(frame.source), _CONNIVE)

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        card = judge.state.cards[card_of(answer)]
        counter = judge.number(POWER, 1) if card.definition.stats[TYPES] & LAND == 0 else i64(0)
        return counter - judge.card_now(card)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        return _("discard {card}", card=state.name(state.cards[card_of(answer)]))


@final
class EachDoes(OnCards):
    """This effect has each of some creatures carry out a keyword action for its controller."""

    def __init__(self, keyword_action: Effect, usual_worth: i64, selection: Selection) -> None:
        super().__init__(selection)
        self.keyword_action = keyword_action
        self.usual_worth = usual_worth

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in reversed(cards):
            if card.controller != NOBODY:
                state.begin(self.keyword_action, card.scope(), BY_ABILITY)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return judge.favor(scope, card.controller) * self.usual_worth


WORDS.add("effect", "{selection} explores|explore", EachDoes, _Exploring(), 60)
WORDS.add("effect", "{selection} connives|connive", EachDoes, _Conniving(), 50)
WORDS.add("event", "{selector} explores|explore", Trigger, 1 << EXPLORES)
