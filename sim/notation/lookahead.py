"""This module makes Lark's Earley parser predict only the rules that the text could match.

Left alone it predicts every rule of a category at every word, which is most of its time.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import lark


class Lookahead:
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
        self._next = ""
        self._predicted: set[str] = set()

    def parse(self, tokens: Sequence[lark.Token], start: str) -> Any:
        """Returns the forest of readings. Errors name only the expected words that are present."""
        self._tokens = tokens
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
        self._ahead, self._next, self._predicted = set(ahead), "".join(ahead[:1]), set()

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
