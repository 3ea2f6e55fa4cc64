"""Knobs: each is an address, a type, and a pure function from one specification to another."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct, inspect
from msgspec.structs import fields, replace

from sim.catalog import Catalog
from sim.engine.errors import InputError, did_you_mean
from sim.engine.game import Game
from sim.engine.spec import CardSpec
from sim.formats.text import quoted
from sim.runner.addresses import join_address, read_value, spell, split_address
from sim.runner.limits import MAX_DECK_SIZE
from sim.runner.slots import with_copies
from sim.runner.spec import ENEMY, Spec, distinct

S = TypeVar("S", bound=Struct)

LABELS = ("id", "name", "aliases", "unmodelled")
"""Fields of a card that describe it, and are no knobs."""


@dataclass(frozen=True)
class Kind:
    """The values that a knob takes."""

    annotation: Any

    def _types(self) -> list[inspect.Type]:
        return _alternatives(inspect.type_info(self.annotation))

    def _number(self) -> inspect.IntType | inspect.FloatType | None:
        numbers = [t for t in self._types() if isinstance(t, inspect.IntType | inspect.FloatType)]
        return numbers[-1] if numbers else None

    @property
    def numeric(self) -> bool:
        return self._number() is not None

    @property
    def integer(self) -> bool:
        return isinstance(self._number(), inspect.IntType)

    @property
    def low(self) -> float | None:
        """The lower bound, which may itself be excluded."""
        number = self._number()
        return None if number is None else number.gt if number.ge is None else number.ge

    @property
    def high(self) -> float | None:
        number = self._number()
        return None if number is None else number.lt if number.le is None else number.le

    @property
    def takes(self) -> str:
        return _describe(inspect.type_info(self.annotation))

    @property
    def description(self) -> str:
        info = inspect.type_info(self.annotation)
        return next(
            (
                str(part.extra_json_schema.get("description", ""))
                for part in (info, *getattr(info, "types", ()))
                if isinstance(part, inspect.Metadata) and part.extra_json_schema
            ),
            "",
        )


@dataclass(frozen=True)
class Knob(Kind):
    address: str
    value: Any
    """In the specification in which the knob was found."""
    write: Callable[[Spec, Any], Spec] = field(repr=False, compare=False)
    card: str | None = None
    """The id of the card that it changes."""

    def read(self, value: object) -> Any:
        """`value`, or what it spells, checked and in the knob's own type."""
        try:
            return read_value(value, self.annotation)
        except msgspec.ValidationError as error:
            words = [v for t in self._types() for v in getattr(t, "values", ())]
            near = did_you_mean(str(value), map(str, words))
            limit = f" {error}." if str(error).startswith("Expected a number") else ""
            raise InputError(
                f"{self.address} takes {self.takes}, not {quoted(str(value))}.{limit}{near}"
            ) from None

    def set(self, spec: Spec, value: object) -> Spec:
        typed = self.read(value)
        try:
            return self.write(spec, typed)
        except (msgspec.ValidationError, InputError) as error:
            raise InputError(f"{self.address}={spell(typed)}: {error}") from None


def find_knob(spec: Spec, address: str, catalog: Catalog) -> Knob:
    game = catalog.game
    match split_address(address):
        case ["rules", name]:
            return _rule(spec, name, game)
        case ["cards", *card, name] if card:
            found = _find_card(spec, ".".join(card), catalog)
            return _card_field(["cards", found.id], found, name)
        case ["boss", name] if spec.enemy and spec.enemy.leader:
            return _card_field(["boss"], spec.cards[spec.enemy.leader], name)
        case ["decks", deck, *card] if card:
            return _copies(spec, deck, _find_card(spec, ".".join(card), catalog))
        case ["players"] if game.enemy:
            team = players_kind(game).annotation
            return Knob(team, "players", spec.team_size(), _seat)
        case ["boss", _] if game.enemy:
            raise InputError(f"{address} is a knob of the enemy, and there is none here.")
        case ["players"] | ["boss", _]:
            raise InputError(f"{address} is a knob of co-operative games; {game.name} is a duel.")
    known = [f"rules.{info.encode_name}" for info in fields(game.options)]
    known += ["boss.hp", "players"] if game.enemy else []
    raise InputError(
        f"There is no knob {quoted(address)}.{did_you_mean(address, known)} Knobs are rules.NAME, "
        f"cards.CARD.FIELD and decks.DECK.CARD; `tenbin list {game.name}` shows them all."
    )


def players_kind(game: Game) -> Kind:
    sizes = game.enemy.players if game.enemy else range(2, 3)
    meaning = "the size of a team; with more decks than that, the games rotate through every team"
    return Kind(Annotated[int, Meta(ge=sizes[0], le=sizes[-1], description=meaning)])


COPIES = Kind(Annotated[int, Meta(ge=0, le=MAX_DECK_SIZE, description="copies of a card")])


def find_deck(spec: Spec, text: str) -> int:
    """The position of the deck that goes by this number from 1, or by this name."""
    if text in map(str, range(1, len(spec.decks) + 1)):
        return int(text) - 1
    named = [i for i, deck in enumerate(spec.decks) if deck.name == text]
    if spec.enemy and text in ("enemy", spec.enemy.name):
        named.append(ENEMY)
    if len(named) > 1:
        raise InputError(f"More than one deck is called {text!r}. Give its position, as in decks.1")
    names = distinct(deck.name for deck in spec.decks)
    if named or text in names:
        return named[0] if named else names.index(text)
    choices = [f"{i} ({name})" for i, name in enumerate(names, 1)] + ["enemy"] * bool(spec.enemy)
    raise InputError(
        f"There is no deck {quoted(text)}.{did_you_mean(text, names)} "
        f"The decks are {', '.join(choices)}."
    )


def _seat(spec: Spec, players: int) -> Spec:
    return replace(spec, players=None if players == len(spec.decks) else players)


def _find_card(spec: Spec, text: str, catalog: Catalog) -> CardSpec:
    if text in spec.cards:
        return spec.cards[text]
    # Printings can share a name, and the one that is in play is the one that is meant.
    in_play = [card for card in spec.cards.values() if text in (card.name, *card.aliases)]
    card = in_play[0] if len(in_play) == 1 else catalog.find_card(text)
    return spec.cards.get(card.id, card)


def _rule(spec: Spec, name: str, game: Game) -> Knob:
    known = {info.encode_name: info for info in fields(game.options)}
    if name not in known:
        near = did_you_mean(name, known) or f" `tenbin list {game.name}` shows them all."
        raise InputError(f"There is no knob rules.{name} in {game.name}.{near}")

    def write(spec: Spec, value: Any) -> Spec:
        return replace(spec, options=_rebuilt(spec.options, name, value))

    return Knob(known[name].type, f"rules.{name}", getattr(spec.options, known[name].name), write)


def _card_field(prefix: list[str], card: CardSpec, name: str) -> Knob:
    known = {info.encode_name: info for info in fields(card) if info.name not in LABELS}
    address = join_address([*prefix, name])
    if name not in known:
        raise InputError(
            f"There is no knob {address}.{did_you_mean(name, known)} "
            f"A card's fields are {', '.join(known)}."
        )

    def write(spec: Spec, value: Any) -> Spec:
        changed = _rebuilt(spec.cards.get(card.id, card), name, value)
        return replace(spec, cards={**spec.cards, card.id: changed})

    return Knob(known[name].type, address, getattr(card, known[name].name), write, card.id)


def _copies(spec: Spec, deck_name: str, card: CardSpec) -> Knob:
    position = find_deck(spec, deck_name)

    def write(spec: Spec, copies: int) -> Spec:
        deck = spec.deck(position)
        return spec.with_deck(
            position, replace(deck, cards=with_copies(deck.cards, card.id, copies))
        )

    address = join_address(["decks", "enemy" if position == ENEMY else str(position + 1), card.id])
    return Knob(COPIES.annotation, address, spec.deck(position).cards.count(card.id), write)


def _rebuilt(struct: S, name: str, value: object) -> S:
    """Through `convert`, so that the type's own checks across its fields are made too."""
    return msgspec.convert({**msgspec.to_builtins(struct), name: value}, type(struct))


def _alternatives(info: inspect.Type) -> list[inspect.Type]:
    if isinstance(info, inspect.Metadata):
        return _alternatives(info.type)
    if isinstance(info, inspect.UnionType):
        return [leaf for part in info.types for leaf in _alternatives(part)]
    return [info]


def _describe(info: inspect.Type) -> str:
    match info:
        case inspect.Metadata() | inspect.UnionType():
            return ", or ".join(map(_describe, _alternatives(info)))
        case inspect.IntType() | inspect.FloatType():
            bounds = {"from": info.ge, "above": info.gt, "up to": info.le, "below": info.lt}
            noun = "a whole number" if isinstance(info, inspect.IntType) else "a number"
            return noun + "".join(
                f" {word} {n:,.15g}" for word, n in bounds.items() if n is not None
            )
        case inspect.BoolType():
            return "true or false"
        case inspect.NoneType():
            return "none"
        case inspect.LiteralType():
            return " or ".join(map(str, info.values))
        case inspect.CollectionType():
            return f"a list, each {_describe(info.item_type)}"
        case inspect.StrType():
            return "a text" + (f" that matches {info.pattern}" if info.pattern else "")
    return "a TOML value"
