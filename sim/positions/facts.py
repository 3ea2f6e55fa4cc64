"""These facts are those of a card in any game. `checked` reads the facts that a file gives."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from sim.engine.cards import Card
from sim.engine.errors import InputError, did_you_mean
from sim.engine.moves import attach
from sim.engine.terms import BATTLEFIELD, DECK, HAND, NOBODY
from sim.formats.kinds import describe
from sim.formats.text import quoted
from sim.messages import _, listed
from sim.positions.rules import COUNTERS, Count, Fact, PositionRules, Positive, plain_fact
from sim.positions.scene import Scene

PLACING: dict[str, Any] = {
    "label": str,
    "token": bool,
    "size": tuple[Count, Count],
    "owner": str,
    "face_down": bool,
    "counts_as": str,
    "leader": bool,
    "since": Positive,
}
"""These keys decide which card is placed and how, so they are read before there is a card."""

DEALING: dict[str, Any] = {"mulligan": bool}
"""A player of a deal has these keys, beside the piles."""


def usually_seen(scene: Scene, card: Card) -> int:
    """Returns the teams that know a card, if nothing but where it lies has shown it."""
    state = scene.state
    if not (card.face_down or card.zone in (DECK, HAND)):
        return state.everyone
    return 1 << state.team(card.controller) if state.private_zones >> card.zone & 1 else 0


def _seen_by(scene: Scene, card: Card) -> list[str] | None:
    if card.seen == usually_seen(scene, card):
        return None
    teams = map(scene.state.team, range(scene.state.seats))
    return [name for name, team in zip(scene.players, teams, strict=True) if card.seen >> team & 1]


def _show_to(scene: Scene, card: Card, players: list[str]) -> None:
    if not (card.face_down or card.zone in (DECK, HAND)):
        raise InputError(_("everyone sees a card that lies face up. Remove `seen_by`."))
    card.seen = sum({1 << scene.state.team(scene.seat(name)) for name in players})
    if usually_seen(scene, card) & ~card.seen:
        raise InputError(_("its own player knows this card. Add that name to `seen_by`."))


def _host(scene: Scene, card: Card) -> str | None:
    return None if card.host == NOBODY else scene.label(scene.state.cards[card.host])


def _attach(scene: Scene, card: Card, label: str) -> None:
    host = scene.card(label)
    if host is card or (host.zone != BATTLEFIELD and label not in scene.players):
        raise InputError(_("`on` must be another card on the battlefield."))
    attach(scene.state, card, host)


def _enter(scene: Scene, card: Card, is_new: bool) -> None:
    card.entered = scene.state.turn if is_new else 0


def _is_new(scene: Scene, card: Card) -> bool | None:
    return (card.zone == BATTLEFIELD and card.entered == scene.state.turn) or None


_SHARED = (
    plain_fact("tapped", bool, False),
    plain_fact("damage", Count, 0, in_play_only=True),
    COUNTERS,
    Fact("new", bool, _is_new, _enter),
    Fact("on", str, _host, _attach),
    Fact("seen_by", list[str], _seen_by, _show_to),
)


def card_facts(rules: PositionRules) -> list[Fact]:
    """A game's own fact takes the place of a shared one of its name."""
    return list({fact.name: fact for fact in (*_SHARED, *rules.card_facts)}.values())


def types_of(facts: Sequence[Fact]) -> dict[str, Any]:
    return {fact.name: fact.type for fact in facts}


def checked(key: str, value: object, types: Mapping[str, Any]) -> Any:
    """Returns a key's value in its own type, if there is such a key and it can have that value."""
    if key not in types:
        fix = did_you_mean(key, types) or _(" The keys here are {all}.", all=listed(types))
        raise InputError(_("unknown key {key}.{fix}", key=quoted(key), fix=fix))
    try:
        return msgspec.convert(value, types[key])
    except msgspec.ValidationError as error:
        kind = types[key]
        is_simple = not isinstance(value, dict | list) and not str(kind).startswith(
            ("dict", "list")
        )
        raise InputError(
            _("`{key}` takes {kind}, not {value}.", key=key, kind=describe(kind), value=repr(value))
            if is_simple
            else _("`{key}` is not as it should be: {cause}.", key=key, cause=error)
        ) from None
