"""These words name the boss, the enemy and the city, whichever side's card they are on."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.nodes import Amount, Effect, Filter, Selector, Trigger
from sim.engine.scopes import Event, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import SEAT
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.references import OneCard
from sim.games.city.rules.state import city
from sim.games.city.terms import CITY, EXTRA_DISPATCHES, EXTRA_REVEALS, HORDE
from sim.magic.rules.judge import magic_judge
from sim.magic.terms import LOSES_LIFE
from sim.messages import _

WORDS: Final[Vocabulary] = Vocabulary()
WORDS.constant("stat", "reveals", EXTRA_REVEALS)
WORDS.constant("stat", "dispatches", EXTRA_DISPATCHES)


@final
class TheBoss(OneCard):
    def ref(self, state: State, scope: Scope) -> i64:
        return state.cards[city(state).boss].ref

    def matches(self, state: State, scope: Scope, card: Card) -> bool:
        game = city(state)
        return card.index == game.boss or (game.boss_is_player and card.index == game.enemy)


@final
class Players(Selector):
    def __init__(self, team: i64) -> None:
        self.team = team

    def collect(self, state: State, scope: Scope) -> list[Card]:
        return [state.cards[seat] for seat in range(state.seats) if state.team(seat) == self.team]

    def side_sign(self) -> i64:
        return 0


@final
class TheCity(OneCard):
    """One player stands for the city: the ability's own, or else the one who is under attack."""

    def ref(self, state: State, scope: Scope) -> i64:
        game = city(state)
        is_own = 0 <= scope.controller < game.enemy
        return scope.controller if is_own else game.attacked_on(max(game.turn, 1))

    def matches(self, state: State, scope: Scope, card: Card) -> bool:
        return card.zone == SEAT and state.team(card.index) == CITY


@final
class OfTheCity(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return card.controller >= 0 and state.team(card.controller) == CITY

    def is_steady(self) -> bool:
        return True


WORDS.add("adjective", "city-side", OfTheCity)
WORDS.add("reference", "the boss", TheBoss)
WORDS.add("reference", "the enemy", Players, HORDE)
WORDS.add("reference", "the players", Players, CITY)
WORDS.add("reference", "the city", TheCity)


@final
class StartingHp(Amount):
    def value(self, state: State, scope: Scope) -> i64:
        return city(state).starting_hp


@final
class EnemyTurns(Amount):
    def value(self, state: State, scope: Scope) -> i64:
        return state.turn


WORDS.alias("term", "hp", "life of the boss")
WORDS.add("term", "starting hp", StartingHp)
WORDS.add("term", "enemy turns", EnemyTurns)


@final
class BossFallsTo(Trigger):
    """This trigger fires as the boss's HP goes from above a number to that or less."""

    def __init__(self, level: Amount) -> None:
        super().__init__(1 << LOSES_LIFE, TheBoss())
        self.level = level

    def fires(self, state: State, scope: Scope, event: Event, card: Card) -> bool:
        game, level = city(state), self.level.value(state, scope)
        return card.index == game.boss and game.boss_hp <= level < game.boss_hp + event.amount


WORDS.add("event", "the boss falls to {count} hp", BossFallsTo)


@final
class BossRegains(Effect):
    """The boss gains HP, up to what it began with."""

    def __init__(self, amount: Amount) -> None:
        self.amount = amount

    def _regained(self, state: State, scope: Scope) -> i64:
        game = city(state)
        return max(0, min(self.amount.value(state, scope), game.starting_hp - game.boss_hp))

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        city(state).gain_life(city(state).boss, self._regained(state, frame))

    def worth(self, judge: Judge, scope: Scope) -> i64:
        game = city(judge.state)
        gain = magic_judge(judge).life(game.boss, self._regained(game, scope))
        return judge.favor(scope, game.enemy) * gain


WORDS.add("effect", "the boss regains {count} hp", BossRegains)
WORDS.alias("effect", "the boss gains {count} hp", "the boss gains {0} life")
WORDS.alias("effect", "the boss loses {count} hp", "the boss loses {0} life")


@final
class AddCitizens(Effect):
    def __init__(self, count: Amount) -> None:
        self.count = count

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        count = max(0, self.count.value(state, frame))
        city(state).add_citizens(count)
        if state.narrating:
            state.say(_("citizens join the city: {count}", count=count))

    def worth(self, judge: Judge, scope: Scope) -> i64:
        """A citizen helps only while there are fewer of them than the city has life."""
        game = city(judge.state)
        needed = max(0, min(self.count.value(game, scope), game.city_life - game.citizens()))
        return -judge.favor(scope, 0) * magic_judge(judge).life(0, -1) * needed


WORDS.add("effect", "add {count} citizen|citizens", AddCitizens)
