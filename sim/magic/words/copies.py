"""These words copy permanents (CR 707)."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Ability, Grant, Replacement, Static
from sim.engine.cards import Card, Definition
from sim.engine.errors import InputError
from sim.engine.events import propose
from sim.engine.judge import Judge
from sim.engine.nodes import (
    Amount,
    Modifier,
    Node,
    Selection,
    Selector,
)
from sim.engine.review import Review
from sim.engine.scopes import IT, AbilityInstance, Event, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import (
    ABILITIES,
    ABILITIES_LOST,
    BATTLEFIELD,
    DEFINING,
    EVERY_ZONE,
    GRAVEYARD,
    INDEFINITELY,
    KEYWORDS,
    NOBODY,
    SETTING,
    TAGS,
    THIS_TURN,
    TYPES,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.references import This
from sim.engine.words.selections import All, OnCards
from sim.engine.words.triggers import Arrives
from sim.magic.rules.cards import MagicDefinition, face, magic_card, stats_of
from sim.magic.rules.judge import magic_judge
from sim.magic.rules.state import magic
from sim.magic.rules.targets import Target
from sim.magic.terms import LEGENDARY, PERMANENT
from sim.magic.words.tokens import make_tokens
from sim.messages import _

WORDS: Final = Vocabulary()


@final
class _Kept(Modifier):
    """This exception keeps something of the card whose ability copies: its name, or the ability."""

    def __init__(self, is_the_name: bool) -> None:
        super().__init__(ABILITIES)
        self.is_the_name = is_the_name


WORDS.add("kept", "its own name", _Kept, True)
WORDS.add("kept", "this ability", _Kept, False)


@final
class Exceptions(Node):
    """This node lists how a copy differs from its model. The differences count as printed."""

    def __init__(self, modifiers: list[Modifier]) -> None:
        self.modifiers = modifiers
        self._own_abilities: list[Ability] = []
        self._made: dict[tuple[Definition, str], Definition] = {}

    def applied_to(self, state: State, scope: Scope, card: Card) -> Definition:
        model = face(card)
        if len(self.modifiers) == 0:
            return model
        stats, subtypes, texts = stats_of(model), model.tags, model.abilities
        name, source = model.name, state.card(scope.source)
        for modifier in self.modifiers:
            if isinstance(modifier, _Kept):
                if modifier.is_the_name:
                    name = source.printed.name
                else:
                    texts = texts + self._abilities_around(source)
            elif isinstance(modifier, Grant):
                texts = texts + modifier.abilities
            elif modifier.stat == TAGS:
                subtypes = modifier.retag(state, scope, subtypes)
            elif modifier.stat == ABILITIES_LOST:
                texts, stats[KEYWORDS] = [], 0
            else:
                stat, instance = modifier.stat, AbilityInstance(Static(This(), modifier), scope)
                stats[stat] = modifier.apply(state, scope, instance, card, stats.get(stat, 0))
                texts = [text for text in texts if not _defines(text, modifier)]
        key = (model, f"{name} {stats} {sorted(subtypes)}")
        if key not in self._made:
            self._made[key] = MagicDefinition(model.id, name, stats, subtypes, texts, model.cost)
        return self._made[key]

    def _abilities_around(self, source: Card) -> list[Ability]:
        """Returns the ability of which this node is a part. The source may since have lost it."""
        if len(self._own_abilities) == 0:
            texts = source.definition.abilities + source.printed.abilities
            self._own_abilities = [text for text in texts if self in text.walk()][:1]
        return self._own_abilities

    def review(self, review: Review) -> bool:
        return super().review(review.of_another_card())


def _defines(ability: Ability, exception: Modifier) -> bool:
    """Returns whether an ability defines what the exception sets, so is not copied (CR 707.9d)."""
    if not isinstance(ability, Static) or exception.layer != SETTING:
        return False
    return ability.modifier.layer == DEFINING and ability.modifier.stat == exception.stat


def _keeping(modifiers: list[Modifier] | None, kept: list[Modifier]) -> Exceptions:
    return Exceptions((modifiers or []) + kept)


WORDS.add("exceptions", "except ({qualities})", Exceptions)
WORDS.add("exceptions", "except ({qualities?} keeping {kept/and})", _keeping)


class Copying(OnCards):
    def __init__(self, selection: Selection, exceptions: Exceptions | None) -> None:
        super().__init__(selection)
        self.exceptions = exceptions or Exceptions([])

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        types = card.definition.stats[TYPES]
        return not scope.sees(card) or (types & PERMANENT != 0 and card.owner != NOBODY)

    def models(self, state: State, frame: Frame) -> list[Card] | None:
        """Returns the cards to copy. One that the ability has named is copied as it last was."""
        if isinstance(self.selection, All):
            return self.selection.selector.last_known(state, frame)
        return self.selection.pick(state, frame, self)

    def possible(self, state: State, scope: Scope) -> bool:
        return isinstance(self.selection, All) or super().possible(state, scope)

    def entering_as(self, judge: Judge, scope: Scope, card: Card) -> i64:
        if not scope.sees(card):
            return 100
        copy = self.exceptions.applied_to(judge.state, scope, card)
        is_twin = card.zone == BATTLEFIELD and card.controller == scope.controller
        if is_twin and copy.stats[TYPES] & LEGENDARY:
            return 1
        return magic_judge(judge).entering_as(copy)


@final
class CreateCopies(Copying):
    def __init__(
        self, count: Amount, selection: Selection, manner: int | None, exceptions: Exceptions | None
    ) -> None:
        super().__init__(selection, exceptions)
        self.count = count
        self.manner: i64 = manner or 0

    def run(self, state: State, frame: Frame) -> None:
        models = self.models(state, frame)
        if models is None:
            return
        frame.finish()
        count = self.count.value(state, frame)
        fitting = [card for card in models if self.suits(state, frame, card)]
        copies = [self.exceptions.applied_to(state, frame, card) for card in fitting]
        tokens: list[Card] = []
        for copy in copies:
            tokens += make_tokens(state, copy, frame.controller, count, self.manner)
        frame.bind(IT, tokens)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return self.count.value(judge.state, scope) * self.entering_as(judge, scope, card)


WORDS.add(
    "effect", "create {count} copy|copies of {selection} {manner?} {exceptions?}", CreateCopies
)
WORDS.alias("effect", "populate", "create 1 copy of 1 own token creature")


@final
class EnterAs(Copying):
    """This effect takes over its card's entering, and proposes that again as a copy."""

    def run(self, state: State, frame: Frame) -> None:
        models = self.selection.pick(state, frame, self)
        if models is None:
            return
        frame.finish()
        card = state.find(frame.source)
        if card is not None and models:
            copy = magic_card(card).new_face = self.exceptions.applied_to(state, frame, models[0])
            if state.narrating:
                state.say(_("{card} copies {original}", card=state.name(card), original=copy.name))
            magic(state).become(card, copy)  # so that the model's own replacements apply
        propose(state, cast(Event, frame.event).copy())

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return self.entering_as(judge, scope, card)


def _enters_as(selection: Selection, exceptions: Exceptions | None) -> Ability:
    if isinstance(selection, Target):
        raise InputError(_("entering as a copy has no target. Write 'up to 1 creature'."))
    entering = Arrives(This(), 1 << BATTLEFIELD, EVERY_ZONE)
    return Replacement(False, entering, EnterAs(selection, exceptions))


WORDS.add("ability", "enters as a copy of {selection} {exceptions?}", _enters_as)


@final
class BecomeCopy(Copying):
    def __init__(
        self, cards: Selector, selection: Selection, exceptions: Exceptions | None, until: i64
    ) -> None:
        super().__init__(selection, exceptions)
        if until != THIS_TURN and until != INDEFINITELY:
            raise InputError(_("a card becomes a copy 'this turn' or 'from now on'."))
        self.cards = cards
        self.until = until

    def _changing(self, state: State, scope: Scope) -> list[Card]:
        cards = self.cards.collect(state, scope)
        return [c for c in cards if c.controller != NOBODY and state.can_move(scope, c, GRAVEYARD)]

    def run(self, state: State, frame: Frame) -> None:
        models = self.models(state, frame)
        if models is None:
            return
        frame.finish()
        frame.bind(IT, models)
        for model in [card for card in models if self.suits(state, frame, card)][:1]:
            copy = self.exceptions.applied_to(state, frame, model)
            for card in self._changing(state, frame):
                changed = magic_card(card)
                was = changed.reverts_to or card.definition
                changed.reverts_to = was if self.until == THIS_TURN else None
                if state.narrating:
                    state.say(
                        _("{card} copies {original}", card=state.name(card), original=copy.name)
                    )
                magic(state).become(card, copy)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        if not scope.sees(card):
            return 0
        copy = judge.token(self.exceptions.applied_to(judge.state, scope, card))
        total: i64 = 0
        for changing in self._changing(judge.state, scope):
            gain = copy - judge.token(changing.definition)
            total += judge.favor(scope, changing.controller) * gain
        return total // 4 if self.until == THIS_TURN else total


WORDS.add(
    "effect",
    "{reference} becomes|become a copy of {selection} {exceptions?} {duration}",
    BecomeCopy,
)
