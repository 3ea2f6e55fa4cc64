"""Life, damage between permanents, and its prevention."""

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
from sim.engine.terms import BATTLEFIELD, BY_COMBAT, IS_DAMAGED, SEAT, THIS_TURN
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.references import This, TurnPlayer, You
from sim.engine.words.selections import All, OnCards
from sim.magic.rules.cards import magic_card
from sim.magic.rules.judge import magic_judge
from sim.magic.rules.state import Magic, magic
from sim.magic.terms import FIGHTS, PREVENTION

WORDS: Final = Vocabulary()

_LIFE_LOST: Final = "life lost"


@final
class ChangeLife(OnCards):
    def __init__(self, sign: i64, selection: Selection, amount: Amount) -> None:
        """With a sign of 0, the amount is the total that each is to have."""
        super().__init__(selection)
        self.sign = sign
        self.amount = amount
        self.is_own = isinstance(selection, All) and isinstance(selection.selector, You)

    def binds_names(self) -> list[str]:
        return []

    def run(self, state: State, frame: Frame) -> None:
        """Leaves `it` as it was, so that the sentence can go on about the same card."""
        players = self.selection.pick(state, frame, self)
        if players is not None:
            frame.finish()
            self.apply(state, frame, players)

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return card.zone == SEAT or magic(state).has_life(card)

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        game, amount = magic(state), self.amount.value(state, frame)
        if self.is_own:
            cards = [_own_life(game, frame)]
        if self.sign < 0:
            losers = [card for card in cards if game.has_life(card)]
            frame.bind_number(_LIFE_LOST, max(amount, 0) * len(losers))
        for card in cards:
            change = self._change(game, card, amount)
            game.gain_life(card.index, change)
            game.lose_life(card.index, -change)

    def _change(self, game: Magic, card: Card, amount: i64) -> i64:
        return self.sign * max(amount, 0) if self.sign else amount - game.life(card.index)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        change = self._change(magic(judge.state), card, self.amount.value(judge.state, scope))
        return judge.favor(scope, card.controller) * magic_judge(judge).life(card.index, change)


def _own_life(game: Magic, scope: Scope) -> Card:
    return game.own_life(game.card(scope.source), scope.controller)


WORDS.add("effect", "{selection} gains|gain {count} life", ChangeLife, 1)
WORDS.add("effect", "{selection} loses|lose {count} life", ChangeLife, -1)
WORDS.add("effect", "set the life of {selection} to {count}", ChangeLife, 0)


@final
class LifeLost(Amount):
    def value(self, state: State, scope: Scope) -> i64:
        binding = scope.lookup(_LIFE_LOST)
        return i64(0) if binding is None else binding.number


WORDS.add("term", "the life lost", LifeLost)


@final
class PayLife(Effect):
    def __init__(self, amount: Amount) -> None:
        self.amount = amount

    def possible(self, state: State, scope: Scope) -> bool:
        game, payer = magic(state), _own_life(magic(state), scope)
        return game.has_life(payer) and game.life(payer.index) >= self.amount.value(state, scope)

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        game = magic(state)
        game.lose_life(_own_life(game, frame).index, self.amount.value(state, frame))

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return magic_judge(judge).life(scope.controller, -self.amount.value(judge.state, scope))


WORDS.add("effect", "pay {count} life", PayLife)


@final
class LifeOf(Amount):
    def __init__(self, players: Selector) -> None:
        self.players = players

    def value(self, state: State, scope: Scope) -> i64:
        players = self.players.collect(state, scope)
        return magic(state).life(players[0].controller) if players else i64(0)


WORDS.add("term", "life of {reference}", LifeOf)


@final
class DealDamageFrom(OnCards):
    """Damage from a card that is named. One that has left deals it as it last was."""

    def __init__(self, dealers: Selector, amount: Amount, selection: Selection) -> None:
        super().__init__(selection)
        self.dealers = dealers
        self.amount = amount

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        amount = self.amount.value(state, frame)
        for dealer in self.dealers.last_known(state, frame):
            for card in cards:
                deal_damage(state, dealer, card, amount)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        state = judge.state
        amount = self.amount.value(state, scope)
        loss: i64 = 0
        for dealer in self.dealers.last_known(state, scope):
            loss += magic_judge(judge).damage_from(dealer, card, amount)
        return -judge.favor(scope, card.controller) * loss


WORDS.add("effect", "{reference} deals {count} damage to {selection}", DealDamageFrom)
WORDS.add("effect", "deal {count} damage to {selection}", DealDamageFrom, This())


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


WORDS.add("amendment", "it is prevented", Prevent)
WORDS.add("amendment", "{count} of it is prevented", Prevent)
WORDS.add("ability", "when {trigger}, instead {amendment}", _replacement)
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


WORDS.add("effect", "prevent the next {count} damage to {selection} this turn", Shield)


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
