"""These rules set up a game, and run the phases of its turns."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import NO_ANSWER, PASS, PICK, card_of, detail_of, verb_of
from sim.engine.events import phase_begins
from sim.engine.knowledge import show, shuffle
from sim.engine.moves import draw, relocate, set_tapped
from sim.engine.nodes import Effect
from sim.engine.query import has, value
from sim.engine.scopes import Frame
from sim.engine.state import State
from sim.engine.terms import (
    BATTLEFIELD,
    BY_ABILITY,
    BY_COMBAT,
    BY_RULE,
    DECK,
    HAND,
    KEYWORDS,
    PLAYING,
)
from sim.games.grid.rules.activated import ability_of, describe_use, offer_abilities
from sim.games.grid.rules.cards import Layer, is_a
from sim.games.grid.rules.combat import ATTACKING, MOVING, offer_units
from sim.games.grid.rules.mana import gain_mana
from sim.games.grid.rules.placing import OnSquare, ask_square
from sim.games.grid.rules.playing import SETTING_LAND, STACKING, SUMMONING, offer_hand
from sim.games.grid.rules.spells import SETTING_SPELL, activate, offer_set_spells, open_answers
from sim.games.grid.rules.squares import EVERY_SQUARE, squares_in
from sim.games.grid.rules.state import Grid, grid, on_square
from sim.games.grid.rules.timing import settle
from sim.games.grid.terms import (
    ACTIVATE,
    ANY_COLOR,
    ATTACK,
    BY_PLAY,
    CREATURE,
    DOES_NOT_HEAL,
    DOES_NOT_UNTAP,
    END_PHASE,
    LAND,
    MOVE,
    SET_LAND,
    SET_SPELL,
    SPELL,
    STACK_ON_LAND,
    SUMMON,
    THE_END_PHASE,
    UNTAPS_IN_CLEANUP,
    UPKEEP,
    USE,
)
from sim.messages import _

# The field of a `Rules` frame.
_LANDS_SET: Final = 0


@final
class Rules(Effect):
    """This procedure plays a whole game. The players first set their opening lands in turn."""

    def run(self, state: State, frame: Frame) -> None:
        game = grid(state)
        if frame.step:
            begin_turn(game, game.first if game.turn == 0 else 1 - game.active)
        elif frame[_LANDS_SET] < 2 * game.opening_lands + game.second_player_lands:
            is_extra = frame[_LANDS_SET] >= 2 * game.opening_lands
            is_second = is_extra or frame[_LANDS_SET] & 1 == 1
            game.begin_for(1 - game.first if is_second else game.first, OPENING_LAND)
            frame[_LANDS_SET] += 1
        else:
            frame.step = 1
            game.cards[1 - game.first].damage -= game.second_player_life
            _deal_hand(game, game.first, game.hand_size)
            _deal_hand(game, 1 - game.first, game.hand_size + game.second_player_cards)


@final
class OpeningLand(OnSquare):
    """This procedure picks a land from the deck, and then its square."""

    def run(self, state: State, frame: Frame) -> None:
        game = grid(state)
        seat = frame.controller
        answer = frame.take_answer()
        if answer == NO_ANSWER:
            if game.field(seat).lands.filled != EVERY_SQUARE:
                _offer_lands_in_deck(game, seat)
            if game.options.size:
                game.ask(seat)
            else:
                frame.finish()
            return
        land = game.cards[card_of(answer)]
        if verb_of(answer) == PICK:
            ask_square(game, seat, land, game.free_squares(land))
        else:
            frame.finish()
            relocate(game, land, BATTLEFIELD, on_square(detail_of(answer)), seat)
            shuffle(game, seat)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        if verb_of(answer) == PICK:
            return _("set {card} from the deck", card=state.name(state.cards[card_of(answer)]))
        return super().describe(state, frame, answer)


def _offer_lands_in_deck(game: Grid, seat: i64) -> None:
    for card in game.zone(seat, DECK).cards:
        if is_a(card, LAND):
            show(game, seat, card)
            game.offer_card(seat, PICK, card)


def _deal_hand(game: Grid, seat: i64, size: i64) -> None:
    deck = game.zone(seat, DECK)
    for _card in range(min(size, deck.size)):
        if game.observed:
            game.note(deck.top(), "opening")
        relocate(game, deck.top(), HAND, 0, seat)
    game.say_hand(seat)


def begin_turn(game: Grid, seat: i64) -> None:
    game.begin_turn(seat)
    if game.status == PLAYING:
        game.forget_turn()
        if game.turn == 2:
            gain_mana(game, seat, game.second_player_mana, ANY_COLOR)
        if game.narrating:
            game.say_heading(
                _("Turn {turn}: {player}", turn=game.turn, player=game.name(game.cards[seat]))
            )
        game.begin_for(seat, TURN)


# The steps of a turn. Whatever one of them sets off is settled before the next.
_DRAW: Final = 0
_UNTAP: Final = 1
_UPKEEP: Final = 2
TACTICS: Final = 3
_CLEANUP: Final = 4
_END: Final = 5
_EXPIRY: Final = 6
_OVER: Final = 7


def _describe_tactic(verb: i64, name: str) -> str:
    if verb == SET_LAND or verb == SET_SPELL:
        return _("set {card}", card=name)
    if verb == STACK_ON_LAND:
        return _("stack {card}", card=name)
    if verb == SUMMON:
        return _("summon {card}", card=name)
    if verb == ACTIVATE:
        return _("activate {card}", card=name)
    return _("move {card}", card=name) if verb == MOVE else _("attack with {card}", card=name)


@final
class Turn(Effect):
    def run(self, state: State, frame: Frame) -> None:
        game = grid(state)
        answer = frame.take_answer()
        if answer == PASS:
            frame.step += 1
            game.tactics_are_over = True
        elif answer != NO_ANSWER:
            _take_action(game, answer)
            return
        while game.frame is frame and game.status == PLAYING and not settle(game):
            if frame.step == TACTICS:
                _ask_for_tactics(game)
                return
            if frame.step == _OVER:
                frame.finish()
                _record(game)
                return
            frame.step += 1
            _take_step(game, frame.step - 1)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        if answer == PASS:
            return _("end the turn")
        if verb_of(answer) == USE:
            return describe_use(state, answer)
        return _describe_tactic(verb_of(answer), state.name(state.cards[card_of(answer)]))


def _ask_for_tactics(game: Grid) -> None:
    game.offer(PASS)
    offer_hand(game)
    offer_set_spells(game, game.active, SPELL)
    offer_units(game)
    if game.has_activated_abilities:
        offer_abilities(game)
    game.ask(game.active)


def _take_step(game: Grid, step: i64) -> None:
    seat = game.active
    if step == _DRAW:
        if game.turn > 1 or game.first_player_draws:
            draw(game, seat, 1)
    elif step == _UNTAP:
        field = game.field(seat)
        _untap(game, field.lands)
        _untap(game, field.units)
        _untap(game, field.spells)
    elif step == _UPKEEP:
        phase_begins(game, seat, UPKEEP)
    elif step == _CLEANUP:
        _clean_up(game)
    elif step == _END:
        phase_begins(game, seat, END_PHASE)
        open_answers(game, seat, THE_END_PHASE)
    elif step == _EXPIRY:
        game.end_turn()


def _untap(game: Grid, layer: Layer) -> None:
    for square in squares_in(layer.filled & ~layer.untapped):
        card = layer.at(square)
        if not (card.skips_untap or has(game, card, KEYWORDS, DOES_NOT_UNTAP)):
            set_tapped(game, card, False)
    if game.has_skipped_untaps:
        for square in squares_in(layer.filled):
            layer.at(square).skips_untap = False


def _clean_up(game: Grid) -> None:
    units = game.field(game.active).units
    for square in squares_in(units.filled):
        unit = units.at(square)
        unit.acted = unit.moved_freely = False
        keywords = value(game, unit, KEYWORDS)
        if is_a(unit, CREATURE) and keywords & DOES_NOT_HEAL == 0:
            unit.damage = 0
        if keywords & UNTAPS_IN_CLEANUP:
            set_tapped(game, unit, False)


def _take_action(game: Grid, chosen: i64) -> None:
    verb = verb_of(chosen)
    card = game.cards[card_of(chosen)]
    if verb == ATTACK:
        game.begin(ATTACKING, card.scope(), BY_COMBAT)
    elif verb == MOVE:
        game.begin(MOVING, card.scope(), BY_RULE)
    elif verb == SUMMON:
        game.begin(SUMMONING, card.scope(), BY_PLAY)
    elif verb == SET_LAND:
        game.begin(SETTING_LAND, card.scope(), BY_PLAY)
    elif verb == SET_SPELL:
        game.begin(SETTING_SPELL, card.scope(), BY_PLAY)
    elif verb == STACK_ON_LAND:
        game.begin(STACKING, card.scope(), BY_PLAY)
    elif verb == USE:
        game.begin(ability_of(game, chosen).using, card.scope(), BY_ABILITY)
    else:
        activate(game, card)


def _record(game: Grid) -> None:
    game.record_turn()
    if game.observed:
        for unit in game.field(0).units.to_list() + game.field(1).units.to_list():
            game.note_square(unit, "stands")


RULES: Final = Rules()
OPENING_LAND: Final = OpeningLand()
TURN: Final = Turn()
