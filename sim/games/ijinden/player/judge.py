"""This judge prices Ijinden's cards from their numbers and ability trees.

The weights here and in the tactics are rounded from a tuning by self-play, over the bundled decks.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from sim.engine.abilities import Triggered
from sim.engine.actions import IntList
from sim.engine.cards import Card, Definition
from sim.engine.judge import Judge
from sim.engine.nodes import Modifier
from sim.engine.query import abilities_lost_at, conditions_hold, value
from sim.engine.terms import (
    AT_BOTTOM,
    BATTLEFIELD,
    COLORS,
    DECK,
    ENTERS,
    FACE_DOWN,
    GRAVEYARD,
    HAND,
    INDEFINITELY,
    KEYWORDS,
    NOBODY,
    POWER,
    TYPES,
)
from sim.engine.words.effects import Draw
from sim.engine.words.modifiers import AddBits
from sim.games.ijinden.player.ambush import UNUSED_AMBUSH, ambush_of
from sim.games.ijinden.player.race import GAME_POINT, Race
from sim.games.ijinden.player.synergies import (
    card_in_deck,
    colors_lent,
    makes_unblockable,
    new_colors,
    worth_after_attacker_dies,
)
from sim.games.ijinden.player.threats import pressure_of
from sim.games.ijinden.rules.battle import attackers, can_attack, pressure
from sim.games.ijinden.rules.cards import ijinden_card
from sim.games.ijinden.rules.rule_changes import RuleChange
from sim.games.ijinden.rules.state import Ijinden
from sim.games.ijinden.terms import (
    CANNOT_ATTACK,
    CANNOT_BLOCK,
    DRAIN,
    EXTRA_LEVELS,
    HASTE,
    IJIN,
    IS_DESTROYED,
    LEVEL,
    LEVEL_TO_USE,
    MANA,
    MARYOKU,
    MORTAL,
    NO_BATTLE,
    UNBEATABLE,
    WATCHER,
)


@final
class IjindenJudge(Judge):
    def __init__(self, game: Ijinden) -> None:
        super().__init__(game)
        self.game: Final = game
        self._top_levels: Final = vec[i64]([_top_level(deck) for deck in game.lists])
        self._looking_ahead = False
        self._losses: Final = IntList()
        """Pairs of a card's index and its `destruction`, as worked out for this decision."""
        self._mana: Final = vec[i64]([0] * 4)
        """Each seat's mana level and colours, as worked out for this decision."""
        self._seats_with_mana_read: i64 = 0
        self.race: Final = Race(game)
        self.ignores_lethal = False
        """Whether to leave out what wins or saves the game, for a caller that works that out."""

    def take_seat(self, seat: i64) -> None:
        """Sets the seat that is deciding, and clears the caches. Call it before each decision."""
        self.seat = seat
        self.race.forget()
        self._losses.clear()
        self._seats_with_mana_read = 0
        self.ignores_lethal = False

    def mana_level_and_colors(self, seat: i64) -> tuple[i64, i64]:
        if self._seats_with_mana_read >> seat & 1 == 0:
            self._seats_with_mana_read |= 1 << seat
            self._mana[2 * seat], self._mana[2 * seat + 1] = self.game.mana_level_and_colors(seat)
        return self._mana[2 * seat], self._mana[2 * seat + 1]

    # Cards.

    def card_now(self, card: Card) -> i64:
        if card.zone == MANA:
            return self._as_mana(card, card.face_down, True)
        if card.zone == DECK:
            return card_in_deck(self.game, card.owner)
        if card.zone != BATTLEFIELD:
            return self.card_in(card, card.zone, 0)
        if ijinden_card(card).destroyed:
            return self.legacy(card)
        return self.body(card) if self.ignores_lethal else self.body(card) + self.race.urgency(card)

    def card_in(self, card: Card, zone: i64, manner: i64) -> i64:
        if card.token and zone != BATTLEFIELD:
            return 0
        if zone == HAND:
            return self._in_hand(card)
        if zone == MANA:
            face_down = manner & FACE_DOWN != 0 or not self.knows(card)
            arrival = i64(0) if face_down else self.arrival(card, MANA)
            return self._as_mana(card, face_down, card.zone == MANA) + arrival
        if zone == BATTLEFIELD:
            return self._entering(card, manner & FACE_DOWN != 0)
        if zone == GRAVEYARD:
            return self.legacy(card) if card.zone == BATTLEFIELD else self._in_graveyard(card)
        if zone == DECK and self.game.zone(card.owner, DECK).size < 5:
            return 60
        return 0 if zone != DECK or manner & AT_BOTTOM else self._in_hand(card) - 90

    def body(self, card: Card) -> i64:
        """Returns the worth of a card on the battlefield, on an ordinary turn."""
        game = self.game
        if card.face_down:
            return _guardian(game.guardians(card.controller))
        if card.host != NOBODY:
            return 60
        if not game.is_ijin(card):
            return 40 + self.abilities(card.definition)
        return self.token(card.definition) + self._bonuses(card)

    def _bonuses(self, card: Card) -> i64:
        """Returns the worth of the power that other cards add to an Ijin."""
        own = card.modified >> POWER & 1
        return i64(0) if own else (self.game.power(card) - card.definition.stats[POWER]) // 50

    def token(self, definition: Definition) -> i64:
        if definition.stats[TYPES] & IJIN == 0:
            return 40 + self.abilities(definition)
        return 280 + self.number(POWER, definition.stats[POWER]) + self.abilities(definition)

    def destruction(self, card: Card) -> i64:
        losses = self._losses
        for position in range(i64(0), losses.size, 2):
            if losses.at(position) == card.index:
                return losses.at(position + 1)
        loss = self.card_now(card) - self.worth_when_destroyed(card) - self.death_triggers(card)
        if card.attacking:
            loss -= worth_after_attacker_dies(self)
        losses.add(card.index)
        losses.add(loss)
        return loss

    def worth_when_destroyed(self, card: Card) -> i64:
        """Returns what is left of a destroyed card: its legacy, and its own death triggers."""
        if card.definition.events >> IS_DESTROYED & 1 == 0 or self._looking_ahead:
            return self.legacy(card)
        doomed = ijinden_card(card)
        actual, doomed.destroyed = doomed.destroyed, 1
        self._looking_ahead = True
        worth = self.triggers(card, card.definition, IS_DESTROYED)
        self._looking_ahead = False
        doomed.destroyed = actual
        return self.legacy(card) + worth

    def death_triggers(self, card: Card) -> i64:
        """Returns the worth of other cards' triggers on the destruction of this card."""
        doomed = ijinden_card(card)
        actual, doomed.destroyed = doomed.destroyed, 1
        worth = self.other_triggers(card, IS_DESTROYED)
        doomed.destroyed = actual
        return worth

    def legacy(self, card: Card) -> i64:
        """Returns the worth of a card that goes from the battlefield to the graveyard."""
        if card.token:
            return 0
        if not self.knows(card):
            return 70
        if self.race.threats.profile(card.printed).has_legacy:
            return 70 + self._in_graveyard(card)
        return self._in_graveyard(card)

    def _in_graveyard(self, card: Card) -> i64:
        if not self.knows(card):
            return 0
        return 60 * (card.printed.indexed_zones >> GRAVEYARD & 1) + colors_lent(self, card)

    def _entering(self, card: Card, as_guardian: bool) -> i64:
        game = self.game
        seat = card.owner
        needed = 320 if self.race.spare_blockers(seat) < 0 else 0
        if as_guardian:
            return _guardian(game.guardians(seat) + 1) + needed
        if not self.knows(card):
            return 150
        stats = card.printed.stats
        worth = self.summon(card) + self.arrival(card, BATTLEFIELD)
        if not card.face_down:
            worth += self.other_triggers(card, ENTERS + BATTLEFIELD)
        if self.draws(seat, 4) < 0 and _keeps_drawing(card.printed):
            worth -= GAME_POINT // 4
        if stats[TYPES] & IJIN and stats[KEYWORDS] & CANNOT_BLOCK == 0:
            worth += needed
        return worth

    def summon(self, card: Card) -> i64:
        """Quickly rates a known card on the battlefield, without its triggers."""
        if card.printed.stats[KEYWORDS] & HASTE == 0:
            return self.token(card.printed)
        return self.token(card.printed) + (GAME_POINT if self.race.is_one_short(card.owner) else 20)

    def arrival(self, card: Card, zone: i64) -> i64:
        """Returns the worth of the card's own triggers on entering, looking one arrival deep."""
        if card.printed.events >> (ENTERS + zone) & 1 == 0 or self._looking_ahead:
            return 0
        self._looking_ahead = True
        worth = self.triggers(card, card.printed, ENTERS + zone)
        self._looking_ahead = False
        return worth

    def triggers(self, card: Card, definition: Definition, kind: i64) -> i64:
        """Returns the worth now of the card's own triggers on an event of this kind."""
        total: i64 = 0
        if definition.events >> kind & 1 and not abilities_lost_at(self.game, card):
            scope = self.imagine(card.scope())
            for ability in definition.abilities:
                if isinstance(ability, Triggered) and ability.self_only:
                    fires = ability.trigger.kinds >> kind & 1 != 0
                    if fires and conditions_hold(self.game, ability, scope):
                        total += ability.effect.worth(self, scope)
        return total

    def _in_hand(self, card: Card) -> i64:
        if not self.knows(card):
            return 90
        seat = card.owner
        stats = card.printed.stats
        level, colors = self.mana_level_and_colors(seat)
        if stats[TYPES] & MARYOKU:
            return 130 if stats[COLORS] & ~colors else 25
        wait = max(0, stats[LEVEL_TO_USE] - level - 1)
        if colors and stats[COLORS] and stats[COLORS] & colors == 0:
            wait += 3
        if stats[TYPES] & IJIN:
            return max(20, 55 + self.token(card.printed) * 3 // 10 - 14 * wait)
        return max(10, 65 + self.abilities(card.printed) // 3 - 10 * wait)

    def _as_mana(self, card: Card, face_down: bool, counted: bool) -> i64:
        """Returns a card's worth as mana. `counted` says that the mana level already has it."""
        seat = card.owner
        level = self.mana_level_and_colors(seat)[0]
        if counted:
            level -= value(self.game, card, LEVEL)
        levels = i64(1) if face_down else card.printed.stats[LEVEL]
        total: i64 = 0
        for gained in range(level, level + min(levels, 10)):
            total += self._next_level(seat, gained)
        if face_down:
            is_ambush = self.game.has_ambushes and self.knows(card) and ambush_of(card) is not None
            return total + UNUSED_AMBUSH if is_ambush else total
        colors = card.printed.stats[COLORS]
        sources: i64 = 0
        for other in self.game.zone(seat, MANA).cards:
            if other is not card and other.definition.stats[COLORS] & colors == colors:
                sources += 1
        if colors == 0:
            return total
        return total + (i64(400) if sources == 0 else 30 // sources + 3)

    def _next_level(self, seat: i64, level: i64) -> i64:
        """Returns the worth of one more level of mana, on top of `level`."""
        missing = self._top_levels[seat] - level
        if missing <= 0:
            return 30 if missing == 0 else 12
        return 170 if level < 3 else 125 if level < 5 else 100

    # The turn.

    def rights(self, seat: i64, summons: bool, count: i64) -> i64:
        game = self.game
        if seat != game.active:
            return 0
        level = game.mana_level(seat)
        usable: i64 = -game.summons if summons else -game.placements
        for card in game.zone(seat, HAND).cards:
            stats = card.printed.stats
            if not self.knows(card):
                usable += 1
            elif summons:
                usable += stats[TYPES] & IJIN != 0 and stats[LEVEL_TO_USE] <= level
            else:
                usable += stats[TYPES] & MARYOKU != 0
        return max(0, min(count, usable)) * (130 if summons else self._next_level(seat, level))

    # What the shared words ask.

    def draws(self, seat: i64, count: i64) -> i64:
        deck = self.game.zone(seat, DECK).size
        if count > 0 and deck - count < 1:
            return -GAME_POINT
        hand = self.game.zone(seat, HAND).size
        runs_out_first = deck - count < self.game.zone(1 - seat, DECK).size
        if runs_out_first and deck - count < 2 + min(2 * hand, 10):
            return -30 * count
        return count * (105 if hand < 5 else 55)

    def recurring_ability(self) -> i64:
        return 30

    def readiness(self, card: Card) -> i64:
        if not (card.face_down or self.game.is_ijin(card)):
            return 0
        return GAME_POINT if not card.tapped and self.race.is_one_short(1 - card.controller) else 25

    def number(self, stat: i64, change: i64) -> i64:
        if stat == POWER:
            return change // 8
        if stat == EXTRA_LEVELS:
            return 40 * change
        return 5 * change if stat == LEVEL else -10 * change

    def bits(self, stat: i64, gained: i64) -> i64:
        if stat != KEYWORDS:
            return 250 if stat == TYPES else 0
        return _keywords(gained)

    def modifier(self, card: Card, modifier: Modifier, until: i64) -> i64:
        """Prices a modifier. A passing one matters only to an Ijin that is about to fight."""
        rating = modifier.rating(self)
        if until == INDEFINITELY:
            return rating
        game = self.game
        if isinstance(modifier, RuleChange) and modifier.bits & NO_BATTLE:
            return -self.race.battle(card)
        if card.zone == MANA and isinstance(modifier, AddBits) and modifier.stat == COLORS:
            return new_colors(self, card.owner, modifier.bits)
        if card.zone != BATTLEFIELD:
            return 0
        in_time = card.controller == game.active and not game.battled
        ready = card.attacking or (in_time and can_attack(game, card))
        if ready and makes_unblockable(game, card, modifier):
            return GAME_POINT
        if card.attacking and not game.blocks_declared and modifier.plain_keywords():
            added = pressure_of(modifier.plain_keywords()) - pressure(game, card)
            if 0 <= self.race.spare_in_this_battle() < added * len(attackers(game)):
                return GAME_POINT
        if card.attacking or card.blocks != NOBODY:
            return rating
        if in_time and not ready and modifier.plain_keywords() & HASTE and not card.tapped:
            return GAME_POINT if self.race.is_one_short(card.controller) else 50
        return rating // 2 if ready else 0


def _keywords(gained: i64) -> i64:
    worth = 105 * (pressure_of(gained) - 1)
    worth += 10 * (gained & HASTE != 0) + 35 * (gained & WATCHER != 0) + 20 * (gained & DRAIN != 0)
    worth += 200 * (gained & MORTAL != 0) + 45 * (gained & UNBEATABLE != 0)
    return worth - 45 * (gained & CANNOT_BLOCK != 0) - 70 * (gained & CANNOT_ATTACK != 0)


def _guardian(count: i64) -> i64:
    """Returns the worth of the last of `count` guardians."""
    return 80 + 120 // max(count, 1)


def _keeps_drawing(definition: Definition) -> bool:
    for ability in definition.abilities:
        watches = isinstance(ability, Triggered) and not ability.self_only
        if watches and any(isinstance(node, Draw) for node in ability.walk()):
            return True
    return False


def _top_level(deck: list[Definition]) -> int:
    """Returns the mana level that a deck should reach, ignoring cards too high to play."""
    levels: list[int] = [card.stats[LEVEL_TO_USE] for card in deck]
    return max([1] + [level for level in levels if level <= 12])
