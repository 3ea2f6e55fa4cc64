"""This module describes a game in play as the records of a position."""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from typing import Any

import msgspec
from msgspec.structs import replace

from sim.engine.cards import Card, Definition
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, DECK, HAND, NOBODY, NOWHERE, POWER, SEAT, TOUGHNESS
from sim.messages import _, label
from sim.positions import effects, facts
from sim.positions.records import BOTTOM, TOP, UNKNOWN, Given, Lasting, Phase, Placed, Player
from sim.positions.rules import Fact, PositionRules, UnwritableError
from sim.positions.scene import Scene


def describe_position(
    state: State,
    rules: PositionRules,
    players: Sequence[Player],
    phase: Phase,
    known: Collection[int],
) -> Given:
    """`players` names the seats. The cards whose indices are not `known` are left unknown.

    It raises `UnwritableError` rather than leave anything out.
    """
    _check_writable(state, rules, phase)
    scene = Scene(state, rules, [player.name for player in players], phase)
    return _Describer(scene, players, known).describe(phase)


def _check_writable(state: State, rules: PositionRules, phase: Phase) -> None:
    if state.waiting:
        raise UnwritableError(_("an ability that waits to resolve"))
    if state.used or state.history:
        raise UnwritableError(_("what has happened earlier in the turn"))
    piles = {DECK, SEAT, NOWHERE, *(pile.zone for pile in rules.piles.values())}
    for seat in range(NOBODY, state.seats):
        for zone, name in enumerate(state.zone_names):
            is_written = zone in (piles if seat != NOBODY else (BATTLEFIELD, NOWHERE))
            if state.zone(seat, zone).size and not is_written:
                raise UnwritableError(_("a card in the {zone}", zone=label(name)))
    rules.check_writable(state, phase)


class _Describer:
    def __init__(self, scene: Scene, players: Sequence[Player], known: Collection[int]) -> None:
        self.scene, self.state, self.rules = scene, scene.state, scene.rules
        self.players, self.known = players, known
        self.piles = [self._piles(seat) for seat in range(self.state.seats)]
        self.unowned = self.state.zone(NOBODY, BATTLEFIELD).to_list()

    def describe(self, phase: Phase) -> Given:
        state, rules, scene = self.state, self.rules, self.scene
        cards = [card for piles in self.piles for pile in piles.values() for card in pile]
        said = {c.index: self._facts(facts.card_facts(rules), c) for c in cards + self.unowned}
        own = [self._facts(rules.player_facts, state.cards[seat]) for seat in range(state.seats)]
        table, lasting = self._facts(rules.table_facts, state), self._effects(cards, said)
        table |= self._facts(rules.turn_facts if phase == "main" else (), state)
        for index, name in scene.labels.items():  # only now is every reference known
            said[index] = {"label": name, **said[index]}
        players = []
        for player, piles, player_facts in zip(self.players, self.piles, own, strict=True):
            written = {key: self._pile(key, pile, said) for key, pile in piles.items()}
            written |= _ends_of_deck(written[TOP])
            filled = {key: pile for key, pile in written.items() if pile}
            players.append(replace(player, piles=filled, facts=player_facts))
        return Given(
            players=tuple(players),
            turn=rules.turn(state),
            active=scene.players[state.active],
            phase=phase,
            facts=table,
            unowned=self._pile(rules.unowned, self.unowned, said) if rules.unowned else None,
            effects=lasting,
        )

    def _piles(self, seat: int) -> dict[str, list[Card]]:
        """A face-down pile takes the face-down cards with which its zone opens."""
        zones = {
            pile.zone: self.state.zone(seat, pile.zone).to_list()
            for pile in self.rules.piles.values()
        }
        piles = {}
        for key, (zone, face_down) in self.rules.piles.items():
            cards = zones[zone]
            end = next(
                (n for n, c in enumerate(cards) if face_down and not c.face_down), len(cards)
            )
            piles[key], zones[zone] = cards[:end], cards[end:]
        return piles | {TOP: self.state.zone(seat, DECK).to_list()[::-1]}

    def _facts(self, known: Iterable[Fact], holder: Any) -> dict[str, Any]:
        values = {fact.name: fact.get(self.scene, holder) for fact in known}
        return {key: msgspec.to_builtins(v) for key, v in values.items() if v is not None}

    def _effects(self, cards: list[Card], said: dict[int, dict[str, Any]]) -> tuple[Lasting, ...]:
        """Returns the lasting effects. Where age differs from the file's order, all get `since`."""
        lasting: list[Lasting] = []
        by_age: dict[Card | int, None] = {}
        for instance, pinned_to in effects.instances(self.state).items():
            source = self.state.card(instance.source)
            if effects.is_lasting(instance):
                by_age[len(lasting)] = None
                lasting.append(effects.describe(self.scene, instance, pinned_to))
            elif instance.held_since == 0 and source.index in self.known:
                by_age.setdefault(source)
        in_decks = [card for card in cards if card.zone == DECK]
        listed = [*(card for card in cards if card.zone != DECK), *in_decks, *range(len(lasting))]
        if list(by_age) != [each for each in listed if each in by_age] or by_age.keys() & in_decks:
            for since, each in enumerate(by_age, 1):
                if isinstance(each, Card):
                    said[each.index]["since"] = since
                else:
                    lasting[each] = replace(lasting[each], since=since)
        return tuple(lasting)

    def _pile(self, key: str, cards: list[Card], said: dict[int, Any]) -> tuple[Placed, ...]:
        each = [self._placed(key, card, said[card.index]) for card in cards]
        return tuple(replace(placed, count=len(list(run))) for placed, run in groupby(each))

    def _placed(self, key: str, card: Card, said: dict[str, Any]) -> Placed:
        state, how = self.state, dict[str, Any]()
        if card.face_down and not self.rules.piles[key].face_down:
            how["face_down"] = True
        if card.owner != card.controller:
            if card.owner == NOBODY:
                raise UnwritableError(_("a change of control of {card}", card=card.printed.name))
            how["owner"] = self.scene.players[card.owner]
        if card.definition is not (state.back_of(card) if card.face_down else card.printed):
            how["counts_as"] = self._name(card.definition)
        if card.owner == NOBODY:
            return Placed(card.printed.id, facts=how | said)
        if card.index not in self.known:
            return Placed(UNKNOWN, facts=how | said)
        if card.token and state.definitions.get(card.printed.id) is card.printed:
            how["token"] = True
        if self.rules.is_leader(state, card) and card.printed in state.lists[card.owner]:
            how["leader"] = True
        model = self.scene.sources.but_for_size(card.printed) if card.token else None
        if model is not None:
            how["size"] = [card.printed.stats[POWER], card.printed.stats[TOUGHNESS]]
        return Placed(self._name(model or card.printed, card), facts=how | said)

    def _name(self, definition: Definition, card: Card | None = None) -> str:
        if self.state.definitions.get(definition.id) is definition:
            deck = self.state.setup.decks[card.owner] if card and not card.token else None
            stand_ins = deck.stand_ins_by_card().values() if deck else ()
            return next((s.card for s in stand_ins if s.id == definition.id), definition.id)
        cards = [self.state.cards[index] for index in self.known]
        shown = {each.printed.id for each in cards if each.zone not in (DECK, HAND)}
        if (name := self.scene.sources.name_of(definition, shown)) is None:
            raise UnwritableError(_("a changed copy of {card}", card=definition.name))
        return name


def _ends_of_deck(deck: tuple[Placed, ...]) -> dict[str, tuple[Placed, ...]]:
    """The longest run of cards of which nothing is known goes without saying."""
    runs = [n for n, placed in enumerate(deck) if placed.card == UNKNOWN and not placed.facts]
    middle = max(runs, key=lambda n: deck[n].count, default=len(deck))
    return {TOP: deck[:middle], BOTTOM: deck[middle + 1 :]}
