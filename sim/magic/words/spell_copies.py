"""These words copy spells (CR 707.10), and ask what a spell targets."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Triggered
from sim.engine.cards import Card
from sim.engine.events import happened
from sim.engine.index import register_printed
from sim.engine.judge import Judge
from sim.engine.limits import CardSorts
from sim.engine.nodes import (
    Amount,
    Condition,
    Effect,
    Filter,
    Selection,
    Selector,
    Trigger,
)
from sim.engine.review import Review
from sim.engine.scopes import AbilityInstance, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import (
    BY_ABILITY,
    STACK,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.conditions import Is
from sim.engine.words.selections import OnCards
from sim.magic.rules.cards import Usable, face, magic_card
from sim.magic.rules.judge import magic_judge
from sim.magic.rules.limits import A_SPELL
from sim.magic.rules.state import Magic, magic
from sim.magic.rules.targets import ChooseTargets, target_choices_in, targets_of
from sim.magic.terms import IS_CAST, IS_COPIED
from sim.messages import _

WORDS: Final = Vocabulary()


def entry_of(game: Magic, spell: Card) -> AbilityInstance | None:
    for instance in game.stack:
        if game.is_spell_of(instance, spell):
            return instance
    return None


def _target_choices_of(game: Magic, entry: AbilityInstance) -> list[ChooseTargets]:
    ability = entry.ability
    if isinstance(ability, Usable):
        return target_choices_in(game, entry, ability.choices)
    return target_choices_in(game, entry, game.choices.get(cast(Triggered, ability).effect, []))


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


@final
class _Retargeting(Effect):
    """This effect chooses anew the targets of the stack's top. `frame.step` counts them."""

    def run(self, state: State, frame: Frame) -> None:
        game = magic(state)
        target_choices = _target_choices_of(game, game.stack[-1])
        if frame.step == len(target_choices):
            frame.finish()
            game.stack.append(AbilityInstance(game.stack.pop().ability, frame))
            return
        choice = target_choices[frame.step]
        frame.step += 1
        if len(choice.target.candidates(game, frame)) >= choice.target.least.value(game, frame):
            game.call(choice)


RETARGETING: Final = _Retargeting()


@final
class _CopyingSpell(Effect):
    """This effect copies the spell that is the frame's source, which may be resolving."""

    def __init__(self, retargets: bool) -> None:
        self.retargets = retargets

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        game, spell = magic(state), state.card(frame.source)
        if spell.zone == STACK:
            entry = entry_of(game, spell) or AbilityInstance(face(spell).spell, spell.scope())
            copy = _stack_a_copy(game, frame.controller, entry)
            if self.retargets:
                state.begin(RETARGETING, copy, BY_ABILITY)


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
