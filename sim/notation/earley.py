"""This module drives Lark's Earley parser, and is the only one that reaches into Lark.

Left alone, the parser predicts every rule of a category at every word, which is most of its time.
Here it predicts only the rules that the text could match.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from threading import Lock
from typing import Any, NamedTuple

import lark
from lark.common import LexerConf, ParserConf
from lark.grammar import NonTerminal, Rule, Terminal
from lark.lexer import Lexer
from lark.parsers import earley
from lark.parsers.earley_forest import TokenNode

Forest = Any
"""A node of the forest of all readings, which `token_of` and `derivations_of` take apart."""


class Symbol(NamedTuple):
    name: str
    is_terminal: bool


class Derivation(NamedTuple):
    """This is one way in which a rule matches a stretch of the text."""

    rule: str
    parts: list[Forest]
    is_whole: bool
    """False for the first symbols of a rule, which belong to the derivation above."""


def token_of(node: Forest) -> lark.Token | None:
    return node.token if isinstance(node, TokenNode) else None


def derivations_of(node: Forest) -> list[Derivation]:
    is_whole = not node.is_intermediate
    return [
        Derivation(str(way.rule.alias or way.rule.origin.name), way.children, is_whole)
        for way in node
    ]


class GrammarParser:
    """This parser takes a grammar in Lark's language, whose terminals are only declared."""

    def __init__(self, source: str, starts: list[str]) -> None:
        self._lark = lark.Lark(source, start=starts, lexer=_Pretokenized, ambiguity="forest")
        self._lookahead = _Lookahead(self._lark.parser.parser, self._lark.rules)
        self._lock = Lock()

    def parse(self, tokens: Any, start: str) -> Forest:
        with self._lock:
            try:
                return self._lookahead.parse(tokens, start)
            except lark.UnexpectedInput:  # only the whole grammar knows all that could have come
                return self._lark.parse(tokens, start)


class _Pretokenized(Lexer):
    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, tokens: Any, *_context: Any) -> Iterator[lark.Token]:
        yield from tokens


class RuleParser:
    """This parser takes named rules, each a category and one or more symbols.

    Given them itself, Lark would spend most of a second on FOLLOW sets that Earley does not use.
    """

    def __init__(self, rules: dict[str, tuple[str, list[Symbol]]]) -> None:
        productions = [
            Rule(NonTerminal(category), list(map(_lark_symbol, expansion)), alias=name)
            for name, (category, expansion) in rules.items()
        ]
        symbols = {symbol for production in productions for symbol in production.expansion}
        accepted = {s.name: set(s.name.split("|")) for s in symbols if s.is_term}
        self.token_types: set[str] = set().union(*accepted.values())
        parser = earley.Parser(
            LexerConf([], re),
            ParserConf([], {}, []),
            lambda terminal, token: token.type in accepted[terminal.name],
            tree_class=None,
        )
        parser.TERMINALS = {symbol for symbol in symbols if symbol.is_term}
        parser.NON_TERMINALS = symbols - parser.TERMINALS
        first = parser.FIRST = defaultdict(set, {symbol: {symbol} for symbol in parser.TERMINALS})
        leads = {(production.origin, production.expansion[0]) for production in productions}
        while behind := [(whole, lead) for whole, lead in leads if not first[lead] <= first[whole]]:
            for whole, lead in behind:
                first[whole] |= first[lead]
        self._lookahead = _Lookahead(parser, productions)
        self._lock = Lock()

    def parse(self, tokens: Sequence[lark.Token], start: str, is_thorough: bool = False) -> Forest:
        """A thorough parse is slower, and fails only at a token with which no rule goes on."""
        with self._lock:
            return self._lookahead.parse(tokens, start, self.token_types if is_thorough else set())


def _lark_symbol(symbol: Symbol) -> Terminal | NonTerminal:
    return Terminal(symbol.name) if symbol.is_terminal else NonTerminal(symbol.name)


class _Lookahead:
    """This class stands in for a parser's table of predictions, and feeds the parser tokens.

    A terminal's name lists the types of token that it accepts, with `|` between them.
    """

    def __init__(self, parser: Any, rules: Sequence[Any]) -> None:
        self._parser = parser
        self._everything = parser.predictions
        self._rules: dict[str, list[tuple[Any, set[str] | None, list[set[str]]]]] = {}
        starts = {symbol: _types(first) for symbol, first in parser.FIRST.items()}
        for rule in rules:
            first: set[str] | None = set()
            for symbol in rule.expansion:
                first = (first or set()) | starts[symbol]
                if symbol not in parser.NULLABLE:
                    break
            else:
                first = None
            needed = [starts[symbol] for symbol in rule.expansion if symbol.is_term]
            self._rules.setdefault(rule.origin.name, []).append((rule, first, needed))
        self._by_next: dict[tuple[str, str], list[tuple[Any, list[set[str]]]]] = {}
        self._tokens: Sequence[lark.Token] = ()
        self._ahead: set[str] = set()
        self._assumed: Set[str] = frozenset()
        self._next = ""
        self._predicted: set[str] = set()

    def parse(
        self, tokens: Sequence[lark.Token], start: str, assumed: Set[str] = frozenset()
    ) -> Any:
        """Returns the forest of readings. Only words that are present or `assumed` are expected."""
        self._tokens, self._assumed = tokens, assumed
        self._look_from(0)
        self._parser.predictions = self
        try:
            return self._parser.parse(self, start)
        finally:
            self._parser.predictions = self._everything

    def lex(self, _expected: object) -> Iterator[lark.Token]:
        for position, token in enumerate(self._tokens):
            yield token
            self._look_from(position + 1)

    def _look_from(self, position: int) -> None:
        ahead = [token.type for token in self._tokens[position:]]
        self._ahead, self._next, self._predicted = (
            {*ahead, *self._assumed},
            "".join(ahead[:1]),
            set(),
        )

    def __getitem__(self, symbol: Any) -> list[Any]:
        name = symbol.name
        if name in self._predicted:
            return []
        self._predicted.add(name)
        key = name, self._next
        if key not in self._by_next:
            self._by_next[key] = [
                (rule, needed)
                for rule, first, needed in self._rules[name]
                if first is None or self._next in first
            ]
        lacks = self._ahead.isdisjoint
        return [rule for rule, needed in self._by_next[key] if not any(map(lacks, needed))]


def _types(terminals: Any) -> set[str]:
    return {name for terminal in terminals for name in terminal.name.split("|")}
