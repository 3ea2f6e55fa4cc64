"""A group of cards is adjectives, a noun and qualifiers, as in `own red ijin in hand`."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.errors import InputError
from sim.engine.index import lowest_bit
from sim.engine.limits import ANY_CARD, NO_SORTS, PLAYER, CardSorts, Requirement, lying_in
from sim.engine.nodes import Filter, Selector
from sim.engine.query import has, is_modified
from sim.engine.review import Review
from sim.engine.scopes import Scope
from sim.engine.state import State
from sim.engine.steady import Census
from sim.engine.terms import (
    BATTLEFIELD,
    COLORS,
    DECK,
    GRAVEYARD,
    HAND,
    NOBODY,
    SEAT,
    TAGS,
    TYPES,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.filters import Attacking, HasBits, Not, Tapped, Token
from sim.messages import _

WORDS: Final = Vocabulary()
WORDS.constant("zone", "deck", DECK)
WORDS.constant("zone", "hand", HAND)
WORDS.constant("zone", "battlefield", BATTLEFIELD)
WORDS.constant("zone", "graveyard", GRAVEYARD)
WORDS.same("selector", "{reference}")
WORDS.same("selector", "{group}")
WORDS.same("selector", "a|an {group}")


def zone_mask(zones: list[int]) -> int:
    return sum(1 << zone for zone in set(zones))


WORDS.add("zones", "{zone/or}", zone_mask)


# Whose cards.
ANYONE: Final = 0
OWN: Final = 1
ALLIED: Final = 2
ENEMY: Final = 3


def on_side(state: State, side: i64, viewer: i64, seat: i64) -> bool:
    if side == ANYONE:
        return True
    if side == OWN:
        return seat == viewer
    return seat != NOBODY and (state.team(seat) == state.team(viewer)) == (side == ALLIED)


def sorts_on(review: Review, side: i64, sorts: CardSorts) -> CardSorts:
    return sorts if side == ANYONE else review.on_side(side != ENEMY, sorts)


@final
class Side(Filter):
    def __init__(self, side: i64) -> None:
        self.side = side

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return on_side(state, self.side, scope.controller, card.controller)

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        return sorts_on(review, self.side, sorts)

    def narrow_to_others(self, review: Review, sorts: CardSorts) -> CardSorts:
        return sorts if review.limits.is_rough else review.on_side(self.side == ENEMY, sorts)

    def is_steady(self) -> bool:
        return True


WORDS.add("adjective", "own", Side, OWN)
WORDS.add("adjective", "allied", Side, ALLIED)
WORDS.add("adjective", "enemy", Side, ENEMY)


@final
class InZones(Filter):
    def __init__(self, zones: i64) -> None:
        self.zones = zones

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return self.zones >> card.zone & 1 != 0

    def is_steady(self) -> bool:
        return True


WORDS.add("qualifier", "in|on {zones}", InZones)


class Noun(Filter):
    """A noun means cards of some types (0 for all), in `zone` unless a qualifier says where."""

    def __init__(self, types: i64, zone: i64) -> None:
        self.types = types
        self.zone = zone

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        if self.types == 0:
            return (card.zone == SEAT) == (self.zone == SEAT)
        return has(state, card, TYPES, self.types)

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        types = self.types or (PLAYER if self.zone == SEAT else ANY_CARD)
        return frozenset(sort for sort in sorts if int(types) & sort.types)

    def narrow_to_others(self, review: Review, sorts: CardSorts) -> CardSorts:
        return sorts - self.narrow(review, sorts)

    def is_steady(self) -> bool:
        return type(self) is Noun


WORDS.add("noun", "card|cards", Noun, 0, BATTLEFIELD)
WORDS.add("noun", "player|players", Noun, 0, SEAT)


@final
class EitherNoun(Noun):
    def __init__(self, nouns: list[Noun]) -> None:
        super().__init__(-1, nouns[0].zone)
        self.nouns = nouns

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return any(noun.passes(state, scope, card) for noun in self.nouns)

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        return frozenset(sort for noun in self.nouns for sort in noun.narrow(review, sorts))

    def is_steady(self) -> bool:
        return all(noun.is_steady() for noun in self.nouns)


def _nouns(nouns: list[Noun]) -> Noun:
    if len({noun.zone == SEAT for noun in nouns}) > 1:
        raise InputError(_("'/' cannot join players with cards. Write '(… or players)'."))
    return nouns[0] if len(nouns) == 1 else EitherNoun(nouns)


WORDS.add("nouns", "{noun//}", _nouns)


@final
class Group(Selector):
    def __init__(self, adjectives: list[Filter], noun: Noun, qualifiers: list[Filter]) -> None:
        self.side: i64 = ANYONE
        self.zones: i64 = 1 << noun.zone
        self.names_zones = False
        self.players = noun.zone == SEAT
        plain = type(noun) is Noun
        self.types: i64 = noun.types if plain else 0
        self.filters = vec[Filter]([] if plain else [noun])
        for word in adjectives + qualifiers:
            if isinstance(word, Side) and self.side == ANYONE:
                self.side = word.side
            elif isinstance(word, InZones):
                self.zones = word.zones
                self.names_zones = True
            else:
                self.filters = append(self.filters, word)
        self.tag_bits: i64 = 0
        for word in self.filters:
            self.tag_bits |= word.tag_bits()
        self.attacking = any(isinstance(word, Attacking) for word in adjectives)
        self.has_census: Final = self.zones == 1 << BATTLEFIELD and all(
            word.is_steady() for word in list(self.filters)
        )

    def collect(self, state: State, scope: Scope) -> list[Card]:
        if self.has_census and state.steady.serves_censuses():
            return self._collect_by_census(state, scope).copy()
        found: list[Card] = []
        self._scan(state, scope, found)
        return found

    def count(self, state: State, scope: Scope) -> i64:
        if not (self.has_census and state.steady.serves_censuses()):
            return self._scan(state, scope, None)
        census = state.steady.census(self)
        if not census.is_current(state.steady.battlefield_stamp(), scope):
            return self._take_census(state, scope, census, None)
        state.count_steps(census.steps)
        return census.count

    def _collect_by_census(self, state: State, scope: Scope) -> list[Card]:
        census = state.steady.census(self)
        known = census.cards
        if known is not None and census.is_current(state.steady.battlefield_stamp(), scope):
            state.count_steps(census.steps)
            return known
        found: list[Card] = []
        self._take_census(state, scope, census, found)
        return found

    def _take_census(
        self, state: State, scope: Scope, census: Census, found: list[Card] | None
    ) -> i64:
        reads, work = state.steady.unsteady_reads, state.work.done
        count = self._scan(state, scope, found)
        if state.steady.unsteady_reads == reads:
            census.keep(state.steady.battlefield_stamp(), scope, count, found)
            census.steps = state.work.done - work
        return count

    def example(self, state: State, scope: Scope) -> Card | None:
        """Returns a card of the group, trying the player's own first and nobody's last."""
        card = self._first_of(state, scope, scope.controller)
        seat = state.seats
        while card is None and seat > NOBODY:
            seat -= 1
            if seat != scope.controller:
                card = self._first_of(state, scope, seat)
        return card

    def _zones_to_search(self, state: State, scope: Scope, seat: i64) -> i64:
        if not on_side(state, self.side, scope.controller, seat):
            return 0
        if seat != NOBODY or state.bystanders_differ:
            return self.zones
        crowd = state.zone(NOBODY, BATTLEFIELD)  # one of them stands for all
        if crowd.size and self.may_match(state, scope.controller, crowd.top()):
            return self.zones
        return self.zones & ~(1 << BATTLEFIELD)

    def _first_of(self, state: State, scope: Scope, seat: i64) -> Card | None:
        zones = self._zones_to_search(state, scope, seat)
        while zones:
            zone = lowest_bit(zones)
            zones &= zones - 1
            for card in state.zone(seat, zone).cards:
                if self._fits(state, scope, card):
                    return card
        return None

    def _scan(self, state: State, scope: Scope, found: list[Card] | None) -> i64:
        count: i64 = 0
        for seat in range(i64(NOBODY), state.seats):
            zones = self._zones_to_search(state, scope, seat)
            while zones:
                zone = lowest_bit(zones)
                zones &= zones - 1
                for card in state.zone(seat, zone).cards:
                    if self._fits(state, scope, card):
                        count += 1
                        if found is not None:
                            found.append(card)
        return count

    def _fits(self, state: State, scope: Scope, card: Card) -> bool:
        """Tells whether a card fits the group. An agent assumes that an unseen card does."""
        if not scope.sees(card):
            return True
        return self._may_have_tags(state, card) and self._passes(state, scope, card)

    def _may_have_tags(self, state: State, card: Card) -> bool:
        if card.definition.tag_bits & self.tag_bits == self.tag_bits:
            return True
        return (state.modifiers.kinds | card.modified) >> TAGS & 1 != 0 or card.frozen

    def _passes(self, state: State, scope: Scope, card: Card) -> bool:
        if self.types and not has(state, card, TYPES, self.types):
            return False
        for word in self.filters:
            if not word.passes(state, scope, card):
                return False
        return True

    def may_match(self, state: State, controller: i64, card: Card) -> bool:
        if self.zones >> card.zone & 1 == 0 or (self.attacking and not card.attacking):
            return False
        if not on_side(state, self.side, controller, card.controller):
            return False
        if not self._may_have_tags(state, card):
            return False
        if self.types == 0 or card.definition.stats[TYPES] & self.types:
            return True
        return card.zone != BATTLEFIELD or is_modified(state, card, TYPES)

    def matches(self, state: State, scope: Scope, card: Card) -> bool:
        return self.zones >> card.zone & 1 != 0 and self.describes(state, scope, card)

    def describes(self, state: State, scope: Scope, card: Card) -> bool:
        return (
            self.players == (card.zone == SEAT)
            and on_side(state, self.side, scope.controller, card.controller)
            and self._fits(state, scope, card)
        )

    def side_sign(self) -> i64:
        return 0 if self.side == ANYONE else -1 if self.side == ENEMY else 1

    def sorts(self, review: Review) -> CardSorts:
        known = len(review.faults)
        found = self._narrow(review, lying_in(self.zones, review.limits.everything))
        if not found and len(review.faults) == known:
            review.fault(self, _("No card there is ever such a one. Check its words and its zone."))
        if any(isinstance(word, Token) for word in self.filters):
            reason = _("A token is only ever on the battlefield. Remove the zone.")
            found = review.require(self, found, Requirement(ANY_CARD, 1 << BATTLEFIELD, reason))
        review.fault_if_unusual(self, found)
        return review.present(self, found)

    def among(self, review: Review, sorts: CardSorts) -> CardSorts:
        found = self._narrow(review, lying_in(1 << SEAT if self.players else ~(1 << SEAT), sorts))
        if self.names_zones and found != lying_in(self.zones, found):
            reason = _(
                "Its zone is not looked at, since the card is known. To tell moves apart, write"
                " 'enters ... from' or 'leaves ... for'."
            )
            review.fault(self, reason)
        return found

    def _narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        if _contradict(review, list(self.filters)):
            reason = _("No card is all of those at once. For either, write '(red or blue)'.")
            review.fault(self, reason)
            return NO_SORTS
        sorts = sorts_on(review, self.side, sorts)
        sorts = frozenset(sort for sort in sorts if self.types == 0 or sort.types & self.types)
        for word in self.filters:
            sorts = word.narrow(review, sorts)
        return sorts

    def is_steady(self) -> bool:
        return all(word.is_steady() for word in list(self.filters))


def _contradict(review: Review, words: list[Filter]) -> bool:
    """Tells whether one word denies another, or names a second colour where cards have one."""
    denied = [word.word for word in words if isinstance(word, Not)]
    for word in words:
        for other in denied:
            is_tapping = isinstance(word, Tapped) and isinstance(other, Tapped)
            if is_tapping or (other.text and other.text == word.text):
                return True
    colors = {word.bits for word in words if isinstance(word, HasBits) and word.stat == COLORS}
    return len(colors) > 1 and review.limits.has_one_color


WORDS.add("group", "{adjective*} {nouns} {qualifier*}", Group)
WORDS.alias("reference", "opponent", "(all enemy players)")
WORDS.same("reference", "(all {group})")
