"""Senses tell a learned player what it may know of a decision. Each game extends them.

Weights are known by role, and by topic and order. After a change to those, train the player again.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.agents.sight import ASKED, LAST_VERB, SUGGESTED_VERB, Sight
from sim.engine.actions import ACCEPT, GAME_VERB, OPTION, PASS, PICK, card_of, detail_of, verb_of
from sim.engine.agent import Agent
from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, DECK, GAME_ZONE, GRAVEYARD, HAND

# The roles of a card in a position. The second of each pair is for the other side's cards.
IN_HAND: Final = 0
UNTAPPED: Final = 2
BUSY: Final = 4  # tapped, or attacking
WORKING_ELSEWHERE: Final = 6
ASKING: Final = 8
SUGGESTED: Final = 9
# The roles of a card in an option.
FIRST_OPTION_ROLE: Final = 10
ACTED_ON: Final = 10  # plus the number of the game's own verb
PICKED_IN_PLAY: Final = 18
PICKED_ELSEWHERE: Final = 20
PICKED_IN_HAND: Final = 22
PICKED_IN_DECK: Final = 23
PICKED_IN_GRAVEYARD: Final = 24
ANSWERED: Final = 25  # plus the kind of answer, for the card that asks
# The critic reads no options, and has another use for their roles.
TO_BE_DRAWN: Final = 10

# The topics of a position.
HINDSIGHT: Final = 0
SIDES: Final = 1  # and the next, for the other side
MOMENT: Final = 3
# The topics of an option.
FIRST_OPTION_TOPIC: Final = 4
KINSHIP: Final = 4
ANSWER: Final = 5
GAME_TOPIC: Final = 6

_DRAWS_FORESEEN: Final = 2
"""The critic knows so many draws, so that their luck is not put down to a choice."""
_MOST_CARDS: Final = 16
"""The most cards that are read in one zone, which keeps the network's sums within their lanes."""


class Senses:
    """These senses read the cards, and what the game's heuristic suggests."""

    def __init__(self, heuristic: Agent) -> None:
        self.heuristic: Final = heuristic

    # What a game may change.

    def start_game(self, key: i64, seat: i64) -> None:
        self.heuristic.start_game(key, seat)

    def is_worth_a_thought(self, state: State) -> bool:
        """Returns False to leave a decision to the heuristic. It is asked before any reading."""
        return True

    def is_safe(self, state: State, chosen: i64) -> bool:
        """Returns False for an option, just read, that is seen to lose the game on the spot."""
        return True

    def read_position(self, state: State, sight: Sight, usual: i64) -> None:
        """Tells the question, and leaves the topic `MOMENT` open for the game's own facts."""
        sight.question(ASKED)
        if state.card(state.frame.source).index >= state.seats:
            sight.card(ASKING, state.card(state.frame.source))
        if card_of(usual) >= state.seats:
            sight.card(SUGGESTED, state.cards[card_of(usual)])
        sight.topic(MOMENT)
        sight.count(state.turn)
        sight.whether(state.active == state.decider)
        sight.count(2 * verb_of(usual))

    def read_option(self, state: State, sight: Sight, option: i64, usual: i64) -> None:
        verb = min(verb_of(option), i64(LAST_VERB))
        card = state.cards[card_of(option)]
        is_foreign = state.team(card.controller) != state.team(state.decider)
        sight.question(verb)
        if option == usual:
            sight.question(SUGGESTED_VERB + verb)
        if verb >= GAME_VERB:
            sight.card(ACTED_ON + verb - GAME_VERB, card)
        elif verb == PICK:
            sight.card(_role_when_picked(card, is_foreign), card)
        source = state.card(state.frame.source)
        if source.index >= state.seats and verb < GAME_VERB:
            sight.card(ANSWERED + _kind_of_answer(option, is_foreign), source)
        if option != usual:
            sight.topic(KINSHIP)
            sight.count(8 * i64(verb == verb_of(usual)) + 16 * i64(card.index == card_of(usual)))

    # What a game's senses may use.

    def read_side(self, state: State, sight: Sight, seat: i64) -> None:
        """Tells the size of a seat's zones, and leaves its topic open for the game's own facts."""
        sight.topic(SIDES + i64(seat != state.decider))
        sight.count(2 * state.zone(seat, HAND).size)
        sight.count(state.zone(seat, DECK).size)

    def worth_of_answer(self, judge: Judge, answer: i64) -> i64:
        """Prices an answer to an ability's question for the decider."""
        frame = judge.state.frame
        scope = judge.imagine(frame)
        return judge.favor(scope, judge.seat) * frame.node.worth_of_answer(judge, scope, answer)

    def read_hindsight(self, state: State, sight: Sight) -> None:
        """Tells what only the critic, which grades a game once it is over, may know."""
        team = state.team(state.decider)
        for seat in range(state.seats):
            side = i64(state.team(seat) != team)
            if side:
                for card in state.zone(seat, HAND).cards:
                    sight.printed(IN_HAND + side, card.printed)
            deck = state.zone(seat, DECK)
            for depth in range(min(deck.size, i64(_DRAWS_FORESEEN))):
                sight.printed(TO_BE_DRAWN + side, deck.cards[deck.size - 1 - depth].printed)
        sight.topic(HINDSIGHT)
        sight.worth(self.heuristic.appraise(state, team))

    def read_cards(self, state: State, sight: Sight) -> None:
        """Tells the decider's hand, and the cards that are at work on either side."""
        room: i64 = _MOST_CARDS
        for card in state.zone(state.decider, HAND).cards:
            room -= 1
            if room >= 0:
                sight.card(IN_HAND, card)
        for seat in range(state.seats):
            side = i64(state.team(seat) != state.team(state.decider))
            room = _MOST_CARDS
            for card in state.zone(seat, BATTLEFIELD).cards:
                if not card.face_down and room > 0:
                    room -= 1
                    role = i64(BUSY) if card.tapped or card.attacking else i64(UNTAPPED)
                    sight.card(role + side, card)
            _read_working(state, sight, seat, GRAVEYARD, WORKING_ELSEWHERE + side)
            for zone in range(i64(GAME_ZONE), state.zones_a_seat):
                _read_working(state, sight, seat, zone, WORKING_ELSEWHERE + side)


def _read_working(state: State, sight: Sight, seat: i64, zone: i64, role: i64) -> None:
    """Tells the cards of a zone whose abilities work there."""
    room: i64 = _MOST_CARDS
    for card in state.zone(seat, zone).cards:
        if not card.face_down and card.definition.indexed_zones >> zone & 1 and room > 0:
            room -= 1
            sight.card(role, card)


def _role_when_picked(card: Card, is_foreign: bool) -> i64:
    if card.zone == BATTLEFIELD:
        return PICKED_IN_PLAY + i64(is_foreign)
    if is_foreign:
        return PICKED_ELSEWHERE + 1
    if card.zone == HAND:
        return PICKED_IN_HAND
    if card.zone == DECK:
        return PICKED_IN_DECK
    return i64(PICKED_IN_GRAVEYARD) if card.zone == GRAVEYARD else i64(PICKED_ELSEWHERE)


def _kind_of_answer(option: i64, is_foreign: bool) -> i64:
    """Numbers from 0: no, yes, an own card, another's, the first mode, and any later one."""
    if option == PASS or option == ACCEPT:
        return option
    if verb_of(option) == OPTION:
        return 4 + min(detail_of(option), i64(1))
    return 2 + i64(is_foreign)
