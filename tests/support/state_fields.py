"""Finds every field of a state by itself, changes each, and sees what a copy or a reset misses.

Objects say what fields they have, and the source says how each was declared. Only constants are
left alone (`Final`, and a plain value or one that states share), and fields marked `NotCopied`.
"""

import ast
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from librt.vecs import append

from sim.engine.abilities import Ability
from sim.engine.cards import Card, Definition
from sim.engine.scopes import AbilityInstance, Frame, Scope
from sim.engine.terms import BY_RULE, DECK
from sim.engine.work import WorkCounter

KEY = 20
PLAIN = (bool, int, float, str, tuple, frozenset, type(None), Definition)
"""Values that nothing changes in place."""
SAMPLES = {"i64": 3, "int": 3, "float": 3.0, "bool": True, "str": "sample"}


def missed_by_copy(make, copy_from=lambda copy, original: copy.copy_from(original)):
    """The fields that do not follow the original's, or that a copy shares with it."""
    missed = []
    changed, copy, unchanged = (_started(make, _clear) for _ in range(3))
    for field in list(fields(changed, unchanged)):
        field.change(changed)
        follows = []
        for original in (changed, unchanged):
            copy_from(copy, original)
            follows.append(field.read(copy) == field.read(original))
        before = field.read(unchanged)
        field.change(copy)
        if not all(follows) or field.read(unchanged) != before:
            missed.append(str(field))
            changed, copy, unchanged = (_started(make, _clear) for _ in range(3))
        _clear(changed)
    return missed


def _clear(state):
    state.clear(KEY)


def _reset(state):
    state.reset(KEY, 0)


def missed_by_clear(make, clear=_clear):
    """The fields that outlast `clear`. A whole reset plays on, and may overwrite one by luck."""
    return _outlasting(make, clear, ())


def missed_by_dealing(make):
    """The fields of a deck's card that outlast `reset`."""
    return _outlasting(make, _reset, ("cards", make().seats))


def _outlasting(make, start, within):
    missed, state = [], _started(make, start)
    for field in list(fields(state, _started(make, start))):
        if field.path[: len(within)] == within:
            before = field.read(state)
            field.change(state)
            start(state)
            if field.read(state) != before:
                missed.append(str(field))
                state = _started(make, start)
    return missed


def _started(make, start):
    state = make()
    start(state)
    return state


# Finding the fields.


@dataclass(frozen=True)
class Field:
    path: tuple
    """The attributes and positions that lead to it from the state."""
    name: str
    """That of its declaration, as `Class.attribute`."""
    annotation: ast.expr | None
    module: str
    is_own: bool
    """Whether it is a container of which each state has its own, and changes it in place."""

    def __str__(self):
        return "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in self.path)[1:]

    def get(self, state):
        return _follow(state, self.path)

    def read(self, state):
        if self.name in IN_USE:
            return _comparable(IN_USE[self.name](_follow(state, self.path[:-1])), state)
        return _comparable(self.get(state), state)

    def change(self, state):
        before = self.read(state)
        owner, last = _follow(state, self.path[:-1]), self.path[-1]
        if self.name in CHANGES:
            CHANGES[self.name](state, owner)
        elif isinstance(last, int):
            owner[last] = self._other_than(owner[last])
        elif (value := self._other_than(self.get(state))) is not self.get(state) or _is_vec(value):
            setattr(owner, last, value)
        assert self.read(state) != before, f"the test could not change {self}"

    def _other_than(self, value):
        if isinstance(value, bool):
            return not value
        if isinstance(value, int | float):
            return value - 1 if value > 1 else value + 1  # a count stays within what it counts
        if isinstance(value, str):
            return value + "!"
        if _is_vec(value):
            return append(value, _sample(_item_type(self.annotation), self.module))
        if isinstance(value, list | dict | set):
            grown = value if self.is_own else value.copy()
            more = _sample(self.annotation, self.module) if self.annotation else {3: 3}
            grown.extend(more) if isinstance(value, list) else grown.update(more)
            return grown
        if value is None or isinstance(value, tuple | frozenset):
            return _sample(self.annotation, self.module)
        return _instance(type(value))


IN_USE = {
    "Position.cards": lambda state: list(state.cards)[: state.card_count],
    "Flow.frames": lambda state: list(state.frames)[: state.depth],
    "IntList._items": lambda numbers: numbers.to_list(),
    "Layer._cards": lambda layer: layer.to_list(),
}
"""Memory that is reused: what lies outside the part in use may be anything."""


def _push(state, owner):
    state.begin(state.rules, Scope(0, 0), BY_RULE)


def _pin(state, card):
    card.pinned, card.modified = [AbilityInstance(Ability(), Scope(0, 0))], 1


def _enlist(state, index):
    index.add(AbilityInstance(Ability(), Scope(0, 0)), 1, WorkCounter())


CHANGES = {
    "Position.cards": lambda state, owner: state.add_card(state.ranked[0], 0, DECK),
    "Position.card_count": lambda state, owner: state.add_card(state.ranked[0], 0, DECK),
    "Flow.frames": _push,
    "Flow.frame": _push,
    "Flow.depth": _push,
    "IntList._items": lambda state, numbers: numbers.add(3),
    "IntList.size": lambda state, numbers: numbers.add(3),
    "Layer._cards": lambda state, layer: layer.put(state.cards[0], 0),
    "Layer.filled": lambda state, layer: layer.put(state.cards[0], 0),
    "Zone._cards": lambda state, zone: zone.add(state.cards[0]),
    "Card.pinned": _pin,
    "AbilityIndex._lists": _enlist,
}
"""Fields that make sense only together with another, and a way to change both."""
POOLS = {"Position.cards", "Flow.frames"}
"""They own their items, to which other fields only point."""


def fields(one, other, path=()):
    """Walks two states that were made apart, which shows what each owns and what they share."""
    for attribute in _attributes(one):
        name, annotation, module = _declaration(type(one), attribute)
        marks, annotation = _unwrap(annotation)
        if "NotCopied" in marks:
            continue
        mine, theirs = getattr(one, attribute), getattr(other, attribute)
        is_own = not isinstance(mine, PLAIN) and mine is not theirs
        field = Field((*path, attribute), name, annotation, module, is_own)
        if name in CHANGES:
            yield field
            if name in POOLS:
                yield from _items(field, IN_USE[name](one), IN_USE[name](other))
        elif not is_own:
            yield from [] if "Final" in marks else [field]
        elif isinstance(mine, list) or _is_vec(mine):
            yield from _items(field, mine, theirs) if len(mine) else [field]
        elif isinstance(mine, dict | set):
            yield field
        else:
            yield from fields(mine, theirs, field.path)


def _items(field, mine, theirs):
    for position, (item, twin) in enumerate(zip(mine, theirs, strict=True)):
        is_own = not isinstance(item, PLAIN) and item is not twin
        annotation = _item_type(field.annotation)
        inner = Field((*field.path, position), f"{field.name}[]", annotation, field.module, is_own)
        if is_own and isinstance(item, list) and item:
            yield from _items(inner, item, twin)
        elif is_own and not isinstance(item, list | dict | set):
            yield from fields(item, twin, inner.path)
        else:
            yield inner


def _attributes(thing):
    """A compiled class lists its fields in `__mypyc_attrs__`. A subclass may add plain ones."""
    names = dict.fromkeys(getattr(thing, "__dict__", ()))
    for cls in type(thing).__mro__:
        names |= dict.fromkeys([*vars(cls).get("__mypyc_attrs__", ()), *_declared(cls)])
    return [name for name in names if not name.startswith("__")]


def _follow(thing, path):
    for step in path:
        thing = thing[step] if isinstance(step, int) else getattr(thing, step)
    return thing


def _is_vec(value):
    return type(value).__name__.startswith("vec")


def _comparable(value, state):
    """A value that is equal in equal positions, and that later changes leave as it is."""
    if isinstance(value, Card):
        return "card", value.index
    if isinstance(value, Frame):
        return "frame", list(state.frames).index(value)
    if isinstance(value, Definition):
        return "definition", value.id, value.name
    if isinstance(value, list) or _is_vec(value):
        return [_comparable(item, state) for item in value]
    return value.copy() if isinstance(value, dict | set) else value


# Reading the source, since a compiled class keeps no annotations.


@cache
def _syntax(module):
    source = Path(sys.modules[module].__file__)
    if source.suffix != ".py":  # a compiled module's `__file__` is not where it lies
        package, _, name = module.rpartition(".")
        source = Path(sys.modules[package].__path__[0], f"{name}.py")
    return ast.parse(source.read_text(encoding="utf-8"))


@cache
def _class_syntax(cls):
    if not hasattr(sys.modules[cls.__module__], "__file__"):
        return ast.parse("")
    classes = [n for n in ast.walk(_syntax(cls.__module__)) if isinstance(n, ast.ClassDef)]
    return next(node for node in classes if node.name == cls.__name__)


@cache
def _declared(cls):
    """Each attribute that any method of the class gives to `self`, with its annotation or None."""
    found = {}
    for node in ast.walk(_class_syntax(cls)):
        target = node.target if isinstance(node, ast.AnnAssign) else node
        is_set = isinstance(target, ast.Attribute) and isinstance(target.ctx, ast.Store)
        if is_set and ast.unparse(target.value) == "self":
            found[target.attr] = found.get(target.attr) or getattr(node, "annotation", None)
    return found


def _declaration(cls, attribute):
    base = next((c for c in reversed(cls.__mro__) if attribute in _declared(c)), cls)
    return f"{base.__name__}.{attribute}", _declared(base).get(attribute), base.__module__


def _head(annotation):
    return ast.unparse(annotation).partition("[")[0] if annotation else ""


def _arguments(annotation):
    inside = getattr(annotation, "slice", None)
    return getattr(inside, "elts", [inside] if inside else [])


def _item_type(annotation):
    return next(iter(_arguments(annotation)), None)


def _unwrap(annotation):
    marks = set()
    while _head(annotation) in ("Final", "NotCopied"):
        marks.add(_head(annotation))
        annotation = getattr(annotation, "slice", None)
    return marks, annotation


def _sample(annotation, module, size=1):
    """A value of the annotated type, which a compiled class insists on."""
    if isinstance(annotation, ast.BinOp):  # `X | None`
        return _sample(annotation.left, module) if size else None
    head = _head(annotation)
    if head in ("list", "set", "frozenset", "tuple", "dict"):
        parts = [part for part in _arguments(annotation) * size if ast.unparse(part) != "..."]
        items = [_sample(part, module) for part in parts]
        containers = {"list": list, "set": set, "frozenset": frozenset, "tuple": tuple}
        return containers[head](items) if head in containers else dict([items] * size)
    if head in SAMPLES or not head:
        return SAMPLES[head or "int"]
    return _instance(_class_named(head, module))


def _class_named(name, module):
    for node in ast.walk(_syntax(module)):  # the import may be for the type checker alone
        if isinstance(node, ast.ImportFrom) and name in [alias.name for alias in node.names]:
            module = node.module
    return getattr(sys.modules[module], name)


def _instance(cls):
    for base in cls.__mro__:
        for method in _class_syntax(base).body:
            if getattr(method, "name", "") == "__init__":
                required = method.args.args[1 : len(method.args.args) - len(method.args.defaults)]
                return cls(*[_sample(arg.annotation, base.__module__, 0) for arg in required])
    return cls()
