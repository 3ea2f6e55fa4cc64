"""This module holds a position of Magic with shared team turns, and the facts read off it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final, cast

from librt.vecs import vec
from mypy_extensions import i64

from sim.engine.actions import IntList
from sim.engine.cards import Card, Definition
from sim.engine.markers import NotCopied
from sim.engine.nodes import Effect
from sim.engine.query import abilities, has, is_modified, value
from sim.engine.scopes import AbilityInstance, Scope
from sim.engine.spec import Setup
from sim.engine.state import State
from sim.engine.terms import (
    ABILITIES,
    BATTLEFIELD,
    HAND,
    KEYWORDS,
    NOBODY,
    POWER,
    SEAT,
    STACK,
    TOUGHNESS,
    TYPES,
)
from sim.magic.rules.cards import (
    Choice,
    MagicCard,
    MagicDefinition,
    Restriction,
    Spell,
    face,
    magic_card,
)
from sim.magic.rules.departures import last_known
from sim.magic.rules.lineup import Lineup
from sim.magic.rules.mechanics import Absence, Claim, Permit
from sim.magic.rules.shortlist import Shortlist
from sim.magic.rules.solver import Solver
from sim.magic.terms import (
    CANNOT_LOSE_LIFE,
    COMBAT_MANA,
    CREATURE,
    DAMAGE_BY_TOUGHNESS,
    DECLARE_ATTACKERS,
    DOES_A_DEED,
    END_OF_COMBAT,
    HASTE,
    HEXPROOF,
    MANA_KINDS,
    PROTECTED,
    RARE_RULES,
    SHROUD,
    SHUNS_SOME,
    TAPS_AT_ONCE,
    UNTAP,
    UNTOUCHABLE,
    ZONE_NAMES,
)

_RED: Final = 3  # its place among the kinds of mana


class MagicPosition(State):
    """A variant says who may attack and block, what a team's life is, and when the game ends."""

    def __init__(
        self, setup: Setup, definitions: Mapping[str, Definition], rules: Effect, teams: list[int]
    ) -> None:
        super().__init__(setup, definitions, rules, teams, ZONE_NAMES)
        self.steady.is_on = True
        faces = [cast(MagicDefinition, definition) for definition in definitions.values()]
        self.creature_types: NotCopied[list[str]] = sorted(
            {tag for card in faces for tag in card.creature_types}
        )
        self.activated_zones: NotCopied[i64] = 0
        """The zones in which any card of this game can activate an ability of its own."""
        self.grants_flash: NotCopied[bool] = False
        self.has_permits: NotCopied[bool] = False
        self.has_sagas: NotCopied[bool] = False
        self.has_delayed_triggers: NotCopied[bool] = False
        self.keywords_named: NotCopied[i64] = 0
        self.rules_named: NotCopied[i64] = 0
        self.heeds_deeds: NotCopied[bool] = False
        for printed in faces:
            self.rules_named |= printed.rules_named
            self.heeds_deeds |= (printed.events | printed.remembers) >> DOES_A_DEED & 1 != 0
            self.has_permits |= printed.has_permits
            self.has_delayed_triggers |= printed.has_delayed_triggers
            self.has_sagas |= printed.last_chapter + (printed.other or printed).last_chapter > 0
            self.keywords_named |= printed.keywords_named
            self.grants_flash |= printed.grants_flash
            self.activated_zones |= printed.zones_named
        self.solvers: Final[NotCopied[vec[Solver]]] = vec[Solver]([Solver() for _ in teams])
        """Each seat's sources of mana, as `gather_mana` last found them."""
        self.spare_solver: Final[NotCopied[Solver]] = Solver()
        """The sources of a payment that is unlike the seat's others."""
        self.solver: NotCopied[Solver] = self.spare_solver
        """The solver that `gather_mana` last made ready."""
        self.life_owed: NotCopied[i64] = NOBODY
        """The lifelink of the blows so far, while one source deals several at once."""
        self.imagines_a_tap: NotCopied[bool] = False
        """Whether a permanent is tapped only to see whether its other costs could still be paid."""
        self.shortlists: Final[NotCopied[vec[Shortlist]]] = vec[Shortlist](
            [Shortlist() for _ in teams]
        )
        self.choosable: Final[NotCopied[Lineup]] = Lineup()
        """The creatures that may yet be declared as attackers, or as blockers."""
        self.blockable: Final[NotCopied[Lineup]] = Lineup()
        self._changes: Final[NotCopied[vec[i64]]] = vec[i64]([0] * (len(teams) + 1))
        self.checked_epoch: NotCopied[i64] = NOBODY
        """The epoch of the modifiers in which state-based actions last looked at every card."""
        self.being_checked: Final[NotCopied[IntList]] = IntList()
        """Scratch space for state-based actions."""
        self.choices: NotCopied[dict[Effect, list[Choice]]] = {}
        """A cache of what each triggered effect needs to have chosen."""

        self.spells: NotCopied[dict[tuple[Spell, Permit | None, int], Spell]] = {}
        """A cache of the unusual ways to cast each spell."""
        self.stack: list[AbilityInstance] = []
        self.phase: i64 = UNTAP
        self.turns_taken: i64 = 0
        self.pools = vec[i64]([0] * (len(teams) * MANA_KINDS))
        self.lasting = vec[i64]([0] * (len(teams) * MANA_KINDS))
        """The amount of each pool that is not lost as a step ends."""
        self.floating: i64 = 0
        """A bit for each seat that may have mana in its pool."""
        self.lands_played = vec[i64]([0] * len(teams))
        self.commanders = vec[i64]([NOBODY] * len(teams))
        self.commander_casts = vec[i64]([0] * len(teams))
        self.returnable_commanders: i64 = 0
        """A bit for each seat whose commander may now return to the command zone."""
        self.defender: i64 = NOBODY
        """The seat that this turn's attack is against."""
        self.attackers: i64 = 0
        """The number of creatures that have been attackers in this combat."""
        self.needs_state_check = False
        """Whether anything has happened since state-based actions were last checked."""
        self.new_legends = False
        """Whether the legend rule or the world rule may have come to apply."""
        self.world: i64 = NOBODY
        """The ref of the world permanent that the rule last left standing."""
        self.monarch: i64 = NOBODY
        self.claims: list[Claim] = []
        self.phased_out: list[Absence] = []
        self.daytime: i64 = 0
        self.spells_cast = vec[i64]([0] * len(teams))
        self.spells_last_turn: i64 = 0
        self.most_spells_last_turn: i64 = 0
        """The most spells that one player cast in the last turn."""
        self.most_own_spells_last_turn: i64 = 0
        """The same, among the players whose turn it was."""
        self.extra_turns = vec[i64]([0] * len(teams))
        """The turns that each team is owed."""
        self.extra_combats: i64 = 0
        self.turn_began: i64 = 0
        """The clock when this turn began."""
        self.step_began: i64 = 0
        """The length of the history when this step began."""

    def new_card(self, index: i64) -> Card:
        return MagicCard(index)

    def clear(self, key: i64) -> None:
        super().clear(key)
        self.steady.forget()
        self.steady.busy_stats = 0  # a game that raised may have left some
        self.imagines_a_tap, self.life_owed = False, NOBODY
        self.stack.clear()
        self.phase = UNTAP
        self.turns_taken = self.returnable_commanders = self.attackers = 0
        self.extra_combats = self.turn_began = self.step_began = 0
        self.defender = self.monarch = self.world = NOBODY
        self.needs_state_check = self.new_legends = False
        self.claims.clear()
        self.phased_out.clear()
        self.daytime = self.spells_last_turn = 0
        self.most_spells_last_turn = self.most_own_spells_last_turn = 0
        self.tick()  # the first moment is kept for the loss of printed abilities alone
        self.empty_pools()
        for seat in range(self.seats):
            self.spells_cast[seat] = self.extra_turns[seat] = 0
            self.lands_played[seat] = self.commander_casts[seat] = 0
            self.commanders[seat] = NOBODY

    def copy_from(self, other: State) -> None:
        super().copy_from(other)
        self.steady.forget()
        twin = cast(MagicPosition, other)
        if self.stack or twin.stack:
            self.stack = twin.stack.copy()
        self.phase = twin.phase
        self.turns_taken = twin.turns_taken
        self.floating = twin.floating
        self.returnable_commanders = twin.returnable_commanders
        self.defender = twin.defender
        self.attackers = twin.attackers
        self.needs_state_check = twin.needs_state_check
        self.new_legends = twin.new_legends
        self.world = twin.world
        self.monarch = twin.monarch
        if self.claims or twin.claims:
            self.claims = twin.claims.copy()
        if self.phased_out or twin.phased_out:
            self.phased_out = twin.phased_out.copy()
        self.daytime = twin.daytime
        self.spells_last_turn = twin.spells_last_turn
        self.most_spells_last_turn = twin.most_spells_last_turn
        self.most_own_spells_last_turn = twin.most_own_spells_last_turn
        self.extra_combats = twin.extra_combats
        self.turn_began = twin.turn_began
        self.step_began = twin.step_began
        for slot in range(len(self.pools)):
            self.pools[slot] = twin.pools[slot]
            self.lasting[slot] = twin.lasting[slot]
        for seat in range(self.seats):
            self.lands_played[seat] = twin.lands_played[seat]
            self.spells_cast[seat] = twin.spells_cast[seat]
            self.extra_turns[seat] = twin.extra_turns[seat]
            self.commanders[seat] = twin.commanders[seat]
            self.commander_casts[seat] = twin.commander_casts[seat]

    def resample(self, key: i64) -> None:
        super().resample(key)
        self.steady.forget()

    def stamp(self, seat: i64) -> i64:
        """Returns a number that grows with each `touch` of the seat and each modifier changed."""
        return self._changes[seat + 1] + self.steady.epoch + self.steady.pinnings

    def touch(self, seat: i64) -> None:
        """Notes a change in what a seat may cast or activate, or in its mana."""
        self._changes[seat + 1] += 1

    def touch_if_useful(self, card: Card) -> None:
        """Touches a changed permanent's seat, unless it has no ability to activate."""
        printed = face(card)
        if printed.activated_zones or printed.mana_abilities or is_modified(self, card, ABILITIES):
            self.touch(card.controller)

    def set_attacking(self, card: Card, attacking: bool) -> None:
        if card.attacking != attacking:
            card.attacking = attacking
            self.touch_if_useful(card)
            self.steady.changed.add(card)
            self.steady.movements += 1

    def empty_pools(self, all_of_it: bool = True) -> None:
        for seat in range(self.seats):
            if self.floating >> seat & 1:
                self.touch(seat)
        self.floating = 0
        for slot in range(len(self.pools)):
            kept = i64(0) if all_of_it else min(self.pools[slot], self.lasting[slot])
            self.lasting[slot] = kept
            if slot % MANA_KINDS == _RED and DECLARE_ATTACKERS < self.phase <= END_OF_COMBAT:
                kept += value(self, self.cards[slot // MANA_KINDS], COMBAT_MANA)
                kept = i64(0) if all_of_it else min(self.pools[slot], kept)
            self.pools[slot] = kept
            if kept:
                self.floating |= 1 << slot // MANA_KINDS

    # What a variant fills in.

    def has_life(self, card: Card) -> bool:
        """Returns whether the card can gain and lose life. Its index then serves as a `seat`."""
        raise NotImplementedError

    def own_life(self, source: Card, seat: i64) -> Card:
        """Returns the card whose life a source means by "you", under `seat`'s control."""
        raise NotImplementedError

    def life(self, seat: i64) -> i64:
        raise NotImplementedError

    def initial_life(self) -> i64:
        raise NotImplementedError

    def change_life(self, seat: i64, change: i64) -> None:
        raise NotImplementedError

    def has_resources(self, seat: i64) -> bool:
        """Returns whether the player has mana, and gets priority."""
        raise NotImplementedError

    def may_attack(self) -> bool:
        """Returns whether the active team can attack at all."""
        raise NotImplementedError

    def attacked(self) -> Card:
        """Returns the player or permanent that unblocked attackers damage."""
        raise NotImplementedError

    def blockers_allowed(self, seat: i64) -> i64:
        raise NotImplementedError

    def add_doomed(self, doomed: list[Card]) -> None:
        """Adds to the permanents that state-based actions are about to put into graveyards."""

    def check_ending(self) -> None:
        raise NotImplementedError

    # Facts.

    def field(self, seat: i64) -> vec[Card]:
        return self.zone(seat, BATTLEFIELD).cards

    def is_active(self, seat: i64) -> bool:
        return self.team(seat) == self.team(self.active)

    def is_creature(self, card: Card) -> bool:
        return has(self, card, TYPES, CREATURE)

    def keywords(self, card: Card) -> i64:
        return value(self, card, KEYWORDS)

    def has_keyword(self, card: Card, bits: i64) -> bool:
        return has(self, card, KEYWORDS, bits)

    def obeys(self, card: Card, rules: i64) -> bool:
        """Returns whether the card has any of these rare rules."""
        return self.rules_named & rules != 0 and has(self, card, RARE_RULES, rules)

    def power(self, card: Card) -> i64:
        return value(self, card, POWER) + magic_card(card).power_counters

    def toughness(self, card: Card) -> i64:
        return value(self, card, TOUGHNESS) + magic_card(card).toughness_counters

    def assigned_damage(self, card: Card) -> i64:
        """Returns the combat damage that the creature assigns."""
        by_toughness = self.has_keyword(card, DAMAGE_BY_TOUGHNESS)
        return self.toughness(card) if by_toughness else self.power(card)

    def is_summoning_sick(self, card: Card) -> bool:
        """Returns whether summoning sickness keeps the card from attacking and from using {T}."""
        summoning_sick = magic_card(card).summoning_sick and self.is_creature(card)
        return summoning_sick and not self.has_keyword(card, HASTE)

    def is_too_new_to_tap(self, card: Card) -> bool:
        return self.is_summoning_sick(card) and not self.obeys(card, TAPS_AT_ONCE)

    def is_claimed(self, card: Card) -> bool:
        """Returns whether an effect has changed who controls the card."""
        for claim in self.claims:
            if claim.card == card.ref:
                return True
        return False

    def life_to_spend(self, seat: i64) -> i64:
        return i64(0) if self.has_keyword(self.cards[seat], CANNOT_LOSE_LIFE) else self.life(seat)

    def is_commander(self, card: Card) -> bool:
        return card.owner != NOBODY and self.commanders[card.owner] == card.index

    def is_spell_of(self, entry: AbilityInstance, card: Card) -> bool:
        """Returns whether an entry of the stack is this card, and not one of its abilities."""
        return entry.source == card.ref and isinstance(entry.ability, Spell)

    def restricts(self, card: Card, keyword: i64, other: Card) -> bool:
        """Returns whether one of the card's restrictions of this kind speaks of the other card."""
        for ability in abilities(self, card):
            if isinstance(ability, Restriction) and ability.keyword == keyword:  # noqa: SIM102
                if ability.cards.describes(self, card.scope(), other):
                    return True
        return False

    def is_protected(self, card: Card, source: Card) -> bool:
        return self.has_keyword(card, PROTECTED) and self.restricts(card, PROTECTED, source)

    def can_target(self, scope: Scope, card: Card) -> bool:
        if card.zone != BATTLEFIELD and card.zone != SEAT:
            return card.ref != scope.source or (card.zone != STACK and card.zone != HAND)
        if card.definition.stats[TYPES] & UNTOUCHABLE:
            return False
        shuns_some = self.obeys(card, SHUNS_SOME)
        if not (shuns_some or self.has_keyword(card, SHROUD | HEXPROOF | PROTECTED)):
            return True
        keywords = self.keywords(card)
        if keywords & SHROUD:
            return False
        if keywords & HEXPROOF and self.team(card.controller) != self.team(scope.controller):
            return False
        source = last_known(self, scope, scope.source) or self.card(scope.source)
        if shuns_some and self.restricts(card, SHROUD, source):
            return False
        return not self.is_protected(card, source)
