"""These words turn damage aside, or guard against one source of it."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.abilities import Ability, Reaction
from sim.engine.cards import Card
from sim.engine.errors import InputError
from sim.engine.events import other_card
from sim.engine.judge import Judge
from sim.engine.nodes import Effect, EventChange, Selection, Selector
from sim.engine.query import has
from sim.engine.review import Referent, Review
from sim.engine.scopes import Event, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import SEAT, TYPES
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.effects import Sustain
from sim.engine.words.selections import OnCards
from sim.magic import terms
from sim.magic.rules.cards import magic_card, remember
from sim.magic.rules.judge import magic_judge
from sim.magic.rules.state import magic
from sim.magic.terms import DECLARE_BLOCKERS
from sim.messages import _

WORDS: Final = Vocabulary()


@final
class Deflect(EventChange):
    """This change gives damage another victim, if that one is still there (CR 614.9)."""

    def __init__(self, victims: Selector) -> None:
        self.victims = victims

    def change_event(self, state: State, scope: Scope, event: Event) -> bool:
        for victim in self.victims.collect(state, scope)[:1]:
            if victim.zone == SEAT or has(
                state, victim, TYPES, terms.CREATURE | terms.PLANESWALKER
            ):
                event.subject = victim.ref
                event.amount = state.unprevented(other_card(state, event), victim, event.amount)
        return event.amount > 0

    def review(self, review: Review) -> bool:
        reason = _("Only damage can be dealt to another. Write 'is dealt damage' in the event.")
        is_damage = review.possible_events.has_amount and bool(review.possible_events.other)
        return self.victims.review(review) and (is_damage or review.fault(self, reason))


WORDS.add("amendment", "it is dealt to {reference}", Deflect)


def _only_once(until: int, ability: Ability) -> Sustain:
    if not isinstance(ability, Reaction):
        raise InputError(_("'only once' is for an ability that starts with 'when'."))
    ability.once = True
    return Sustain(until, ability)


WORDS.add("clause", "only once {duration}: {ability}", _only_once)

_GUARDED: Final = "guarded against"


@final
class Guard(OnCards):
    """This effect names a source of damage, which a player picks by the life that it threatens."""

    def __init__(self, selection: Selection, name: str, effect: Effect) -> None:
        super().__init__(selection)
        self.name = name
        self.effect = effect

    def binds_names(self) -> list[str]:
        return [self.name]

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            if card.attacking:
                remember(state, card.ref, _GUARDED, [], magic(state).turns_taken)
        state.begin(self.effect, frame, frame.cause).bind(self.name, cards)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        game, guarded = magic(judge.state), card.scope().lookup(_GUARDED)
        is_coming = card.attacking and not magic_card(card).blocked
        is_at_you = game.phase == DECLARE_BLOCKERS and game.defender == scope.controller
        if not (is_coming and is_at_you) or (guarded and guarded.number == game.turns_taken):
            return 0
        return -magic_judge(judge).life(scope.controller, -game.assigned_damage(card))

    def review(self, review: Review) -> bool:
        review.names[self.name] = Referent(self.selection.sorts(review))
        return self.effect.review(review)


WORDS.add("clause", "guard against {selection} as {letter}: {effects}", Guard)
