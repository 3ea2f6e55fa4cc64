"""These rules say when triggered abilities resolve, and when destroyed cards are buried."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Triggered
from sim.engine.actions import NO_ANSWER, OPTION, PASS, action, detail_of
from sim.engine.cards import Card
from sim.engine.events import happened, phase_begins
from sim.engine.judge import Judge
from sim.engine.knowledge import look_alike
from sim.engine.moves import move_event, propose_moves
from sim.engine.nodes import Effect
from sim.engine.review import Review
from sim.engine.scopes import AbilityInstance, Event, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, BY_ABILITY, FOREVER, GRAVEYARD
from sim.engine.words.control import May
from sim.games.ijinden.rules.cards import ijinden_card
from sim.games.ijinden.rules.lent_triggers import lend_triggers, take_loan
from sim.games.ijinden.rules.state import Ijinden, ijinden
from sim.games.ijinden.terms import ACTIVATES, LABEL_BITS, LEGACY, WITHOUT_LEGACY
from sim.messages import _


def settle(game: Ijinden) -> bool:
    """Starts on whatever is waiting or destroyed. Returns False if there is nothing."""
    if not game.waiting and game.last_destruction == 0:
        return False
    game.begin_for(game.active, SETTLE)
    return True


def begin_phase(game: Ijinden, phase: i64) -> None:
    game.phase = phase
    phase_begins(game, game.active, phase)


# The fields of a `Settle` frame.
_OLDEST_WAITING: Final = 0  # a position in `State.waiting`
_BEGAN_AT: Final = 1  # a time on the clock


def begin_ability(game: Ijinden, effect: Effect, scope: Scope) -> Frame:
    """Starts an ability, above a frame that settles what it causes."""
    aftermath = game.begin_for(game.active, SETTLE)
    aftermath[_OLDEST_WAITING] = len(game.waiting)
    aftermath[_BEGAN_AT] = game.tick()
    game.source_zone = game.card(scope.source).zone
    return game.begin(effect, scope, BY_ABILITY)


@final
class Settle(Effect):
    """This procedure resolves what has triggered since it began, then buries what was destroyed.

    What each ability causes is settled in a frame of its own, first.
    """

    def run(self, state: State, frame: Frame) -> None:
        game = ijinden(state)
        answer = frame.take_answer()
        if answer != NO_ANSWER:
            self._resolve(game, game.waiting.pop(detail_of(answer)), frame[_OLDEST_WAITING])
        elif not self._ask_which(game, frame[_OLDEST_WAITING]) and not _bury(
            game, frame[_BEGAN_AT]
        ):
            frame.finish()
            if frame[_BEGAN_AT] == 0:
                game.last_destruction = 0

    def _ask_which(self, game: Ijinden, oldest: i64) -> bool:
        if game.has_lending:
            lend_triggers(game, oldest)
        if len(game.waiting) <= oldest:
            return False
        for position in range(i64(len(game.waiting)) - 1, oldest - 1, -1):
            instance = game.waiting[position]
            if instance.held_since != FOREVER and game.find(instance.source) is None:
                game.waiting.pop(position)
        return _offer_waiting(game, oldest, game.active) or _offer_waiting(
            game, oldest, 1 - game.active
        )

    def _resolve(self, game: Ijinden, instance: AbilityInstance, oldest: i64) -> None:
        borrowed = instance.granted_by is not None and take_loan(game, instance, oldest)
        begin_ability(game, cast(Triggered, instance.ability).effect, instance)[_USES_A_LOAN] = (
            borrowed
        )

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        instance = judge.state.waiting[detail_of(answer)]
        worth = cast(Triggered, instance.ability).effect.worth(judge, judge.imagine(instance))
        return judge.favor(scope, instance.controller) * worth

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        instance = state.waiting[detail_of(answer)]
        return _(
            "resolve {source}: {ability}",
            source=state.name(state.card(instance.source)),
            ability=instance.ability.text,
        )

    def is_worth_telling(self, state: State, frame: Frame, answer: i64) -> bool:
        return False


SETTLE: Final = Settle()


def _offer_waiting(game: Ijinden, oldest: i64, seat: i64) -> bool:
    for position in range(oldest, len(game.waiting)):
        instance = game.waiting[position]
        if instance.controller == seat and not _has_twin_on_offer(game, instance):
            game.offer(action(OPTION, 0, position))
    if game.options.size:
        game.ask(seat)
        return True
    return False


def _has_twin_on_offer(game: Ijinden, instance: AbilityInstance) -> bool:
    source = game.card(instance.source)
    for position in range(game.options.size):
        other = game.waiting[detail_of(game.options.at(position))]
        if other.ability is instance.ability and other.bindings is instance.bindings:
            same_event = (
                cast(Triggered, instance.ability).self_only or other.event is instance.event
            )
            if same_event and look_alike(
                game, instance.controller, source, game.card(other.source)
            ):
                return True
    return False


def _bury(game: Ijinden, since: i64) -> bool:
    if game.last_destruction <= since:
        return False
    moves: list[Event] = []
    for order in range(i64(2)):
        for card in game.zone(game.active ^ order, BATTLEFIELD).cards:
            if ijinden_card(card).destroyed > since:
                moves.append(_burial(game, card))
    if moves:
        propose_moves(game, moves)
    return bool(moves)


def _burial(game: Ijinden, card: Card) -> Event:
    corpse = ijinden_card(card)
    corpse.destroyed = 0  # so that a card whose move is replaced is not buried again
    return move_event(game, card, GRAVEYARD, WITHOUT_LEGACY if corpse.drained else 0, card.owner)


# The field of an `Activation` frame.
_USES_A_LOAN: Final = 0  # whether the use of a lent trigger was counted too


@final
class Activation(Effect):
    """This effect resolves a triggered ability.

    One that begins with `may` can be declined, and then has not been activated: it triggers
    nothing, and keeps its use for the turn.
    """

    def __init__(self, ability: Triggered) -> None:
        self.ability = ability
        self.whole = ability.effect
        self.optional = isinstance(ability.effect, May)
        self.body = ability.effect.effect if isinstance(ability.effect, May) else ability.effect

    def run(self, state: State, frame: Frame) -> None:
        answer = frame.take_answer()
        if self.optional and answer == NO_ANSWER:
            if self.body.possible(state, frame):
                state.ask_whether(frame.controller)
                return
            answer = PASS
        frame.finish()
        if answer == PASS:
            self._refund_use(state, frame)
            return
        source = state.card(frame.source)
        source.seen = state.everyone
        if self.ability.label:
            happened(state, ACTIVATES, source, LABEL_BITS[self.ability.label])
        if state.narrating and not self.optional:
            state.say_ability(source, self.ability.text)
        state.call(self.body)

    def _refund_use(self, state: State, frame: Frame) -> None:
        if frame[_USES_A_LOAN]:
            state.used.pop()
        for position, use in enumerate(state.used):
            if use.ability is self.ability and use.source == frame.source:
                state.used.pop(position)
                return

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return self.whole.worth(judge, scope)

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        return self.whole.worth_of_answer(judge, scope, answer)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        is_legacy = self.ability.label == LEGACY
        source = state.name(state.card(frame.source))
        if answer == PASS:
            if is_legacy:
                return _("decline the legacy of {source}", source=source)
            return _("decline the ability of {source}", source=source)
        if is_legacy:
            return _("use the legacy of {source}: {effect}", source=source, effect=self.body.text)
        return _("use the ability of {source}: {effect}", source=source, effect=self.body.text)

    def review(self, review: Review) -> bool:
        return self.whole.review(review)
