"""`Ijinden` is a position of the game, with the facts that the rules read off it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Ability
from sim.engine.actions import IntList
from sim.engine.cards import NOTHING_PINNED, Card, Definition
from sim.engine.events import announce, matters, new_event
from sim.engine.index import unregister
from sim.engine.markers import NotCopied
from sim.engine.moves import attach, attached_to, change_control, move, redefine, set_face_down
from sim.engine.nodes import Effect, Modifier
from sim.engine.query import has, is_modified, value
from sim.engine.scopes import AbilityInstance, Event, Scope
from sim.engine.spec import Setup
from sim.engine.state import State
from sim.engine.terms import (
    BATTLEFIELD,
    BY_ABILITY,
    COLORS,
    DECK,
    FACE_DOWN,
    FOREVER,
    HAND,
    KEYWORDS,
    NOBODY,
    POWER,
    SEAT,
    STACK,
    TYPES,
)
from sim.games.ijinden.rules.ability_kinds import kinds_of, lent_trigger_of, nodes_of
from sim.games.ijinden.rules.cards import (
    GUARDIAN_BACK,
    MANA_BACK,
    Ambush,
    ChangesControl,
    Discount,
    EntersWithSummon,
    Equip,
    IjindenCard,
    ijinden_card,
)
from sim.games.ijinden.spec import IjindenOptions
from sim.games.ijinden.terms import (
    BY_PLACEMENT,
    BY_SUMMON,
    BY_USE,
    COUNTS_TWICE,
    EXTRA_LEVELS,
    HAIKEI,
    IJIN,
    IS_DESTROYED,
    LEVEL,
    LEVEL_TO_USE,
    LOSES_ATTACK,
    MAIN_PHASE,
    MANA,
    MUST_ATTACK,
    NO_CHOOSING,
    NO_DESTRUCTION,
    NO_DRAWING,
    NO_UNTAPPING,
    RULE_CHANGES,
    STAND,
    SUPPRESSED,
    ZONE_NAMES,
)
from sim.messages import _, joined, listed


@final
class Ijinden(State):
    def __init__(self, setup: Setup, definitions: Mapping[str, Definition], rules: Effect) -> None:
        super().__init__(setup, definitions, rules, [0, 1], ZONE_NAMES)
        options = cast(IjindenOptions, setup.options)
        self.hand_size: Final[i64] = options.hand_size
        self.starting_guardians: Final[i64] = options.guardians
        self.mulligan: Final = options.mulligan
        self.first_player_draws: Final = options.first_player_draws
        self.second_player_draws: Final[i64] = options.second_player_draws
        self.private_zones |= 1 << MANA
        # What the decks lack, the rules need not look for.
        nodes = [n for card in self.ranked for a in card.abilities for n in nodes_of(a)]
        self.has_equipment: Final = any(
            isinstance(node, Equip | EntersWithSummon) for node in nodes
        )
        self.has_stand: Final = any(card.stats[KEYWORDS] & STAND for card in self.ranked)
        self.has_discounts: Final = any(isinstance(node, Discount) for node in nodes)
        self.has_ambushes: Final = any(isinstance(node, Ambush) for node in nodes)
        self.has_lending: Final = any(lent_trigger_of(node) is not None for node in nodes)
        self.has_control_changes: Final = any(isinstance(node, ChangesControl) for node in nodes)
        modifiers = [node for node in nodes if isinstance(node, Modifier)]
        self.has_rule_changes: Final = any(modifier.stat == RULE_CHANGES for modifier in modifiers)
        self.has_forced_attacks: Final = any(
            modifier.stat == RULE_CHANGES and modifier.changed_bits() & MUST_ATTACK
            for modifier in modifiers
        )
        self.has_color_changes: Final = any(modifier.stat == COLORS for modifier in modifiers)
        self.has_doubles: Final = any(
            modifier.plain_keywords() & COUNTS_TWICE for modifier in modifiers
        )
        self._kinds: NotCopied[dict[Ability, int]] = {}

        # These are set for the length of one query, and are no part of the position.
        self.acting_seat: NotCopied[i64] = NOBODY
        self.acting_zone: NotCopied[i64] = NOBODY
        self.candidate_blocker: NotCopied[Card | None] = None
        self.powers_in_line: Final[NotCopied[IntList]] = IntList()

        self.phase: i64 = MAIN_PHASE
        self.extra_battles: i64 = 0

        self.placements: i64 = 0
        self.summons: i64 = 0
        self.battled = False
        self.blocks_declared = False
        self.cut_short = False
        """Whether an ability has ended the turn."""
        self.last_destruction: i64 = 0
        self.cards_played: i64 = 0
        self.levels_played: i64 = 0

    def new_state(self) -> State:
        return Ijinden(self.setup, self.definitions, self.rules)

    def new_card(self, index: i64) -> Card:
        return IjindenCard(index)

    def clear(self, key: i64) -> None:
        super().clear(key)
        self.last_destruction = 0
        self.forget_turn()

    def forget_turn(self) -> None:
        self.placements = self.summons = self.cards_played = self.levels_played = 0
        self.battled = self.blocks_declared = self.cut_short = False
        self.phase = MAIN_PHASE
        self.extra_battles = 0

    def copy_from(self, other: State) -> None:
        super().copy_from(other)
        twin = ijinden(other)
        self.phase = twin.phase
        self.extra_battles = twin.extra_battles
        self.placements = twin.placements
        self.summons = twin.summons
        self.battled = twin.battled
        self.blocks_declared = twin.blocks_declared
        self.cut_short = twin.cut_short
        self.last_destruction = twin.last_destruction
        self.cards_played = twin.cards_played
        self.levels_played = twin.levels_played

    # Facts.

    def field(self, seat: i64) -> list[Card]:
        return self.zone(seat, BATTLEFIELD).to_list()

    def is_ijin(self, card: Card) -> bool:
        return has(self, card, TYPES, IJIN)

    def power(self, card: Card) -> i64:
        return self.number(card, POWER)

    def required(self, card: Card, stat: i64) -> i64:
        """Returns a card's magic cost, or its level to use, which follows changes to its level."""
        number = value(self, card, stat)
        if stat == LEVEL_TO_USE and is_modified(self, card, LEVEL):
            number += value(self, card, LEVEL) - card.definition.stats[LEVEL]
        return number

    def mana_level(self, seat: i64) -> i64:
        total = value(self, self.cards[seat], EXTRA_LEVELS)
        for card in self.zone(seat, MANA).cards:
            total += value(self, card, LEVEL)
        return total

    def mana_colors(self, seat: i64) -> i64:
        colors: i64 = 0
        for card in self.zone(seat, MANA).cards:
            colors |= value(self, card, COLORS)  # only a Maryoku lies there face up
        return colors

    def mana_level_and_colors(self, seat: i64) -> tuple[i64, i64]:
        level = value(self, self.cards[seat], EXTRA_LEVELS)
        colors: i64 = 0
        changed = self.modifiers.kinds
        for card in self.zone(seat, MANA).cards:
            stats = card.definition.stats
            level += stats[LEVEL]
            colors |= stats[COLORS]
            changed |= card.modified
        if changed & (1 << LEVEL | 1 << COLORS):
            return self.mana_level(seat), self.mana_colors(seat)
        return level, colors

    def guardians(self, seat: i64) -> i64:
        count: i64 = 0
        for card in self.zone(seat, BATTLEFIELD).cards:
            if card.face_down:
                count += 1
        return count

    def kinds(self, ability: Ability) -> i64:
        if ability not in self._kinds:
            self._kinds[ability] = kinds_of(ability)
        return self._kinds[ability]

    def rule_changes(self, card: Card) -> i64:
        """Returns what is forbidden or allowed to a card or a player when only the rules act."""
        if not self.has_rule_changes:
            return 0
        self.acting_seat = NOBODY
        return value(self, card, RULE_CHANGES)

    def rule_changes_against(self, scope: Scope, card: Card) -> i64:
        """Returns what is forbidden or allowed to a card when the scope's ability acts."""
        if not self.has_rule_changes:
            return 0
        source = self.card(scope.source)
        self.acting_seat = source.controller if source.zone == BATTLEFIELD else source.owner
        self.acting_zone = source.zone if source.ref == scope.source else self.source_zone
        return value(self, card, RULE_CHANGES)

    def _rule_changes_now(self, card: Card) -> i64:
        """Returns the rule changes against whatever is running, be it an ability or the rules."""
        if self.frame.cause == BY_ABILITY:
            return self.rule_changes_against(self.frame, card)
        return self.rule_changes(card)

    # The engine's hooks.

    def number(self, card: Card, stat: i64) -> i64:
        return max(0, value(self, card, stat))

    def back_of(self, card: Card) -> Definition:
        return GUARDIAN_BACK if card.zone == BATTLEFIELD else MANA_BACK

    def destination(self, zone: i64, manner: i64) -> str:
        is_guardian = zone == BATTLEFIELD and manner & FACE_DOWN != 0
        return "guardians" if is_guardian else self.zone_names[zone]

    def can_destroy(self, card: Card) -> bool:
        return ijinden_card(card).destroyed == 0 and self.rule_changes(card) & NO_DESTRUCTION == 0

    def lets_destroy(self, scope: Scope, card: Card) -> bool:
        banned = self.rule_changes_against(scope, card) & NO_DESTRUCTION != 0
        return ijinden_card(card).destroyed == 0 and not banned

    def can_choose(self, scope: Scope, card: Card) -> bool:
        return self.rule_changes_against(scope, card) & NO_CHOOSING == 0

    def can_untap(self, card: Card) -> bool:
        return self._rule_changes_now(card) & NO_UNTAPPING == 0

    def can_move(self, scope: Scope, card: Card, zone: i64) -> bool:
        return card.zone != SEAT and self.rule_changes_against(scope, card) >> zone & 1 == 0

    def card_to_draw(self, seat: i64) -> Card | None:
        deck = self.zone(seat, DECK)
        if deck.size == 0 or self._rule_changes_now(self.cards[seat]) & NO_DRAWING:
            return None
        return deck.top()

    def carry_out(self, event: Event) -> None:
        if event.kind == LOSES_ATTACK:
            announce(self, LOSES_ATTACK, event)
            self.destroy([self.card(event.subject)])
        else:
            super().carry_out(event)

    def destroy(self, cards: list[Card]) -> None:
        """Only marks the cards: `timing` buries any that are still destroyed after the triggers."""
        self.last_destruction = self.tick()
        for card in cards:
            ijinden_card(card).destroyed = self.last_destruction
            if self.narrating:
                self.say(_("{card} is destroyed", card=self.name(card)))
        for card in cards:
            if matters(self, card, 1 << IS_DESTROYED):
                announce(self, IS_DESTROYED, new_event(self, IS_DESTROYED, card))

    def leaves_battlefield(self, card: Card) -> None:
        if card.attacking:
            self.withdraw(card)
        if card.attachments:
            for equipment in attached_to(self, card):
                self.unequip(equipment)

    def has_moved(self, card: Card, origin: i64, manner: i64) -> None:
        """Counts an entering Ijin's equipment, which was put on it just before."""
        if card.zone == BATTLEFIELD:
            for other in self.zone(card.controller, BATTLEFIELD).cards:
                if other.host == card.index:
                    card.attachments += 1

    def withdraw(self, attacker: Card) -> None:
        """Takes an attacker out of the battle, and its blockers with it."""
        attacker.attacking = False
        for blocker in self.zone(1 - self.active, BATTLEFIELD).cards:
            if blocker.blocks == attacker.index:
                blocker.blocks = NOBODY

    def unequip(self, equipment: Card) -> None:
        home = ijinden_card(equipment).equipped_from
        if home == BATTLEFIELD:
            ijinden_card(equipment).equipped_from = NOBODY
            attach(self, equipment, None)
            redefine(self, equipment, equipment.printed)
        else:
            move(self, equipment, home)

    def change_sides(self, card: Card) -> None:
        """Gives a card to the other player. It leaves the battle, and its equipment goes home."""
        if self.narrating:
            player = self.name(self.cards[1 - card.controller])
            self.say(_("{player} takes {card}", player=player, card=self.name(card)))
        self.leaves_battlefield(card)
        card.blocks = NOBODY
        change_control(self, card, 1 - card.controller)

    def strip(self, card: Card) -> None:
        """Ends all that a card has gained, as it becomes something else where it lies."""
        unregister(self, card)
        card.pinned = NOTHING_PINNED
        card.modified = 0

    def turn_over(self, card: Card, face_down: bool) -> None:
        if card.zone == BATTLEFIELD:
            self.leaves_battlefield(card)
            attach(self, card, None)
            ijinden_card(card).equipped_from = NOBODY
        self.strip(card)
        set_face_down(self, card, face_down)

    def lets_react(self, instance: AbilityInstance) -> bool:
        source = self.card(instance.source)
        if instance.held_since == FOREVER or not is_modified(self, source, SUPPRESSED):
            return True
        return value(self, source, SUPPRESSED) & self.kinds(instance.ability) == 0

    def stand_alike(self, first: Card, second: Card) -> bool:
        if first.zone != BATTLEFIELD:
            return True
        if ijinden_card(first).destroyed != ijinden_card(second).destroyed:
            return False
        return (
            not self._is_blocked(first)
            and not self._is_blocked(second)
            and ((first.entered == self.turn) == (second.entered == self.turn))
        )

    def _is_blocked(self, card: Card) -> bool:
        if card.attacking:
            for blocker in self.zone(1 - self.active, BATTLEFIELD).cards:
                if blocker.blocks == card.index:
                    return True
        return False

    def goes_without_saying(self, card: Card, zone: i64) -> bool:
        cause = self.frame.cause
        played = cause == BY_PLACEMENT or cause == BY_SUMMON or cause == BY_USE
        return zone == STACK or card.zone == STACK or (played and card.zone == HAND)

    # Statistics and replays.

    def evaluate(self, side: i64) -> i64:
        return self._standing(side) - self._standing(1 - side)

    def _standing(self, seat: i64) -> i64:
        total = 60 * self.zone(seat, HAND).size + 40 * min(self.zone(seat, MANA).size, 7)
        for card in self.zone(seat, BATTLEFIELD).cards:
            if card.face_down:
                total += 120
            elif card.definition.stats[TYPES] & IJIN:
                total += 130 + card.definition.stats[POWER] // 25
            else:
                total += 70
        return total

    def measure(self, side: i64, row: IntList) -> None:
        ijin: i64 = 0
        power: i64 = 0
        for card in self.zone(side, BATTLEFIELD).cards:
            if not card.face_down and self.is_ijin(card):
                ijin += 1
                power += self.power(card)
        row.add(self.mana_level(side))
        row.add(self.levels_played)
        row.add(self.cards_played)
        row.add(self.zone(side, HAND).size)
        row.add(ijin)
        row.add(power)
        row.add(self.guardians(side))
        row.add(self.evaluate(side))

    def sketch(self) -> list[str]:
        return [self._sketch_of(self.active), self._sketch_of(1 - self.active)]

    def _sketch_of(self, seat: i64) -> str:
        shown = [self._in_play(card) for card in self.field(seat) if not card.face_down]
        facts = _(
            "[{player}: guardians {guardians}, mana {mana}, hand {hand}, deck {deck}]",
            player=self.name(self.cards[seat]),
            guardians=self.guardians(seat),
            mana=self.mana_level(seat),
            hand=self.zone(seat, HAND).size,
            deck=self.zone(seat, DECK).size,
        )
        return joined([facts, listed(shown)], " ") if shown else facts

    def _in_play(self, card: Card) -> str:
        if card.host != NOBODY:
            host = self.name(self.cards[card.host])
            return _("{equipment} (on {ijin})", equipment=self.name(card), ijin=host)
        if has(self, card, TYPES, HAIKEI) and not self.is_ijin(card):
            return self.name(card)
        if card.tapped:
            return _("{ijin} {power} tapped", ijin=self.name(card), power=self.power(card))
        return joined([self.name(card), self.power(card)], " ")

    def describe_tapping(self, card: Card, tapped: bool) -> str:
        # These have templates of their own, since Ijinden's Japanese does not say "tap".
        name = self.name(card)
        return _("{ijin} taps", ijin=name) if tapped else _("{ijin} untaps", ijin=name)


def ijinden(state: State) -> Ijinden:
    return cast(Ijinden, state)
