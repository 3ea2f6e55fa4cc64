"""These words say what an ability can do to cards and players in any game."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.abilities import Ability, Static, Triggered
from sim.engine.cards import Card, Definition
from sim.engine.index import pin_to_cards, register_for_duration
from sim.engine.judge import Judge
from sim.engine.knowledge import show, shuffle
from sim.engine.limits import ANY_CARD, FACE_HIDDEN, NO_SORTS, CardSorts, Requirement, lying_in
from sim.engine.moves import create_tokens, draw, move_all, set_tapped
from sim.engine.nodes import Amount, Effect, EventChange, Modifier, Selection, Trigger
from sim.engine.review import SUSTAINED, Referent, Review
from sim.engine.scopes import IT, Event, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import (
    ABILITIES,
    AT_BOTTOM,
    BATTLEFIELD,
    DECK,
    EVERY_ZONE,
    GRAVEYARD,
    HAND,
    INDEFINITELY,
    TAPPED,
    THIS_TURN,
    UNTIL_OWN_TURN,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.amounts import Constant
from sim.engine.words.references import This
from sim.engine.words.selections import OnCards
from sim.messages import _, listed

WORDS: Final = Vocabulary()
WORDS.constant("duration", "this turn", THIS_TURN)
THIS_BATTLE: Final = WORDS.hook("duration", "this battle|combat")
WORDS.constant("duration", "until own next turn", UNTIL_OWN_TURN)
WORDS.constant("duration", "from now on", INDEFINITELY)


@final
class Place:
    """A place is a zone, and the manner in which a card arrives there."""

    def __init__(self, manner: i64, zone: i64) -> None:
        self.manner = manner
        self.zone = zone


WORDS.add("place", "into|onto {zone}", Place, 0)
WORDS.add("place", "onto battlefield tapped", Place, TAPPED, BATTLEFIELD)
WORDS.add("place", "on top of deck", Place, 0, DECK)
WORDS.add("place", "under deck", Place, AT_BOTTOM, DECK)


_MOVABLE: Final = Requirement(ANY_CARD, EVERY_ZONE, _("A player is in no zone. Name a card."))
_UNORDERED: Final = 1 << HAND | 1 << GRAVEYARD


@final
class Put(OnCards):
    """This effect moves each card to a zone of its owner's."""

    def __init__(self, selection: Selection, place: Place) -> None:
        super().__init__(selection)
        self.zone = place.zone
        self.manner = place.manner

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return state.can_move(scope, card, self.zone)

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        move_all(state, cards, self.zone, self.manner)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        gain = judge.card_in(card, self.zone, self.manner) - judge.card_now(card)
        return judge.favor(scope, card.controller) * gain

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        reason = _("The card is there already. Say where it comes from, with 'in'.")
        sorts = review.require(self, sorts, _MOVABLE)
        sorts = review.require(
            self, sorts, Requirement(ANY_CARD, ~(_UNORDERED & 1 << self.zone), reason)
        )
        return bool(review.require(self, sorts, review.limits.arrivals.get(self.zone, _MOVABLE)))

    def afterwards(self, review: Review, sorts: CardSorts) -> Referent:
        review.mark_moved(self.selection.pronoun())
        return Referent(review.limits.as_moved(sorts, 1 << self.zone), sorts)


WORDS.add("effect", "put {selection} {place}", Put)
WORDS.alias("effect", "return {selection} to hand", "put {0} into hand")
WORDS.alias("effect", "discard {count}", "put {0} own cards in hand into graveyard")
WORDS.alias(
    "effect", "discard {count} at random", "put {0} random own cards in hand into graveyard"
)
WORDS.alias("effect", "discard this", "put this into graveyard")
WORDS.alias("effect", "mill {count}", "put top {0} of own deck into graveyard")
WORDS.alias("effect", "{reference} discards|discard {count}", "({0} does: discard {1})")
WORDS.alias("effect", "{reference} mills|mill {count}", "({0} does: mill {1})")
ON_TOP_IN_ORDER: Final = WORDS.alias(
    "effect", "put {selection} on top of deck in any order", "put {0} in any order on top of deck"
)
UNDER_IN_ORDER: Final = WORDS.alias(
    "effect", "put {selection} under deck in any order", "put {0} in any order under deck"
)

WINS: Final = WORDS.hook("effect", "{reference} wins|win the game")
LOSES: Final = WORDS.hook("effect", "{reference} loses|lose the game")
WIN: Final = WORDS.alias("effect", "win the game", "you win the game")
LOSE: Final = WORDS.alias("effect", "lose the game", "you lose the game")


@final
class Destroy(OnCards):
    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return card.zone == BATTLEFIELD and state.lets_destroy(scope, card)

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        state.destroy(cards)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return -judge.favor(scope, card.controller) * judge.destruction(card)

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        reason = _(
            "Only a card on the battlefield can be destroyed. For a card elsewhere, write"
            " 'put ... into graveyard'."
        )
        return bool(review.require(self, sorts, Requirement(ANY_CARD, 1 << BATTLEFIELD, reason)))

    def afterwards(self, review: Review, sorts: CardSorts) -> Referent:
        if not review.limits.destroys_at_once:
            return Referent(sorts)
        review.mark_moved(self.selection.pronoun())
        return Referent(NO_SORTS, sorts)


WORDS.add("effect", "destroy {selection}", Destroy)


@final
class SetTapped(OnCards):
    def __init__(self, tapped: bool, selection: Selection) -> None:
        super().__init__(selection)
        self.tapped = tapped

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return card.tapped != self.tapped and (self.tapped or state.can_untap(card))

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            set_tapped(state, card, self.tapped)
            if state.narrating:
                state.say(state.describe_tapping(card, self.tapped))

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        gain = -judge.readiness(card) if self.tapped else judge.readiness(card)
        return judge.favor(scope, card.controller) * gain

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        return bool(review.require(self, sorts, review.limits.tappable))

    def may_save(self) -> bool:
        return False


TAP: Final = WORDS.add("effect", "tap {selection}", SetTapped, True)
UNTAP: Final = WORDS.add("effect", "untap {selection}", SetTapped, False)


@final
class Show(OnCards):
    def __init__(self, to_all: bool, selection: Selection) -> None:
        super().__init__(selection)
        self.to_all = to_all

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            show(state, frame.controller, card)
            if self.to_all:
                card.seen = state.everyone
        if state.narrating and cards:
            player = state.name(state.cards[frame.controller])
            names = listed([state.name(card) for card in cards])
            if self.to_all:
                state.say(_("{player} reveals {cards}", player=player, cards=names))
            else:
                state.say(_("{player} looks at {cards}", player=player, cards=names))

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return 1

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        hands = lying_in(1 << HAND, sorts)
        hidden = hands if self.to_all else review.on_side(False, hands)
        reason = _("Those cards are not hidden. Name cards in a hand or a deck, or face-down ones.")
        need = Requirement(
            FACE_HIDDEN, EVERY_ZONE, reason, also=hidden | lying_in(1 << DECK, sorts)
        )
        return bool(review.require(self, sorts, need))

    def may_save(self) -> bool:
        return False


REVEAL: Final = WORDS.add("effect", "reveal {selection}", Show, True)
WORDS.add("effect", "look at {selection}", Show, False)


@final
class Draw(Effect):
    def __init__(self, count: Amount) -> None:
        self.count = count

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        draw(state, frame.controller, self.count.value(state, frame))

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return judge.draws(scope.controller, self.count.value(judge.state, scope))

    def review(self, review: Review) -> bool:
        return self.count.review(review)


WORDS.add("effect", "draw {amount}", Draw)
WORDS.alias("effect", "{reference} draws|draw {amount}", "({0} does: draw {1})")


@final
class Shuffle(Effect):
    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        shuffle(state, frame.controller)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return 0


WORDS.add("effect", "shuffle", Shuffle)


@final
class CreateTokens(Effect):
    def __init__(self, count: Amount, definition: Definition) -> None:
        self.count = count
        self.definition = definition

    def binds_names(self) -> list[str]:
        return [IT]

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        count = self.count.value(state, frame)
        frame.bind(IT, create_tokens(state, self.definition, frame.controller, count))

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return self.count.value(judge.state, scope) * judge.token(self.definition)

    def review(self, review: Review) -> bool:
        review.names[IT] = Referent(lying_in(1 << BATTLEFIELD, review.limits.everything))
        return self.count.review(review)


WORDS.add("effect", "create {count} {card} token|tokens", CreateTokens)


@final
class Gain(OnCards):
    """This effect modifies the cards that there are now, by amounts that are settled now."""

    def __init__(self, selection: Selection, modifiers: list[Modifier], until: i64) -> None:
        super().__init__(selection)
        self.statics = [Static(This(), modifier) for modifier in modifiers]
        self.until = until

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for static in self.statics:
            modifier = static.modifier.fixed(state, frame)
            pinned = static if modifier is static.modifier else Static(static.subject, modifier)
            pin_to_cards(state, pinned, frame, cards, self.until)
        if state.narrating:
            state.say_affected(cards)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        gain: i64 = 0
        for static in self.statics:
            gain += judge.modifier(card, static.modifier.fixed(judge.state, scope), self.until)
        return judge.favor(scope, card.controller) * gain

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        later = review.lasting(self.until)
        works = [
            static.modifier.review_on(
                later if static.modifier.stat == ABILITIES else review, sorts, False
            )
            for static in self.statics
        ]
        return any(works)


GAIN: Final = WORDS.add("effect", "{selection} gains|gain {qualities} {duration}", Gain)


@final
class Sustain(Effect):
    """This effect sets an ability to work for a while, so it also reaches later cards."""

    def __init__(self, until: i64, ability: Ability) -> None:
        self.until = until
        self.ability = ability

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        register_for_duration(state, self.ability, frame, self.until)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        total: i64 = 0
        for member in self.ability.members():
            if isinstance(member, Static):
                for card in member.subject.collect(judge.state, scope):
                    gain = judge.modifier(card, member.modifier, self.until)
                    total += judge.favor(scope, card.controller) * gain
            elif isinstance(member, Triggered) and member.once:
                total += member.effect.worth(judge, scope)
            else:
                total += member.rating(judge)
        return total

    def review(self, review: Review) -> bool:
        later = review.lasting(self.until)
        later.held = SUSTAINED
        works = self.ability.review(later)
        review.handled |= review.limits.everything
        return works


def _delayed(until: int, trigger: Trigger, effect: Effect) -> Sustain:
    ability = Triggered(trigger, effect)
    ability.once = True
    ability.text = f"when {trigger.text}: {effect.text}"
    return Sustain(until, ability)


WORDS.add("clause", "{duration}: {ability}", Sustain)
WORDS.add("clause", "the next time {trigger}: {effects}", _delayed, INDEFINITELY)
WORDS.add("clause", "the next time {duration} that {trigger}: {effects}", _delayed)


@final
class Redirect(EventChange):
    def __init__(self, place: Place) -> None:
        self.place = place

    def change_event(self, state: State, scope: Scope, event: Event) -> bool:
        event.destination = self.place.zone
        event.manner = self.place.manner
        event.receiver = state.card(event.subject).owner
        return True

    def review(self, review: Review) -> bool:
        events = review.possible_events
        review.handled |= events.subject.read
        reason = _("That event moves no card. Write 'instead: put ...', with a colon.")
        return events.destinations != 0 or review.fault(self, reason)


WORDS.add("amendment", "it goes {place}", Redirect)


@final
class ArriveSo(EventChange):
    def __init__(self, manner: i64) -> None:
        self.manner = manner

    def change_event(self, state: State, scope: Scope, event: Event) -> bool:
        event.manner |= self.manner
        return True

    def review(self, review: Review) -> bool:
        tappable = review.limits.tappable
        review.handled |= review.possible_events.subject.read  # the event goes on
        arrives = review.possible_events.destinations & tappable.zones != 0
        return arrives or review.fault(self, tappable.reason)


WORDS.add("amendment", "it enters tapped", ArriveSo, TAPPED)


@final
class ChangeAmount(EventChange):
    """This change sets an event's amount. `that much` is the amount before the change."""

    def __init__(self, amount: Amount) -> None:
        self.amount = amount

    def change_event(self, state: State, scope: Scope, event: Event) -> bool:
        event.amount = self.amount.value(state, scope)
        return event.amount > 0

    def review(self, review: Review) -> bool:
        self.amount.review(review)
        events = review.possible_events
        prevents = not isinstance(self.amount, Constant) or self.amount.number == 0
        if prevents or (events.has_amount and not events.destinations):
            return True
        return review.fault(self, _("That event has no amount to change. It can be prevented."))


WORDS.add("amendment", "the amount is {amount}", ChangeAmount)
PREVENTED: Final = WORDS.alias("amendment", "it is prevented", "the amount is 0")
