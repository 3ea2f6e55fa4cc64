"""Using cards from hand: placing mana, summoning, equipping, Haikei and Mahou."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import NO_ANSWER, PASS, PICK, action, card_of
from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.moves import move, move_all, redefine, relocate
from sim.engine.nodes import Effect
from sim.engine.query import abilities, conditions_hold, value, works_here
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import (
    BATTLEFIELD,
    BY_ABILITY,
    COLORS,
    FACE_DOWN,
    GRAVEYARD,
    HAND,
    STACK,
    TYPES,
)
from sim.engine.words.selections import picked_cards
from sim.games.ijinden.cards import Equip, Spell, ijinden_card
from sim.games.ijinden.state import Ijinden, ijinden
from sim.games.ijinden.terms import (
    BY_PLACEMENT,
    BY_SUMMON,
    BY_USE,
    COST,
    IJIN,
    LEVEL,
    LEVEL_TO_USE,
    MAHOU,
    MANA,
    MARYOKU,
    PLACE,
    PLACE_FACE_DOWN,
    PLAY,
)

MAGIC_COST: Final = "magic cost"
"""The name under which a Mahou's frames hold what is to be paid."""


def offer_hand(game: Ijinden) -> None:
    seat = game.active
    level = game.mana_level(seat)
    colors = game.mana_colors(seat)
    met: i64 = 0
    for card in game.zone(seat, HAND).cards:
        if met & card.printed.bit and (game.bits_differ or _is_second_copy(game, card)):
            continue
        met |= card.printed.bit
        is_maryoku = card.definition.stats[TYPES] & MARYOKU != 0
        if game.placements:
            if is_maryoku:
                game.offer(action(PLACE, card.index))
            game.offer(action(PLACE_FACE_DOWN, card.index))
        if not is_maryoku and can_play(game, card, level, colors):
            game.offer(action(PLAY, card.index))


def _is_second_copy(game: Ijinden, card: Card) -> bool:
    for other in game.zone(card.controller, HAND).cards:
        if other.printed is card.printed:
            return other is not card
    return False


def can_play(game: Ijinden, card: Card, level: i64, colors: i64) -> bool:
    types = card.definition.stats[TYPES]
    if types & IJIN and game.summons == 0:
        return False
    if value(game, card, LEVEL_TO_USE) > level or not has_color(value(game, card, COLORS), colors):
        return False
    if types & MAHOU:
        affordable = game.number(card, COST) <= game.zone(card.controller, MANA).size
        return affordable and demands_are_met(game, card, card.scope())
    return True


def has_color(wanted: i64, colors: i64) -> bool:
    return wanted == 0 or wanted & colors != 0


def spells_of(state: State, card: Card) -> list[Spell]:
    return [ability for ability in abilities(state, card) if isinstance(ability, Spell)]


def demands_are_met(state: State, card: Card, scope: Scope) -> bool:
    for spell in spells_of(state, card):
        if not conditions_hold(state, spell, scope):
            return False
        if spell.is_demand and not spell.effect.possible(state, scope):
            return False
    return True


def place_mana(game: Ijinden, card: Card, face_down: bool) -> None:
    game.placements -= 1
    if game.observed:
        game.note(card, "placed face down" if face_down else "played")
    game.begin(PLACING, card.scope(), BY_PLACEMENT).count = FACE_DOWN if face_down else 0


def play(game: Ijinden, card: Card) -> None:
    game.cards_played += 1
    game.levels_played += card.definition.stats[LEVEL]
    if game.observed:
        game.note(card, "played")
    types = card.definition.stats[TYPES]
    if types & IJIN:
        game.summons -= 1
        card.seen = game.everyone
        game.begin(SUMMONING, card.scope(), BY_SUMMON)
    else:
        game.begin(CASTING if types & MAHOU else BUILDING, card.scope(), BY_USE)


@final
class Placing(Effect):
    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        move(state, state.card(frame.source), MANA, frame.count)


@final
class Building(Effect):
    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        move(state, state.card(frame.source), BATTLEFIELD)


@final
class Summoning(Effect):
    """The Ijin arrives already wearing what was picked, which its enter triggers can then use."""

    def run(self, state: State, frame: Frame) -> None:
        game = ijinden(state)
        ijin = game.card(frame.source)
        answer = frame.take_answer()
        if answer != NO_ANSWER and answer != PASS:
            frame.picked.add(card_of(answer))
        if answer != PASS and game.has_equipment and self._offer_equipment(game, frame, ijin):
            game.offer(PASS)
            game.ask(frame.controller)
            return
        frame.finish()
        if frame.picked.size == 0:
            move(game, ijin, BATTLEFIELD)
            return
        worn = picked_cards(game, frame)
        for equipment in worn:
            _put_on(game, equipment, ijin)
        move(game, ijin, BATTLEFIELD)
        ijin.attachments = len(worn)
        if ijin.zone != BATTLEFIELD:
            for equipment in worn:
                game.unequip(equipment)

    def _offer_equipment(self, game: Ijinden, frame: Frame, ijin: Card) -> bool:
        for zone in (MANA, BATTLEFIELD, GRAVEYARD):
            for card in game.zone(frame.controller, zone).cards:
                if not frame.picked.has(card.index) and _equip_for(game, card, ijin) is not None:
                    game.offer_card(frame.controller, PICK, card)
        return game.options.size > 0

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        if answer == PASS:
            return 0
        state = judge.state
        card = state.cards[card_of(answer)]
        equip = _equip_for(state, card, state.card(scope.source))
        assert equip is not None
        gain = sum(max(member.rating(judge), 30) for member in equip.granted.members())
        return gain - judge.card_now(card)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        if answer == PASS:
            return "equip no more" if frame.picked.size else "equip nothing"
        return f"equip {state.name(state.cards[card_of(answer)])}"


def _equip_for(state: State, card: Card, ijin: Card) -> Equip | None:
    for ability in abilities(state, card):
        if isinstance(ability, Equip) and works_here(ability, card):
            scope = card.scope()
            fits = ability.wearers.describes(state, scope, ijin)
            if fits and conditions_hold(state, ability, scope):
                return ability
    return None


def _put_on(game: Ijinden, equipment: Card, ijin: Card) -> None:
    equip = _equip_for(game, equipment, ijin)
    assert equip is not None
    home = equipment.zone
    if home != BATTLEFIELD:
        relocate(game, equipment, BATTLEFIELD, 0, equipment.controller)
    redefine(game, equipment, equip.worn)
    ijinden_card(equipment).equipped_from = home
    equipment.host = ijin.index


@final
class Casting(Effect):
    def run(self, state: State, frame: Frame) -> None:
        card = state.card(frame.source)
        if frame.step == 0:
            frame.step = 1
            frame.bind_number(MAGIC_COST, state.number(card, COST))
            relocate(state, card, STACK, 0, card.controller)
            frame.source = card.ref
            state.begin(RESOLVING, frame, BY_ABILITY)
        else:
            frame.finish()
            if state.find(frame.source) is not None:
                move(state, card, GRAVEYARD)


@final
class Resolving(Effect):
    """Does what a Mahou says, wherever it lies. Its cost is 0 unless `Casting` has named one."""

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        spells = spells_of(state, state.card(frame.source))
        if spells:
            state.call(spells[0].effect)

    def possible(self, state: State, scope: Scope) -> bool:
        return demands_are_met(state, state.card(scope.source), scope)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        spells = spells_of(judge.state, judge.state.card(scope.source))
        return spells[0].effect.worth(judge, scope) if spells else 0


@final
class PayingMana(Effect):
    """The step of a Mahou, after its demands and before the rest, that pays its magic cost."""

    def run(self, state: State, frame: Frame) -> None:
        answer = frame.take_answer()
        if answer != NO_ANSWER:
            frame.picked.add(card_of(answer))
        due = frame.lookup(MAGIC_COST)
        if due is not None and frame.picked.size < due.number:
            for card in state.zone(frame.controller, MANA).cards:
                if not frame.picked.has(card.index):
                    state.offer_card(frame.controller, PICK, card)
            if state.options.size:
                state.ask(frame.controller)
                return
        frame.finish()
        frame.cause = BY_USE
        move_all(state, picked_cards(state, frame), GRAVEYARD)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return 0  # weighed once, when the Mahou is chosen

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        card = judge.state.cards[card_of(answer)]
        return judge.card_in(card, GRAVEYARD, 0) - judge.card_now(card)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        card = state.cards[card_of(answer)]
        return f"pay with {'face-down ' if card.face_down else ''}{state.name(card)}"


PLACING: Final = Placing()
BUILDING: Final = Building()
SUMMONING: Final = Summoning()
CASTING: Final = Casting()
RESOLVING: Final = Resolving()
