"""These words are about combat: the monarch, further combats and turns, and tapping a crew."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.abilities import Ability, AbilityGroup, Triggered
from sim.engine.actions import NO_ANSWER, card_of
from sim.engine.cards import Card
from sim.engine.index import register_for_duration
from sim.engine.judge import Judge
from sim.engine.moves import set_tapped
from sim.engine.nodes import Condition, Effect, Filter, Selector, Trigger
from sim.engine.scopes import Event, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import BY_COMBAT, INDEFINITELY, IS_DAMAGED, NOBODY, PHASE_BEGINS, SEAT
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.amounts import Constant
from sim.engine.words.control import ForEach
from sim.engine.words.effects import Draw
from sim.engine.words.references import ControllerOf, InEvent, OneCard
from sim.engine.words.selections import offer_picks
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


# The field of a `TapForPower` frame.
_POWER_TAPPED: Final = 0


@final
class TapForPower(Effect):
    """This effect taps creatures until their total power is enough."""

    def __init__(self, creatures: Selector, power: i64) -> None:
        self.creatures = creatures
        self.power = power

    def _able(self, state: State, scope: Scope) -> list[Card]:
        cards = self.creatures.collect(state, scope)
        return [card for card in cards if not card.tapped and magic(state).power(card) > 0]

    def possible(self, state: State, scope: Scope) -> bool:
        return sum([magic(state).power(card) for card in self._able(state, scope)]) >= self.power

    def run(self, state: State, frame: Frame) -> None:
        answer = frame.take_answer()
        if answer != NO_ANSWER:
            card = state.cards[card_of(answer)]
            frame[_POWER_TAPPED] += magic(state).power(card)
            set_tapped(state, card, True)
        able = self._able(state, frame)
        if frame[_POWER_TAPPED] >= self.power or len(able) == 0:
            frame.finish()
        else:
            offer_picks(state, frame, able)
            state.ask(frame.controller)

    def _price(self, judge: Judge, card: Card, needed: i64) -> i64:
        """Returns the price, in hundredths, of each point of power that the creature brings."""
        return 100 * judge.readiness(card) // min(magic(judge.state).power(card), needed)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        able, needed = self._able(judge.state, scope), self.power
        total: i64 = 0
        while needed > 0 and able:
            prices: list[int] = [self._price(judge, card, needed) for card in able]
            cheapest = able.pop(prices.index(min(prices)))
            total -= judge.readiness(cheapest)
            needed -= magic(judge.state).power(cheapest)
        return total

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        needed = self.power - judge.state.frame[_POWER_TAPPED]
        return -self._price(judge, judge.state.cards[card_of(answer)], needed)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        return _("tap {card}", card=magic(state).describe_card(state.cards[card_of(answer)]))


WORDS.add("effect", "tap {group} for power {number}", TapForPower)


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
