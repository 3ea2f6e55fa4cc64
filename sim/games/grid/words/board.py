"""This module gathers the grid game's words, and names its types, events and keywords."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.errors import InputError
from sim.engine.events import happened
from sim.engine.judge import Judge
from sim.engine.limits import FACE_HIDDEN, PLAYER, CardSorts, Requirement
from sim.engine.nodes import Effect, Filter, Modifier, Trigger
from sim.engine.review import Review
from sim.engine.scopes import AbilityInstance, Scope
from sim.engine.state import State
from sim.engine.terms import (
    ADJUSTING,
    ATTACKS,
    BATTLEFIELD,
    COLORS,
    EVERY_ZONE,
    FINISHING,
    KEYWORDS,
    NOBODY,
    SETTING,
    STACK,
    THIS_COMBAT,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words import counters, damage, shared_words
from sim.engine.words.amounts import MORE, Constant
from sim.engine.words.conditions import IT_IS_THE_PHASE
from sim.engine.words.effects import LOSES, THIS_BATTLE, WINS
from sim.engine.words.filters import COLORLESS, HasBits, StatIs
from sim.engine.words.life import LifeRules, life_words
from sim.engine.words.modifiers import (
    ADD_COLOR,
    BORROW,
    NO_COLOR,
    AddBits,
    ChangeNumber,
    RemoveBits,
)
from sim.engine.words.selectors import Noun
from sim.engine.words.sentences import EVADES, ON_USE
from sim.engine.words.triggers import BECOMES_BLOCKED, between
from sim.games.grid import terms
from sim.games.grid.rules.cards import OnUse
from sim.games.grid.rules.state import grid
from sim.games.grid.terms import CREATURE, REGENERATION, UNIT
from sim.games.grid.words import mana, places, units
from sim.messages import _


@final
class GridLife(LifeRules):
    def total(self, state: State, seat: i64) -> i64:
        return grid(state).life(seat)

    def starting_total(self, state: State) -> i64:
        return grid(state).starting_life

    def change(self, state: State, seat: i64, change: i64) -> None:
        player = state.cards[seat]
        player.damage -= change
        if state.narrating:
            life = max(0, grid(state).life(seat))
            state.say(_("{player} has {life} life", player=state.name(player), life=life))
        if change > 0:
            happened(state, terms.GAINS_LIFE, player, change)
        elif change < 0:
            grid(state).safe_at = NOBODY
            happened(state, terms.LOSES_LIFE, player, -change)

    def worth(self, judge: Judge, seat: i64, change: i64) -> i64:
        return -judge.damage(judge.state.cards[seat], -change)


WORDS: Final = Vocabulary(
    shared_words(),
    counters.WORDS,
    damage.WORDS,
    life_words(GridLife(), terms.GAINS_LIFE, terms.LOSES_LIFE),
    places.WORDS,
    units.WORDS,
    mana.WORDS,
)

for _name, _bit in terms.COLOR_BITS.items():
    WORDS.constant("color", _name, _bit)
WORDS.add("noun", "creature|creatures", Noun, CREATURE, BATTLEFIELD)
WORDS.add("noun", "object|objects", Noun, terms.OBJECT, BATTLEFIELD)
WORDS.add("noun", "unit|units", Noun, UNIT, BATTLEFIELD)
WORDS.add("noun", "land|lands", Noun, terms.LAND, BATTLEFIELD)
WORDS.add("noun", "spell|spells", Noun, terms.SPELL, BATTLEFIELD)
WORDS.add("noun", "chant|chants", Noun, terms.CHANT, BATTLEFIELD)
WORDS.add("noun", "ritual|rituals", Noun, terms.RITUAL, BATTLEFIELD)
WORDS.add("adjective", "basic", HasBits, terms.BASIC, 1)
WORDS.constant("zone", "chain|stack", STACK)
WORDS.constant("stat", "reach", terms.REACH)
WORDS.constant("stat", "cost", terms.COST)
WORDS.constant("stat", "set cost", terms.SET_COST)
WORDS.constant("stat", "extra lands", terms.EXTRA_LANDS)
WORDS.adapt(THIS_BATTLE, int, THIS_COMBAT)
WORDS.constant("phase", "upkeep", terms.UPKEEP)
WORDS.constant("phase", "end phase|step", terms.END_PHASE)
WORDS.add("event", "{selector} moves|move", Trigger, 1 << terms.MOVES)
WORDS.add("event", "{selector} attacks|attack {selector}", between, ATTACKS)
WORDS.add("event", "{selector} is|are attacked", Trigger, 1 << terms.IS_ATTACKED)
WORDS.add("event", "{selector} is|are attacked from {selector}", between, terms.IS_ATTACKED)
WORDS.add("event", "{selector} destroys|destroy {selector}", between, terms.DESTROYS)
WORDS.add("event", "{selector} regenerates|regenerate", Trigger, 1 << terms.REGENERATES)
WORDS.add("event", "{selector} sets|set a spell", Trigger, 1 << terms.SETS_A_SPELL)
WORDS.alias("effect", "cancel {selection} in chain", "put {0} in chain into graveyard")


_FIXED_COLOR: Final = _("in this game a card has one colour, which never changes. Remove this.")
WORDS.refuse(ADD_COLOR, _FIXED_COLOR)
WORDS.refuse(NO_COLOR, _FIXED_COLOR)


@final
class Colorless(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return card.definition.stats[COLORS] == 0

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        reason = _("Every card has a colour, and only a set spell hides it. Name a colour.")
        return review.require(self, sorts, Requirement(FACE_HIDDEN | PLAYER, EVERY_ZONE, reason))


WORDS.adapt(COLORLESS, Colorless)


# Abilities of units.

WORDS.constant("keyword", "shroud", terms.SHROUD)
WORDS.constant("keyword", "mobile", terms.MOBILE)
WORDS.constant("keyword", "cannot attack", terms.CANNOT_ATTACK)
WORDS.constant("keyword", "untaps in cleanup", terms.UNTAPS_IN_CLEANUP)
WORDS.constant("keyword", "needs no setting", terms.NEEDS_NO_SETTING)
WORDS.constant("keyword", "cannot move", terms.CANNOT_MOVE)
WORDS.constant("keyword", "cannot be blocked", terms.CANNOT_BE_BLOCKED)
WORDS.constant("keyword", "cannot be attacked", terms.CANNOT_BE_ATTACKED)
WORDS.constant("keyword", "does not untap", terms.DOES_NOT_UNTAP)
WORDS.constant("keyword", "does not heal", terms.DOES_NOT_HEAL)
WORDS.constant("keyword", "ignores counter", terms.IGNORES_COUNTER)
WORDS.constant("keyword", "ignores guards", terms.IGNORES_GUARDS)
WORDS.constant("keyword", "moves diagonally", terms.MOVES_DIAGONALLY)
WORDS.constant("keyword", "moves freely", terms.MOVES_FREELY)
WORDS.constant("keyword", "moves without tapping", terms.MOVES_UNTAPPED)
WORDS.constant("keyword", "attacks without tapping", terms.ATTACKS_UNTAPPED)
WORDS.constant("keyword", "cannot attack players", terms.CANNOT_ATTACK_PLAYERS)
WORDS.constant("keyword", "cannot be destroyed by abilities", terms.CANNOT_BE_DESTROYED)
for _choosers, _bits in [
    ("abilities", terms.NOT_CHOSEN),
    ("enemy abilities", terms.NOT_CHOSEN_BY_ENEMY_SPELLS | terms.NOT_CHOSEN_BY_ENEMY_OTHERS),
    ("spells", terms.NOT_CHOSEN_BY_ENEMY_SPELLS | terms.NOT_CHOSEN_BY_OWN_SPELLS),
    ("enemy spells", terms.NOT_CHOSEN_BY_ENEMY_SPELLS),
]:
    WORDS.constant("keyword", f"cannot be chosen by {_choosers}", _bits)

_DIRECTIONS: Final = {
    "F": terms.BLOCK_F,
    "B": terms.BLOCK_B,
    "L": terms.BLOCK_L,
    "R": terms.BLOCK_R,
}


def _block(letters: list[str]) -> Modifier:
    for letter in letters:
        if letter not in _DIRECTIONS:
            raise InputError(_("{letter!r} is no direction. Use F, B, L or R.", letter=letter))
    return AddBits(KEYWORDS, sum(_DIRECTIONS[letter] for letter in set(letters)))


def _several_targets(count: int) -> Modifier:
    if count < 2:
        raise InputError(_("every creature attacks one target. Write a number from 2 up."))
    return ChangeNumber(ADJUSTING, True, terms.EXTRA_TARGETS, Constant(count - 1))


@final
class Regenerate(Modifier):
    """This modifier gives Regenerate. If a unit has several, the cheapest counts."""

    def __init__(self, cost: i64) -> None:
        super().__init__(REGENERATION, SETTING, True)
        self.cost = cost

    def apply(
        self, state: State, scope: Scope, instance: AbilityInstance, card: Card, value: i64
    ) -> i64:
        return min(value, self.cost + 1) if value else self.cost + 1

    def rating(self, judge: Judge) -> i64:
        return 120 // (self.cost + 2)


WORDS.add("modifier", "block [{letter/,}]", _block)
WORDS.add("modifier", "cannot block", RemoveBits, FINISHING, KEYWORDS, terms.ANY_BLOCK)
WORDS.add("modifier", "regenerate {number}", Regenerate)
WORDS.add("modifier", "counter {count}", ChangeNumber, ADJUSTING, True, terms.COUNTER)
WORDS.add("modifier", "attacks on {number} targets", _several_targets)
WORDS.add("modifier", "no counter", ChangeNumber, FINISHING, False, terms.COUNTER, Constant(0))
WORDS.add("modifier", "no regenerate", ChangeNumber, FINISHING, False, REGENERATION, Constant(0))
WORDS.add("feature", "block", HasBits, KEYWORDS, terms.ANY_BLOCK)
WORDS.add("feature", "counter", StatIs, terms.COUNTER, MORE, Constant(0))
WORDS.add("feature", "regenerate", StatIs, REGENERATION, MORE, Constant(0))


def _on_use(effect: Effect) -> OnUse:
    return OnUse(effect, any(places.is_local(node) for node in effect.walk()))


WORDS.adapt(ON_USE, _on_use)


# What other games have.

_NO_ENDING: Final = _(
    "in this game only life and an empty deck end the game. Write 'loses 99 life'."
)
WORDS.refuse(WINS, _NO_ENDING)
WORDS.refuse(LOSES, _NO_ENDING)
WORDS.refuse(BORROW, _("in this game a unit changes sides for good. Remove 'this turn'."))
WORDS.refuse(EVADES, _("this game has no evasion of some blockers. Write 'cannot be blocked'."))
WORDS.refuse(
    BECOMES_BLOCKED,
    _("in this game a block is the blocker's event. Write 'a creature blocks this'."),
)
WORDS.refuse(
    IT_IS_THE_PHASE, _("in this game no card asks for the phase. Write 'when own upkeep begins:'.")
)
WORDS.lack(
    "haste", _("this game has no haste: rules.summoning_sickness says whether new creatures act.")
)
