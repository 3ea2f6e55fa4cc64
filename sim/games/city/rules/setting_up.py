"""This module sets up a game: mayors, boss, citizens, the rotation, and mulligans."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import ACCEPT, NO_ANSWER, PASS, PICK, card_of
from sim.engine.index import register_printed
from sim.engine.knowledge import shuffle
from sim.engine.moves import move, relocate
from sim.engine.nodes import Effect
from sim.engine.scopes import Frame
from sim.engine.state import State
from sim.engine.terms import AT_BOTTOM, BATTLEFIELD, DECK, HAND, NOBODY
from sim.games.city.rules.state import City, city
from sim.magic.terms import COMMAND, HAND_SIZE, MANA_VALUE
from sim.messages import _


def set_up(game: City) -> None:
    for seat in range(game.seats):
        leader = game.setup.decks[seat].leader
        if leader is not None:
            card = game.add_card(game.definitions[leader], seat, COMMAND)
            card.seen = game.everyone
            register_printed(game, card)
            if seat == game.enemy:
                game.boss = card.index
            else:
                game.commanders[seat] = card.index
    game.add_citizens(game.starting_life)
    _settle_the_rotation(game)
    move(game, game.cards[game.boss], BATTLEFIELD)


def _settle_the_rotation(game: City) -> None:
    """Orders the players by a shuffle, and then a stable sort by their mayors' mana values."""
    rotation = game.rotation
    for at in range(1, game.enemy):
        other = game.dice.below(at + 1)
        rotation[at], rotation[other] = rotation[other], rotation[at]
    for end in range(1, game.enemy):
        at = end
        while at > 0 and _rank(game, rotation[at - 1]) > _rank(game, rotation[at]):
            rotation[at], rotation[at - 1] = rotation[at - 1], rotation[at]
            at -= 1


def _rank(game: City, seat: i64) -> i64:
    mayor = game.commanders[seat]
    return i64(0) if mayor == NOBODY else game.cards[mayor].printed.stats[MANA_VALUE]


def cards_owed(game: City, mulligans: i64) -> i64:
    """Returns how many cards go to the bottom after so many mulligans."""
    return i64(0) if mulligans < 2 else mulligans - 2 + game.second_mulligan_costs


# The steps of settling on a hand.
_DEALING: Final = 0
DECIDING: Final = 1
BOTTOMING: Final = 2


# The fields of a `Mulligans` frame.
MULLIGANS_TAKEN: Final = 0
_CARDS_OWED: Final = 1


@final
class Mulligans(Effect):
    """One player keeps a hand or takes another, and then puts the cards owed on the bottom."""

    def run(self, state: State, frame: Frame) -> None:
        game, seat = city(state), frame.controller
        answer = frame.take_answer()
        hand = game.zone(seat, HAND)
        if frame.step == _DEALING or answer == ACCEPT:
            if answer == ACCEPT:
                frame[MULLIGANS_TAKEN] += 1
            _deal(game, seat)
            frame.step, frame[_CARDS_OWED] = DECIDING, cards_owed(game, frame[MULLIGANS_TAKEN])
            if frame[_CARDS_OWED] < hand.size:
                game.ask_about_mulligan(seat)
                return
        elif answer != PASS and answer != NO_ANSWER:
            if game.observed:
                game.note(game.cards[card_of(answer)], "bottomed")
            relocate(game, game.cards[card_of(answer)], DECK, AT_BOTTOM, seat)
            frame[_CARDS_OWED] -= 1
        frame.step = BOTTOMING
        if frame[_CARDS_OWED] > 0 and hand.size > 0:
            for card in hand.cards:
                game.offer_card(seat, PICK, card)
            game.ask(seat)
            return
        frame.finish()
        if game.observed:
            for card in hand.cards:
                game.note(card, "opening")

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        if frame.step == DECIDING:
            return _("keep the hand") if answer == PASS else _("take a mulligan")
        return _("put {card} on the bottom", card=state.name(state.cards[card_of(answer)]))


def _deal(game: City, seat: i64) -> None:
    hand, deck = game.zone(seat, HAND), game.zone(seat, DECK)
    if hand.size:
        while hand.size:
            if game.observed:
                game.note(hand.top(), "mulligan")
            relocate(game, hand.top(), DECK, 0, seat)
        shuffle(game, seat)
    while hand.size < HAND_SIZE and deck.size:
        relocate(game, deck.top(), HAND, 0, seat)
    if game.narrating:
        game.say(
            _(
                "{player} holds {cards}",
                player=game.name(game.cards[seat]),
                cards=game.list_cards(hand.to_list()),
            )
        )


MULLIGANS: Final = Mulligans()
