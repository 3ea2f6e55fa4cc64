"""These words describe and turn over cards with two faces."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card, Definition
from sim.engine.errors import InputError
from sim.engine.judge import Judge
from sim.engine.moves import move, move_all, move_event, propose_moves, relocate
from sim.engine.nodes import Condition, Effect, Selection, Trigger
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, KEYWORDS, TAPPED, TYPES
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.effects import Place
from sim.engine.words.filters import HasBits
from sim.engine.words.references import This
from sim.engine.words.selections import All, OnCards
from sim.magic.rules.cards import Activated, MagicDefinition, face, magic_card, remember, stats_of
from sim.magic.rules.costs import ManaCost, mana_cost
from sim.magic.rules.daytime import set_daytime
from sim.magic.rules.mechanics import ADVENTURE, ALTERNATIVE, BACK, Face, OnOtherFace
from sim.magic.rules.state import magic
from sim.magic.rules.turning import HAS_TURNED, reverse_of, turn_over
from sim.magic.terms import (
    CREATURE,
    DAY,
    DAYBOUND,
    EXILE,
    HIDDEN_FACE,
    MELDED,
    NIGHT,
    NIGHTBOUND,
    REMOVED,
    TRANSFORMED,
    TURNS_OVER,
)
from sim.magic.words.tokens import Token
from sim.messages import _

WORDS: Final = Vocabulary()


def _face(layout: int, described: Token, symbols: str | None) -> Face:
    if described.size is not None:
        raise InputError(_("a face's size is two numbers. Give it 'size equal to' as an ability."))
    return Face(layout, described.definition, None if symbols is None else ManaCost(symbols))


WORDS.add("ability", "back face {face} {symbols?}", _face, BACK)
WORDS.add("ability", "modal|split face {face} {symbols?}", _face, ALTERNATIVE)
WORDS.add("ability", "adventure face {face} {symbols}", _face, ADVENTURE)
WORDS.alias(
    "ability",
    "aftermath face {face} {symbols}",
    'both (back face {0} {1}) and (in graveyard: castable as "aftermath" transformed then exiled)',
)
WORDS.add("ability", "other face: {ability}", OnOtherFace)
WORDS.add("place", "onto battlefield transformed", Place, TRANSFORMED, BATTLEFIELD)
WORDS.add(
    "place", "onto battlefield tapped and transformed", Place, TAPPED | TRANSFORMED, BATTLEFIELD
)
WORDS.constant("manner", "transformed", TRANSFORMED)
WORDS.add("event", "{selector} turns over", Trigger, 1 << TURNS_OVER)


@final
class Transform(OnCards):
    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        is_bound = magic(state).has_keyword(card, DAYBOUND | NIGHTBOUND)
        return card.zone == BATTLEFIELD and not is_bound and reverse_of(card) is not None

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            if card.ref != frame.source or frame.lookup(HAS_TURNED) is None:
                turn_over(magic(state), card)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        gain = judge.token(reverse_of(card) or card.definition) - judge.token(card.definition)
        return judge.favor(scope, card.controller) * gain


WORDS.add("effect", "transform {selection}", Transform)


@final
class Meld(OnCards):
    """The source returns with its back face up, and the other half goes wherever it then goes."""

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        source = state.find(scope.source)
        return source is not None and reverse_of(source) is not None and not card.token

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        source = state.card(frame.source)
        if len(cards) == 0 or source.token:
            return
        move_all(state, [source, *cards], EXILE)
        for half in cards:
            relocate(state, half, REMOVED, 0, half.owner)
        move(state, source, BATTLEFIELD, TRANSFORMED)
        remember(state, source.ref, MELDED, [half.ref for half in cards], 0)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        source = judge.state.card(scope.source)
        whole = judge.token(reverse_of(source) or source.definition)
        return whole - judge.token(source.definition) - judge.token(card.definition)


WORDS.add("effect", "meld this with {selection}", Meld)


@final
class PutFaceDown(OnCards):
    """This effect is manifest and cloak. A creature card can be turned up for its mana cost."""

    def __init__(self, selection: Selection, mask: Token) -> None:
        super().__init__(selection)
        self.mask = mask.definition
        self._masked: dict[Definition, Definition] = {}

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return card.zone != BATTLEFIELD and state.can_move(scope, card, EXILE)

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            masked = magic_card(card).new_face = self._mask_for(face(card))
            magic(state).become(card, masked)  # so that its own replacements do not apply
        propose_moves(
            state, [move_event(state, c, BATTLEFIELD, 0, frame.controller) for c in cards]
        )

    def _mask_for(self, printed: MagicDefinition) -> Definition:
        if printed not in self._masked:
            mask, cost, morphed = self.mask, printed.cost, printed.other
            abilities = mask.abilities.copy()
            if cost is not None and printed.stats[TYPES] & CREATURE:
                turning = Activated(Transform(All(This())), [])
                turning.charge(mana_cost(cost.text.replace("{X}", "")), [])
                turning.skips_stack, turning.text = True, f"{cost.text}: transform this"
                abilities.append(turning)
            if morphed is not None and morphed.stats[KEYWORDS] & HIDDEN_FACE:
                abilities += [a for a in morphed.abilities if isinstance(a, Activated)]
            self._masked[printed] = MagicDefinition(
                mask.id, mask.name, stats_of(mask), mask.tags, abilities
            )
        return self._masked[printed]

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return judge.token(self.mask) - judge.favor(scope, card.controller) * judge.card_now(card)


WORDS.add("effect", "put {selection} onto battlefield as {face}", PutFaceDown)


@final
class SetDaytime(Effect):
    def __init__(self, daytime: i64) -> None:
        self.daytime = daytime

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        set_daytime(magic(state), self.daytime)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        game, total = magic(judge.state), i64(0)
        for card in game.field(scope.controller):
            if game.has_keyword(card, i64(NIGHTBOUND) if self.daytime == DAY else i64(DAYBOUND)):
                total += judge.token(reverse_of(card) or card.definition)
                total -= judge.token(card.definition)
        return total


@final
class IsDaytime(Condition):
    def __init__(self, daytime: i64) -> None:
        self.daytime = daytime

    def holds(self, state: State, scope: Scope) -> bool:
        return magic(state).daytime == self.daytime


WORDS.add("effect", "day breaks", SetDaytime, DAY)
WORDS.add("effect", "night falls", SetDaytime, NIGHT)
WORDS.add("test", "it is day", IsDaytime, DAY)
WORDS.add("test", "it is night", IsDaytime, NIGHT)

WORDS.add("adjective", "hidden", HasBits, KEYWORDS, HIDDEN_FACE)
