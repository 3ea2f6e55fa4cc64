"""These words switch a creature's power and toughness, after all else has changed them."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Static
from sim.engine.cards import Card
from sim.engine.index import pin_to_cards
from sim.engine.judge import Judge
from sim.engine.nodes import Modifier, Selection
from sim.engine.query import modifiers_on
from sim.engine.scopes import AbilityInstance, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import FINISHING, POWER, THIS_TURN, TOUGHNESS
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.references import This
from sim.magic.rules.cards import magic_card
from sim.magic.rules.judge import magic_judge
from sim.magic.rules.state import magic
from sim.magic.words.permanents import OnPermanents

WORDS: Final = Vocabulary()


def _counters(card: Card, stat: i64) -> i64:
    return magic_card(card).power_counters if stat == POWER else magic_card(card).toughness_counters


@final
class _Switched(Modifier):
    """Each of a card's switches gives the same result: what they all come to (CR 613.4d)."""

    def __init__(self, stat: i64) -> None:
        super().__init__(stat, FINISHING)

    def apply(
        self, state: State, scope: Scope, instance: AbilityInstance, card: Card, value: i64
    ) -> i64:
        others = [  # a modifier that is being applied is not listed
            other
            for other in modifiers_on(state, card, self.stat)
            if isinstance(cast(Static, other.ability).modifier, _Switched)
        ]
        if len(others) % 2 == 1:
            return value
        stat = i64(TOUGHNESS) if self.stat == POWER else i64(POWER)
        number = card.definition.stats[stat]
        for other in modifiers_on(state, card, stat):
            modifier = cast(Static, other.ability).modifier
            if not isinstance(modifier, _Switched):
                number = modifier.apply(state, other, other, card, number)
        return number + _counters(card, stat) - _counters(card, self.stat)

    def rating(self, judge: Judge) -> i64:
        return 0


@final
class Switch(OnPermanents):
    def __init__(self, selection: Selection) -> None:
        super().__init__(selection)
        self.statics = [Static(This(), _Switched(POWER)), Static(This(), _Switched(TOUGHNESS))]

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for static in self.statics:
            pin_to_cards(state, static, frame, cards, THIS_TURN)
        for card in cards:
            magic(state).request_state_check(card)
        if state.narrating:
            state.say_affected(cards)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        game = magic(judge.state)
        change = game.toughness(card) - game.power(card)
        gain = magic_judge(judge).boost(card, change, -change, 0, THIS_TURN)
        return judge.favor(scope, card.controller) * gain


WORDS.add("effect", "switch the size of {selection} this turn", Switch)
