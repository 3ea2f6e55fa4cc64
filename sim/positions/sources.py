"""Tokens, second faces and lasting effects are parts of cards. A position names them by the card.

The parts are found by looking through each ability's tree, so a new word needs no entry here.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from sim.engine.abilities import Ability
from sim.engine.cards import Definition
from sim.engine.nodes import Condition, Effect, Node
from sim.engine.terms import POWER, TOUGHNESS

RULES = "rules"
"""This stands for the card of an effect that the rules make."""


@dataclass(frozen=True)
class Origin:
    """An origin is an effect's text, with the abilities that it sets to work."""

    card: str
    text: str
    abilities: tuple[Ability, ...]
    until: int | None


class Sources:
    def __init__(
        self, definitions: Mapping[str, Definition], rule_effects: Mapping[str, Ability]
    ) -> None:
        self.origins = [
            Origin(RULES, name, tuple(ability.members()), None)
            for name, ability in rule_effects.items()
        ]
        self.conditions: dict[tuple[str, str], Condition] = {}
        """The conditions of each card, by the card's id and their text."""
        self._parts: list[tuple[str, Definition]] = []
        for card, definition in sorted(definitions.items()):
            self._search(card, definition, "", set())
        self.definitions = dict(definitions)
        """Every card, token and face, by the names that a position may use."""
        self.namesakes: dict[str, dict[Definition, str]] = {}
        """The different parts that have each name, with a fuller name for each."""
        self._makers: dict[str, str] = {}
        self._name_parts()

    def name_of(self, part: Definition, likely: Collection[str]) -> str | None:
        """Returns a part's full name. Of the cards that have it, a `likely` one is named."""
        names = [name for name in self._makers if self.definitions[name] is part]
        return min(names, key=lambda name: self._makers[name] not in likely, default=None)

    def is_part(self, definition: Definition) -> bool:
        """Tells whether some ability makes this, or turns its card into this."""
        return any(part is definition for _card, part in self._parts)

    def but_for_size(self, token: Definition) -> Definition | None:
        """Returns the part that a token was made from, if its size was worked out as it came."""

        def all_else(each: Definition) -> object:
            stats = [n for stat, n in enumerate(each.stats) if stat not in (POWER, TOUGHNESS)]
            return each.id, each.name, each.tags, each.abilities, stats

        if token in self.definitions.values():
            return None
        parts = (self.definitions[name] for name in self._makers)
        return next((part for part in parts if all_else(part) == all_else(token)), None)

    def _search(self, card: str, part: Node | Definition, text: str, met: set[int]) -> None:
        met.add(id(part))
        held = list(_held_by(part))
        if isinstance(part, Node):
            text = part.text or text
        if isinstance(part, Condition) and part.text:
            self.conditions[card, part.text] = part
        abilities = [m for each in held if isinstance(each, Ability) for m in each.members()]
        if isinstance(part, Effect) and abilities:
            unique = tuple(dict.fromkeys(abilities))
            self.origins.append(Origin(card, text, unique, getattr(part, "until", None)))
        for each in held:
            if id(each) not in met:
                if isinstance(each, Definition):
                    self._parts.append((card, each))
                self._search(card, each, text, met)

    def _name_parts(self) -> None:
        """A part goes by its own name and its card's, and by the first alone if that is enough."""
        for card, part in self._parts:
            if self.definitions.get(part.id) is not part:
                own = str(part.name if part.id in (card, "") else part.id) or "equipment"
                name, copy = f"{own} of {card}", 1
                while name in self.definitions:
                    copy += 1
                    name = f"{own} {copy} of {card}"
                self.definitions[name], self._makers[name] = part, card
                self.namesakes.setdefault(own, {}).setdefault(part, name)
        for own, (first, *others) in self.namesakes.items():
            if not others:
                self.definitions.setdefault(own, first)


def _held_by(part: Node | Definition) -> Iterator[Node | Definition]:
    kind: type = type(part)
    # Sorted, so that compiled and interpreted builds number the parts alike.
    for field in sorted({*_declared_fields(kind), *getattr(part, "__dict__", ())}):
        value = getattr(part, field, None)
        for each in value if isinstance(value, list | tuple) else [value]:
            if isinstance(each, Node | Definition):
                yield each


@cache
def _declared_fields(kind: type) -> list[str]:
    """A compiled class lists its fields, where an interpreted object has a `__dict__`."""
    fields = [name for base in kind.__mro__ for name in vars(base).get("__mypyc_attrs__", ())]
    return [name for name in fields if not name.startswith("__")]
