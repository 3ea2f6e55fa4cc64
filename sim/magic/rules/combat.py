"""This module handles attacking and blocking (CR 506 to 509)."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import ACCEPT, NO_ANSWER, PASS, action, card_of, verb_of
from sim.engine.cards import Card
from sim.engine.events import announce, happened, matters, new_event
from sim.engine.index import expire
from sim.engine.moves import set_tapped
from sim.engine.nodes import Effect
from sim.engine.scopes import Frame
from sim.engine.state import State
from sim.engine.terms import ATTACKS, BLOCKS, FOREVER, NOBODY, THIS_COMBAT
from sim.magic.rules.cards import magic_card
from sim.magic.rules.state import Magic, magic
from sim.magic.terms import (
    ATTACK,
    BLOCK,
    BLOCK_WITH,
    BLOCKS_ONLY,
    CANNOT_ATTACK,
    CANNOT_BLOCK,
    DEFENDER,
    DESPITE_DEFENDER,
    EVASIVE,
    FLYING,
    HORSEMANSHIP,
    IS_BLOCKED,
    IS_UNBLOCKED,
    LURE,
    MENACE,
    MUST_ATTACK,
    MUST_BE_BLOCKED,
    MUST_BLOCK,
    NO_LONE_ATTACK,
    NO_LONE_BLOCK,
    ONE_BLOCKER,
    PROTECTED,
    REACH,
    SHADOW,
    UNBLOCKABLE,
    VIGILANCE,
)
from sim.messages import _

_EVASIONS: Final = UNBLOCKABLE | FLYING | SHADOW | HORSEMANSHIP | PROTECTED | EVASIVE | ONE_BLOCKER
_REQUIREMENTS: Final = MUST_BE_BLOCKED | LURE | MUST_BLOCK


def can_attack(game: Magic, card: Card) -> bool:
    if card.tapped or not game.is_creature(card) or game.is_summoning_sick(card):
        return False
    if not game.has_keyword(card, DEFENDER | CANNOT_ATTACK):
        return True
    return game.keywords(card) & (DESPITE_DEFENDER | CANNOT_ATTACK) == DESPITE_DEFENDER


def is_ready_to_block(game: Magic, card: Card) -> bool:
    return not (card.tapped or not game.is_creature(card) or game.has_keyword(card, CANNOT_BLOCK))


def can_block(game: Magic, blocker: Card, attacker: Card) -> bool:
    """Returns whether a blocker that is ready can block the attacker, menace aside."""
    if not (
        game.has_keyword(attacker, _EVASIONS) or game.has_keyword(blocker, SHADOW | BLOCKS_ONLY)
    ):
        return True
    evasion, keywords = game.keywords(attacker), game.keywords(blocker)
    if evasion & UNBLOCKABLE or (evasion & FLYING and keywords & (FLYING | REACH) == 0):
        return False
    if evasion & ONE_BLOCKER and (magic_card(attacker).blockers or evasion & MENACE):
        return False
    if (evasion ^ keywords) & SHADOW or evasion & ~keywords & HORSEMANSHIP:
        return False
    if evasion & PROTECTED and game.restricts(attacker, PROTECTED, blocker):
        return False
    if evasion & EVASIVE and game.restricts(attacker, EVASIVE, blocker):
        return False
    return keywords & BLOCKS_ONLY == 0 or game.restricts(blocker, BLOCKS_ONLY, attacker)


def attackers(game: Magic) -> list[Card]:
    found: list[Card] = []
    for seat in range(game.seats):
        if game.is_active(seat):
            for card in game.field(seat):
                if card.attacking:
                    found.append(card)
    return found


# The field of an `Attacking` frame.
_SEAT_ASKED: Final = 0


@final
class Attacking(Effect):
    """Each player of the team picks attackers, one at a time."""

    def run(self, state: State, frame: Frame) -> None:
        game = magic(state)
        answer = frame.take_answer()
        has_picked = False
        if answer == ACCEPT:
            _send(game, frame[_SEAT_ASKED], True)
        if answer == PASS or answer == ACCEPT:
            frame[_SEAT_ASKED] += 1
        elif answer != NO_ANSWER:
            game.set_attacking(game.cards[card_of(answer)], True)
            has_picked = True
        else:
            for seat in range(game.seats):
                if game.is_active(seat):
                    _send(game, seat, game.automatic >> seat & 1 != 0)
        while frame[_SEAT_ASKED] < game.seats:
            seat = frame[_SEAT_ASKED]
            if game.is_active(seat):
                if has_picked and game.choosable.is_current(game):
                    game.choosable.remove(game.cards[card_of(answer)])
                else:
                    _line_up_attackers(game, seat)
                if _asks_for_an_attacker(game, seat):
                    return
            frame[_SEAT_ASKED] += 1
            has_picked = False
        frame.finish()
        _declare_attackers(game)

    def is_worth_telling(self, state: State, frame: Frame, answer: i64) -> bool:
        return False

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        if answer == PASS or answer == ACCEPT:
            return _("attack with no more") if answer == PASS else _("attack with all the rest")
        return _(
            "attack with {card}", card=magic(state).describe_card(state.cards[card_of(answer)])
        )


def _send(game: Magic, seat: i64, everything: bool) -> None:
    for card in game.field(seat):
        if can_attack(game, card) and (everything or game.has_keyword(card, MUST_ATTACK)):
            game.set_attacking(card, True)


def _line_up_attackers(game: Magic, seat: i64) -> None:
    at_home = [c for c in game.field(seat) if not (c.attacking or c.tapped) and game.is_creature(c)]
    game.choosable.fill(game, seat, at_home)


def _asks_for_an_attacker(game: Magic, seat: i64) -> bool:
    lineup = game.choosable
    able: i64 = 0
    for rank in range(lineup.size):
        if can_attack(game, lineup.at(rank)):
            if able == 0:
                game.offer(PASS)
            able += 1
            able += lineup.twin_at(rank) is not None
            game.offer(action(ATTACK, lineup.at(rank).index))
    if able > 1:
        game.offer(ACCEPT)
    if able:
        game.ask(seat)
    return able > 0


def _declare_attackers(game: Magic) -> None:
    declared = attackers(game)
    if len(declared) == 1 and game.obeys(declared[0], NO_LONE_ATTACK):
        game.set_attacking(declared.pop(), False)
    game.attackers = len(declared)
    if game.narrating and declared:
        game.say(
            _(
                "{defender} is attacked by {attackers}",
                defender=game.name(game.attacked()),
                attackers=game.list_cards(declared, False),
            )
        )
    for card in declared:
        if not game.has_keyword(card, VIGILANCE):
            set_tapped(game, card, True)
    for card in declared:
        happened(game, ATTACKS, card)


# The questions of one block.
WHO_BLOCKS: Final = 0
WHAT_IT_BLOCKS: Final = 1
WHO_HELPS: Final = 2  # against menace


# The field of a `Blocking` frame.
LAST_PICKED: Final = 0  # the index of the card in the last answer


@final
class Blocking(Effect):
    """The defender declares the team's blocks."""

    def run(self, state: State, frame: Frame) -> None:
        game = magic(state)
        answer = frame.take_answer()
        if answer == NO_ANSWER or not game.choosable.is_current(game):
            _line_up_blockers(game)
            if game.choosable.size:
                game.blockable.fill(game, game.defender, attackers(game))
        if answer != NO_ANSWER and answer != PASS:
            self._take(game, frame, game.cards[card_of(answer)])
        if answer != PASS:
            self._offer(game, frame)
        if game.options.size:
            game.ask(game.defender)
        else:
            frame.finish()
            _declare_blockers(game)

    def _take(self, game: Magic, frame: Frame, card: Card) -> None:
        if frame.step == WHO_BLOCKS:
            frame.step = WHAT_IT_BLOCKS
        elif frame.step == WHO_HELPS:
            _block(game, card, game.cards[frame[LAST_PICKED]])
            frame.step = WHO_BLOCKS
        else:
            frame.step = WHO_HELPS if needs_two(game, card) else WHO_BLOCKS
            _block(game, game.cards[frame[LAST_PICKED]], card)
        frame[LAST_PICKED] = card.index

    def _offer(self, game: Magic, frame: Frame) -> None:
        last = game.cards[frame[LAST_PICKED]]
        if game.keywords_named & _REQUIREMENTS and _offers_required_blocks(game, frame.step, last):
            return
        if frame.step == WHAT_IT_BLOCKS:
            for rank in range(game.blockable.size):
                if _may_block(game, last, game.blockable.at(rank)):
                    game.offer(action(BLOCK, game.blockable.at(rank).index))
            return
        for rank in range(game.choosable.size):
            card = game.choosable.at(rank)
            if not is_ready_to_block(game, card):
                continue
            if frame.step == WHO_HELPS:
                if can_block(game, card, last):
                    game.offer(action(BLOCK_WITH, card.index))
            elif _may_block_any(game, card):
                if game.options.size == 0:
                    game.offer(PASS)
                game.offer(action(BLOCK_WITH, card.index))

    def is_worth_telling(self, state: State, frame: Frame, answer: i64) -> bool:
        return False

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        if answer == PASS:
            return _("block no more")
        game = magic(state)
        card = game.cards[card_of(answer)]
        if verb_of(answer) == BLOCK:
            return _("stop {attacker}", attacker=game.describe_card(card))
        if card.controller == game.defender:
            return _("block with {blocker}", blocker=game.describe_card(card))
        return _(
            "block with {blocker}, sent by {player}",
            blocker=game.describe_card(card),
            player=game.name(game.cards[card.controller]),
        )


def _offers_required_blocks(game: Magic, question: i64, last: Card) -> bool:
    """While some block is required, nothing else is on offer (CR 509.1c)."""
    if question == WHAT_IT_BLOCKS:
        for attacker in _must_be_blocked_by(game, last):
            game.offer(action(BLOCK, attacker.index))
    elif question == WHO_BLOCKS:
        for rank in range(game.choosable.size):
            card = game.choosable.at(rank)
            if is_ready_to_block(game, card) and _must_be_blocked_by(game, card):
                game.offer(action(BLOCK_WITH, card.index))
    return game.options.size > 0


def _must_be_blocked_by(game: Magic, blocker: Card) -> list[Card]:
    """Returns the attackers by whose blocking the most requirements are met, if any is."""
    found: list[Card] = []
    most: i64 = 1
    if blocker.controller != game.defender:  # nobody has to send help
        return found
    for rank in range(game.blockable.size):
        attacker = game.blockable.at(rank)
        met = i64(game.has_keyword(blocker, MUST_BLOCK)) + i64(game.has_keyword(attacker, LURE))
        met += magic_card(attacker).blockers == 0 and game.has_keyword(attacker, MUST_BE_BLOCKED)
        if met >= most and _may_block(game, blocker, attacker):
            found = [attacker] if met > most else [*found, attacker]
            most = met
    return found


def _line_up_blockers(game: Magic) -> None:
    found: list[Card] = []
    for seat in range(game.seats):
        if blocks_left(game, seat) > 0:
            for card in game.field(seat):
                if card.blocks == NOBODY and not card.tapped and game.is_creature(card):
                    found.append(card)
    game.choosable.fill(game, game.defender, found)


def free_blockers(game: Magic) -> list[Card]:
    found: list[Card] = []
    for seat in range(game.seats):
        if blocks_left(game, seat) > 0:
            for card in game.field(seat):
                if card.blocks == NOBODY and is_ready_to_block(game, card):
                    found.append(card)
    return found


def blocks_left(game: Magic, seat: i64) -> i64:
    if game.is_active(seat):
        return 0
    left = game.blockers_allowed(seat)
    if left == FOREVER:
        return left
    for card in game.field(seat):
        if card.blocks != NOBODY:
            left -= 1
    return left


def needs_two(game: Magic, attacker: Card) -> bool:
    return magic_card(attacker).blockers == 0 and game.has_keyword(attacker, MENACE)


def _may_block_any(game: Magic, blocker: Card) -> bool:
    for rank in range(game.blockable.size):
        if _may_block(game, blocker, game.blockable.at(rank)):
            return True
    return False


def _may_block(game: Magic, blocker: Card, attacker: Card) -> bool:
    """Returns whether this block can be part of a legal declaration."""
    if not can_block(game, blocker, attacker):
        return False
    if not needs_two(game, attacker):
        return True
    for rank in range(game.choosable.size):
        first = game.choosable.at(rank)
        helper = game.choosable.twin_at(rank) if first is blocker else first
        if helper is None or not is_ready_to_block(game, helper):
            continue
        if can_join(game, blocker, helper) and can_block(game, helper, attacker):
            return True
    return False


def can_join(game: Magic, blocker: Card, helper: Card) -> bool:
    if helper.controller != blocker.controller:
        return True
    return helper is not blocker and blocks_left(game, blocker.controller) > 1


def _block(game: Magic, blocker: Card, attacker: Card) -> None:
    blocker.blocks = attacker.index
    magic_card(attacker).blocked = True
    magic_card(attacker).blockers += 1
    game.blockable.set_apart(attacker)
    if blocks_left(game, blocker.controller) > 0:
        game.choosable.remove(blocker)
    else:
        _line_up_blockers(game)


def _withdraw_lone_blocker(game: Magic) -> None:
    blockers = [card for attacker in attackers(game) for card in game.blockers_of(attacker)]
    if len(blockers) == 1 and game.obeys(blockers[0], NO_LONE_BLOCK):
        magic_card(game.cards[blockers[0].blocks]).blocked = False
        game.remove_from_combat(blockers[0])


def _declare_blockers(game: Magic) -> None:
    if game.rules_named & NO_LONE_BLOCK:
        _withdraw_lone_blocker(game)
    for attacker in attackers(game):
        if not magic_card(attacker).blocked:
            happened(game, IS_UNBLOCKED, attacker)
        else:
            happened(game, IS_BLOCKED, attacker)
            for blocker in game.blockers_of(attacker):
                if game.narrating:
                    _tell_block(game, blocker, attacker)
                if matters(game, blocker, 1 << BLOCKS):
                    event = new_event(game, BLOCKS, blocker)
                    event.other = attacker.ref
                    announce(game, BLOCKS, event)


def _tell_block(game: Magic, blocker: Card, attacker: Card) -> None:
    player = game.name(game.cards[blocker.controller])
    blocked, blocking = game.describe_card(attacker, False), game.describe_card(blocker, False)
    if blocker.controller == game.defender:
        game.say(
            _(
                "{player} blocks {attacker} with {blocker}",
                player=player,
                attacker=blocked,
                blocker=blocking,
            )
        )
    else:
        game.say(
            _(
                "{player} sends help, and blocks {attacker} with {blocker}",
                player=player,
                attacker=blocked,
                blocker=blocking,
            )
        )


def end_combat(game: Magic) -> None:
    if game.attackers:
        game.attackers = 0
        for seat in range(game.seats):
            for card in game.field(seat):
                fighter = magic_card(card)
                game.set_attacking(card, False)
                fighter.blocked = fighter.struck_first = False
                fighter.blocks = NOBODY
                fighter.blockers = 0
        game.needs_state_check = True
    expire(game, THIS_COMBAT)


ATTACKING: Final = Attacking()
BLOCKING: Final = Blocking()
