"""An ambush is face-down mana that turns up as the enemy's block step begins.

These abilities never wait with the others, where the attacker could learn of them. They are offered
before those and again after them, which leaves the defender the choice of order.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import NO_ANSWER, PASS, PICK, card_of
from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.nodes import Effect
from sim.engine.query import conditions_hold, value
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.games.ijinden.rules.cards import Ambush
from sim.games.ijinden.rules.state import Ijinden, ijinden
from sim.games.ijinden.rules.timing import begin_ability, settle
from sim.games.ijinden.terms import MANA, SUPPRESSED, TRIGGERED
from sim.messages import _


def begin_ambushes(game: Ijinden) -> None:
    frame = game.begin_for(1 - game.active, AMBUSHING)
    for card in game.zone(frame.controller, MANA).cards:
        if card.face_down and value(game, card, SUPPRESSED) & TRIGGERED == 0:
            frame.picked.add(card.ref)


def ambush_of(card: Card) -> Ambush | None:
    for ability in card.printed.abilities:
        if isinstance(ability, Ambush):
            return ability
    return None


@final
class Ambushing(Effect):
    """`frame.picked` holds the cards that lay face down as the step began."""

    def run(self, state: State, frame: Frame) -> None:
        game = ijinden(state)
        answer = frame.take_answer()
        if answer != NO_ANSWER and answer != PASS:
            _spring(game, game.cards[card_of(answer)])
        elif answer == NO_ANSWER and not game.cut_short and _offer(game, frame):
            game.ask(frame.controller)
        elif not settle(game):
            frame.finish()

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        if answer == PASS:
            return 0
        card = judge.state.cards[card_of(answer)]
        ambush = ambush_of(card)
        assert ambush is not None
        return ambush.effect.worth(judge, judge.imagine(card.scope())) - UNUSED_AMBUSH

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        if answer == PASS:
            return _("turn no mana face up")
        return _("turn {card} face up", card=state.name(state.cards[card_of(answer)]))


UNUSED_AMBUSH: Final = 100
"""What an ambush is worth while it is still to be sprung."""


def _offer(game: Ijinden, frame: Frame) -> bool:
    ready: list[Card] = []
    for position in range(frame.picked.size):
        card = game.find(frame.picked.at(position))
        ambush = None if card is None else ambush_of(card)
        if card is not None and ambush is not None:
            scope = card.scope()
            if conditions_hold(game, ambush, scope) and ambush.effect.possible(game, scope):
                ready.append(card)
    if ready:
        game.offer(PASS)
    for card in ready:
        game.offer_card(frame.controller, PICK, card)
    return bool(ready)


def _spring(game: Ijinden, card: Card) -> None:
    ambush = ambush_of(card)
    assert ambush is not None
    game.turn_over(card, False)
    begin_ability(game, ambush.effect, card.scope())


AMBUSHING: Final = Ambushing()
