"""This module makes the engine's start from what is given, and refuses what cannot be."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from sim.engine.cards import Card, Definition
from sim.engine.errors import InputError, did_you_mean
from sim.engine.index import register_printed
from sim.engine.starts import Midgame, Stacked
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, DECK, GRAVEYARD, HAND, NOBODY, PLAYING, TYPES
from sim.engine.work import MAX_CARDS
from sim.formats.names import fold
from sim.formats.text import located, quoted
from sim.messages import _, joined, one_of, plural
from sim.positions import effects, facts, records
from sim.positions.records import BOTTOM, TOP, UNKNOWN, Given, Placed, Player
from sim.positions.rules import Fact, Pile, PositionRules
from sim.positions.scene import Scene

Seated = Sequence[Player | None]
"""The player that is given for each seat, if any."""


@contextmanager
def at(*place: object) -> Iterator[None]:
    """Puts a place before the message of an `InputError`."""
    try:
        yield
    except InputError as error:
        raise InputError(located(joined(place, ", "), error)) from None


def stack_deal(state: State, given: Given, seated: Seated) -> Stacked:
    hands: list[list[Definition]] = [[] for _player in seated]
    tops: list[list[Definition]] = [[] for _player in seated]
    keeping, firsts = 0, []
    for seat, player in enumerate(seated):
        if player is not None:
            stock = _Stock(state, seat, with_leader=False)
            for key, cards in ((records.HAND, hands[seat]), (TOP, tops[seat])):
                for placed in player.piles.get(key, ()):
                    with at(player.name, key, quoted(placed.card)):
                        cards += [stock.take(placed.card) for _copy in range(placed.count)]
            keeping |= (not player.facts.get("mulligan", records.HAND not in player.piles)) << seat
            firsts += [seat] * (player.name == given.active)
    return Stacked(hands, tops, keeping, firsts[0] if len(firsts) == 1 else NOBODY)


class _Stock:
    """This holds the cards of one list that have no place yet, in the order of their slots."""

    def __init__(self, state: State, seat: int, with_leader: bool = True) -> None:
        deck = state.setup.decks[seat]
        self.name, self.left = deck.name, list(state.lists[seat])
        self.leader = state.definitions[deck.leader] if deck.leader and with_leader else None
        self._copies = Counter([*deck.cards, *([self.leader.id] if self.leader else [])])
        self._names = [definition.name for definition in self.left]
        self._stand_ins = {card: each.id for card, each in deck.stand_ins_by_card().items()}

    def played_as(self, card: str) -> str:
        return self._stand_ins.get(card, card)

    def take(self, card: str) -> Definition:
        card = self.played_as(card)
        for slot, definition in enumerate(self.left):
            if definition.id == card:
                return self.left.pop(slot)
        if not self._copies[card]:
            near = did_you_mean(card, dict.fromkeys([*self._names, *self._copies]))
            raise InputError(
                _("the list of {deck} has no such card.{near}", deck=self.name, near=near)
            )
        raise InputError(
            plural(
                "the list of {deck} has only 1 of this card, and more are placed.",
                "the list of {deck} has only {count} of this card, and more are placed.",
                self._copies[card],
                deck=self.name,
            )
        )


def build_position(state: State, rules: PositionRules, given: Given, seated: Seated) -> Midgame:
    """`state` becomes the position, from which each game is then copied."""
    players = []
    for deck, player in zip(state.setup.decks, seated, strict=True):
        if player is None:
            raise InputError(
                _("the position has no [[players]] table for the deck {deck}.", deck=deck.name)
            )
        players.append(player)
    return _Builder(state, rules, given, players).build()


class _Builder:
    def __init__(
        self, state: State, rules: PositionRules, given: Given, players: list[Player]
    ) -> None:
        self.state, self.rules, self.given, self.players = state, rules, given, players
        self.scene = Scene(state, rules, [player.name for player in players], given.phase)
        self.scene.bottom_seat = min(
            range(state.seats), key=lambda s: given.players.index(players[s])
        )
        self.stocks = [_Stock(state, seat) for seat in range(state.seats)]
        self.unknown: list[list[Card]] = [[] for _player in players]
        self._resized: dict[tuple[Definition, tuple[int, ...]], Definition] = {}
        self.placed: list[tuple[Card, Mapping[str, Any], tuple[object, ...]]] = []
        """Each card that the file lists, with its facts and its place in the file."""

    def build(self) -> Midgame:
        state, given, scene = self.state, self.given, self.scene
        state.clear(0)
        with at("active"):
            active = scene.seat(given.active) if given.active else scene.bottom_seat
        self.rules.set_turn(state, given.turn, active, given.phase)
        if state.turn > state.turn_limit:
            raise InputError(_("`turn` is past rules.turn_limit, {limit}.", limit=state.turn_limit))
        self._place_cards()
        scene.unknown = {card.index for cards in self.unknown for card in cards}
        self._set_facts()
        self.rules.finish(scene, given)
        for card, _facts, place in self.placed:
            with at(*place):
                self.rules.check_card(scene, card)
        self._start_abilities()
        self.rules.resume(state, given.phase)
        unknown = [[card.index for card in cards] for cards in self.unknown]
        start = Midgame(state, unknown, [stock.left for stock in self.stocks])
        self._check_unknown()
        self._check_stable(start)
        return start

    def _place_cards(self) -> None:
        for seat, player in enumerate(self.players):
            for key, pile in self.rules.piles.items():
                self._place(seat, key, pile, player.piles.get(key, ()))
        for seat, player in enumerate(self.players):
            for key in (BOTTOM, TOP):
                self._place(seat, key, Pile(DECK), player.piles.get(key, ())[::-1])
        for seat, stock in enumerate(self.stocks):
            if stock.leader is not None:
                zone = self.rules.leader_zone(self.state, seat)
                self.scene.leaders[seat] = self._add(stock.leader, seat, seat, Pile(zone))
            self._fill_deck(seat)
        self._place(NOBODY, self.rules.unowned, Pile(BATTLEFIELD), self.given.unowned or ())

    def _place(self, seat: int, key: str, pile: Pile, cards: Sequence[Placed]) -> None:
        for placed in cards:
            place = (*[self.players[seat].name] * (seat != NOBODY), key, quoted(placed.card))
            with at(*place):
                if self.state.card_count + placed.count > MAX_CARDS // 2:
                    raise InputError(
                        _("a position holds at most {most:,} cards.", most=MAX_CARDS // 2)
                    )
                for _copy in range(placed.count):
                    card = self._place_one(seat, pile, placed)
                    self.placed.append((card, placed.facts, place))
                    for label in {placed.facts.get("label"), placed.card, card.printed.name}:
                        if label and (placed.card != UNKNOWN or label == placed.facts.get("label")):
                            self.scene.labelled.setdefault(str(label), []).append(card)

    def _place_one(self, seat: int, pile: Pile, placed: Placed) -> Card:
        given, scene = placed.facts, self.scene
        owner = scene.seat(given["owner"]) if "owner" in given else seat
        pile = Pile(pile.zone, given.get("face_down", pile.face_down))
        if pile.face_down and pile.zone not in self.rules.face_down_zones:
            raise InputError(_("no card lies face down here."))
        if owner != seat and pile.zone in (DECK, HAND, GRAVEYARD):
            raise InputError(_("a card here is always its owner's. Remove `owner`."))
        if seat == NOBODY and "owner" not in given:
            if fold(placed.card) not in (UNKNOWN, fold(token := self.rules.unowned_token().id)):
                raise InputError(_("every card here is {token!r}.", token=token))
            card = self._add(self.rules.unowned_token(), owner, seat, pile, is_token=True)
        elif placed.card == UNKNOWN:
            if not (pile.face_down or pile.zone in (DECK, HAND)) or given.get("token"):
                raise InputError(_("everyone sees a card that lies face up. Name it."))
            stand_in = self.state.lists[owner][:1] or [self.state.players[owner]]
            card = self._add(stand_in[0], owner, seat, pile)
            self.unknown[owner].append(card)
        elif given.get("token") or self._is_token(placed.card, owner):
            if pile.zone != BATTLEFIELD:
                raise InputError(_("a token exists only on the battlefield."))
            card = self._add(self._token(placed), owner, seat, pile, is_token=True)
        elif self._is_leader(placed, owner, pile):
            stock = self.stocks[owner]
            assert stock.leader is not None
            card = scene.leaders[owner] = self._add(stock.leader, owner, seat, pile)
            stock.leader = None
        else:
            card = self._add(self.stocks[owner].take(placed.card), owner, seat, pile)
        if "size" in given and not card.token:
            raise InputError(_("only a token has `size`."))
        if "counts_as" in given:
            if pile != Pile(BATTLEFIELD):
                raise InputError(_("only a face-up card on the battlefield has `counts_as`."))
            card.definition = self._definition(given["counts_as"])
        return card

    def _is_token(self, name: str, owner: int) -> bool:
        """What an ability spells out is in no list, so it can only be a token."""
        played = self.stocks[owner].played_as(name)
        if played in self.state.definitions:
            return False
        sources = self.scene.sources
        return name in sources.definitions or name in sources.namesakes or "token" in name.lower()

    def _token(self, placed: Placed) -> Definition:
        """Tokens of one size share a definition, which is what makes them twins."""
        token, size = self._definition(placed.card), tuple(placed.facts.get("size", ()))
        if size and (token, size) not in self._resized:
            self._resized[token, size] = self.rules.resized(token, size)
        return self._resized.get((token, size), token)

    def _is_leader(self, placed: Placed, owner: int, pile: Pile) -> bool:
        stock = self.stocks[owner]
        is_its_card = stock.leader is not None and stock.leader.id == stock.played_as(placed.card)
        if placed.facts.get("leader") and not is_its_card:
            raise InputError(
                _("this is not the leader of {deck}, or it is a second.", deck=stock.name)
            )
        return is_its_card and (
            placed.facts.get("leader", False)
            or stock.leader not in self.state.lists[owner]
            or pile.zone == self.rules.leader_zone(self.state, owner)
        )

    def _definition(self, name: str) -> Definition:
        known = self.scene.sources.definitions
        if name not in known and (namesakes := self.scene.sources.namesakes.get(name)):
            choices = one_of([repr(each) for each in namesakes.values()])
            raise InputError(_("several differ that have this name. Write {all}.", all=choices))
        if name not in known:
            values = {"name": quoted(name), "near": did_you_mean(name, known)}
            raise InputError(_("these decks have no card, token or face {name}.{near}", **values))
        if not (self.rules.has_copies or self.scene.sources.is_part(known[name])):
            raise InputError(_("no ability of these decks makes a {card}.", card=known[name].name))
        return known[name]

    def _add(
        self, definition: Definition, owner: int, seat: int, pile: Pile, is_token: bool = False
    ) -> Card:
        state = self.state
        card = state.add_card(definition, owner, pile.zone)
        if seat != owner:
            state.zone(owner, pile.zone).remove(card)
            state.zone(seat, pile.zone).add(card)
        card.controller, card.face_down, card.version = seat, pile.face_down, 1
        card.token = is_token
        if card.face_down:
            card.definition = state.back_of(card)
        card.seen = facts.usually_seen(self.scene, card)
        self.rules.arrive(self.scene, card)
        return card

    def _fill_deck(self, seat: int) -> None:
        """The cards that have no place lie between the deck's top and its bottom."""
        stock, deck = self.stocks[seat], self.state.zone(seat, DECK)
        if len(self.unknown[seat]) > len(stock.left):
            raise InputError(
                _(
                    "{player} has {unknown} unknown cards, and only {left} cards of the list have "
                    "no place.",
                    player=self.players[seat].name,
                    unknown=len(self.unknown[seat]),
                    left=len(stock.left),
                )
            )
        below = sum(placed.count for placed in self.players[seat].piles.get(BOTTOM, ()))
        top = deck.to_list()[below:]
        for definition in stock.left[len(self.unknown[seat]) :]:
            self.unknown[seat].append(self._add(definition, seat, seat, Pile(DECK)))
        for card in top:
            deck.remove(card)
            deck.add(card)

    def _set_facts(self) -> None:
        for card, given, place in self.placed:
            with at(*place):
                self._set(facts.card_facts(self.rules), card, given)
                if card.tapped and card.zone in (DECK, HAND):
                    raise InputError(_("a card here cannot be tapped."))
        for seat, player in enumerate(self.players):
            with at(player.name):
                self._set(self.rules.player_facts, self.state.cards[seat], player.facts)
        self._set([*self.rules.table_facts, *self.rules.turn_facts], self.state, self.given.facts)

    def _set(self, known: Sequence[Fact], holder: Any, given: Mapping[str, Any]) -> None:
        for fact in known:
            if fact.name in given:
                if fact.in_play_only and holder.zone != BATTLEFIELD:
                    raise InputError(
                        _("only a card on the battlefield has `{key}`.", key=fact.name)
                    )
                value = facts.checked(fact.name, given[fact.name], {fact.name: fact.type})
                fact.put(self.scene, holder, value)

    def _start_abilities(self) -> None:
        """Sets the cards' abilities and the effects to work, in the order of `since`."""
        unknown = self.scene.unknown
        since = {card.index: given.get("since", 0) for card, given, _place in self.placed}
        cards = [self.state.cards[n] for n in range(self.state.card_count) if n not in unknown]
        starts: list[tuple[int, Card | int]] = [(since.get(c.index, 0), c) for c in cards]
        starts += [(effect.since, n) for n, effect in enumerate(self.given.effects)]
        for _since, each in sorted(starts, key=lambda start: start[0]):
            if isinstance(each, Card):
                register_printed(self.state, each)
            else:
                with at(_("effect {number}", number=each + 1)):
                    effects.set_up(self.scene, self.given.effects[each])

    def _check_unknown(self) -> None:
        for stock, cards in zip(self.stocks, self.unknown, strict=True):
            for types, count in Counter(map(self.state.known_types, cards)).items():
                if types and count > sum(bool(d.stats[TYPES] & types) for d in stock.left):
                    raise InputError(
                        _(
                            "too few cards of {deck} are left that could lie face down.",
                            deck=stock.name,
                        )
                    )

    def _check_stable(self, start: Midgame) -> None:
        """In the main phase, the rules have already taken away whatever cannot stay."""
        if self.given.phase != "main":
            return
        trial = self.state.new_state()
        trial.skips_forced = False
        start.begin(trial, 0, 0)
        for card, _facts, place in self.placed:
            if trial.find(card.ref) is None:
                cause = _("the rules would take this card away at once, so it cannot be here.")
                raise InputError(located(joined(place, ", "), cause))
        if trial.status != PLAYING:
            raise InputError(_("in this position the game is already over."))
