"""This module reads a position file. What only a game's state can tell is left to `building`."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import fields, replace

from sim.engine.errors import InputError, did_you_mean
from sim.engine.game import Game
from sim.formats.names import fold
from sim.formats.text import quoted
from sim.messages import _, listed
from sim.positions import facts
from sim.positions.building import at
from sim.positions.records import BOTTOM, HAND, TOP, UNKNOWN, Given, Lasting, Phase, Placed, Player
from sim.positions.rules import Count, PositionRules

_Copies = Annotated[int, Meta(ge=1, le=10_000)]
_COUNTED = re.compile(r"(\d{1,4})\s*[x×]?\s+(\S.*)|(.*\S)\s+[x×]\s*(\d{1,4})")


@dataclass(frozen=True)
class Lineup:
    """The lineup is what a file's names are looked up in."""

    game: Game
    decks: Mapping[str, tuple[int, ...]]
    """The positions of the decks that each name means."""
    seats: Sequence[str]
    """The names that [[players]] tables take in turn, if they give none."""
    card_id: Callable[[str, tuple[int, ...]], str | None]
    """A function from a card's name, and the decks to look in first, to its id."""


def read_position(text: str, lineup: Lineup) -> Given:
    return read_document(read_toml(text), lineup)


def counted(text: str, is_card: Callable[[str], bool]) -> tuple[str, int]:
    """Returns the name and the copies of "2 NAME" or "NAME x2", unless the whole is a name."""
    found = _COUNTED.fullmatch(unicodedata.normalize("NFKC", text.strip()))
    if found is None or is_card(text.strip()):
        return text.strip(), 1
    return found[2] or found[3], int(found[1] or found[4])


def read_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = _(
            'not valid TOML: {cause}. Names go in straight quotes, as in hand = ["NAME"], spaces '
            "are half-width, `true` is in lower case, and each player is headed [[players]].",
            cause=error,
        )
        raise InputError(cause) from None


def read_document(document: Mapping[str, Any], lineup: Lineup) -> Given:
    return _Reader(lineup, is_deal="turn" not in document).read(dict(document))


class _Reader:
    def __init__(self, lineup: Lineup, is_deal: bool) -> None:
        self.lineup, self.is_deal = lineup, is_deal
        if not is_deal and lineup.game.positions is None:
            cause = _(
                "{game} cannot start from a position. Remove `turn`, and give a `hand` or a `top`.",
                game=lineup.game.name,
            )
            raise InputError(cause)
        self.rules = lineup.game.positions or PositionRules()
        self.piles = [HAND, TOP] if is_deal else [*self.rules.piles, TOP, BOTTOM]
        self.player_facts = facts.DEALING if is_deal else facts.types_of(self.rules.player_facts)
        self.file_keys = {"turn", "active", "first", "phase", "moves"}
        self.file_keys |= {fact.name for fact in (*self.rules.table_facts, *self.rules.turn_facts)}

    def read(self, document: dict[str, Any]) -> Given:
        rules, shared = self.rules, {"players": list[dict[str, Any]], "moves": list[str]}
        table_facts = (
            {} if self.is_deal else facts.types_of([*rules.table_facts, *rules.turn_facts])
        )
        if self.is_deal:  # one player needs no table
            own = {
                k: document.pop(k) for k in ("deck", *self.piles, *facts.DEALING) if k in document
            }
            keys = (
                shared | {"first": str | int} | dict.fromkeys([*self.piles, *facts.DEALING, "turn"])
            )
            self._check_needs_no_turn(document, keys)
        else:
            own = {}
            keys = shared | table_facts | {"turn": _Copies, "active": str | int, "phase": Phase}
            keys |= {"effects": list[dict[str, Any]]} | (
                {rules.unowned: Any} if rules.unowned else {}
            )
        read = {key: facts.checked(key, value, keys) for key, value in document.items()}
        if read.get("phase") == "start" and (
            early := [f.name for f in rules.turn_facts if f.name in read]
        ):
            raise InputError(_('`{key}` needs `phase = "main"`.', key=early[0]))
        players = self._players([own] * bool(own) + read.get("players", []))
        active = read.get("first", read.get("active"))
        if active is not None:
            with at("first" if self.is_deal else "active"):
                players, active = self._with_active(players, self._deck_name(str(active)))
        if not players:
            raise InputError(
                _("it gives nothing. Write a `hand`, a `top`, or a `turn` with [[players]].")
            )
        effects = []
        for number, effect in enumerate(read.get("effects", ()), 1):
            with at(_("effect {number}", number=number)):
                effects.append(self._effect(effect))
        unowned = read.get(rules.unowned)
        return Given(
            players=tuple(players),
            turn=read.get("turn", 0),
            active=active or "",
            phase=read.get("phase", "main"),
            facts={key: document[key] for key in table_facts if key in read},
            unowned=None if unowned is None else self._pile(rules.unowned, unowned, ()),
            effects=tuple(effects),
            moves=tuple(read.get("moves", ())),
        )

    def _check_needs_no_turn(self, table: Mapping[str, Any], keys: Mapping[str, Any]) -> None:
        rules = self.rules
        of_position = {"active", "phase", "effects", BOTTOM, rules.unowned, *rules.piles}
        of_position |= {
            fact.name for fact in (*rules.table_facts, *rules.turn_facts, *rules.player_facts)
        }
        if found := [key for key in table if key in of_position and key not in keys]:
            raise InputError(
                _(
                    "`{key}` belongs to a position. Add `turn = N` as the file's first line.",
                    key=found[0],
                )
            )

    def _deck_name(self, text: str) -> str:
        """Returns the lineup's name for the deck that goes by this name or number."""
        decks, seats = self.lineup.decks, self.lineup.seats
        if text in decks:
            return next(name for name in (*seats, text) if decks[name] == decks[text])
        if text in map(str, range(1, len(seats) + 1)):
            return seats[int(text) - 1]
        if alike := [name for name in decks if fold(name) == fold(text)]:
            return self._deck_name(alike[0])
        raise InputError(
            _(
                "there is no deck {name}.{near} The decks are {decks}. NAME=DECK gives one a name.",
                name=quoted(text),
                near=did_you_mean(text, decks),
                decks=listed(decks),
            )
        )

    def _players(self, tables: list[dict[str, Any]]) -> list[Player]:
        names: list[str | None] = []
        for number, table in enumerate(tables, 1):
            with at(_("player {number}", number=number)):
                deck = table.get("deck")
                name = None if deck is None else self._deck_name(str(deck))
                if name is not None and name in names:
                    raise InputError(_("{deck} already has a [[players]] table.", deck=name))
                names.append(name)
        free = [name for name in self.lineup.seats if name not in names]
        if names.count(None) > len(free):
            counts = {"count": len(tables), "seats": len(self.lineup.seats)}
            raise InputError(_("it has {count} players, and the game has {seats}.", **counts))
        players = [self._player(n or free.pop(0), t) for n, t in zip(names, tables, strict=True)]
        if self.lineup.game.enemy and not self.is_deal and self.lineup.seats[-1] in free:
            players.append(self._player(free[-1], {}))  # an enemy may have nothing but its leader
        return players

    def _with_active(self, players: list[Player], name: str) -> tuple[list[Player], str]:
        if self.is_deal and self.lineup.game.enemy:
            raise InputError(_("only a duel has a first player."))
        if self.is_deal and name not in [player.name for player in players]:
            players = [*players, self._player(name, {})]
        return players, name

    def _player(self, name: str, table: Mapping[str, Any]) -> Player:
        decks = self.lineup.decks[name]
        keys = {"deck": str | int} | dict.fromkeys(self.piles, Any) | self.player_facts
        with at(name):
            if late := [key for key in table if key in self.file_keys and key not in keys]:
                raise InputError(_("`{key}` goes above the first [[players]].", key=late[0]))
            if self.is_deal:
                self._check_needs_no_turn(table, keys)
            for key, value in table.items():
                facts.checked(key, value, keys)
            piles = {key: self._pile(key, table[key], decks) for key in self.piles if key in table}
        said = {key: table[key] for key in self.player_facts if key in table}
        return Player(name=name, decks=decks, piles=piles, facts=said)

    def _pile(self, key: str, value: object, decks: tuple[int, ...]) -> tuple[Placed, ...]:
        if isinstance(value, int) and not self.is_deal:
            count = facts.checked(key, value, {key: Count})
            return (Placed(UNKNOWN, count),) if count else ()
        if isinstance(value, str):
            is_one = self.lineup.card_id(value, decks) is not None
            value = [value] if is_one else re.split("\n" if "\n" in value else "[,、，]", value)
            value = [entry for entry in value if entry.strip()]
        if isinstance(value, dict) and "card" not in value:
            value = [{"card": card, "count": count} for card, count in value.items()]
        if not isinstance(value, list | tuple):
            raise InputError(
                _("`{key}` takes a list of cards, not {value}.", key=key, value=repr(value))
            )
        pile = []
        for number, entry in enumerate(value, 1):
            with at(key, _("card {number}", number=number)):
                pile.append(self._placed(entry, decks))
        return tuple(pile)

    def _placed(self, entry: object, decks: tuple[int, ...]) -> Placed:
        if isinstance(entry, str):
            card, count = counted(entry, lambda name: bool(self.lineup.card_id(name, decks)))
            entry = {"card": card, "count": count}
        if not isinstance(entry, dict) or "card" not in entry:
            raise InputError(_('write a card as "NAME", or as {{ card = "NAME", count = 2 }}.'))
        keys: dict[str, Any] = {"card": str, "count": _Copies}
        if not self.is_deal:
            keys |= facts.PLACING | facts.types_of(facts.card_facts(self.rules))
        read = {key: facts.checked(key, value, keys) for key, value in entry.items()}
        name = read["card"].strip().replace("？", UNKNOWN)
        if name == UNKNOWN and self.is_deal:
            raise InputError(
                _("list only the cards that are fixed. The others are dealt as usual.")
            )
        owned_by = self.lineup.decks.get(read.get("owner", ""), decks)
        said = {key: value for key, value in entry.items() if key not in ("card", "count")}
        card = name if name == UNKNOWN else self.lineup.card_id(name, owned_by) or name
        return Placed(card, read.get("count", 1), said)

    def _effect(self, table: Mapping[str, Any]) -> Lasting:
        keys = {field.name: field.type for field in fields(Lasting)}
        read = {key: facts.checked(key, value, keys) for key, value in table.items()}
        if "card" not in read:
            raise InputError(_("it needs `card`, the card on which the effect is written."))
        effect = Lasting(**read)
        return replace(effect, card=self.lineup.card_id(effect.card, ()) or effect.card)
