"""These words target an ability on the stack, which is no card, to counter or to copy it."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Triggered
from sim.engine.actions import NO_ANSWER, OPTION, action, detail_of
from sim.engine.judge import Judge
from sim.engine.nodes import Effect, Node, Selector
from sim.engine.scopes import AbilityInstance, Binding, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import BY_ABILITY, NOBODY
from sim.engine.vocabulary import Vocabulary
from sim.magic.rules.cards import Activated, Choice
from sim.magic.rules.state import magic
from sim.magic.rules.targets import Choosing
from sim.magic.words.spell_copies import RETARGETING
from sim.messages import _

WORDS: Final = Vocabulary()

_ACTIVATED: Final = 1
_TRIGGERED: Final = 2
WORDS.constant("ability_kind", "activated", _ACTIVATED)
WORDS.constant("ability_kind", "triggered", _TRIGGERED)
WORDS.constant("ability_kind", "activated or triggered", _ACTIVATED | _TRIGGERED)


def _effect_of(entry: AbilityInstance) -> Effect:
    ability = entry.ability
    return (
        ability.effect
        if isinstance(ability, Triggered)
        else cast(Effect, cast(Activated, ability).effect)
    )


@final
class TargetAbility(Node):
    """This node describes the target. Its binding holds the source and the place on the stack."""

    def __init__(self, kinds: i64, sources: Selector) -> None:
        self.kinds = kinds
        self.sources = sources
        self.name = f"ability {id(self)}"

    def places(self, state: State, scope: Scope) -> list[int]:
        """An ability that targets abilities is left out, and so never targets itself."""
        places: list[int] = []
        for place, entry in enumerate(magic(state).stack):
            kind = _ACTIVATED if isinstance(entry.ability, Activated) else 0
            if not self.kinds & (_TRIGGERED if isinstance(entry.ability, Triggered) else kind):
                continue
            source = state.last_known(entry, entry.source) or state.card(entry.source)
            if (
                self.sources.describes(state, scope, source)
                and self not in _effect_of(entry).walk()
            ):
                places.append(place)
        return places

    def find(self, state: State, scope: Scope) -> i64:
        """Returns the target's place, which is lower if something beneath it has gone."""
        chosen, stack = scope.lookup(self.name), magic(state).stack
        if chosen is not None:
            for place in reversed(self.places(state, scope)):
                if place <= chosen.number and stack[place].source == chosen.refs[0]:
                    return place
        return NOBODY


WORDS.add("target_ability", "target {ability_kind} ability of {group}", TargetAbility)


@final
class OnAbility(Choosing):
    """This effect counters an ability, or copies it with leave to choose new targets."""

    def __init__(self, copies: bool, target: TargetAbility) -> None:
        self.copies = copies
        self.target = target

    def choices(self) -> list[Choice]:
        return [_ChooseAbility(self)]

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        game, place = magic(state), self.target.find(state, frame)
        if place == NOBODY:
            return
        entry = game.stack[place]
        name = state.name(state.card(entry.source))
        if self.copies:
            copy = AbilityInstance(entry.ability, entry)
            copy.controller = frame.controller
            game.stack.append(copy)
            state.begin(RETARGETING, copy, BY_ABILITY)
        else:
            game.stack = [other for at, other in enumerate(game.stack) if at != place]
        if state.narrating and self.copies:
            state.say(_("the ability of {card} is copied", card=name))
        elif state.narrating:
            state.say(_("the ability of {card} is countered", card=name))

    def worth_at(self, judge: Judge, scope: Scope, place: i64) -> i64:
        entry = magic(judge.state).stack[place]
        worth = _effect_of(entry).worth(judge, judge.imagine(entry))
        return worth if self.copies else -judge.favor(scope, entry.controller) * worth

    def worth(self, judge: Judge, scope: Scope) -> i64:
        """Abilities of this kind count for nothing, since two would judge each other for ever."""
        stack = magic(judge.state).stack
        worths: list[int] = [
            self.worth_at(judge, scope, place)
            for place in self.target.places(judge.state, scope)
            if not any(isinstance(node, OnAbility) for node in _effect_of(stack[place]).walk())
        ]
        return max(worths) if worths else 0


@final
class _ChooseAbility(Choice):
    def __init__(self, effect: OnAbility) -> None:
        self.effect = effect
        self.target = effect.target

    def possible(self, state: State, scope: Scope) -> bool:
        return len(self.target.places(state, scope)) > 0

    def run(self, state: State, frame: Frame) -> None:
        answer, places = frame.take_answer(), self.target.places(state, frame)
        if answer == NO_ANSWER and places:
            for place in places:
                state.offer(action(OPTION, 0, place))
            state.ask(frame.controller)
            return
        frame.finish()
        if places:
            source = magic(state).stack[detail_of(answer)].source
            frame.bindings = Binding(self.target.name, [source], detail_of(answer), frame.bindings)

    def count_targets(self, state: State, scope: Scope, only_legal: bool) -> i64:
        return 0 if only_legal and self.target.find(state, scope) == NOBODY else 1

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        return self.effect.worth_at(judge, scope, detail_of(answer))

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        source = state.card(magic(state).stack[detail_of(answer)].source)
        return _("target the ability of {card}", card=state.name(source))


WORDS.add("effect", "counter {target_ability}", OnAbility, False)
WORDS.add("effect", "copy {target_ability} with new targets", OnAbility, True)
