"""These words are about combat: the monarch, blocks, and further combats and turns."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.abilities import Ability, AbilityGroup, Triggered
from sim.engine.cards import Card
from sim.engine.index import register_for_duration
from sim.engine.judge import Judge
from sim.engine.nodes import Condition, Effect, Filter, Selector, Trigger
from sim.engine.scopes import Event, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import BY_COMBAT, INDEFINITELY, IS_DAMAGED, NOBODY, PHASE_BEGINS, SEAT
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.amounts import Constant
from sim.engine.words.control import ForEach
from sim.engine.words.effects import Draw
from sim.engine.words.references import ControllerOf, InEvent, OneCard
from sim.engine.words.triggers import Caused
from sim.magic.rules.judge import magic_judge
from sim.magic.rules.state import magic
from sim.magic.terms import END_STEP, IS_UNBLOCKED
from sim.messages import _

WORDS: Final = Vocabulary()


@final
class _Monarch(OneCard):
    def ref(self, state: State, scope: Scope) -> i64:
        return magic(state).monarch


@final
class _IsMonarch(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return card.index == magic(state).monarch


@final
class _MonarchsEndStep(Trigger):
    def fires(self, state: State, scope: Scope, event: Event, card: Card) -> bool:
        return event.amount == END_STEP and magic(state).is_active(magic(state).monarch)


@final
class BecomeMonarch(Effect):
    """This effect makes a player the monarch, and first sets up the two abilities (CR 725)."""

    def __init__(self, players: Selector) -> None:
        self.players = players

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        game = magic(state)
        for player in self.players.collect(state, frame)[:1]:
            if game.monarch == NOBODY:
                register_for_duration(state, MONARCHY, player.scope(), INDEFINITELY)
            game.monarch = player.controller
            if state.narrating:
                state.say(_("{player} is the monarch", player=state.name(player)))

    def worth(self, judge: Judge, scope: Scope) -> i64:
        for player in self.players.collect(judge.state, scope):
            monarch = magic(judge.state).monarch
            if monarch == NOBODY or judge.state.team(monarch) != judge.state.team(player.index):
                return judge.favor(scope, player.index) * judge.draws(player.index, 1)
        return 0


def _monarchy() -> Ability:
    drawing = Triggered(
        _MonarchsEndStep(1 << PHASE_BEGINS, _Monarch()),
        ForEach(True, _Monarch(), Draw(Constant(1))),
    )
    drawing.text = _("the monarch draws a card")
    hit = Caused(Trigger(1 << IS_DAMAGED, _Monarch()), BY_COMBAT)
    usurping = Triggered(hit, BecomeMonarch(ControllerOf(False, InEvent(True))))
    usurping.text = _("combat damage to the monarch takes the crown")
    return AbilityGroup([drawing, usurping])


MONARCHY: Final = _monarchy()

WORDS.add("effect", "{reference} becomes|become the monarch", BecomeMonarch)
WORDS.add("adjective", "monarch", _IsMonarch)


@final
class AddCombat(Effect):
    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        magic(state).extra_combats += 1

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return magic_judge(judge).another_combat(scope.controller)


WORDS.add("effect", "add a combat phase", AddCombat)
WORDS.add("event", "{selector} is|are unblocked", Trigger, 1 << IS_UNBLOCKED)


@final
class PlayerIsAttacked(Condition):
    def holds(self, state: State, scope: Scope) -> bool:
        return magic(state).attacked().zone == SEAT


WORDS.add("test", "the attack is on a player", PlayerIsAttacked)


@final
class TakeExtraTurn(Effect):
    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        magic(state).extra_turns[state.team(frame.controller)] += 1

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return judge.draws(scope.controller, 3)


WORDS.add("effect", "take an extra turn", TakeExtraTurn)


@final
class Blocks(Filter):
    def __init__(self, attackers: Selector) -> None:
        self.attackers = attackers

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        blocked = card.blocks
        return blocked != NOBODY and self.attackers.matches(state, scope, state.cards[blocked])


WORDS.add("qualifier", "that blocks {reference}", Blocks)
