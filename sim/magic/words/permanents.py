"""These words act on a permanent: sacrifice, exile, tap, attach, regenerate, take."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.limits import CardSorts
from sim.engine.moves import attach, move_all, move_event, move_to, propose_moves, set_tapped
from sim.engine.nodes import Condition, Effect, Selection, Selector
from sim.engine.review import Review
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import (
    BATTLEFIELD,
    GRAVEYARD,
    HAND,
    INDEFINITELY,
    KEYWORDS,
    NOBODY,
    SEAT,
    TAPPED,
    THIS_TURN,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.effects import TAP, UNTAP, ArriveSo, Place
from sim.engine.words.modifiers import BORROW, GAIN_CONTROL, SKIPS_UNTAP
from sim.engine.words.selections import OnCards
from sim.magic.rules.cards import magic_card, remember
from sim.magic.rules.control import claim_control
from sim.magic.rules.departures import put_into_graveyards
from sim.magic.rules.judge import magic_judge
from sim.magic.rules.limits import A_PERMANENT
from sim.magic.rules.mechanics import Claim
from sim.magic.rules.phasing import phase_out
from sim.magic.rules.state import magic
from sim.magic.rules.state_based_actions import can_attach
from sim.magic.rules.turn import untap
from sim.magic.terms import (
    ATTACKING,
    CANNOT_BE_SACRIFICED,
    CONTROLS_HOST,
    EXILE,
    HELD,
    HELD_FROM_HAND,
)

WORDS: Final = Vocabulary()
WORDS.alias("effect", "exile {selection}", "put {0} into exile")
WORDS.add("place", "onto battlefield tapped and attacking", Place, TAPPED | ATTACKING, BATTLEFIELD)
WORDS.add("amendment", "it enters tapped and attacking", ArriveSo, TAPPED | ATTACKING)


def _loss_to(judge: Judge, scope: Scope, card: Card, zone: i64) -> i64:
    gain = judge.card_in(card, zone, 0) - judge.card_now(card)
    return judge.favor(scope, card.controller) * gain


class OnPermanents(OnCards):
    """This effect does nothing to a card that is not on the battlefield."""

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        return bool(review.require(self, sorts, A_PERMANENT))


@final
class Sacrifice(OnPermanents):
    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        own = card.zone == BATTLEFIELD and card.controller == scope.controller
        is_exempt = magic(state).has_keyword(card, CANNOT_BE_SACRIFICED)
        return own and not is_exempt and state.can_move(scope, card, GRAVEYARD)

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        cards = [card for card in cards if self.suits(state, frame, card)]
        put_into_graveyards(state, cards, cards)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return _loss_to(judge, scope, card, GRAVEYARD)


WORDS.add("effect", "sacrifice {selection}", Sacrifice)


@final
class DestroyWithoutRegeneration(OnPermanents):
    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return state.can_destroy(card)

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        magic(state).destroy_together(cards, False)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return _loss_to(judge, scope, card, GRAVEYARD)


WORDS.add("effect", "destroy {selection} without regeneration", DestroyWithoutRegeneration)


@final
class Regenerate(OnPermanents):
    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            magic_card(card).regenerations += 1

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return judge.favor(scope, card.controller) * magic_judge(judge).rescue(card)


WORDS.add("effect", "regenerate {selection}", Regenerate)


@final
class Tap(OnPermanents):
    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return not card.tapped

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            if not card.tapped:
                magic_card(card).tapped_by = frame.source
                set_tapped(state, card, True)
                if state.narrating:
                    state.say(state.describe_tapping(card, True))

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return -judge.favor(scope, card.controller) * judge.readiness(card)

    def may_save(self) -> bool:
        return False


WORDS.adapt(TAP, Tap)


@final
class Untap(OnPermanents):
    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return card.tapped

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            if card.tapped:
                untap(magic(state), card)
                if state.narrating and not card.tapped:
                    state.say(state.describe_tapping(card, False))

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return judge.favor(scope, card.controller) * judge.readiness(card)

    def may_save(self) -> bool:
        return False


WORDS.adapt(UNTAP, Untap)


@final
class SkipUntap(OnPermanents):
    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            magic_card(card).skips_untap = True
            magic_card(card).tapped_by = frame.source

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return -judge.favor(scope, card.controller) * magic_judge(judge).missed_combat(card)


WORDS.adapt(SKIPS_UNTAP, SkipUntap)


@final
class Attach(OnCards):
    def __init__(self, attachments: Selector, selection: Selection) -> None:
        super().__init__(selection)
        self.attachments = attachments

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        game = magic(state)
        return any(can_attach(game, c, card) for c in self.attachments.collect(state, scope))

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for attachment in self.attachments.collect(state, frame):
            for host in cards[:1]:
                if attachment.zone == BATTLEFIELD and can_attach(magic(state), attachment, host):
                    attach(state, attachment, host)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        total: i64 = 0
        for attachment in self.attachments.collect(judge.state, scope):
            total += _attachment_worth(judge, scope, attachment, card)
            if attachment.host != NOBODY:
                total -= _attachment_worth(
                    judge, scope, attachment, judge.state.cards[attachment.host]
                )
        return total


def _attachment_worth(judge: Judge, scope: Scope, attachment: Card, host: Card) -> i64:
    if attachment.definition.stats[KEYWORDS] & CONTROLS_HOST:
        return _theft(judge, scope, host)
    if host.zone == SEAT:
        worth = judge.favor(scope, host.controller) * judge.recurring_ability()
        return -worth if "Curse" in attachment.definition.tags else worth
    return judge.favor(scope, host.controller) * magic_judge(judge).attachment_worth(
        attachment, host
    )


WORDS.add("effect", "attach {reference} to {selection}", Attach)


@final
class EnterOnto(OnCards):
    """This effect resolves an Aura spell, which enters attached to its target."""

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        aura = state.card(frame.source)
        move_to(state, aura, BATTLEFIELD, 0, frame.controller)
        if aura.zone == BATTLEFIELD and cards:
            attach(state, aura, cards[0])

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return _attachment_worth(judge, scope, judge.state.card(scope.source), card)


def _theft(judge: Judge, scope: Scope, card: Card) -> i64:
    """Returns the worth of taking a permanent for good."""
    if card.controller == NOBODY or judge.favor(scope, card.controller) > 0:
        return 0
    return judge.card_now(card) + judge.token(card.definition)


@final
class GainControl(OnCards):
    def __init__(
        self, until: i64, selection: Selection, condition: Condition | None = None
    ) -> None:
        super().__init__(selection)
        self.until = until
        self.condition = condition

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return card.zone == BATTLEFIELD and state.can_move(scope, card, BATTLEFIELD)

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        if self.condition is not None and not self.condition.holds(state, frame):
            return
        for card in cards:
            if card.controller != NOBODY:  # what belongs to nobody stays so
                claim = Claim(card.ref, frame, self.until)
                claim.condition = self.condition
                claim_control(magic(state), card, claim)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        if self.until == THIS_TURN and card.controller != NOBODY:
            is_foe = judge.favor(scope, card.controller) <= 0
            return magic_judge(judge).missed_combat(card) if is_foe else i64(0)
        return _theft(judge, scope, card)


WORDS.adapt(GAIN_CONTROL, GainControl, INDEFINITELY)
WORDS.adapt(BORROW, GainControl, THIS_TURN)
WORDS.add(
    "effect", "gain control of {selection} for as long as ({condition})", GainControl, INDEFINITELY
)
WORDS.alias(
    "effect",
    "gain control of {selection} until this leaves",
    "gain control of {0} for as long as (there is a permanent among this)",
)


@final
class ExchangeControl(Effect):
    """This effect needs exactly two permanents of different players (CR 701.12)."""

    def __init__(self, cards: Selector) -> None:
        self.cards = cards

    def _pair(self, state: State, scope: Scope) -> list[Card]:
        cards = self.cards.collect(state, scope)
        held = [card for card in cards if card.zone == BATTLEFIELD and card.controller != NOBODY]
        pair = [card for card in held if state.can_move(scope, card, BATTLEFIELD)]
        return pair if len(pair) == 2 and pair[0].controller != pair[1].controller else []

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        pair = self._pair(state, frame)
        takers = [state.cards[card.controller].scope() for card in reversed(pair)]
        for card, taker in zip(pair, takers, strict=True):
            claim_control(magic(state), card, Claim(card.ref, taker, INDEFINITELY))

    def worth(self, judge: Judge, scope: Scope) -> i64:
        total: i64 = 0
        pair = self._pair(judge.state, scope)
        for at, card in enumerate(pair):
            swing = judge.favor(scope, pair[1 - at].controller) - judge.favor(
                scope, card.controller
            )
            total += swing * judge.card_now(card)
        return total


WORDS.add("effect", "exchange control of {reference}", ExchangeControl)


@final
class PhaseOut(OnPermanents):
    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        is_there = card.zone == BATTLEFIELD and card.controller != NOBODY
        return is_there and state.can_move(scope, card, EXILE)

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        phase_out(magic(state), [card for card in cards if self.suits(state, frame, card)])

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        referee = magic_judge(judge)
        missed = referee.missed_combat(card) if card.attacking else judge.readiness(card)
        return judge.favor(scope, card.controller) * (referee.rescue(card) - missed)


WORDS.add("effect", "{selection} phases|phase out", PhaseOut)


@final
class Unattach(OnPermanents):
    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return card.host != NOBODY

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            attach(state, card, None)
            magic(state).request_state_check(card)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return -_attachment_worth(judge, scope, card, judge.state.cards[card.host])


WORDS.add("effect", "unattach {selection}", Unattach)


@final
class PutUnderControl(OnCards):
    """This effect puts cards onto the battlefield under the ability's controller."""

    def __init__(self, selection: Selection, manner: int | None) -> None:
        super().__init__(selection)
        self.manner: i64 = manner or 0

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return card.zone != BATTLEFIELD and state.can_move(scope, card, BATTLEFIELD)

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        seat, manner = frame.controller, self.manner
        propose_moves(state, [move_event(state, card, BATTLEFIELD, manner, seat) for card in cards])

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return judge.token(card.printed) if judge.knows(card) else i64(100)


WORDS.add(
    "effect", "put {selection} onto battlefield {manner?} under your control", PutUnderControl
)


def _recalled(state: State, scope: Scope, name: str) -> list[int]:
    card = state.find(scope.source)
    on_battlefield = card is not None and card.zone == BATTLEFIELD
    binding = (card.scope() if card is not None and on_battlefield else scope).lookup(name)
    return [] if binding is None else binding.refs


@final
class ExileUntilLeaves(OnCards):
    """This effect exiles cards until the source leaves. Once it has left, nothing happens."""

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return state.can_move(scope, card, EXILE)

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        source = state.find(frame.source)
        if source is not None and source.zone == BATTLEFIELD:
            name = HELD_FROM_HAND if any(card.zone == HAND for card in cards) else HELD
            move_all(state, cards, EXILE)
            held = [card.ref for card in cards if card.zone == EXILE]
            remember(state, frame.source, name, _recalled(state, frame, name) + held, 0)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return _loss_to(judge, scope, card, EXILE)


WORDS.add("effect", "exile {selection} until this leaves", ExileUntilLeaves)

_LINKED: Final = "linked"


@final
class Link(Effect):
    """This effect lets the permanent's other abilities speak of some cards (CR 607)."""

    def __init__(self, cards: Selector) -> None:
        self.cards = cards

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        refs: list[int] = [card.ref for card in self.cards.collect(state, frame)]
        remember(state, frame.source, _LINKED, _recalled(state, frame, _LINKED) + refs, 0)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return 0


@final
class Linked(Selector):
    def collect(self, state: State, scope: Scope) -> list[Card]:
        refs = _recalled(state, scope, _LINKED)
        return [state.card(ref) for ref in refs if state.find(ref) is not None]


WORDS.add("effect", "remember {reference}", Link)
WORDS.add("reference", "the remembered card|cards", Linked)
