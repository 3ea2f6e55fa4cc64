"""These rules use cards from hand: mana, summons, equipment, Haikei and Mahou."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import NO_ANSWER, PASS, PICK, card_of
from sim.engine.cards import Card
from sim.engine.events import announce, happened, matters
from sim.engine.judge import Judge
from sim.engine.limits import Requirement
from sim.engine.moves import move, move_all, move_event, propose_moves, redefine, relocate
from sim.engine.nodes import Effect
from sim.engine.query import abilities, conditions_hold, works_here
from sim.engine.review import THIS, Review
from sim.engine.scopes import Event, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import (
    BATTLEFIELD,
    BY_ABILITY,
    EVERY_ZONE,
    FACE_DOWN,
    GRAVEYARD,
    HAND,
    LEAVES,
    STACK,
    TYPES,
)
from sim.engine.words.selections import picked_cards
from sim.games.ijinden.rules.cards import EntersWithSummon, Equip, ijinden_card
from sim.games.ijinden.rules.discounts import MAGIC_COST, begin_discount
from sim.games.ijinden.rules.offers import can_pay_with, demands_are_met, spells_of, spendable_mana
from sim.games.ijinden.rules.rule_changes import use_rule_change
from sim.games.ijinden.rules.state import Ijinden, ijinden
from sim.games.ijinden.terms import (
    BY_PLACEMENT,
    BY_SUMMON,
    BY_USE,
    COST,
    FREE_SUMMON,
    IJIN,
    IS_PLAYED,
    LEVEL,
    LEVEL_TO_USE,
    MAHOU,
    MANA,
    PLACE_FROM_GRAVEYARD,
)
from sim.messages import _

# The field of a `Placing` frame.
_MANNER: Final = 0  # face down, or not


def place_mana(game: Ijinden, card: Card, face_down: bool, with_summon: bool) -> None:
    if with_summon:
        game.summons -= 1
    else:
        game.placements -= 1
    if card.zone == GRAVEYARD:
        use_rule_change(game, card, PLACE_FROM_GRAVEYARD)
    if game.observed:
        game.note(card, "placed face down" if face_down else "played")
    game.begin(PLACING, card.scope(), BY_PLACEMENT)[_MANNER] = FACE_DOWN if face_down else i64(0)


def play(game: Ijinden, card: Card, with_placement: bool) -> None:
    game.cards_played += 1
    game.levels_played += card.definition.stats[LEVEL]
    if game.observed:
        game.note(card, "played")
    types = card.definition.stats[TYPES]
    card.seen = game.everyone
    if types & IJIN:
        if with_placement:
            game.placements -= 1
        elif game.summons and game.rule_changes(card) & FREE_SUMMON == 0:
            game.summons -= 1
        game.begin(SUMMONING, card.scope(), BY_SUMMON)
    else:
        game.begin(CASTING if types & MAHOU else USING_HAIKEI, card.scope(), BY_USE)
    happened(game, IS_PLAYED, card)
    if game.has_discounts:
        shortfall = game.required(card, LEVEL_TO_USE) - game.mana_level(card.controller)
        begin_discount(game, LEVEL_TO_USE, shortfall)


@final
class Placing(Effect):
    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        move(state, state.card(frame.source), MANA, frame[_MANNER])


@final
class UsingHaikei(Effect):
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
        worn: list[Card] = []
        moves = [move_event(game, ijin, BATTLEFIELD, 0, ijin.owner)]
        for card in picked_cards(game, frame):
            if card.zone == HAND:
                moves.append(_own_move(game, card))
            else:
                worn.append(card)
        for equipment in worn:
            _put_on(game, equipment, ijin)
        propose_moves(game, moves)
        if ijin.zone != BATTLEFIELD:
            ijin.attachments = len(worn)
            for equipment in worn:
                game.unequip(equipment)

    def _offer_equipment(self, game: Ijinden, frame: Frame, ijin: Card) -> bool:
        for zone in (MANA, BATTLEFIELD, GRAVEYARD, HAND):
            for card in game.zone(frame.controller, zone).cards:
                if not frame.picked.has(card.index) and _can_join(game, card, ijin):
                    game.offer_card(frame.controller, PICK, card)
        return game.options.size > 0

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        if answer == PASS:
            return 0
        state = judge.state
        card = state.cards[card_of(answer)]
        if card.zone == HAND:
            return judge.card_in(card, BATTLEFIELD, 0) - judge.card_now(card)
        equip = _equip_for(state, card, state.card(scope.source))
        assert equip is not None
        gain = sum(max(member.rating(judge), 30) for member in equip.granted.members())
        return gain - judge.card_now(card)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        if answer == PASS:
            return _("equip no more") if frame.picked.size else _("equip nothing")
        card = state.cards[card_of(answer)]
        name = state.name(card)
        if card.zone == HAND:
            return _("bring along {card}", card=name)
        return _("equip {card}", card=name)


def _can_join(game: Ijinden, card: Card, ijin: Card) -> bool:
    if card.zone == HAND:
        able = card is not ijin and _enters_with(game, card, ijin)
    else:
        able = _equip_for(game, card, ijin) is not None
    return able and (card.zone == BATTLEFIELD or game.can_move(card.scope(), card, BATTLEFIELD))


def _enters_with(game: Ijinden, card: Card, ijin: Card) -> bool:
    for ability in abilities(game, card):
        if isinstance(ability, EntersWithSummon) and conditions_hold(game, ability, card.scope()):
            return ability.summoned.describes(game, card.scope(), ijin)
    return False


def _own_move(game: Ijinden, card: Card) -> Event:
    """Returns the event of a card that enters by its own ability, in the midst of a summon."""
    event = move_event(game, card, BATTLEFIELD, 0, card.owner)
    event.cause = BY_ABILITY
    event.source = card.ref
    event.source_zone = card.zone
    return event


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
        if matters(game, equipment, 1 << LEAVES + home):
            announce(game, LEAVES + home, _own_move(game, equipment))
        relocate(game, equipment, BATTLEFIELD, 0, equipment.controller)
    game.strip(equipment)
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
    """This effect does what a Mahou says, in any zone. It is free unless `Casting` named a cost."""

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        source = state.card(frame.source)
        state.source_zone = source.zone
        spells = spells_of(state, source)
        if spells:
            state.call(spells[0].effect)

    def possible(self, state: State, scope: Scope) -> bool:
        return demands_are_met(state, state.card(scope.source), scope)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        spells = spells_of(judge.state, judge.state.card(scope.source))
        return spells[0].effect.worth(judge, scope) if spells else 0

    def review(self, review: Review) -> bool:
        need = Requirement(
            MAHOU, EVERY_ZONE, _("Only a Mahou has anything to resolve. Write the effect.")
        )
        return bool(review.require(self, review.readable(self, THIS), need))


@final
class PayingMana(Effect):
    """This step of a Mahou pays its magic cost, after its demands and before the rest."""

    def run(self, state: State, frame: Frame) -> None:
        game = ijinden(state)
        answer = frame.take_answer()
        if answer != NO_ANSWER:
            frame.picked.add(card_of(answer))
        due = frame.lookup(MAGIC_COST)
        if due is not None and game.has_discounts and frame.step == 0:
            frame.step = 1
            shortfall = due.number - spendable_mana(game, frame.controller)
            begin_discount(game, COST, shortfall)
            return
        if due is not None and frame.picked.size < due.number:
            for card in state.zone(frame.controller, MANA).cards:
                if not frame.picked.has(card.index) and can_pay_with(game, card):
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
        if card.face_down:
            return _("pay with face-down {card}", card=state.name(card))
        return _("pay with {card}", card=state.name(card))

    def review(self, review: Review) -> bool:
        return False  # a price, and nothing that the Mahou does


PLACING: Final = Placing()
USING_HAIKEI: Final = UsingHaikei()
SUMMONING: Final = Summoning()
CASTING: Final = Casting()
RESOLVING: Final = Resolving()
