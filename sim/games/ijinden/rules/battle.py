"""A battle has an attack step, a block step, and then fights in the defender's order."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import NO_ANSWER, PASS, PICK, action, card_of
from sim.engine.cards import Card
from sim.engine.events import announce, happened, happened_between, matters, new_event, propose
from sim.engine.index import expire
from sim.engine.moves import move, set_tapped
from sim.engine.nodes import Effect
from sim.engine.query import abilities, conditions_hold, has, is_modified, value
from sim.engine.scopes import Event, Frame
from sim.engine.state import State
from sim.engine.terms import (
    ATTACKS,
    BATTLEFIELD,
    BLOCKS,
    BY_COMBAT,
    COLORS,
    KEYWORDS,
    NOBODY,
    THIS_COMBAT,
)
from sim.games.ijinden.player.ambush import begin_ambushes
from sim.games.ijinden.rules.cards import Evasion, ijinden_card
from sim.games.ijinden.rules.offers import has_color
from sim.games.ijinden.rules.state import Ijinden, ijinden
from sim.games.ijinden.rules.timing import begin_phase, settle
from sim.games.ijinden.terms import (
    ATTACK,
    ATTACK_STEP,
    ATTACK_TAPPED,
    BLOCK,
    BLOCK_STEP,
    CANNOT_ATTACK,
    CANNOT_BLOCK,
    DEFEATS,
    DOOMED,
    DOUBLE_PRESSURE,
    DRAIN,
    EVADES,
    HASTE,
    IS_BLOCKED,
    LOSES_ATTACK,
    MAIN_PHASE,
    MANA,
    MORTAL,
    MUST_ATTACK,
    MUST_BLOCK,
    NO_BATTLE,
    QUADRUPLE_PRESSURE,
    RESOLUTION_STEP,
    STAND,
    TRIPLE_PRESSURE,
    UNBEATABLE,
    UNBLOCKED,
    WATCHER,
    WINS_ATTACK,
    WINS_FIGHT,
)
from sim.messages import _


def can_battle(game: Ijinden) -> bool:
    return game.rule_changes(game.cards[game.active]) & NO_BATTLE == 0


def can_attack(game: Ijinden, card: Card) -> bool:
    if card.attacking or not game.is_ijin(card):
        return False
    if card.tapped and game.rule_changes(card) & ATTACK_TAPPED == 0:
        return False
    is_rested = card.entered != game.turn or has(game, card, KEYWORDS, HASTE)
    return is_rested and not has(game, card, KEYWORDS, CANNOT_ATTACK)


def offer_attackers(game: Ijinden) -> None:
    for card in game.zone(game.active, BATTLEFIELD).cards:
        if can_attack(game, card):
            game.offer_card(game.active, ATTACK, card)


def compel_attackers(game: Ijinden) -> bool:
    """Sets attacking each Ijin that must attack and can, and tells whether there was any."""
    found = False
    for card in game.zone(game.active, BATTLEFIELD).cards:
        if game.rule_changes(card) & MUST_ATTACK and can_attack(game, card):
            card.attacking = found = True
            if game.narrating:
                game.say(_("{card} must attack", card=game.name(card)))
    return found


def is_ready_to_block(game: Ijinden, card: Card) -> bool:
    if card.blocks != NOBODY or not (card.face_down or game.is_ijin(card)):
        return False
    is_able = not card.tapped or has(game, card, KEYWORDS, WATCHER)
    return is_able and not has(game, card, KEYWORDS, CANNOT_BLOCK)


def evades(game: Ijinden, attacker: Card, blocker: Card) -> bool:
    if is_modified(game, attacker, EVADES):
        game.candidate_blocker = blocker
        if value(game, attacker, EVADES):
            return True
    for ability in abilities(game, attacker):
        if isinstance(ability, Evasion):
            scope = attacker.scope()
            if conditions_hold(game, ability, scope) and ability.blockers.describes(
                game, scope, blocker
            ):
                return True
    return False


def stand_blockers(game: Ijinden, seat: i64) -> list[Card]:
    """Returns the cards of the mana zone that may enter as blockers."""
    found: list[Card] = []
    if game.has_stand:
        colors = game.mana_colors(seat)
        for card in game.zone(seat, MANA).cards:
            stats = card.printed.stats
            if stats[KEYWORDS] & STAND and has_color(stats[COLORS], colors):
                found.append(card)
    return found


def face_of(game: Ijinden, card: Card) -> Card:
    """Returns a copy of a face-down card, as it would be once turned up."""
    face = game.new_card(card.index)
    face.copy_from(card)
    face.definition = card.printed
    face.face_down = False
    face.frozen = True
    return face


def pressure(game: Ijinden, attacker: Card) -> i64:
    """Returns how many blockers it takes to block the attacker."""
    keywords = value(game, attacker, KEYWORDS)
    if keywords & QUADRUPLE_PRESSURE:
        return 4
    return 3 if keywords & TRIPLE_PRESSURE else 2 if keywords & DOUBLE_PRESSURE else 1


def attackers(game: Ijinden) -> list[Card]:
    return [card for card in game.zone(game.active, BATTLEFIELD).cards if card.attacking]


def blockers_of(game: Ijinden, attacker: Card) -> list[Card]:
    defenders = game.zone(1 - game.active, BATTLEFIELD)
    return [card for card in defenders.cards if card.blocks == attacker.index]


def is_blocked(game: Ijinden, attacker: Card) -> bool:
    blockers: i64 = 0
    for card in game.zone(1 - game.active, BATTLEFIELD).cards:
        blockers += card.blocks == attacker.index
    return blockers >= pressure(game, attacker)


def end_battle(game: Ijinden) -> None:
    for card in game.zone(game.active, BATTLEFIELD).cards:
        if card.attacking:
            game.withdraw(card)
    game.blocks_declared = False
    expire(game, THIS_COMBAT)


@final
class Battle(Effect):
    def run(self, state: State, frame: Frame) -> None:
        game = ijinden(state)
        if settle(game):
            return
        frame.step += 1
        if game.cut_short or frame.step > 4 or (game.phase == MAIN_PHASE and frame.step > 1):
            frame.finish()
            end_battle(game)
            game.phase = MAIN_PHASE
        elif frame.step == 1:
            game.begin_for(game.active, ATTACKING)
        elif frame.step == 2:
            begin_phase(game, BLOCK_STEP)
            if game.has_ambushes:
                begin_ambushes(game)
        elif frame.step == 3:
            if game.durations >> THIS_COMBAT & 1:
                _compel_blockers(game)
            _line_up(game, game.begin_for(1 - game.active, BLOCKING))
        else:
            begin_phase(game, RESOLUTION_STEP)
            game.begin_for(1 - game.active, FIGHTING).cause = BY_COMBAT


@final
class Attacking(Effect):
    """The attack step names all the attackers before anything triggers.

    The first was named in the main phase, unless this is an extra battle, which does not take place
    if none is named.
    """

    def run(self, state: State, frame: Frame) -> None:
        game = ijinden(state)
        answer = frame.take_answer()
        if answer != PASS:
            if answer != NO_ANSWER:
                game.cards[card_of(answer)].attacking = True
            elif game.has_forced_attacks:
                compel_attackers(game)
            game.offer(PASS)
            offer_attackers(game)
            game.ask(game.active)
            return
        frame.finish()
        declared = attackers(game)
        if declared:
            game.phase = ATTACK_STEP
        for attacker in declared:
            set_tapped(game, attacker, True)
        for attacker in declared:
            happened(game, ATTACKS, attacker)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        if answer == PASS:
            return _("attack with no more")
        return _("attack with {card}", card=state.name(state.cards[card_of(answer)]))

    def is_worth_telling(self, state: State, frame: Frame, answer: i64) -> bool:
        return answer != PASS


def _compel_blockers(game: Ijinden) -> None:
    for card in game.zone(1 - game.active, BATTLEFIELD).cards:
        if is_modified(game, card, MUST_BLOCK) and is_ready_to_block(game, card):
            attacker = game.find(value(game, card, MUST_BLOCK))
            if attacker is not None and attacker.attacking and not evades(game, attacker, card):
                card.blocks = attacker.index
                if game.narrating:
                    game.say(
                        _(
                            "{blocker} must block {attacker}",
                            blocker=game.name(card),
                            attacker=game.name(attacker),
                        )
                    )


def _line_up(game: Ijinden, frame: Frame) -> None:
    """Orders the attackers for blocking, the strongest first. The order changes no outcome."""
    powers, order = game.powers_in_line, frame.picked
    powers.clear()
    for card in game.zone(game.active, BATTLEFIELD).cards:
        if card.attacking:
            power = game.power(card)
            position = order.size
            while position > 0 and powers.at(position - 1) < power:
                position -= 1
            powers.insert(position, power)
            order.insert(position, card.index)


# The field of a `Blocking` frame.
ATTACKER_IN_QUESTION: Final = 0  # a position in `frame.picked`


@final
class Blocking(Effect):
    """The defender blocks each attacker in turn. `frame.picked` holds the attackers."""

    def run(self, state: State, frame: Frame) -> None:
        game = ijinden(state)
        answer = frame.take_answer()
        if answer == PASS:
            frame[ATTACKER_IN_QUESTION] += 1
        elif answer != NO_ANSWER:
            _block(game, game.cards[card_of(answer)], frame.picked.at(frame[ATTACKER_IN_QUESTION]))
        if frame[ATTACKER_IN_QUESTION] < frame.picked.size:
            _offer_blockers(
                game, frame.controller, game.cards[frame.picked.at(frame[ATTACKER_IN_QUESTION])]
            )
            return
        frame.finish()
        game.blocks_declared = True
        for blocker in game.zone(frame.controller, BATTLEFIELD).cards:
            if blocker.blocks != NOBODY and matters(game, blocker, 1 << BLOCKS):
                event = new_event(game, BLOCKS, blocker)
                event.other = game.cards[blocker.blocks].ref
                announce(game, BLOCKS, event)
        for position in range(frame.picked.size):
            attacker = game.cards[frame.picked.at(position)]
            if matters(game, attacker, 1 << IS_BLOCKED) and is_blocked(game, attacker):
                happened(game, IS_BLOCKED, attacker)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        attacker = state.cards[frame.picked.at(frame[ATTACKER_IN_QUESTION])]
        name = state.name(attacker)
        if answer != PASS:
            return _(
                "block {attacker} with {blocker}",
                attacker=name,
                blocker=state.name(state.cards[card_of(answer)]),
            )
        if blockers_of(ijinden(state), attacker):
            return _("block {attacker} with no more", attacker=name)
        return _("leave {attacker} unblocked", attacker=name)

    def is_worth_telling(self, state: State, frame: Frame, answer: i64) -> bool:
        attacker = state.cards[frame.picked.at(frame[ATTACKER_IN_QUESTION])]
        return answer != PASS or not blockers_of(ijinden(state), attacker)


def _offer_blockers(game: Ijinden, seat: i64, attacker: Card) -> None:
    game.offer(PASS)
    for card in game.zone(seat, BATTLEFIELD).cards:
        if is_ready_to_block(game, card) and not evades(game, attacker, card):
            game.offer_card(seat, BLOCK, card)
    if game.has_stand:
        for card in stand_blockers(game, seat):
            if not evades(game, attacker, face_of(game, card)):
                game.offer_card(seat, BLOCK, card)
    game.ask(seat)


def _block(game: Ijinden, blocker: Card, attacker: i64) -> None:
    if blocker.zone == MANA:
        move(game, blocker, BATTLEFIELD)
    if blocker.zone == BATTLEFIELD:
        blocker.blocks = attacker


@final
class Fighting(Effect):
    def run(self, state: State, frame: Frame) -> None:
        game = ijinden(state)
        answer = frame.take_answer()
        if answer != NO_ANSWER:
            resolve_fight(game, game.cards[card_of(answer)])
        elif not settle(game):
            for card in game.zone(game.active, BATTLEFIELD).cards:
                if card.attacking and game.is_ijin(card):
                    game.offer(action(PICK, card.index))
                elif card.attacking:
                    game.withdraw(card)
            if game.options.size:
                game.ask(frame.controller)
            else:
                frame.finish()

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        return _(
            "resolve the attack of {attacker}", attacker=state.name(state.cards[card_of(answer)])
        )

    def is_worth_telling(self, state: State, frame: Frame, answer: i64) -> bool:
        return False


def resolve_fight(game: Ijinden, attacker: Card) -> None:
    blockers = blockers_of(game, attacker)
    if len(blockers) < pressure(game, attacker):
        if game.narrating:
            game.say(_("{attacker} is not blocked", attacker=game.name(attacker)))
        game.decide(game.active, UNBLOCKED)
        return
    power = game.power(attacker)
    defence: i64 = 0
    losers: list[Card] = []
    for blocker in blockers:
        is_ijin = game.is_ijin(blocker)
        resistance = game.power(blocker) if is_ijin else i64(0)
        defence += resistance
        if (resistance <= power if is_ijin else power > 0) and game.can_destroy(blocker):
            losers.append(blocker)
            ijinden_card(blocker).drained = has(game, attacker, KEYWORDS, DRAIN)
    if game.narrating:
        game.say(
            _(
                "{attacker} fights: {power} against {defence}",
                attacker=game.name(attacker),
                power=power,
                defence=defence,
            )
        )
    attacker_wins = power > defence
    falls = not attacker_wins or game.rule_changes(attacker) & DOOMED != 0
    falls = falls and not has(game, attacker, KEYWORDS, UNBEATABLE) and game.can_destroy(attacker)
    stays = attacker_wins and has(game, attacker, KEYWORDS, MORTAL)
    loss: Event | None = None
    if attacker_wins:
        happened(game, WINS_ATTACK, attacker)
    elif falls:
        ijinden_card(attacker).drained = any(has(game, b, KEYWORDS, DRAIN) for b in blockers)
        if matters(game, attacker, 1 << LOSES_ATTACK):
            loss = new_event(game, LOSES_ATTACK, attacker)
    if falls and loss is None:
        losers.append(attacker)
    _tell_of_victories(game, attacker, blockers, losers, attacker_wins)
    game.destroy(losers)
    if loss is not None:
        propose(game, loss)
    game.withdraw(attacker)
    attacker.attacking = stays


def _tell_of_victories(
    game: Ijinden, attacker: Card, blockers: list[Card], losers: list[Card], attacker_wins: bool
) -> None:
    if attacker_wins:
        happened(game, WINS_FIGHT, attacker)
    for blocker in blockers:
        if matters(game, attacker, 1 << DEFEATS) and blocker in losers:
            happened_between(game, DEFEATS, attacker, blocker.ref)
        if matters(game, blocker, 1 << WINS_FIGHT | 1 << DEFEATS) and game.is_ijin(blocker):
            if game.power(blocker) > game.power(attacker):
                happened(game, WINS_FIGHT, blocker)
            if attacker in losers and not attacker_wins:
                happened_between(game, DEFEATS, blocker, attacker.ref)


BATTLE: Final = Battle()
ATTACKING: Final = Attacking()
BLOCKING: Final = Blocking()
FIGHTING: Final = Fighting()
