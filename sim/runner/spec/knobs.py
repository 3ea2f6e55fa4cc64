"""A knob is an address, a type, and a pure function from one specification to another."""

import re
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
from sim.formats.kinds import allowed_words, alternatives, describe
from sim.formats.names import fold, goes_by
from sim.formats.pool import same_in_play
from sim.formats.text import located, quoted
from sim.messages import Message, _, all_of, label, listed
from sim.notation.numbers import Line, Number, lines_of, numbers_in
from sim.runner.limits import MAX_DECK_SIZE
from sim.runner.spec import ENEMY, Spec, distinct
from sim.runner.spec.addresses import TooLargeError, join_address, read_value, spell, split_address
from sim.runner.spec.slots import with_copies

S = TypeVar("S", bound=Struct)

LABELS = ("id", "name", "aliases", "text", "unmodelled")
"""Fields of a card that describe it, and are no knobs."""

_NUMBER = re.compile(r"number\d+")


@dataclass(frozen=True)
class Kind:
    """This class describes the values that a knob takes."""

    annotation: Any

    def _number(self) -> inspect.IntType | inspect.FloatType | None:
        kinds = alternatives(self.annotation)
        numbers = [t for t in kinds if isinstance(t, inspect.IntType | inspect.FloatType)]
        return numbers[-1] if numbers else None

    @property
    def numeric(self) -> bool:
        return self._number() is not None

    @property
    def integer(self) -> bool:
        return isinstance(self._number(), inspect.IntType)

    @property
    def low(self) -> float | None:
        """Returns the lower bound, which may itself be excluded."""
        number = self._number()
        return None if number is None else number.gt if number.ge is None else number.ge

    @property
    def high(self) -> float | None:
        number = self._number()
        return None if number is None else number.lt if number.le is None else number.le

    @property
    def takes(self) -> Message:
        return describe(self.annotation)

    @property
    def description(self) -> Message:
        info = inspect.type_info(self.annotation)
        text = next(
            (
                str(part.extra_json_schema.get("description", ""))
                for part in (info, *getattr(info, "types", ()))
                if isinstance(part, inspect.Metadata) and part.extra_json_schema
            ),
            "",
        )
        return label(text)


@dataclass(frozen=True)
class Knob(Kind):
    address: str
    value: Any
    """The knob's value in the specification in which it was found."""
    write: Callable[[Spec, Any], Spec] = field(repr=False, compare=False)
    card: str | None = None
    """The id of the card that the knob changes."""

    def read(self, value: object) -> Any:
        """Returns `value`, or what it spells, checked and in the knob's own type."""
        try:
            return read_value(value, self.annotation)
        except msgspec.ValidationError as error:
            near = did_you_mean(str(value), allowed_words(self.annotation))
            raise InputError(
                _(
                    "{knob} takes {kind}, not {value}.{fix}",
                    knob=self.address,
                    kind=self.takes,
                    value=quoted(str(value)),
                    fix=error if isinstance(error, TooLargeError) else near,
                )
            ) from None

    def set(self, spec: Spec, value: object) -> Spec:
        typed = self.read(value)
        try:
            return self.write(spec, typed)
        except (msgspec.ValidationError, InputError) as error:
            raise InputError(located(f"{self.address}={spell(typed)}", error)) from None


def leader_knobs(game: Game) -> dict[str, Kind]:
    """The enemy's leader has a knob for its abilities, and for each number that it states."""
    stated = msgspec.to_builtins(game.enemy.plain_boss) if game.enemy else {}
    return {
        f"boss.{info.encode_name}": Kind(info.type)
        for info in fields(game.card_type)
        if info.name == "abilities" or (info.encode_name in stated and Kind(info.type).numeric)
    }


def find_knob(spec: Spec, address: str, catalog: Catalog) -> Knob:
    game = catalog.game
    match split_address(address):
        case ["rules", name]:
            return _rule(spec, name, game)
        case ["cards", *card, line, name] if card and _NUMBER.fullmatch(name):
            found = _card_to_change(spec, ".".join(card), catalog)
            return _ability_number(["cards", found.id], found, [line, name], game)
        case ["boss", line, name] if spec.enemy and spec.enemy.leader:
            return _ability_number(["boss"], spec.cards[spec.enemy.leader], [line, name], game)
        case ["cards", *card, name] if card:
            found = _card_to_change(spec, ".".join(card), catalog)
            return _card_field(["cards", found.id], found, name, catalog)
        case ["boss", name] if spec.enemy and spec.enemy.leader:
            return _card_field(["boss"], spec.cards[spec.enemy.leader], name, catalog)
        case ["decks", deck, *card] if card:
            position = find_deck(spec, deck)
            return _copies(spec, position, _card_of_deck(spec, position, ".".join(card), catalog))
        case ["players"] if game.enemy:
            team = players_kind(game).annotation
            return Knob(team, "players", spec.team_size(), _seat)
        case ["boss", _] if game.enemy:
            raise InputError(
                _("{knob} is a knob of the enemy, and there is none here.", knob=address)
            )
        case ["players"] | ["boss", _]:
            raise InputError(
                _(
                    "{knob} is a knob of co-operative games; {game} is a duel.",
                    knob=address,
                    game=game.name,
                )
            )
    known = [f"rules.{info.encode_name}" for info in fields(game.options)]
    known += [*leader_knobs(game), "players"] if game.enemy else []
    raise InputError(
        _(
            "There is no knob {knob}.{near} Knobs are rules.NAME, "
            "cards.CARD.FIELD and decks.DECK.CARD; `tenbin list {game}` shows them all.",
            knob=quoted(address),
            near=did_you_mean(address, known),
            game=game.name,
        )
    )


def players_kind(game: Game) -> Kind:
    sizes = game.enemy.players if game.enemy else range(2, 3)
    meaning = _(
        "the size of a team; with more decks than that, the games rotate through every team"
    )
    return Kind(Annotated[int, Meta(ge=sizes[0], le=sizes[-1], description=str(meaning))])


COPIES = Kind(Annotated[int, Meta(ge=0, le=MAX_DECK_SIZE, description=str(_("copies of a card")))])


ABILITY_NUMBER = Kind(
    Annotated[int, Meta(ge=0, description=str(_("a number within an ability, from the left")))]
)


def ability_numbers(game: Game, card: CardSpec) -> dict[tuple[str, str], tuple[Line, Number]]:
    """Returns each number in a card's text, by the last two parts of its knob's address."""
    return {
        (line.name, f"number{place}"): (line, number)
        for line in lines_of(card)
        for place, number in enumerate(numbers_in(game, line), 1)
    }


def find_deck(spec: Spec, text: str) -> int:
    """Returns the position of the deck that goes by this number from 1, or by this name."""
    if text in map(str, range(1, len(spec.decks) + 1)):
        return int(text) - 1
    named = [i for i, deck in enumerate(spec.decks) if deck.name == text]
    if spec.enemy and text in ("enemy", spec.enemy.name):
        named.append(ENEMY)
    if len(named) > 1:
        raise InputError(
            _("More than one deck is called {name!r}. Give its position, as in decks.1", name=text)
        )
    names = distinct(deck.name for deck in spec.decks)
    if named or text in names:
        return named[0] if named else names.index(text)
    choices = [f"{i} ({name})" for i, name in enumerate(names, 1)] + ["enemy"] * bool(spec.enemy)
    raise InputError(
        _(
            "There is no deck {name}.{near} The decks are {decks}.",
            name=quoted(text),
            near=did_you_mean(text, names),
            decks=listed(choices),
        )
    )


def _seat(spec: Spec, players: int) -> Spec:
    return replace(spec, players=None if players == len(spec.decks) else players)


def _card_to_change(spec: Spec, text: str, catalog: Catalog) -> CardSpec:
    """Returns the card that the name means in a deck list, in the like printing that is in play."""
    if text in spec.cards:
        return spec.cards[text]
    meant = catalog.find_card(text)
    namesakes = [card for card in spec.cards.values() if goes_by(card, text)]
    if not namesakes or fold(text) == fold(meant.id):
        return spec.cards.get(meant.id, meant)
    printings = [card for card in namesakes if _is_printing(card, meant, catalog)]
    if len(printings) == 1:
        return printings[0]
    raise _other_printing(text, meant, [card.id for card in namesakes])


def _card_of_deck(spec: Spec, position: int, text: str, catalog: Catalog) -> CardSpec:
    """Returns the card that the name means. Only this deck's own printing may settle a doubt."""
    if text in spec.cards:
        return spec.cards[text]
    ids = dict.fromkeys(spec.deck(position).cards)
    own = [spec.cards.get(card) or catalog.find_card(card) for card in ids]
    held = [card for card in own if goes_by(card, text)]
    try:
        meant = catalog.find_card(text)
    except InputError:
        if len(held) != 1:
            raise
        return held[0]
    if fold(text) == fold(meant.id) or [card.id for card in held] == [meant.id]:
        return meant
    if len(held) == 1 and _is_printing(held[0], meant, catalog):
        return held[0]
    changed = [
        card
        for card in spec.cards.values()
        if card.id != meant.id and card != catalog.cards.get(card.id, card) and goes_by(card, text)
    ]
    if held or changed:
        raise _other_printing(text, meant, [card.id for card in held or changed])
    return meant


def _is_printing(card: CardSpec, of: CardSpec, catalog: Catalog) -> bool:
    """Returns whether the two cards played alike before any knob changed them."""
    return same_in_play(catalog.cards.get(card.id, card), of)


def _other_printing(text: str, meant: CardSpec, in_play: list[str]) -> InputError:
    return InputError(
        _(
            "{name} means {meant}, as in a deck list, but that name is in play as {others}. "
            "Write the id of the one that you mean.",
            name=quoted(text),
            meant=meant.id,
            others=all_of(in_play),
        )
    )


def _rule(spec: Spec, name: str, game: Game) -> Knob:
    known = {info.encode_name: info for info in fields(game.options)}
    if name not in known:
        near = did_you_mean(name, known) or _(
            " `tenbin list {game}` shows them all.", game=game.name
        )
        raise InputError(
            _(
                "There is no knob rules.{name} in {game}.{near}",
                name=name,
                game=game.name,
                near=near,
            )
        )

    def write(spec: Spec, value: Any) -> Spec:
        return replace(spec, options=_rebuilt(spec.options, name, value))

    return Knob(known[name].type, f"rules.{name}", getattr(spec.options, known[name].name), write)


def _card_field(prefix: list[str], card: CardSpec, name: str, catalog: Catalog) -> Knob:
    known = {info.encode_name: info for info in fields(card) if info.name not in LABELS}
    address = join_address([*prefix, name])
    if name not in known:
        raise InputError(
            _(
                "There is no knob {knob}.{near} A card's fields are {fields}.",
                knob=address,
                near=did_you_mean(name, known),
                fields=listed(known),
            )
        )

    def write(spec: Spec, value: Any) -> Spec:
        changed = _rebuilt(spec.cards.get(card.id, card), name, value)
        if name == "abilities" or name in card.worded_fields:
            changed = catalog.in_notation(changed)
        return replace(spec, cards={**spec.cards, card.id: changed})

    return Knob(known[name].type, address, getattr(card, known[name].name), write, card.id)


def _ability_number(prefix: list[str], card: CardSpec, place: list[str], game: Game) -> Knob:
    known, address = ability_numbers(game, card), join_address([*prefix, *place])
    if (found := known.get((place[0], place[1]))) is None:
        numbers = [f"{'.'.join(key)}={number.value}" for key, (_line, number) in known.items()]
        fix = _("The numbers in its text are {numbers}.", numbers=listed(numbers))
        fix = fix if known else _("The text of {card} has no number.", card=card.name)
        raise InputError(_("There is no knob {knob}. {fix}", knob=address, fix=fix))
    line, number = found

    def write(spec: Spec, value: int) -> Spec:
        # The line is read again, since another of its numbers may have changed.
        now = spec.cards.get(card.id, card)
        text = ability_numbers(game, now)[place[0], place[1]][1].line_with(value)
        texts = [text if i == line.position else old for i, old in enumerate(now.abilities)]
        changed = _rebuilt(now, line.field, text if line.position is None else texts)
        return replace(spec, cards={**spec.cards, card.id: changed})

    return Knob(ABILITY_NUMBER.annotation, address, number.value, write, card.id)


def _copies(spec: Spec, position: int, card: CardSpec) -> Knob:
    def write(spec: Spec, copies: int) -> Spec:
        deck = spec.deck(position)
        return spec.with_deck(
            position, replace(deck, cards=with_copies(deck.cards, card.id, copies))
        )

    address = join_address(["decks", "enemy" if position == ENEMY else str(position + 1), card.id])
    return Knob(COPIES.annotation, address, spec.deck(position).cards.count(card.id), write)


def _rebuilt(struct: S, name: str, value: object) -> S:
    """Sets one field through `convert`, so that checks across fields are made too."""
    return msgspec.convert({**msgspec.to_builtins(struct), name: value}, type(struct))
