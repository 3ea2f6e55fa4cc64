"""These words copy permanents and spells (CR 707)."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Ability, Grant, Replacement, Static
from sim.engine.cards import Card, Definition
from sim.engine.errors import InputError
from sim.engine.events import happened, propose
from sim.engine.index import register_printed
from sim.engine.judge import Judge
from sim.engine.limits import CardSorts
from sim.engine.nodes import (
    Amount,
    Condition,
    Effect,
    Filter,
    Modifier,
    Node,
    Selection,
    Selector,
    Trigger,
)
from sim.engine.review import Review
from sim.engine.scopes import IT, AbilityInstance, Event, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import (
    ABILITIES_LOST,
    BATTLEFIELD,
    BY_ABILITY,
    DEFINING,
    EVERY_ZONE,
    GRAVEYARD,
    INDEFINITELY,
    KEYWORDS,
    NOBODY,
    SETTING,
    STACK,
    TAGS,
    THIS_TURN,
    TYPES,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.conditions import Is
from sim.engine.words.references import This
from sim.engine.words.selections import All, OnCards
from sim.engine.words.triggers import Arrives
from sim.magic.rules.cards import MagicDefinition, Spell, face, magic_card, stats_of
from sim.magic.rules.judge import magic_judge
from sim.magic.rules.limits import A_SPELL
from sim.magic.rules.state import Magic, magic
from sim.magic.rules.targets import ChooseTargets, Target, target_choices_in, targets_of
from sim.magic.terms import IS_CAST, IS_COPIED, LEGENDARY, PERMANENT
from sim.magic.words.tokens import make_tokens
from sim.messages import _

WORDS: Final = Vocabulary()


@final
class Exceptions(Node):
    """This node lists how a copy differs from its model. The differences count as printed."""

    def __init__(self, modifiers: list[Modifier]) -> None:
        self.modifiers = modifiers
        self._made: dict[tuple[Definition, str], Definition] = {}

    def applied_to(self, state: State, scope: Scope, card: Card) -> Definition:
        model = face(card)
        if len(self.modifiers) == 0:
            return model
        stats, subtypes, texts = stats_of(model), model.tags, model.abilities
        for modifier in self.modifiers:
            if isinstance(modifier, Grant):
                texts = texts + modifier.abilities
            elif modifier.stat == TAGS:
                subtypes = modifier.retag(state, scope, subtypes)
            elif modifier.stat == ABILITIES_LOST:
                texts, stats[KEYWORDS] = [], 0
            else:
                stat, instance = modifier.stat, AbilityInstance(Static(This(), modifier), scope)
                stats[stat] = modifier.apply(state, scope, instance, card, stats.get(stat, 0))
                texts = [text for text in texts if not _defines(text, modifier)]
        key = (model, f"{stats} {sorted(subtypes)}")
        if key not in self._made:
            self._made[key] = MagicDefinition(
                model.id, model.name, stats, subtypes, texts, model.cost
            )
        return self._made[key]

    def review(self, review: Review) -> bool:
        return super().review(review.of_another_card())


def _defines(ability: Ability, exception: Modifier) -> bool:
    """Returns whether an ability defines what the exception sets, so is not copied (CR 707.9d)."""
    if not isinstance(ability, Static) or exception.layer != SETTING:
        return False
    return ability.modifier.layer == DEFINING and ability.modifier.stat == exception.stat


WORDS.add("exceptions", "except ({qualities})", Exceptions)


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


def entry_of(game: Magic, spell: Card) -> AbilityInstance | None:
    for instance in game.stack:
        if game.is_spell_of(instance, spell):
            return instance
    return None


def _target_choices_of(game: Magic, entry: AbilityInstance) -> list[ChooseTargets]:
    return target_choices_in(game, entry, cast(Spell, entry.ability).choices)


def _stack_a_copy(game: Magic, seat: i64, entry: AbilityInstance) -> AbilityInstance:
    original = game.card(entry.source)
    card = game.add_card(original.definition, seat, STACK)
    card.token, card.seen = True, game.everyone
    magic_card(card).memory = entry.bindings
    register_printed(game, card)
    copy = AbilityInstance(entry.ability, card.scope())
    game.stack.append(copy)
    if game.narrating:
        game.say(_("{card} is copied", card=game.name(original)))
    happened(game, IS_COPIED, card)
    return copy


# The field of a `_CopyingSpell` frame.
_TARGETS_CHOSEN_ANEW: Final = 0


@final
class _CopyingSpell(Effect):
    """This effect copies the spell that is the frame's source."""

    def __init__(self, retargets: bool) -> None:
        self.retargets = retargets

    def run(self, state: State, frame: Frame) -> None:
        game = magic(state)
        if frame.step == 0:
            frame.step = 1
            entry = entry_of(game, game.card(frame.source))
            if entry is None:
                frame.finish()
                return
            frame.adopt(_stack_a_copy(game, frame.controller, entry))
        target_choices = _target_choices_of(game, game.stack[-1]) if self.retargets else []
        if frame[_TARGETS_CHOSEN_ANEW] == len(target_choices):
            frame.finish()
            game.stack.append(AbilityInstance(game.stack.pop().ability, frame))
            return
        target_choice = target_choices[frame[_TARGETS_CHOSEN_ANEW]]
        frame[_TARGETS_CHOSEN_ANEW] += 1
        if len(target_choice.target.candidates(game, frame)) >= target_choice.target.least.value(
            game, frame
        ):
            game.call(target_choice)


@final
class CopySpell(OnCards):
    def __init__(self, retargets: bool, selection: Selection) -> None:
        super().__init__(selection)
        self.copying = _CopyingSpell(retargets)

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return card.zone == STACK

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            state.begin(self.copying, Scope(card.ref, frame.controller), BY_ABILITY)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return magic_judge(judge).spell(card)

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        return bool(review.require(self, sorts, A_SPELL))


WORDS.add("effect", "copy {selection}", CopySpell, False)
WORDS.add("effect", "copy {selection} with new targets", CopySpell, True)
WORDS.add("event", "{selector} is|are copied", Trigger, 1 << IS_COPIED)


@final
class CopyForEach(Effect):
    def __init__(self, spells: Selector, targets: Selector) -> None:
        self.spells = spells
        self.targets = targets

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        game = magic(state)
        for spell in self.spells.collect(state, frame):
            entry = entry_of(game, spell)
            if entry is not None:
                self._spread(game, frame, entry)

    def _spread(self, game: Magic, frame: Frame, entry: AbilityInstance) -> None:
        target_choices = [
            target_choice
            for target_choice in _target_choices_of(game, entry)
            if target_choice.count_targets(game, entry, False)
        ]
        for card in self.targets.collect(game, frame):
            if all(
                card in target_choice.target.candidates(game, entry)
                for target_choice in target_choices
            ):
                copy = _stack_a_copy(game, frame.controller, entry)
                for target_choice in target_choices:
                    target_choice.settle(game, copy, [card])

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return 50 * self.targets.count(judge.state, scope)


WORDS.add("effect", "copy {reference} for each {group} that it could target", CopyForEach)


@final
class Targeting(Filter):
    """This filter passes a spell if any of its targets fits, or with `only` if all do."""

    def __init__(self, only: bool, targets: Selector) -> None:
        self.only = only
        self.targets = targets

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        entry = entry_of(magic(state), card)
        refs = [] if entry is None else targets_of(entry)
        fits = [self.targets.matches(state, scope, state.card(ref)) for ref in refs]
        return any(fits) and (all(fits) or not self.only)


def _targets_only(spells: Selector, targets: Selector) -> Condition:
    return Is(spells, Targeting(True, targets))


WORDS.add("qualifier", "targeting {selector}", Targeting, False)
WORDS.add("qualifier", "targeting only {selector}", Targeting, True)
WORDS.add("test", "{reference} targets only {reference}", _targets_only)


@final
class _SpellsBefore(Amount):
    """This amount is the number of spells that were cast this turn before the source."""

    def remembers(self) -> i64:
        return 1 << IS_CAST

    def value(self, state: State, scope: Scope) -> i64:
        count: i64 = 0
        for event in state.history:
            if event.kind == IS_CAST:
                if event.subject == scope.source:
                    break
                count += 1
        return count


WORDS.add("term", "spells cast before this", _SpellsBefore)
