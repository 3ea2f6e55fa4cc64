"""This module changes a position of Magic, and answers the engine's hooks."""

from __future__ import annotations

from typing import cast

from mypy_extensions import i64

from sim.engine.abilities import Replacement, Static, Triggered
from sim.engine.cards import NO_COUNTERS, Card, Definition, index_of
from sim.engine.events import (
    after_replacements,
    announce,
    happened,
    matters,
    new_event,
    other_card,
    propose,
)
from sim.engine.moves import (
    add_counters,
    attached_to,
    change_control,
    move_all,
    redefine,
    set_tapped,
)
from sim.engine.query import abilities_lost_at, has, modifiers_on, value
from sim.engine.scopes import AbilityInstance, Event, Scope
from sim.engine.state import State
from sim.engine.terms import (
    ABILITIES_LOST,
    BATTLEFIELD,
    BY_ABILITY,
    BY_COMBAT,
    FOREVER,
    GRAVEYARD,
    HAND,
    NOBODY,
    POWER,
    SEAT,
    STACK,
    TOUGHNESS,
    TYPES,
)
from sim.magic.rules.arrivals import arrive, can_enter, depart
from sim.magic.rules.cards import face, magic_card, remember
from sim.magic.rules.departures import follow_source, keep_last_known, last_host, last_known
from sim.magic.rules.mechanics import ExtraTrigger, code_of
from sim.magic.rules.position import MagicPosition
from sim.magic.terms import (
    CANNOT_GAIN_LIFE,
    CANNOT_LOSE_LIFE,
    DEATHTOUCH,
    EXTRA_TRIGGERS,
    GAINS_LIFE,
    GETS_COUNTERS,
    INDESTRUCTIBLE,
    INFECT,
    LIFELINK,
    LOSES_COUNTERS,
    LOSES_LIFE,
    LOYALTY_COUNTER,
    MANA_KINDS,
    MANA_VALUE,
    MINUS_ONE,
    PARTNER,
    PLANESWALKER,
    PLUS_ONE,
    POISON,
    PREVENTION,
    REMOVED,
    SHIELD,
    TOXIC,
    UMBRA_ARMOR,
    UNPREVENTABLE,
    UNTOUCHABLE,
    WITHER,
)
from sim.messages import _, joined, listed, plural


class Magic(MagicPosition):
    """This is the state that Magic's rules and words work on. A variant extends it."""

    # Changes.

    def request_state_check(self, card: Card) -> None:
        """Has state-based actions look at a card that has changed."""
        self.needs_state_check = True
        self.steady.changed.add(card)
        self.bystanders_changed |= card.controller == NOBODY

    def add_mana(self, seat: i64, kind: i64, amount: i64) -> None:
        self.pools[seat * MANA_KINDS + kind] += amount
        self.floating |= 1 << seat
        self.touch(seat)

    def gain_life(self, seat: i64, amount: i64) -> None:
        if amount <= 0 or seat == NOBODY or not self.has_life(self.cards[seat]):
            return
        player = self.cards[seat]
        if self.has_keyword(player, CANNOT_GAIN_LIFE):
            return
        if matters(self, player, 1 << GAINS_LIFE):
            propose(self, new_event(self, GAINS_LIFE, player, amount))
        else:
            self.change_life(seat, amount)

    def can_lose_life(self, card: Card) -> bool:
        return self.has_life(card) and not self.has_keyword(card, CANNOT_LOSE_LIFE)

    def lose_life(self, seat: i64, amount: i64) -> None:
        if amount > 0 and self.can_lose_life(self.cards[seat]):
            self.change_life(seat, -amount)
            happened(self, LOSES_LIFE, self.cards[seat], amount)

    def put_counters(
        self, card: Card, kind: str, count: i64, cause: i64 = BY_ABILITY, giver: i64 = NOBODY
    ) -> None:
        """Puts counters on a card. A negative count takes them off, as far as there are any.

        The cause is `BY_RULE` for a cost and for a turn-based action, which are no effects.
        The event's `receiver` is the seat that puts them: the `giver`, or else whoever is acting.
        """
        count = max(count, -card.counters.get(kind, 0))
        if count > 0 and matters(self, card, 1 << GETS_COUNTERS):
            proposed = new_event(self, GETS_COUNTERS, card, count)
            proposed.manner = code_of(kind)
            proposed.receiver = self.frame.controller if giver == NOBODY else giver
            if proposed.cause != BY_COMBAT:
                proposed.cause = cause
            event = after_replacements(self, proposed)
            if event is not None:
                self._add_counters(card, kind, event.amount)
                announce(self, GETS_COUNTERS, event)
        elif count:
            self._add_counters(card, kind, count)
            if count < 0 and matters(self, card, 1 << LOSES_COUNTERS):
                loss = new_event(self, LOSES_COUNTERS, card, -count)
                loss.manner = code_of(kind)
                announce(self, LOSES_COUNTERS, loss)

    def _add_counters(self, card: Card, kind: str, count: i64) -> None:
        add_counters(card, kind, count)
        self.request_state_check(card)
        if kind[0] == "+" or kind[0] == "-":
            changes = [1, 1] if kind == PLUS_ONE else [int(part) for part in kind.split("/")]
            magic_card(card).power_counters += count * changes[0]
            magic_card(card).toughness_counters += count * changes[1]
        if self.narrating:
            self.say(_describe_counters(self.name(card), kind, count))

    def become(self, card: Card, definition: Definition) -> None:
        """Gives a card other printed values where it is."""
        redefine(self, card, definition)
        self.request_state_check(card)
        self.new_legends = True

    def give_control(self, card: Card, seat: i64) -> None:
        if card.controller != seat:
            self.remove_from_combat(card)
            change_control(self, card, seat)
            if card.scope().lookup(PARTNER) is not None:
                remember(self, card.ref, PARTNER, [], 0)
            self.request_state_check(card)
            magic_card(card).summoning_sick = self.new_legends = True

    def remove_from_combat(self, card: Card) -> None:
        if card.blocks != NOBODY:
            magic_card(self.cards[card.blocks]).blockers -= 1
            card.blocks = NOBODY
        if magic_card(card).blockers:
            for blocker in self.blockers_of(card):
                blocker.blocks = NOBODY
        self.set_attacking(card, False)
        magic_card(card).blocked = False
        magic_card(card).blockers = 0

    def blockers_of(self, attacker: Card) -> list[Card]:
        found: list[Card] = []
        left = magic_card(attacker).blockers
        for seat in range(self.seats):
            if not self.is_active(seat):
                for card in self.field(seat):
                    if left == 0:
                        return found
                    if card.blocks == attacker.index:
                        found.append(card)
                        left -= 1
        return found

    def regenerates(self, card: Card) -> bool:
        """Uses up a regeneration shield, if the card has one, in place of its destruction."""
        permanent = magic_card(card)
        if permanent.regenerations == 0:
            return False
        permanent.regenerations -= 1
        permanent.damage = 0
        permanent.deathtouched = False
        set_tapped(self, card, True)
        self.remove_from_combat(card)
        if self.narrating:
            self.say(_("{card} regenerates", card=self.name(card)))
        return True

    def is_shielded(self, card: Card) -> bool:
        """Uses up a shield counter, if the card has one, in place of damage or destruction."""
        if card.counters is NO_COUNTERS or SHIELD not in card.counters:
            return False
        self.put_counters(card, SHIELD, -1)
        return True

    def is_armored(self, card: Card) -> bool:
        """Destroys an Aura with umbra armor, if the card bears one, in the card's place."""
        if card.attachments and self.keywords_named & UMBRA_ARMOR:
            for aura in attached_to(self, card):
                if self.has_keyword(aura, UMBRA_ARMOR):
                    card.damage = 0
                    magic_card(card).deathtouched = False
                    self.destroy([aura])
                    return True
        return False

    def is_spared(self, card: Card, may_regenerate: bool) -> bool:
        """Tells whether a card outlives an effect that destroys it, and uses up what saves it."""
        if not self.can_destroy(card) or (may_regenerate and self.regenerates(card)):
            return True
        return self.is_shielded(card) or self.is_armored(card)

    def destroy_together(self, cards: list[Card], may_regenerate: bool) -> None:
        doomed = [card for card in cards if not self.is_spared(card, may_regenerate)]
        move_all(self, [card for card in doomed if card.zone == BATTLEFIELD], GRAVEYARD)

    # The engine's hooks.

    def is_dealing(self) -> bool:
        return self.turns_taken == 0

    def number(self, card: Card, stat: i64) -> i64:
        if stat == POWER:
            return self.power(card)
        if stat == MANA_VALUE and card.zone == STACK:  # only there does X count (CR 202.3e)
            x = card.scope().lookup("X")
            return value(self, card, stat) + (
                0 if x is None else x.number * face(card).spell.mana.xs
            )
        return self.toughness(card) if stat == TOUGHNESS else value(self, card, stat)

    def last_known(self, scope: Scope, ref: i64) -> Card | None:
        return last_known(self, scope, ref)

    def host_of(self, scope: Scope) -> i64:
        card = self.card(scope.source)
        if card.ref == scope.source and card.host != NOBODY:
            return self.cards[card.host].ref
        return last_host(self, scope)

    def follow_source(self, waiting: AbilityInstance) -> None:
        follow_source(self, waiting)

    def leaves_with_others(self, card: Card) -> None:
        if card.zone == BATTLEFIELD:
            keep_last_known(self, card)

    def carry_out(self, event: Event) -> None:
        if event.kind == GAINS_LIFE:
            self.change_life(index_of(event.subject), event.amount)
            announce(self, GAINS_LIFE, event)
        else:
            super().carry_out(event)

    def can_destroy(self, card: Card) -> bool:
        untouchable = card.definition.stats[TYPES] & UNTOUCHABLE
        return card.zone == BATTLEFIELD and not (
            untouchable or self.has_keyword(card, INDESTRUCTIBLE)
        )

    def destroy(self, cards: list[Card]) -> None:
        self.destroy_together(cards, True)

    def can_move(self, scope: Scope, card: Card, zone: i64) -> bool:
        if card.zone == BATTLEFIELD:
            return card.definition.stats[TYPES] & UNTOUCHABLE == 0
        if zone == BATTLEFIELD and scope.sees(card) and not can_enter(self, card):
            return False
        return card.zone != SEAT and card.zone != REMOVED and not card.token

    def can_choose(self, scope: Scope, card: Card) -> bool:
        """A spell cannot be discarded to pay for itself."""
        return card.zone != HAND or card.ref != scope.source

    def unprevented(self, dealer: Card, target: Card, amount: i64) -> i64:
        shielded = magic_card(target)
        protected = self.is_protected(target, dealer)
        if not protected and self.is_shielded(target):
            return amount if self.keywords(dealer) & UNPREVENTABLE else i64(0)
        if not (protected or shielded.shield) or self.keywords(dealer) & UNPREVENTABLE:
            return amount
        prevented = amount if protected else min(amount, shielded.shield)
        if not protected:
            shielded.shield -= prevented
        if self.narrating:
            self.say(
                _(
                    "{amount} damage to {target} is prevented",
                    amount=prevented,
                    target=self.name(target),
                )
            )
        return amount - prevented

    def lets_react(self, instance: AbilityInstance) -> bool:
        event = instance.event
        if instance.controller == NOBODY:  # nobody is there to control the ability
            return False
        if self.phased_out and instance.held_since != FOREVER:  # noqa: SIM102
            if self.card(instance.source).zone == REMOVED:
                return False
        if self.modifiers.kinds >> ABILITIES_LOST & 1 and self._is_lost_on_entering(instance):
            return False
        if self.modifiers.kinds >> EXTRA_TRIGGERS & 1 and isinstance(instance.ability, Triggered):
            self._trigger_again(instance)
        if event is None or event.other == NOBODY or instance.ability.label != PREVENTION:
            return True
        return self.keywords(other_card(self, event)) & UNPREVENTABLE == 0

    def _is_lost_on_entering(self, instance: AbilityInstance) -> bool:
        """A card's own replacement of its entering works only if it will have it (CR 614.12)."""
        ability, event = instance.ability, cast(Event, instance.event)
        if not (isinstance(ability, Replacement) and ability.self_only):
            return False
        if event.destination != BATTLEFIELD:
            return False
        card = self.card(instance.source)
        zone, card.zone = card.zone, BATTLEFIELD
        is_lost = abilities_lost_at(self, card) > 0
        card.zone = zone
        return is_lost

    def _trigger_again(self, instance: AbilityInstance) -> None:
        if instance.held_since == FOREVER:  # a delayed trigger is no ability of its source
            return
        for doubler in modifiers_on(self, self.card(instance.source), EXTRA_TRIGGERS):
            extra = cast(ExtraTrigger, cast(Static, doubler.ability).modifier)
            if extra.answers(self, doubler, cast(Event, instance.event)):
                self.waiting.append(instance)

    def take_damage(self, dealer: Card, target: Card, amount: i64) -> None:
        keywords = self.keywords(dealer)
        self.request_state_check(target)
        if self.narrating:
            self.say(
                _(
                    "{dealer} deals {amount} damage to {target}",
                    dealer=self.name(dealer),
                    amount=amount,
                    target=self.name(target),
                )
            )
        if target.counters is not NO_COUNTERS and has(self, target, TYPES, PLANESWALKER):
            self.put_counters(target, LOYALTY_COUNTER, -amount)
        if target.zone == SEAT:
            self._poison(dealer, target, amount if keywords & INFECT else i64(0))
        if target.zone == SEAT or not self.is_creature(target):
            self.damage_noncreature(keywords, target, amount)
        else:
            if keywords & (WITHER | INFECT):
                self.put_counters(target, MINUS_ONE, amount, giver=dealer.controller)
            else:
                target.damage += amount
            if keywords & DEATHTOUCH:
                magic_card(target).deathtouched = True
        if keywords & LIFELINK and dealer.controller != NOBODY:
            if self.life_owed == NOBODY:
                self.gain_life(self.own_life(dealer, dealer.controller).index, amount)
            else:
                self.life_owed += amount

    def _poison(self, dealer: Card, player: Card, count: i64) -> None:
        if self.frame.cause == BY_COMBAT:
            count += value(self, dealer, TOXIC)
        if count:
            self.put_counters(player, POISON, count, giver=dealer.controller)

    def begin_blows(self) -> None:
        """Damage that one source deals at one moment is one gain of life (CR 702.15e)."""
        self.life_owed = 0

    def end_blows(self, dealer: Card) -> None:
        owed, self.life_owed = self.life_owed, NOBODY
        if owed:
            self.gain_life(self.own_life(dealer, dealer.controller).index, owed)

    def damage_noncreature(self, keywords: i64, target: Card, amount: i64) -> None:
        """Takes life from a player, unless infect has given poison in its place."""
        if target.zone == SEAT and keywords & INFECT == 0:
            self.lose_life(target.index, amount)

    def leaves_battlefield(self, card: Card) -> None:
        depart(self, card)
        self.touch_if_useful(card)

    def has_moved(self, card: Card, origin: i64, manner: i64) -> None:
        self.steady.movements += origin == BATTLEFIELD or card.zone == BATTLEFIELD
        if card.token:
            self.touch_if_useful(card)
        else:
            self.touch(card.owner)
            self.touch(card.controller)
        arrive(self, card, origin, manner)

    def has_turned(self, card: Card) -> None:
        self.touch_if_useful(card)

    def stand_alike(self, first: Card, second: Card) -> bool:
        one, other = magic_card(first), magic_card(second)
        return (
            one.summoning_sick == other.summoning_sick
            and not (one.blocked or other.blocked or one.targeted or other.targeted)
            and one.memory is other.memory
            and one.regenerations == other.regenerations
            and one.shield == other.shield
            and one.skips_untap == other.skips_untap
            and not (len(self.claims) > 0 and (self.is_claimed(first) or self.is_claimed(second)))
            and first.zone != STACK
        )

    # Replays.

    def name(self, card: Card) -> str:
        in_disguise = card.definition is not card.printed and not card.face_down
        return card.definition.name if in_disguise else super().name(card)

    def list_cards(self, cards: list[Card], with_notes: bool = True) -> str:
        """Returns the cards' names in one line, with twins counted."""
        counts: dict[str, int] = {}
        for card in cards:
            text = self.describe_card(card, with_notes)
            counts[text] = counts.get(text, 0) + 1
        twins = [
            text if count == 1 else _("{count} × {card}", count=count, card=text)
            for text, count in counts.items()
        ]
        return listed(twins)

    def describe_card(self, card: Card, with_notes: bool = True) -> str:
        """Returns a card's name, with what tells it from others of that name."""
        name = self.name(card)
        if card.zone != BATTLEFIELD:
            return name
        if card.host != NOBODY:
            return _("{card} (on {host})", card=name, host=self.name(self.cards[card.host]))
        if self.is_creature(card):
            name = joined([name, f"{self.power(card)}/{self.toughness(card)}"], " ")
        notes = [
            _("{count} {counter}", count=count, counter=kind)
            for kind, count in card.counters.items()
            if "/" not in kind
        ]
        if magic_card(card).blocked:
            notes.append(_("blocked"))
        elif card.attacking or card.tapped:
            notes.append(_("attacking") if card.attacking else _("tapped"))
        return (
            _("{card} ({notes})", card=name, notes=listed(notes)) if notes and with_notes else name
        )


def magic(state: State) -> Magic:
    return cast(Magic, state)


def _describe_counters(name: str, kind: str, change: i64) -> str:
    if change > 0:
        return plural(
            "{card} gets {count} {kind} counter",
            "{card} gets {count} {kind} counters",
            change,
            card=name,
            kind=kind,
        )
    return plural(
        "{card} loses {count} {kind} counter",
        "{card} loses {count} {kind} counters",
        -change,
        card=name,
        kind=kind,
    )
