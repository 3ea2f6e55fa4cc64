"""A position of City Defense: the city, its citizens, the boss, and the enemy's deck."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from sim.engine.abilities import Static
from sim.engine.actions import PASS, IntList
from sim.engine.cards import NO_DEFINITION, Card, Definition
from sim.engine.errors import InputError
from sim.engine.knowledge import shuffle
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
    KEYWORDS,
    NOBODY,
    NOWHERE,
    POWER,
    STACK,
    TOUGHNESS,
    TYPES,
)
from sim.games.city.player.race import Race
from sim.games.city.player.stat_cache import Glance
from sim.games.city.rules.blame import BY_CHAIN, BY_LIFE, OUTRIGHT, Blame
from sim.games.city.rules.chance import answer_by_chance
from sim.games.city.spec import CityOptions
from sim.games.city.terms import BOSS_FALLS, CITIZEN, CITY, HORDE, NO_CITIZENS, NO_LIFE
from sim.magic.rules.cards import MagicDefinition, magic_card
from sim.magic.rules.combat import free_blockers
from sim.magic.rules.state import Magic
from sim.magic.spec import MagicCardSpec
from sim.magic.terms import ATTACK_TAX, CREATURE, EXILE, LAND, MANA_VALUE
from sim.messages import _, joined

A_CITIZEN: Final = MagicDefinition(
    "Citizen", _("citizen"), {TYPES: CREATURE | CITIZEN, TOUGHNESS: 1}, frozenset(), []
)
_LOOKAHEAD: Final = 64
"""The schedule is kept this far past the turn limit, for those who plan ahead."""


@final
class Ledger:
    """What is counted for the reveal curve."""

    def __init__(self) -> None:
        self.revealed: i64 = 0
        self.mana_value: i64 = 0
        self.damage: i64 = 0
        self.blockers: i64 = NOBODY
        """Those four are of the enemy's latest turn, and the rest are of the game."""
        self.all_revealed: i64 = 0
        self.all_mana_value: i64 = 0
        self.all_damage: i64 = 0
        self.reshuffles: i64 = 0

    def begin_turn(self) -> None:
        self.revealed = self.mana_value = self.damage = 0
        self.blockers = NOBODY

    def copy_from(self, other: Ledger) -> None:
        self.revealed = other.revealed
        self.mana_value = other.mana_value
        self.damage = other.damage
        self.blockers = other.blockers
        self.all_revealed = other.all_revealed
        self.all_mana_value = other.all_mana_value
        self.all_damage = other.all_damage
        self.reshuffles = other.reshuffles


_EMPTY_LEDGER: Final = Ledger()


@final
class City(Magic):
    """The players have the first seats and the enemy the last. `turn` counts the enemy's turns."""

    def __init__(self, setup: Setup, definitions: Mapping[str, Definition], rules: Effect) -> None:
        players = len(setup.decks) - 1
        super().__init__(setup, definitions, rules, [CITY] * players + [HORDE])
        options = cast(CityOptions, setup.options)
        self.enemy: i64 = players
        self.automatic = 1 << players
        self.starting_life: i64 = options.starting_life(players)
        if self.starting_life < 1:
            raise InputError(
                _(
                    "With {players} players the city would start with {life} life."
                    " Raise rules.life_base, or lower rules.life_per_player.",
                    players=players,
                    life=self.starting_life,
                )
            )
        leader = setup.decks[players].leader or ""
        self.starting_hp: i64 = cast(MagicCardSpec, setup.cards[leader]).hp
        self.opening_turns: i64 = 1 + options.extra_turns(players)
        self.schedule = vec[i64](options.reveals(options.turn_limit + _LOOKAHEAD))
        self.reveals_until_nontoken = options.reveal_until_nontoken
        self.restores_citizens = options.lifegain_restores_citizens
        self.second_mulligan_costs: i64 = 2 if options.mulligan == "literal" else 1
        self.enemy_haste = options.enemy_haste
        self.dispatch: i64 = options.dispatch
        self.enemy_accepts = options.enemy_optional == "always"
        self.boss_is_player = options.boss_counts_as_player
        self.race: Final = Race(self)
        self.glance: Final = Glance()

        self.city_life: i64 = 0
        self.dying: i64 = 0
        """Citizens whom lost life has doomed, and whom state-based actions have yet to bury."""
        self.boss: i64 = NOBODY
        self.boss_hp: i64 = 0
        self.rotation = vec[i64](list(range(players)))
        self.to_cast = IntList()
        """The refs of the cards that the enemy has exiled this turn."""
        self.hindrances = IntList()
        """The refs of the city's permanents that kept a creature from attacking this turn."""
        self.ledger = Ledger()
        self.blame: Final = Blame()
        self.assailant = NO_DEFINITION
        """The last card to have damaged a citizen or changed its counters."""

    def new_state(self) -> State:
        return City(self.setup, self.definitions, self.rules)

    def clear(self, key: i64) -> None:
        super().clear(key)
        self.city_life = self.starting_life
        self.boss_hp = self.starting_hp
        self.boss = NOBODY
        self.dying = 0
        self.to_cast.clear()
        self.hindrances.clear()
        self.ledger.copy_from(_EMPTY_LEDGER)
        self.blame.clear()
        self.assailant = NO_DEFINITION
        for seat in range(self.enemy):
            self.rotation[seat] = seat

    def copy_from(self, other: State) -> None:
        super().copy_from(other)
        twin = city(other)
        self.city_life = twin.city_life
        self.dying = twin.dying
        self.boss = twin.boss
        self.boss_hp = twin.boss_hp
        self.to_cast.copy_from(twin.to_cast)
        self.hindrances.copy_from(twin.hindrances)
        self.ledger.copy_from(twin.ledger)
        self.blame.copy_from(twin.blame)
        self.assailant = twin.assailant
        for seat in range(self.enemy):
            self.rotation[seat] = twin.rotation[seat]

    def keywords(self, card: Card) -> i64:
        return self.glance.value(self, card, KEYWORDS)

    def power(self, card: Card) -> i64:
        return self.glance.value(self, card, POWER) + magic_card(card).power_counters

    def toughness(self, card: Card) -> i64:
        return self.glance.value(self, card, TOUGHNESS) + magic_card(card).toughness_counters

    # The city.

    def citizens(self) -> i64:
        return max(self.zone(NOBODY, BATTLEFIELD).size - self.dying, 0)

    def add_citizens(self, count: i64) -> None:
        """They are simply there: nothing sees them enter."""
        while count > 0:
            count -= 1
            citizen = self.add_card(A_CITIZEN, NOBODY, BATTLEFIELD)
            citizen.token = True
            citizen.seen = self.everyone

    def attacked_on(self, turn: i64) -> i64:
        """The seat that the enemy attacks on one of its turns."""
        return self.rotation[(turn - 1) % self.enemy]

    def has_resources(self, seat: i64) -> bool:
        return seat != self.enemy

    def has_life(self, card: Card) -> bool:
        return card.index < self.enemy or card.index == self.boss

    def own_life(self, source: Card, seat: i64) -> Card:
        return source if source.index == self.boss and seat == self.enemy else self.cards[seat]

    def life(self, seat: i64) -> i64:
        return self.boss_hp if seat >= self.enemy else self.city_life

    def first_life(self) -> i64:
        return self.starting_life

    def change_life(self, seat: i64, change: i64) -> None:
        self.unsettled = True
        if seat == self.boss:
            self._change_boss_hp(change)
            return
        self.city_life += change
        if change < 0:
            self._blame_lost_life(-change)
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
                self.blame.add(self._killer_of(card), 1, OUTRIGHT)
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
        card = self.blame.culprit(self.starting_life) if self.winner == HORDE else ""
        return card if card in self.definitions else ""

    def _blame_lost_life(self, amount: i64) -> None:
        if self.frame.cause != BY_ABILITY:
            self.blame.clear()
            return
        event = self.frame.event
        is_chain = event is not None and self.card(event.subject).owner == NOBODY
        self.blame.add(self._acting_card(), amount, BY_CHAIN if is_chain else BY_LIFE)

    def _acting_card(self) -> Definition:
        return self.card(self.frame.source).definition

    def _killer_of(self, citizen: Card) -> Definition:
        """For one that state-based actions have found dead."""
        for instance in reversed(modifiers_on(self, citizen, TOUGHNESS)):
            if not cast(Static, instance.ability).modifier.only_raises:
                return self.card(instance.source).definition
        return self.assailant

    def unsettle(self, card: Card) -> None:
        super().unsettle(card)
        if card.controller == NOBODY:
            self.assailant = self._acting_card()

    def leaves_battlefield(self, card: Card) -> None:
        super().leaves_battlefield(card)
        if card.controller == NOBODY and self.frame.cause == BY_ABILITY:
            self.blame.add(self._acting_card(), 1, OUTRIGHT)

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
        return i64(FOREVER) if seat == self.defender else self.dispatch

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
            magic_card(card).sick = False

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
        self.race.survey()
        return self.race.lead() if side == CITY else -self.race.lead()

    def count_blockers(self) -> i64:
        """The defender's creatures that are ready, and as many as the others may dispatch."""
        ready = free_blockers(self)
        total: i64 = 0
        for seat in range(self.enemy):
            own = len([card for card in ready if card.controller == seat])
            total += min(self.blockers_allowed(seat), own)
        return total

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
        if self.narrating and card.zone == NOWHERE:
            self.say(_("a token appears: {card}", card=self.name(card)))
        elif card.owner != NOBODY:
            super().report_move(card, zone, manner)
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
        return joined([facts, self.roll_call(shown)], " ") if shown else facts


def city(state: State) -> City:
    return cast(City, state)
