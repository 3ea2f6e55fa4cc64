"""These words handle life, damage between permanents, and its prevention."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.abilities import Ability, Replacement
from sim.engine.cards import Card
from sim.engine.events import happened
from sim.engine.index import register_for_duration
from sim.engine.judge import Judge
from sim.engine.moves import deal_damage
from sim.engine.nodes import Amount, Effect, EventChange, Selection, Selector, Trigger
from sim.engine.scopes import Event, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, BY_COMBAT, IS_DAMAGED, THIS_TURN
from sim.engine.words.damage import DEAL, DEALS, PARTLY_PREVENTED, SHIELD
from sim.engine.words.effects import PREVENTED
from sim.engine.words.life import LifeRules, life_words
from sim.engine.words.references import This, TurnPlayer
from sim.engine.words.selections import OnCards
from sim.engine.words.sentences import WHEN_AMENDED
from sim.magic.rules.cards import magic_card
from sim.magic.rules.judge import magic_judge
from sim.magic.rules.state import Magic, magic
from sim.magic.terms import FIGHTS, GAINS_LIFE, LOSES_LIFE, PREVENTION


@final
class MagicLife(LifeRules):
    def has_life(self, state: State, card: Card) -> bool:
        return magic(state).can_lose_life(card)

    def own(self, state: State, scope: Scope) -> Card:
        return magic(state).own_life(state.card(scope.source), scope.controller)

    def total(self, state: State, seat: i64) -> i64:
        return magic(state).life(seat)

    def starting_total(self, state: State) -> i64:
        return magic(state).initial_life()

    def change(self, state: State, seat: i64, change: i64) -> None:
        magic(state).gain_life(seat, change)
        magic(state).lose_life(seat, -change)

    def worth(self, judge: Judge, seat: i64, change: i64) -> i64:
        return magic_judge(judge).life(seat, change)


WORDS: Final = life_words(MagicLife(), GAINS_LIFE, LOSES_LIFE)


@final
class DealDamageFrom(OnCards):
    """This effect has a named card deal damage. One that has left deals it as it last was."""

    def __init__(self, dealers: Selector, amount: Amount, selection: Selection) -> None:
        super().__init__(selection)
        self.dealers = dealers
        self.amount = amount

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        amount = self.amount.value(state, frame)
        for dealer in self.dealers.last_known(state, frame):
            magic(state).begin_blows()
            for card in cards:
                deal_damage(state, dealer, card, amount)
            magic(state).end_blows(dealer)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        state = judge.state
        amount = self.amount.value(state, scope)
        loss: i64 = 0
        for dealer in self.dealers.last_known(state, scope):
            loss += magic_judge(judge).damage_from(dealer, card, amount)
        return -judge.favor(scope, card.controller) * loss

    def may_save(self) -> bool:
        return False


WORDS.adapt(DEALS, DealDamageFrom)
WORDS.adapt(DEAL, DealDamageFrom, This())


@final
class Fight(OnCards):
    def __init__(self, fighters: Selector, selection: Selection) -> None:
        super().__init__(selection)
        self.fighters = fighters

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        game = magic(state)
        for fighter in self.fighters.collect(state, frame):
            for card in cards:
                if _can_fight(game, fighter) and _can_fight(game, card):
                    answer = game.power(card)
                    deal_damage(state, fighter, card, game.power(fighter))
                    deal_damage(state, card, fighter, answer)
                    happened(state, FIGHTS, fighter)
                    happened(state, FIGHTS, card)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        game, referee = magic(judge.state), magic_judge(judge)
        total: i64 = 0
        for fighter in self.fighters.collect(game, scope):
            dealt = referee.damage_from(fighter, card, game.power(fighter))
            taken = referee.damage_from(card, fighter, game.power(card))
            total -= judge.favor(scope, card.controller) * dealt
            total -= judge.favor(scope, fighter.controller) * taken
        return total


def _can_fight(game: Magic, card: Card) -> bool:
    return card.zone == BATTLEFIELD and game.is_creature(card)


WORDS.add("effect", "{reference} fights {selection}", Fight)
WORDS.add("event", "{selector} fights|fight", Trigger, 1 << FIGHTS)


@final
class Prevent(EventChange):
    def __init__(self, amount: Amount | None = None) -> None:
        self.amount = amount

    def change_event(self, state: State, scope: Scope, event: Event) -> bool:
        amount = self.amount
        event.amount -= event.amount if amount is None else amount.value(state, scope)
        return event.amount > 0


def _replacement(trigger: Trigger, amendment: EventChange) -> Ability:
    replacement = Replacement(False, trigger, amendment)
    if isinstance(amendment, Prevent):
        replacement.label = PREVENTION
    return replacement


WORDS.adapt(PREVENTED, Prevent)
WORDS.adapt(PARTLY_PREVENTED, Prevent)
WORDS.adapt(WHEN_AMENDED, _replacement)
WORDS.constant("label", PREVENTION, PREVENTION)


@final
class Shield(OnCards):
    def __init__(self, amount: Amount, selection: Selection) -> None:
        super().__init__(selection)
        self.amount = amount

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            magic_card(card).shield += self.amount.value(state, frame)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        amount = self.amount.value(judge.state, scope)
        gain = magic_judge(judge).boost(card, 0, amount, 0, THIS_TURN)
        return judge.favor(scope, card.controller) * gain


WORDS.adapt(SHIELD, Shield)


@final
class _CombatDamage(Trigger):
    def fires(self, state: State, scope: Scope, event: Event, card: Card) -> bool:
        return event.cause == BY_COMBAT


@final
class Fog(Effect):
    def __init__(self) -> None:
        self.ability = _replacement(_CombatDamage(1 << IS_DAMAGED, TurnPlayer()), Prevent())
        self.parts = (self.ability,)

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        register_for_duration(state, self.ability, frame, THIS_TURN)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return magic_judge(judge).fog(scope.controller)


WORDS.add("effect", "prevent all combat damage this turn", Fog)
