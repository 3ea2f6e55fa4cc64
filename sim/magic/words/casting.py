"""These words give other ways to cast a card: optional and alternative costs, and permits."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.abilities import Triggered
from sim.engine.cards import Card
from sim.engine.errors import InputError
from sim.engine.events import happened
from sim.engine.judge import Judge
from sim.engine.moves import move, move_all
from sim.engine.nodes import Amount, Condition, Effect, Node, Selection, Trigger
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, DECK, DRAWS, GRAVEYARD, HAND, SEAT, STACK, TYPES
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.control import May
from sim.engine.words.references import Named, You
from sim.engine.words.selections import All, OnCards
from sim.engine.words.triggers import While
from sim.magic.rules.costs import NO_COST, mana_cost
from sim.magic.rules.judge import magic_judge
from sim.magic.rules.mechanics import (
    AT_ANY_TIME,
    IN_PLACE_OF_MANA,
    NO_LANDS,
    OTHER_FACE,
    THEN_EXILED,
    WITH_ANY_MANA,
    AfterResolving,
    OptionalCost,
    Permit,
    Price,
)
from sim.magic.rules.play_options import FREE, PlayingAtOnce, faces_at_once
from sim.magic.rules.state import magic
from sim.magic.terms import EXILE, IS_CYCLED, LAND, MANA_VALUE
from sim.magic.words.library import put_on_bottom_randomly
from sim.messages import _

WORDS: Final = Vocabulary()

WORDS.add("ability", "optional cost {quoted}: {price}", OptionalCost, False)
WORDS.add("ability", "repeatable cost {quoted}: {price}", OptionalCost, True)
WORDS.add("ability", "after resolving: {effects}", AfterResolving)


@final
class _Terms(Node):
    def __init__(self, permit_flags: i64, price: Price) -> None:
        if price.taps:
            raise InputError(_("a spell cannot cost {{T}}. Name a permanent to tap."))
        self.permit_flags = permit_flags
        self.price = price


def _for_mana(symbols: str) -> _Terms:
    price = Price(mana_cost(symbols), False, [])
    price.text = symbols
    return _Terms(IN_PLACE_OF_MANA, price)


def _permit(given: int, name: str | None, terms: _Terms | None, permit_flags: list[int]) -> Permit:
    terms = terms or _Terms(0, Price(NO_COST, False, []))
    return Permit(name or "", terms.price, given | terms.permit_flags | sum(set(permit_flags)))


WORDS.same("way_name", "as {quoted}")
WORDS.add("terms", "free", _for_mana, "")
WORDS.add("terms", "for {symbols}", _for_mana)
WORDS.add("terms", "for ({price})", _Terms, IN_PLACE_OF_MANA)
WORDS.add("terms", "with ({price})", _Terms, 0)
WORDS.constant("proviso", "then exiled", THEN_EXILED)
WORDS.constant("proviso", "at any time", AT_ANY_TIME)
WORDS.constant("proviso", "using any mana", WITH_ANY_MANA)
WORDS.constant("proviso", "transformed", OTHER_FACE)
WORDS.add("modifier", "playable {way_name?} {terms?} {proviso*}", _permit, 0)
WORDS.add("modifier", "castable {way_name?} {terms?} {proviso*}", _permit, NO_LANDS)


@final
class CastNow(OnCards):
    """This effect casts cards as an effect resolves, whatever their timing."""

    def __init__(self, selection: Selection, permit: Permit) -> None:
        super().__init__(selection)
        self.playing = PlayingAtOnce(permit)

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        if card.token or card.zone == BATTLEFIELD or card.zone == STACK or card.zone == SEAT:
            return False
        if not scope.sees(card):
            return True
        return len(faces_at_once(magic(state), scope.controller, card, self.playing.permit)) > 0

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in reversed(cards):
            self.playing.start(magic(state), frame.controller, card)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        if not scope.sees(card):
            return 100
        permit = self.playing.permit
        mana = permit.price.mana.mana_value
        if permit.permit_flags & IN_PLACE_OF_MANA == 0:
            mana += card.definition.stats[MANA_VALUE]
        referee = magic_judge(judge)
        return referee.spell(card) + referee.mana(scope.controller, -mana) - judge.card_now(card)


def _cast_now(
    given: int,
    selection: Selection,
    name: str | None,
    terms: _Terms | None,
    permit_flags: list[int],
) -> CastNow:
    return CastNow(selection, _permit(given, name, terms, permit_flags))


WORDS.add("effect", "cast {selection} {way_name?} {terms?} {proviso*}", _cast_now, NO_LANDS)
WORDS.add("effect", "play {selection} {way_name?} {terms?} {proviso*}", _cast_now, 0)

_FOUND: Final = "discovered"


@final
class Discover(Effect):
    """This effect is discover, and also cascade, which leaves an uncast card with the rest."""

    def __init__(self, keeps_it: bool, limit: Amount) -> None:
        self.keeps_it = keeps_it
        self.limit = limit
        self.casting = May(CastNow(All(Named(_FOUND)), FREE))
        self.casting.effect.text = _("cast the card for free")

    def run(self, state: State, frame: Frame) -> None:
        if frame.step == 0:
            frame.step = 1
            frame.bind(_FOUND, self._dig(state, frame))
            state.call(self.casting)
            return
        frame.finish()
        if self.keeps_it:
            move_all(state, Named(_FOUND).collect(state, frame), HAND)
        refs = frame.picked.to_list()
        put_on_bottom_randomly(
            state, [state.card(ref) for ref in refs if state.find(ref) is not None]
        )

    def _dig(self, state: State, frame: Frame) -> list[Card]:
        limit = self.limit.value(state, frame)
        for card in reversed(state.zone(frame.controller, DECK).to_list()):
            stats = card.definition.stats
            move(state, card, EXILE)
            frame.picked.add(card.ref)
            if stats[TYPES] & LAND == 0 and stats[MANA_VALUE] <= limit:
                return [card]
        return []

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return 80 + 20 * min(self.limit.value(judge.state, scope), 6)


WORDS.add("effect", "discover {count}", Discover, True)
WORDS.add("effect", "cascade to {count}", Discover, False)


@final
class Cycle(Effect):
    """This effect is the discard of a cycling cost."""

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        card = state.card(frame.source)
        move(state, card, GRAVEYARD)
        happened(state, IS_CYCLED, card)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        card = judge.state.card(scope.source)
        worth = judge.card_in(card, GRAVEYARD, 0) - judge.card_now(card)
        for ability in card.definition.abilities:
            if isinstance(ability, Triggered) and ability.self_only:  # noqa: SIM102
                if ability.events() >> IS_CYCLED & 1:
                    worth += ability.effect.worth(judge, scope)
        return worth + judge.other_triggers(card, IS_CYCLED)


@final
class _IsCycled(Trigger):
    def zones(self) -> i64:
        return 1 << GRAVEYARD | 1 << EXILE


WORDS.add("effect", "cycle this", Cycle)
WORDS.add("event", "{selector} is|are cycled", _IsCycled, 1 << IS_CYCLED)


@final
class _JustDrawn(Condition):
    """This condition holds if the source is the card just drawn, at the end of the hand."""

    def holds(self, state: State, scope: Scope) -> bool:
        hand = state.zone(scope.controller, HAND)
        return hand.size > 0 and hand.top().ref == scope.source


def _drawn() -> Trigger:
    return While(Trigger(1 << DRAWS, You()), _JustDrawn())


WORDS.add("event", "you draw this", _drawn)
