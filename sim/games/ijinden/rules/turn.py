"""These rules set up a game, and run the phases of its turns."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import ACCEPT, NO_ANSWER, PASS, card_of, detail_of, verb_of
from sim.engine.knowledge import shuffle
from sim.engine.moves import draw, relocate, set_tapped
from sim.engine.nodes import Effect
from sim.engine.query import value
from sim.engine.scopes import Frame
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, DECK, FACE_DOWN, HAND, PLAYING
from sim.games.ijinden.rules.battle import BATTLE, can_battle, compel_attackers, offer_attackers
from sim.games.ijinden.rules.cards import ijinden_card
from sim.games.ijinden.rules.offers import offer_hand
from sim.games.ijinden.rules.state import Ijinden, ijinden
from sim.games.ijinden.rules.timing import begin_phase, settle
from sim.games.ijinden.rules.using import place_mana, play
from sim.games.ijinden.terms import (
    ATTACK,
    DECKED,
    DRAW_PHASE,
    END_PHASE,
    EXTRA_PLACEMENTS,
    MAIN_PHASE,
    OTHER_RIGHT,
    PLACE,
    PLACE_FACE_DOWN,
    PLAY,
    START_PHASE,
)
from sim.messages import _


@final
class Rules(Effect):
    """This procedure plays a whole game."""

    def run(self, state: State, frame: Frame) -> None:
        if frame.step == 0:
            frame.step = 1
            state.begin_for(state.first, SETTING_UP)
        else:
            begin_turn(ijinden(state), state.first if state.turn == 0 else 1 - state.active)


# The field of a `SettingUp` frame.
_HANDS_SETTLED: Final = 0


@final
class SettingUp(Effect):
    """The cards are dealt, and each player in turn may redraw."""

    def run(self, state: State, frame: Frame) -> None:
        game = ijinden(state)
        if frame.step == 0:
            frame.step = 1
            if game.narrating:
                game.say_heading(_("Set-up"))
            for seat in (game.first, 1 - game.first):
                _deal(game, seat, game.hand_size, HAND, 0)
                _deal(game, seat, game.starting_guardians, BATTLEFIELD, FACE_DOWN)
                game.say_hand(seat)
        answer = frame.take_answer()
        if answer != NO_ANSWER:
            if answer == ACCEPT:
                _redraw(game, game.first ^ frame[_HANDS_SETTLED])
            frame[_HANDS_SETTLED] += 1
        if game.mulligan and frame[_HANDS_SETTLED] < 2:
            game.ask_about_mulligan(game.first ^ frame[_HANDS_SETTLED])
            return
        frame.finish()
        if game.observed:
            for card in game.zone(0, HAND).to_list() + game.zone(1, HAND).to_list():
                game.note(card, "opening")

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        return _("keep the hand") if answer == PASS else _("redraw the hand")


def _deal(game: Ijinden, seat: i64, count: i64, zone: i64, manner: i64) -> None:
    deck = game.zone(seat, DECK)
    remaining = max(0, deck.size - count)
    while deck.size > remaining:
        relocate(game, deck.top(), zone, manner, seat)


def _redraw(game: Ijinden, seat: i64) -> None:
    hand = game.zone(seat, HAND)
    while hand.size:
        if game.observed:
            game.note(hand.top(), "mulligan")
        relocate(game, hand.top(), DECK, 0, seat)
    shuffle(game, seat)
    _deal(game, seat, game.hand_size, HAND, 0)
    game.say_hand(seat)


def begin_turn(game: Ijinden, seat: i64) -> None:
    game.begin_turn(seat)
    if game.status != PLAYING:
        return
    game.forget_turn()
    if game.narrating:
        game.say_heading(
            _("Turn {turn}: {player}", turn=game.turn, player=game.name(game.cards[seat]))
        )
    if game.zone(seat, DECK).size == 0:
        if game.narrating:
            game.say(_("the deck is empty"))
        game.decide(1 - seat, DECKED)
    else:
        game.begin_for(seat, TURN)


# The steps of a turn. Whatever one of them triggers is settled before the next.
_START: Final = 0
_DRAW_BEGINS: Final = 1
_DRAW: Final = 2
_MAIN_BEGINS: Final = 3
MAIN: Final = 4
_END_BEGINS: Final = 5
_OVER: Final = 6


@final
class Turn(Effect):
    def run(self, state: State, frame: Frame) -> None:
        game = ijinden(state)
        answer = frame.take_answer()
        if answer != NO_ANSWER:
            _take_main_action(game, frame, answer)
        elif settle(game):
            return
        elif game.cut_short or frame.step == _OVER:
            frame.finish()
            _end_turn(game)
        elif game.extra_battles:
            game.extra_battles -= 1
            if can_battle(game):
                game.begin_for(game.active, BATTLE)
        elif frame.step == MAIN:
            game.offer(PASS)
            offer_hand(game)
            if not game.battled and can_battle(game):
                offer_attackers(game)
            game.ask(game.active)
        else:
            _take_steps(game, frame)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        if answer == PASS:
            return _("end the turn")
        verb = verb_of(answer)
        card = state.cards[card_of(answer)]
        name = state.name(card)
        swapped = detail_of(answer) == OTHER_RIGHT
        if verb == PLACE or verb == PLACE_FACE_DOWN:
            placing = _describe_placing(name, card.zone == HAND, verb == PLACE)
            return _("{placing}, with a summon", placing=placing) if swapped else placing
        if swapped:
            return _("summon {card}, with a placement", card=name)
        if verb == ATTACK:
            return _("attack with {card}", card=name)
        if ijinden(state).is_ijin(card):
            return _("summon {card}", card=name)
        return _("use {card}", card=name)


def _take_steps(game: Ijinden, frame: Frame) -> None:
    """Takes the turn's steps until something needs settling, or a player must choose."""
    while True:
        frame.step += 1
        _take_step(game, frame.step - 1)
        if frame.step == MAIN or frame.step == _OVER or game.waiting or game.frame is not frame:
            return


def _describe_placing(name: str, from_hand: bool, face_up: bool) -> str:
    if from_hand and face_up:
        return _("place {card} as mana", card=name)
    if from_hand:
        return _("place {card} as mana, face down", card=name)
    if face_up:
        return _("place {card} from the graveyard as mana", card=name)
    return _("place {card} from the graveyard as mana, face down", card=name)


def _take_step(game: Ijinden, step: i64) -> None:
    player = game.cards[game.active]
    if step == _START:
        game.phase = START_PHASE
        game.placements = 1 + value(game, player, EXTRA_PLACEMENTS)
        game.summons = 1
        for card in game.zone(game.active, BATTLEFIELD).cards:
            if card.tapped and game.can_untap(card):
                set_tapped(game, card, False)
        begin_phase(game, START_PHASE)
    elif step == _DRAW_BEGINS:
        begin_phase(game, DRAW_PHASE)
    elif step == _DRAW:
        draw(game, game.active, _cards_to_draw(game))
    elif step == _MAIN_BEGINS:
        begin_phase(game, MAIN_PHASE)
    elif step == _END_BEGINS:
        begin_phase(game, END_PHASE)


def _cards_to_draw(game: Ijinden) -> i64:
    if game.turn == 1:
        return 1 if game.first_player_draws else 0
    return game.second_player_draws if game.turn == 2 else i64(1)


def _take_main_action(game: Ijinden, frame: Frame, chosen: i64) -> None:
    verb = verb_of(chosen)
    card = game.cards[card_of(chosen)]
    if chosen == PASS:
        owes_a_battle = game.has_forced_attacks and not game.battled and can_battle(game)
        if owes_a_battle and compel_attackers(game):
            game.battled = True
            game.begin_for(game.active, BATTLE)
        else:
            frame.step += 1
    elif verb == PLAY:
        play(game, card, detail_of(chosen) == OTHER_RIGHT)
    elif verb == ATTACK:
        card.attacking = game.battled = True
        game.begin_for(game.active, BATTLE)
    else:
        place_mana(game, card, verb == PLACE_FACE_DOWN, detail_of(chosen) == OTHER_RIGHT)


def _end_turn(game: Ijinden) -> None:
    game.placements = game.summons = 0
    game.end_turn()
    if game.has_control_changes:
        for card in game.field(0) + game.field(1):
            if ijinden_card(card).borrowed:
                ijinden_card(card).borrowed = False
                game.change_sides(card)
    game.record_turn()


RULES: Final = Rules()
SETTING_UP: Final = SettingUp()
TURN: Final = Turn()
