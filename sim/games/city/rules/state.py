"""This module holds the rules of the city, its citizens, the boss, and the enemy's deck."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Static
from sim.engine.actions import PASS, IntList
from sim.engine.cards import Card, Definition
from sim.engine.knowledge import shuffle
from sim.engine.markers import NotCopied
from sim.engine.moves import relocate
from sim.engine.nodes import Effect
from sim.engine.query import has, modifiers_on, value
from sim.engine.spec import Setup
from sim.engine.state import State
from sim.engine.terms import (
    BATTLEFIELD,
    BY_ABILITY,
    BY_COMBAT,
    BY_RULE,
    DECK,
    FOREVER,
    GRAVEYARD,
    HAND,
    NOBODY,
    NOWHERE,
    STACK,
    TOUGHNESS,
    TYPES,
)
from sim.games.city.rules.citizen_losses import BY_CHAIN, BY_LIFE, OUTRIGHT
from sim.games.city.rules.enemy_choices import answer_by_chance
from sim.games.city.rules.position import CityPosition
from sim.games.city.rules.race import Race
from sim.games.city.terms import (
    BOSS_FALLS,
    CITIZEN,
    CITY,
    EXTRA_DISPATCHES,
    HORDE,
    NO_CITIZENS,
    NO_LIFE,
)
from sim.magic.rules.cards import MagicDefinition, magic_card
from sim.magic.rules.combat import free_blockers
from sim.magic.terms import ATTACK_TAX, CREATURE, EXILE, LAND, MANA_VALUE
from sim.messages import _, joined

A_CITIZEN: Final = MagicDefinition(
    "Citizen", _("citizen"), {TYPES: CREATURE | CITIZEN, TOUGHNESS: 1}, frozenset(), []
)


@final
class City(CityPosition):
    """This state applies City Defense's rules on life, combat and the enemy's deck."""

    def __init__(self, setup: Setup, definitions: Mapping[str, Definition], rules: Effect) -> None:
        super().__init__(setup, definitions, rules)
        self.race: Final[NotCopied[Race]] = Race(self)

    def new_state(self) -> State:
        return City(self.setup, self.definitions, self.rules)

    # The city.

    def add_citizens(self, count: i64) -> None:
        """Adds citizens to the battlefield, without any ability seeing them enter."""
        while count > 0:
            count -= 1
            citizen = self.add_card(A_CITIZEN, NOBODY, BATTLEFIELD)
            citizen.token = True
            citizen.seen = self.everyone
            self.steady.movements += 1

    def attacked_on(self, turn: i64) -> i64:
        """Returns the seat that the enemy attacks on one of its turns."""
        return self.rotation[(turn - 1) % self.enemy]

    def has_resources(self, seat: i64) -> bool:
        return seat != self.enemy

    def has_life(self, card: Card) -> bool:
        return card.index < self.enemy or card.index == self.boss

    def own_life(self, source: Card, seat: i64) -> Card:
        return source if source.index == self.boss and seat == self.enemy else self.cards[seat]

    def life(self, seat: i64) -> i64:
        return self.boss_hp if seat >= self.enemy else self.city_life

    def initial_life(self) -> i64:
        return self.starting_life

    def change_life(self, seat: i64, change: i64) -> None:
        self.needs_state_check = True
        if seat == self.boss:
            self._change_boss_hp(change)
            return
        self.city_life += change
        if change < 0:
            self._record_lost_life(-change)
            self.dying -= change
            if self.active == self.enemy:
                self.ledger.damage -= change
                self.ledger.all_damage -= change
        elif self.restores_citizens:
            spared = min(change, self.dying)
            self.dying -= spared
            self.add_citizens(min(change - spared, self.starting_life - self.citizens()))
        if self.narrating and not self._in_combat_damage():
            if change > 0:
                self.say(_("the city gains {amount} life", amount=change))
            else:
                self.say(_("the city loses {amount} life", amount=-change))

    def _change_boss_hp(self, change: i64) -> None:
        self.boss_hp += change
        if self.narrating and self.frame.cause == BY_ABILITY:
            if change > 0:
                self.say(_("the boss gains {amount} HP", amount=change))
            else:
                self.say(_("the boss loses {amount} HP", amount=-change))

    def add_doomed(self, doomed: list[Card]) -> None:
        for card in doomed:
            if card.controller == NOBODY:
                self.citizen_losses.add(self._killer_of(card), 1, OUTRIGHT)
        citizens = self.field(NOBODY)
        at: i64 = len(citizens)
        may_repeat = len(doomed) > 0 and doomed[0].controller == NOBODY
        while self.dying > 0 and at > 0:
            at -= 1
            if not (may_repeat and citizens[at] in doomed):
                doomed.append(citizens[at])
                self.dying -= 1
        self.dying = 0

    def check_ending(self) -> None:
        if self.city_life <= 0:
            self.decide(HORDE, NO_LIFE)
        elif self.citizens() == 0:
            self.decide(HORDE, NO_CITIZENS)
        elif self.boss_hp <= 0:
            self.decide(CITY, BOSS_FALLS)

    # Who ended the game.

    def ended_by(self) -> str:
        card = self.citizen_losses.culprit(self.starting_life) if self.winner == HORDE else ""
        return card if card in self.definitions else ""

    def _record_lost_life(self, amount: i64) -> None:
        if self.frame.cause != BY_ABILITY:
            self.citizen_losses.clear()
            return
        event = self.frame.event
        is_chain = event is not None and self.card(event.subject).owner == NOBODY
        self.citizen_losses.add(self._acting_card(), amount, BY_CHAIN if is_chain else BY_LIFE)

    def _acting_card(self) -> Definition:
        return self.card(self.frame.source).definition

    def _killer_of(self, citizen: Card) -> Definition:
        """Returns the card that killed a citizen whom state-based actions have found dead."""
        for instance in reversed(modifiers_on(self, citizen, TOUGHNESS)):
            if not cast(Static, instance.ability).modifier.only_raises:
                return self.card(instance.source).definition
        return self.last_harmed_by

    def request_state_check(self, card: Card) -> None:
        super().request_state_check(card)
        if card.controller == NOBODY:
            self.last_harmed_by = self._acting_card()

    def leaves_battlefield(self, card: Card) -> None:
        if card.controller == self.enemy:
            self.ledger.most_creatures = self.most_enemy_creatures()
        super().leaves_battlefield(card)
        if card.controller == NOBODY and self.frame.cause == BY_ABILITY:
            self.citizen_losses.add(self._acting_card(), 1, OUTRIGHT)

    # Combat.

    def may_attack(self) -> bool:
        if self.active != self.enemy:
            return self.turn > 0
        return value(self, self.cards[self.defender], ATTACK_TAX) <= 0  # it has no mana to pay

    def attacked(self) -> Card:
        boss_is_hit = self.active != self.enemy and not self.boss_is_player
        return self.cards[self.boss if boss_is_hit else self.defender]

    def blockers_allowed(self, seat: i64) -> i64:
        if seat == self.enemy:
            return 0
        if seat == self.defender:
            return FOREVER
        return max(0, self.dispatch + value(self, self.cards[seat], EXTRA_DISPATCHES))

    def damage_noncreature(self, keywords: i64, target: Card, amount: i64) -> None:
        if target.index != self.boss and target.index != self.enemy:
            super().damage_noncreature(keywords, target, amount)
        elif self._in_combat_damage():
            self.lose_life(self.boss, amount)

    def _in_combat_damage(self) -> bool:
        for depth in range(self.depth):
            if self.frames[depth].cause == BY_COMBAT:
                return True
        return False

    # The enemy.

    def ask(self, seat: i64) -> None:
        if seat == self.enemy and self.options.size > 1 and self.options.has(PASS):
            self._answer(seat, answer_by_chance(self, self.enemy_accepts))
        else:
            super().ask(seat)

    def has_moved(self, card: Card, origin: i64, manner: i64) -> None:
        super().has_moved(card, origin, manner)
        if self.enemy_haste and card.controller == self.enemy:
            magic_card(card).summoning_sick = False

    def card_to_draw(self, seat: i64) -> Card | None:
        deck = self.zone(seat, DECK)
        if deck.size == 0 and seat == self.enemy:
            self._reshuffle()
        return deck.top() if deck.size else None

    def _reshuffle(self) -> None:
        spent = self.zone(self.enemy, GRAVEYARD).to_list() + self.zone(self.enemy, EXILE).to_list()
        spent = [card for card in spent if not self.to_cast.has(card.ref)]
        if len(spent) == 0:
            return
        self._move_in_silence(spent, DECK)
        shuffle(self, self.enemy)
        self.ledger.reshuffles += 1
        if self.narrating:
            self.say(_("the enemy shuffles {count} cards into a new library", count=len(spent)))

    def _move_in_silence(self, cards: list[Card], zone: i64) -> None:
        observed, self.observed = self.observed, False
        for card in cards:
            relocate(self, card, zone, 0, self.enemy)
        self.observed = observed

    def exile_top_card(self) -> Card | None:
        """Reveals one card, to be cast this turn."""
        card = self.card_to_draw(self.enemy)
        if card is not None:
            if self.observed:
                self.note(card, "drawn")
            self._move_in_silence([card], EXILE)
            self.to_cast.add(card.ref)
            self.ledger.revealed += 1
            self.ledger.all_revealed += 1
            self.ledger.mana_value += card.printed.stats[MANA_VALUE]
            self.ledger.all_mana_value += card.printed.stats[MANA_VALUE]
        return card

    # Statistics and replays.

    def evaluate(self, side: i64) -> i64:
        self.race.update()
        return self.race.log_odds() if side == CITY else -self.race.log_odds()

    def count_blockers(self) -> i64:
        """Counts the defender's ready creatures, and as many as the others may dispatch."""
        ready = free_blockers(self)
        total: i64 = 0
        for seat in range(self.enemy):
            own = len([card for card in ready if card.controller == seat])
            total += min(self.blockers_allowed(seat), own)
        return total

    def most_enemy_creatures(self) -> i64:
        """Returns the most creatures that the enemy has had at once."""
        most, field = self.ledger.most_creatures, self.field(self.enemy)
        if len(field) <= most:
            return most
        creatures: i64 = 0
        for card in field:
            if self.is_creature(card):
                creatures += 1
        return max(most, creatures)

    def measure(self, side: i64, row: IntList) -> None:
        creatures: i64 = 0
        power: i64 = 0
        for card in self.field(self.enemy):
            if self.is_creature(card):
                creatures += 1
                power += max(self.power(card), 0)
        ledger = self.ledger
        row.add(self.schedule[self.turn - 1])
        row.add(ledger.revealed)
        row.add(ledger.all_revealed)
        row.add(ledger.mana_value)
        row.add(ledger.all_mana_value)
        row.add(creatures)
        row.add(power)
        row.add(self.count_blockers() if ledger.blockers == NOBODY else ledger.blockers)
        row.add(ledger.damage)
        row.add(ledger.all_damage)
        row.add(max(self.city_life, 0))
        row.add(self.citizens())
        row.add(max(self.boss_hp, 0))
        row.add(ledger.reshuffles)
        row.add(self.evaluate(side))

    def report_move(self, card: Card, zone: i64, manner: i64) -> None:
        if card.owner != NOBODY:
            super().report_move(card, zone, manner)
        elif self.narrating and card.zone == NOWHERE:
            self.say(_("a citizen arrives"))
        elif self.narrating and zone != NOWHERE:
            self.say(_("a citizen dies") if zone == GRAVEYARD else _("a citizen is lost"))

    def goes_without_saying(self, card: Card, zone: i64) -> bool:
        if card.zone == HAND and zone == BATTLEFIELD:
            return card.definition.stats[TYPES] & LAND != 0 and self.frame.cause == BY_RULE
        resolving = card.zone == STACK and (zone == BATTLEFIELD or zone == GRAVEYARD)
        return zone == STACK or resolving

    def sketch(self) -> list[str]:
        status = _(
            "[life {life}, citizens {citizens}, boss {hp} HP]",
            life=self.city_life,
            citizens=self.citizens(),
            hp=max(self.boss_hp, 0),
        )
        return [status, *[self._sketch_of(seat) for seat in range(self.seats)]]

    def _sketch_of(self, seat: i64) -> str:
        field = [card for card in self.field(seat) if card.index != self.boss]
        shown = [
            card for card in field if self.is_creature(card) or not has(self, card, TYPES, LAND)
        ]
        player = self.name(self.cards[seat])
        if seat == self.enemy:
            facts = _(
                "[{player}: library {library}]", player=player, library=self.zone(seat, DECK).size
            )
        else:
            facts = _(
                "[{player}: lands {lands}, hand {hand}]",
                player=player,
                lands=len(field) - len(shown),
                hand=self.zone(seat, HAND).size,
            )
        return joined([facts, self.list_cards(shown)], " ") if shown else facts


def city(state: State) -> City:
    return cast(City, state)
