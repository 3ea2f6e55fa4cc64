"""Ijinden's own words. Keywords, labels and legacies may be written in English or Japanese."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Ability, Static, Triggered
from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.moves import set_face_down
from sim.engine.nodes import Amount, Condition, Effect, Filter, Modifier, Trigger
from sim.engine.scopes import Event, Frame, Live, Scope
from sim.engine.state import State
from sim.engine.terms import (
    ADJUSTING,
    BATTLEFIELD,
    BY_COMBAT,
    FACE_DOWN,
    GRAVEYARD,
    NOBODY,
    POWER,
    SEAT,
    THIS_COMBAT,
    TYPES,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words import shared_words
from sim.engine.words.amounts import Constant
from sim.engine.words.control import Choose, May, Pay, Sequence
from sim.engine.words.effects import Place
from sim.engine.words.modifiers import AddBits, ChangeNumber, Mute
from sim.engine.words.references import This
from sim.engine.words.selections import OnCards
from sim.engine.words.selectors import Group, Noun
from sim.engine.words.sentences import collective, labelled, provided
from sim.engine.words.triggers import Arrives, Narrowed
from sim.games.ijinden import terms
from sim.games.ijinden.battle import end_battle
from sim.games.ijinden.cards import Equip, Evasion, Spell, ijinden_card
from sim.games.ijinden.judge import IjindenJudge
from sim.games.ijinden.state import ijinden
from sim.games.ijinden.terms import LABEL_BITS, MANA, WITHOUT_LEGACY
from sim.games.ijinden.timing import Activation
from sim.games.ijinden.using import PayingMana, Resolving

WORDS: Final = Vocabulary(shared_words())

for _name, _bit in terms.COLOR_BITS.items():
    WORDS.constant("color", _name, _bit)
for _label, _english in terms.LABELS.items():
    WORDS.constant("label", f"{_english}|{_label}", _label)
for _english, _japanese, _bit in [
    ("haste", "即応", terms.HASTE),
    ("watcher", "ウォッチャー", terms.WATCHER),
    ("double pressure", "ダブルプレッシャー", terms.DOUBLE_PRESSURE),
    ("triple pressure", "トリプルプレッシャー", terms.TRIPLE_PRESSURE),
    ("quadruple pressure", "クアドラプルプレッシャー", terms.QUADRUPLE_PRESSURE),
    ("stand", "スタンド", terms.STAND),
    ("mortal", "モータル", terms.MORTAL),
    ("drain", "ドレイン", terms.DRAIN),
]:
    WORDS.constant("keyword", _english, _bit)
    WORDS.constant("keyword", _japanese, _bit)
WORDS.constant("keyword", "cannot block", terms.CANNOT_BLOCK)
WORDS.constant("keyword", "cannot attack", terms.CANNOT_ATTACK)
WORDS.constant("keyword", "unbeatable", terms.UNBEATABLE)
WORDS.alias("ability", "fading|消耗", "when own start phase begins: flip this")

WORDS.constant("zone", "mana", MANA)
WORDS.constant("stat", "power", POWER)
WORDS.constant("stat", "level", terms.LEVEL)
WORDS.constant("stat", "level to use", terms.LEVEL_TO_USE)
WORDS.constant("stat", "magic cost", terms.COST)
WORDS.constant("stat", "extra mana levels", terms.EXTRA_LEVELS)
WORDS.constant("phase", "start phase", terms.START_PHASE)
WORDS.constant("phase", "draw phase", terms.DRAW_PHASE)
WORDS.constant("phase", "main phase", terms.MAIN_PHASE)
WORDS.constant("phase", "end phase", terms.END_PHASE)
WORDS.constant("phase", "block step", terms.BLOCK_STEP)
WORDS.constant("cause", "a placement", terms.BY_PLACEMENT)
WORDS.constant("cause", "a summon", terms.BY_SUMMON)
WORDS.constant("cause", "use", terms.BY_USE)
WORDS.constant("cause", "battle", BY_COMBAT)
WORDS.constant("duration", "this battle", THIS_COMBAT)
WORDS.add("place", "into mana face down", Place, FACE_DOWN, MANA)
WORDS.add("place", "onto battlefield as guardian|guardians", Place, FACE_DOWN, BATTLEFIELD)


@final
class Guardian(Noun):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return card.face_down and card.zone == BATTLEFIELD


WORDS.add("noun", "ijin", Noun, terms.IJIN, BATTLEFIELD)
WORDS.add("noun", "haikei", Noun, terms.HAIKEI, BATTLEFIELD)
WORDS.add("noun", "mahou", Noun, terms.MAHOU, GRAVEYARD)
WORDS.add("noun", "maryoku", Noun, terms.MARYOKU, MANA)
WORDS.add("noun", "guardian|guardians", Guardian, terms.GUARDIAN, BATTLEFIELD)


@final
class Equipped(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return card.attachments > 0


WORDS.add("adjective", "equipped", Equipped)


# Modifiers. Power that a card gains is an ability of it, and is lost with the rest.

WORDS.add("modifier", "{stat} {change}", ChangeNumber, ADJUSTING, True)
WORDS.add("modifier", "type ijin", AddBits, TYPES, terms.IJIN)
WORDS.add("modifier", "no abilities", Mute, True)


@final
class BattleBonus(Modifier):
    def __init__(self, attacking: bool, amount: Amount) -> None:
        super().__init__(POWER, is_ability=True)
        self.attacking = attacking
        self.amount = amount

    def apply(self, state: State, scope: Scope, live: Live, card: Card, value: i64) -> i64:
        applies = card.attacking if self.attacking else card.blocks != NOBODY
        return value + self.amount.value(state, scope) if applies else value

    def fixed(self, state: State, scope: Scope) -> Modifier:
        return BattleBonus(self.attacking, Constant(self.amount.value(state, scope)))

    def rating(self, judge: Judge) -> i64:
        return judge.number(POWER, self.amount.typical()) // 2


WORDS.add("modifier", "attack {change}", BattleBonus, True)
WORDS.add("modifier", "block {change}", BattleBonus, False)


# Abilities.


def _triggered(trigger: Trigger, effect: Effect) -> Ability:
    ability = Triggered(trigger, effect)
    ability.effect = Activation(ability)
    return ability


def _when(trigger: Trigger, effect: Effect) -> Ability:
    return collective(_triggered(trigger, effect))


def _whenever_if(trigger: Trigger, condition: Condition, effect: Effect) -> Ability:
    return provided(condition, _triggered(trigger, effect))


def _when_if(trigger: Trigger, condition: Condition, effect: Effect) -> Ability:
    return provided(condition, _when(trigger, effect))


# とき answers simultaneous events once, and たび answers each of them.
WORDS.add("ability", "when {trigger}: {effects}", _when)
WORDS.add("ability", "when {trigger}, if {condition}: {effects}", _when_if)
WORDS.add("ability", "whenever {trigger}: {effects}", _triggered)
WORDS.add("ability", "whenever {trigger}, if {condition}: {effects}", _whenever_if)


def _spell(effect: Effect) -> Ability:
    """Puts the payment of the magic cost between the Mahou's demands and the rest of it."""
    demand: Choose | Pay | None = None
    rest = effect
    while isinstance(rest, Choose | Pay):
        demand, rest = rest, rest.effect
    paid = Sequence(PayingMana(), rest)
    if demand is None:
        return Spell(paid, False)
    demand.effect = paid
    return Spell(effect, True)


def _suppression(label: str) -> Ability:
    players = Group([], Noun(0, SEAT), [])
    return Static(players, AddBits(terms.SUPPRESSED_LABELS, LABEL_BITS[label]))


WORDS.add("ability", "on use: {effects}", _spell)
WORDS.add("ability", "cannot be blocked by {selector}", Evasion)
WORDS.add("ability", "equips {selector}: {ability}", Equip)
WORDS.add("ability", "{label} abilities do not trigger", _suppression)


# Events.

WORDS.add("event", "{selector} is destroyed", Trigger, 1 << terms.IS_DESTROYED)


@final
class LabelActivates(Narrowed):
    def __init__(self, label: str) -> None:
        super().__init__(Trigger(1 << terms.ACTIVATES, Group([], Noun(0, BATTLEFIELD), [])))
        self.bit: i64 = LABEL_BITS[label]

    def accepts(self, state: State, scope: Scope, event: Event) -> bool:
        return event.amount == self.bit


WORDS.add("event", "a|an {label} ability activates", LabelActivates)


# Effects.


@final
class Flip(OnCards):
    """Turns cards face down where they are."""

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return not card.face_down and (card.zone == MANA or card.zone == BATTLEFIELD)

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            if state.narrating:
                state.say(f"{state.name(card)} turns face down")
            set_face_down(state, card, True)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        gain = judge.card_in(card, card.zone, FACE_DOWN) - judge.card_now(card)
        return judge.favor(scope, card.controller) * gain


WORDS.add("effect", "flip {selection}", Flip)


@final
class Spare(OnCards):
    """Cancels the destroyed state."""

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return ijinden_card(card).destroyed != 0

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            ijinden_card(card).destroyed = 0
            ijinden_card(card).drained = False
            if state.narrating:
                state.say(f"{state.name(card)} is no longer destroyed")

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        gain = cast(IjindenJudge, judge).body(card) - judge.card_now(card)
        return judge.favor(scope, card.controller) * gain


WORDS.add("effect", "undestroy {selection}", Spare)


@final
class GainRights(Effect):
    """Placements and summons. Only the turn player has any use for them."""

    def __init__(self, summons: bool, count: Amount) -> None:
        self.summons = summons
        self.count = count

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        if frame.controller == state.active:
            if self.summons:
                ijinden(state).summons += self.count.value(state, frame)
            else:
                ijinden(state).placements += self.count.value(state, frame)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        count = self.count.value(judge.state, scope)
        return cast(IjindenJudge, judge).rights(scope.controller, self.summons, count)


WORDS.add("effect", "gain {count} summon|summons", GainRights, True)
WORDS.add("effect", "gain {count} placement|placements", GainRights, False)


@final
class StopAttacking(OnCards):
    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return card.attacking

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            ijinden(state).withdraw(card)
            if state.narrating:
                state.say(f"{state.name(card)} stops attacking")

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return -judge.favor(scope, card.controller) * cast(IjindenJudge, judge).attack(card)


WORDS.add("effect", "withdraw {selection}", StopAttacking)


@final
class EndTheTurn(Effect):
    """Breaks off the battle and skips the remaining phases. Waiting abilities still resolve."""

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        game = ijinden(state)
        game.cut_short = True
        end_battle(game)
        if game.narrating:
            game.say("the turn ends")

    def worth(self, judge: Judge, scope: Scope) -> i64:
        active = judge.state.active
        return -judge.favor(scope, active) * cast(IjindenJudge, judge).rest_of_turn()


WORDS.add("effect", "end the turn", EndTheTurn)
WORDS.add("effect", "resolve this for free", Resolving)


# Legacies.


@final
class LeavesALegacy(Narrowed):
    def __init__(self) -> None:
        super().__init__(Arrives(This(), 1 << GRAVEYARD, 1 << BATTLEFIELD))

    def accepts(self, state: State, scope: Scope, event: Event) -> bool:
        return event.manner & WITHOUT_LEGACY == 0


def _legacy(effect: Effect) -> Ability:
    return labelled(terms.LEGACY, _triggered(LeavesALegacy(), May(effect)))


WORDS.add("legacy", "{effects}", _legacy)
for _form, _meaning in [
    ("魔力化", "put this into mana face down"),
    ("復元", "put this into mana"),
    ("冥府発動", "resolve this for free"),
    ("反魂", "pay (put one own guardian under deck): put this onto battlefield"),
    ("木霊", "put one own ijin in hand or graveyard with level < level of this onto battlefield"),
    ("喪神", "withdraw one attacking ijin"),
]:
    WORDS.alias("legacy", _form, _meaning)
