"""This module makes a Lark grammar of rules of English, each with its translation.

A form is words and slots. `a|b` offers two spellings, `[some words]` may be missing, `{thing}` is a
phrase of that category, and `{thing?}` may be missing. A slot in capitals is one token, whose text
is its value. A translation is a template or a function, and either must use every slot, so that no
part of a sentence can be dropped.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from string import Formatter
from typing import Any, Protocol, TypeVar

import lark

from sim.notation.earley import Forest, RuleParser, Symbol, derivations_of, token_of

MAX_READINGS = 200

Translation = Callable[..., Any]
_T = TypeVar("_T", bound=Translation)
_PIECE = re.compile(r"\[[^\]]*\]|\S+")


class Surroundings(Protocol):
    """A translation's context is told the first word of its phrase, and those on either side."""

    word_before: str
    first_word: str
    next_word: str


class UnparsedError(Exception):
    """No rule goes on with the token at this position, which may be past the last."""

    def __init__(self, at: int) -> None:
        self.at = at


class TooManyReadingsError(Exception):
    pass


@dataclass(frozen=True)
class Rule:
    category: str
    form: str
    translate: Translation
    """A function of the context and then each slot's value, which is None for a missing one."""

    @cached_property
    def slots(self) -> int:
        return self.form.count("{")

    @cached_property
    def needs(self) -> list[str]:
        """Returns the categories of the slots that cannot be missing."""
        return re.findall(r"\{(\w+)\}", self.form)


@dataclass(frozen=True)
class Tree:
    rule: Rule
    children: tuple[Tree | lark.Token, ...]
    slots: tuple[int | None, ...]
    """For each symbol of the rule as it was matched, the slot that it fills."""

    def meaning(self, context: Surroundings, word_before: str = "", next_word: str = "") -> Any:
        """Translates from left to right, the order in which a reader meets the pronouns."""
        values: list[Any] = [None] * self.rule.slots
        words = [*(_word_at(child, 0) for child in self.children), next_word]
        before = word_before
        for child, slot, after in zip(self.children, self.slots, words[1:], strict=True):
            if slot is not None:
                values[slot] = (
                    child.meaning(context, before, after) if isinstance(child, Tree) else str(child)
                )
            before = _word_at(child, -1)
        context.word_before, context.first_word, context.next_word = (
            word_before,
            words[0],
            next_word,
        )
        return self.rule.translate(context, *values)


def _word_at(branch: Tree | lark.Token, end: int) -> str:
    return _word_at(branch.children[end], end) if isinstance(branch, Tree) else str(branch)


class RuleSet(list[Rule]):
    def rule(self, category: str, *forms: str) -> Callable[[_T], _T]:
        def register(translate: _T) -> _T:
            self.extend(Rule(category, form, translate) for form in forms)
            return translate

        return register

    def templates(self, category: str, translations: Mapping[str, str]) -> None:
        for form, template in translations.items():
            check_template(form, template)
            self.rule(category, form)(_filling(template))

    def same(self, category: str, *forms: str) -> None:
        """Adds forms that mean what their one slot does."""
        self.rule(category, *forms)(lambda _, value: value)

    def constant(self, category: str, form: str, value: object) -> None:
        self.rule(category, form)(lambda _: value)

    def spellings(self, category: str, value: object, *forms: str) -> None:
        """Adds forms that all mean one value."""
        self.rule(category, *forms)(lambda _, *_idioms: value)

    def listed(self, category: str, item: str, *joints: str) -> None:
        """Adds the rules for a list of one or more items, with any of `joints` between them."""
        self.rule(category, f"{{{item}}}")(lambda _, only: [only])
        longer = [f"{{{category}}} {joint} {{{item}}}" for joint in joints]
        self.rule(category, *longer)(lambda _, earlier, last: [*earlier, last])


def check_template(form: str, template: str) -> None:
    used = {field.partition(".")[0] for _, field, _, _ in Formatter().parse(template) if field}
    if used != {str(slot) for slot in range(form.count("{"))}:
        raise ValueError(f"{template!r} does not use each slot of {form!r}")


def fill(template: str, *slots: Any) -> str:
    return template.format(*(slot if slot is not None else "" for slot in slots)).strip()


def _filling(template: str) -> Translation:
    return lambda _, *slots: fill(template, *slots)


def _expansions(form: str) -> Iterator[list[tuple[Symbol, int | None]]]:
    choices: list[list[list[tuple[Symbol, int | None]]]] = []
    slots = itertools.count()
    for piece in _PIECE.findall(form):
        name = piece.strip("{?}")
        symbols: list[tuple[Symbol, int | None]]
        if piece[0] == "{":
            symbols = [(Symbol(name, name.isupper()), next(slots))]
        else:
            symbols = [(Symbol(word, True), None) for word in piece.strip("[]").split()]
        choices.append([symbols, []] if piece.endswith(("]", "?}")) else [symbols])
    for chosen in itertools.product(*choices):
        if any(chosen):
            yield [symbol for symbols in chosen for symbol in symbols]


class RuleGrammar:
    def __init__(self, rules: Iterable[Rule]) -> None:
        productions: dict[str, tuple[str, list[Symbol]]] = {}
        self._sources: dict[str, tuple[Rule, tuple[int | None, ...]]] = {}
        for source in rules:
            for expansion in _expansions(source.form):
                symbols, slots = zip(*expansion, strict=True)
                name = str(len(productions))
                productions[name] = source.category, list(symbols)
                self._sources[name] = source, slots
        self._parser = RuleParser(productions)
        self.token_types = self._parser.token_types

    def parse(
        self, tokens: Sequence[lark.Token], start: str, is_thorough: bool = False
    ) -> list[Tree]:
        """Returns every way in which the grammar derives all of the tokens."""
        try:
            forest = self._parser.parse(tokens, start, is_thorough)
        except lark.UnexpectedToken as error:
            at = next(n for n, token in enumerate(tokens) if token is error.token)
            raise UnparsedError(at) from None
        except lark.UnexpectedEOF:
            raise UnparsedError(len(tokens)) from None
        return [tree for (tree,) in self._derivations(forest, {})]

    def first_fault(self, tokens: Sequence[lark.Token], start: str) -> int | None:
        """Returns the position of the first token with which no rule goes on, if there is one."""
        try:
            self.parse(tokens, start, is_thorough=True)
        except UnparsedError as error:
            return error.at
        except TooManyReadingsError:
            pass
        return None

    def _derivations(self, node: Forest, seen: dict[int, list[Any]]) -> list[tuple[Any, ...]]:
        if (token := token_of(node)) is not None:
            return [(token,)]
        if id(node) not in seen:
            found: list[tuple[Any, ...]] = []
            for way in derivations_of(node):
                source, slots = self._sources[way.rule]
                for sides in itertools.product(*(self._derivations(p, seen) for p in way.parts)):
                    parts = sum(sides, ())
                    found.append((Tree(source, parts, slots),) if way.is_whole else parts)
            if len(found) > MAX_READINGS:
                raise TooManyReadingsError
            seen[id(node)] = found
        return seen[id(node)]
