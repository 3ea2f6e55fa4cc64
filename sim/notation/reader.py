"""This module builds the trees of a card's abilities from its text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from sim.engine.abilities import Ability
from sim.engine.cards import Definition
from sim.engine.errors import InputError, did_you_mean
from sim.engine.game import Game
from sim.engine.nodes import Node
from sim.engine.scopes import EVENT
from sim.engine.spec import CardSpec
from sim.messages import _
from sim.notation.parse_cache import parse_cache_of
from sim.notation.phrases import CARD, Phrase, SlotContent, Value
from sim.notation.tokens import NUMBER, QUOTED, tokenize

_CHOOSE = _(
    "Choose cards before it, or write 'this' for the card itself, or 'that card' for the one in "
    "the event."
)
_ADVICE = {
    EVENT: _(
        "It needs an event, as in 'when an enemy card enters:'. For chosen cards, write 'it'."
    ),
    "X": _("Name the number first, with 'with X = ...:'."),
    "Y": _("Name the number first, with 'with Y = ...:'."),
}


class Reader:
    """A reader defines each card of a game once, with the cards that its abilities name."""

    def __init__(self, game: Game, cards: Mapping[str, CardSpec]) -> None:
        self._game = game
        self._cards = cards
        self._parse_cache = parse_cache_of(game.vocabulary)
        self._under_way: list[str] = []
        self.definitions: dict[str, Definition] = {}

    def define(self, spec: CardSpec) -> Definition:
        if spec.id not in self.definitions:
            self._under_way.append(spec.id)
            try:
                definition = self._game.define(spec, self.read)
            except InputError as error:
                raise in_card(spec, error) from None
            self._under_way.pop()
            definition.bit = 1 << len(self.definitions) % 62
            self.definitions[spec.id] = definition
        return self.definitions[spec.id]

    def read(self, category: str, text: str) -> Any:
        """Returns the tree of a text. Each node has its own part of the text as `text`."""
        try:
            return self.tree(category, text)
        except InputError as error:
            raise unreadable(text, error) from None

    def tree(self, category: str, text: str) -> Any:
        """Reads a text as `read` does, but raises the bare cause."""
        tree = self._build(self._parse_cache.parse(category, text))
        _check_names(tree, set(self._game.vocabulary.given_names))
        return tree

    def _build(self, content: SlotContent) -> Any:
        if content is None:
            return None
        if isinstance(content, tuple):
            return [self._build(item) for item in content]
        if isinstance(content, Value):
            return self._value(content)
        word = content.word
        if word.build is None:
            meaning = word.meaning.format(*(_text(slot) for slot in content.slots))
            slots, built = [], self._build(self._parse_cache.parse(word.category, meaning))
        else:
            slots = [self._build(slot) for slot in content.slots]
            built = word.build(*slots)
        if isinstance(built, Node):
            built.parts += tuple(part for part in _nodes(slots) if part is not built)
            if not (built.text and content.text == f"({built.text})"):
                built.text = content.text
            if isinstance(built, Ability):
                for member in built.members():
                    member.text = built.text
        return built

    def _value(self, value: Value) -> object:
        if value.category == NUMBER:
            return int(value.text)
        if value.category not in (QUOTED, CARD):
            return value.text
        name = value.text[1:-1]
        if value.category == QUOTED:
            return name
        if name in self._under_way:
            raise InputError(
                _("{name!r} would be defined by way of itself. Name another card.", name=name)
            )
        if name not in self._cards:
            fix = did_you_mean(name, self._cards) or _(" Define it in a card file.")
            raise InputError(_("there is no card {name!r}.{fix}", name=name, fix=fix))
        return self.define(self._cards[name])


def in_card(spec: CardSpec, error: InputError) -> InputError:
    return InputError(_("card {id!r}: {cause}", id=spec.id, cause=error))


def unreadable(text: str, error: InputError) -> InputError:
    return InputError(_("cannot read {text!r}: {cause}", text=text, cause=error))


def _text(content: SlotContent) -> str:
    if isinstance(content, tuple):
        return " ".join(item.text for item in content)
    return "" if content is None else content.text


def _nodes(values: list[Any]) -> Iterator[Node]:
    for value in values:
        if isinstance(value, Node):
            yield value
        elif isinstance(value, list):
            yield from _nodes(value)


def _check_names(tree: object, bound: set[str]) -> None:
    """Refuses a pronoun with nothing to stand for, which would otherwise do nothing in silence."""
    if not isinstance(tree, Ability):
        return

    def visit(node: Node) -> None:
        needed = node.needs_name()
        if needed and needed not in bound:
            fix = _ADVICE.get(needed, _CHOOSE)
            raise InputError(_("{word!r} stands for nothing. {fix}", word=node.text, fix=fix))
        for part in node.parts:
            visit(part)
            bound.update(node.binds_names())
        bound.update(node.binds_names())

    visit(tree)


@lru_cache(maxsize=2**12)
def _has_quotes(text: str) -> bool:
    return any(token.kind == QUOTED for token in tokenize(text))


def cards_named_in(game: Game, spec: CardSpec) -> set[str]:
    parse_cache = parse_cache_of(game.vocabulary)

    def named(content: SlotContent) -> Iterator[str]:
        if isinstance(content, Value) and content.category == CARD:
            yield content.text[1:-1]
        elif isinstance(content, tuple | Phrase):
            for item in content.slots if isinstance(content, Phrase) else content:
                yield from named(item)

    ids: set[str] = set()
    for text in spec.abilities:
        if _has_quotes(text):
            try:
                ids.update(named(parse_cache.parse("ability", text)))
            except InputError as error:
                raise in_card(spec, unreadable(text, error)) from None
    return ids
