"""This module makes a Lark grammar from a vocabulary's forms, and finds phrases in a text."""

from __future__ import annotations

import re
import unicodedata
from functools import cache
from typing import Any

import lark

from sim.engine.errors import InputError, did_you_mean
from sim.engine.vocabulary import Vocabulary, Word
from sim.messages import Message, _, listed, sentences
from sim.notation.earley import GrammarParser
from sim.notation.forest import Branch, Tree, only_tree
from sim.notation.phrases import CARD, NotNotationError, Phrase, SlotContent, Value
from sim.notation.tokens import LETTER, LITERAL, NUMBER, QUOTED, SYMBOLS, Token, tokenize

MAX_TOKENS = 250
MAX_NESTING = 12
MAX_NUMBER = 1_000_000

_BUILT_IN = {
    NUMBER: "NUMBER",
    QUOTED: "QUOTED",
    LETTER: "LETTER",
    SYMBOLS: "SYMBOLS",
    CARD: "QUOTED",
}
_VALUES = {
    "NUMBER": _("a number"),
    "QUOTED": _("a quoted name"),
    "LETTER": _("a capital letter"),
    "SYMBOLS": _("symbols in braces"),
}
_UNKNOWN = "UNKNOWN"
_MOST_EXPECTED = 14
_SLOT = re.compile(r"\{([a-z_]+)([?*]|/[^}]+)?\}")


@cache
def grammar_of(vocabulary: Vocabulary) -> Grammar:
    return Grammar(vocabulary)


class Grammar:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._words = _usable(vocabulary.words())
        self._lacking = vocabulary.lacking
        self._terminals: dict[str, str] = {}
        self._lists: dict[str, str] = {}
        self._spellings: dict[tuple[str, ...], str] = {}
        rules: dict[str, list[str]] = {}
        for number, word in enumerate(self._words):
            rules.setdefault(word.category, []).append(f"{self._expansion(word)} -> w{number}")
        source = [f"{category}: " + "\n | ".join(forms) for category, forms in rules.items()]
        source += [f"{name}: {body}" for name, body in self._lists.items()]
        source += [f"{name}: {' | '.join(texts)}" for texts, name in self._spellings.items()]
        source.append(f"%declare NUMBER QUOTED LETTER SYMBOLS {' '.join(self._terminals.values())}")
        self._parser = GrammarParser("\n".join(source), list(rules))

    def parse(self, category: str, written: str) -> Phrase:
        text = " ".join(_half_width(written).split())
        tokens = tokenize(text)
        _check_size(tokens)
        for token in tokens:
            if token.text in self._lacking and token.text not in self._terminals:
                raise NotNotationError(0, self._lacking[token.text])
        try:
            forest = self._parser.parse([self._lark_token(t) for t in tokens], category)
        except lark.UnexpectedToken as error:
            position, word = error.token.start_pos or 0, str(error.token.value)
            raise NotNotationError(
                position, self._misplaced(word, text[:position].rstrip(), error)
            ) from None
        except lark.UnexpectedEOF as error:
            cause = sentences(_("it ends too soon."), self._expected(error.expected))
            raise NotNotationError(len(text), cause) from None
        return self._phrase(only_tree(forest), text)

    def _expansion(self, word: Word) -> str:
        symbols: list[str] = []
        position = 0
        for slot in _SLOT.finditer(word.form):
            symbols += self._literals(word.form[position : slot.start()])
            symbols.append(self._slot(slot[1], slot[2] or ""))
            position = slot.end()
        return " ".join(symbols + self._literals(word.form[position:]))

    def _literals(self, text: str) -> list[str]:
        symbols: list[str] = []
        choices: list[str] = []
        tokens = [token.text for token in tokenize(text)]
        for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
            if token != "|":
                choices.append(self._terminals.setdefault(token, f"T{len(self._terminals)}"))
                if following != "|":
                    symbols.append(self._one_of(tuple(choices)))
                    choices = []
        return symbols

    def _one_of(self, terminals: tuple[str, ...]) -> str:
        if len(terminals) == 1:
            return terminals[0]
        return self._spellings.setdefault(terminals, f"_spelling{len(self._spellings)}")

    def _slot(self, category: str, repeat: str) -> str:
        symbol = _BUILT_IN.get(category, category)
        if category in _BUILT_IN:
            self._lists[f"value_{category}"] = symbol
            symbol = f"value_{category}"
        if not repeat:
            return symbol
        if repeat.startswith("/"):
            between = " ".join(self._literals(repeat[1:]))
            name = f"list_{category}_{between.lower().replace(' ', '_')}"
            self._lists[name] = f"{symbol} ({between} {symbol})*"
        else:
            name = f"{'list' if repeat == '*' else 'optional'}_{category}"
            self._lists[name] = symbol + repeat
        return name

    def _lark_token(self, token: Token) -> lark.Token:
        kind = self._terminals.get(token.text) if token.kind == LITERAL else _BUILT_IN[token.kind]
        return lark.Token(kind or _UNKNOWN, token.text, start_pos=token.start, end_pos=token.end)

    def _misplaced(self, word: str, read: str, error: lark.UnexpectedToken) -> Message:
        if error.token.type == _UNKNOWN:
            fix = did_you_mean(word, filter(str.isalpha, self._terminals)) if word.isalpha() else ""
            fix = fix or _(" Names of cards and traits go in quotes.")
            return _("{word!r} is not a word of this game.{fix}", word=word, fix=fix)
        cause = (
            _("{word!r} cannot come after {read!r}.", word=word, read=read)
            if read
            else _("{word!r} cannot come at the start.", word=word)
        )
        return sentences(cause, self._expected(error.expected))

    def _expected(self, terminals: Any) -> Message:
        names = {name: repr(text) for text, name in self._terminals.items()}
        names |= _VALUES
        choices = sorted({names[name] for name in terminals if name in names})
        if not choices:
            return _("The sentence is complete before it: join effects with ';'.")
        words, more = listed(choices[:_MOST_EXPECTED]), len(choices) - _MOST_EXPECTED
        if more > 0:
            return _("What can come there: {words}, and {more} more.", words=words, more=more)
        return _("What can come there: {words}.", words=words)

    def _phrase(self, tree: Tree, text: str) -> Phrase:
        slots = tuple(self._content(child, text) for child in _subtrees(tree))
        return Phrase(self._words[int(tree.data[1:])], _span(tree, text), slots)

    def _content(self, tree: Tree, text: str) -> SlotContent:
        kind = tree.data.partition("_")[0]
        if kind == "list":
            return tuple(self._item(child, text) for child in _subtrees(tree))
        if kind == "optional":
            return next((self._item(child, text) for child in _subtrees(tree)), None)
        return self._item(tree, text)

    def _item(self, tree: Tree, text: str) -> Phrase | Value:
        kind, _sign, category = tree.data.partition("_")
        return (
            Value(category, str(tree.children[0])) if kind == "value" else self._phrase(tree, text)
        )


def _usable(words: list[Word]) -> list[Word]:
    """Drops the words that need a category for which this game has no word."""
    while True:
        categories = {word.category for word in words} | set(_BUILT_IN)
        kept = [
            w for w in words if all(slot in categories for slot, _repeat in _SLOT.findall(w.form))
        ]
        if len(kept) == len(words):
            return kept
        words = kept


def _half_width(text: str) -> str:
    """Turns full-width signs and digits into their plain forms, outside quotes."""
    pieces = re.split(r'("[^"]*"|「[^」]*」)', text.replace("“", '"').replace("”", '"'))
    pieces[::2] = [unicodedata.normalize("NFKC", piece) for piece in pieces[::2]]
    return "".join(pieces)


def _check_size(tokens: list[Token]) -> None:
    if len(tokens) > MAX_TOKENS:
        raise InputError(
            _("it has over {most} words. Split it into several abilities.", most=MAX_TOKENS)
        )
    depth = 0
    for token in tokens:
        depth += (token.text == "(") - (token.text == ")")
        if depth > MAX_NESTING:
            raise InputError(
                _("its brackets nest over {most} deep. Simplify it.", most=MAX_NESTING)
            )
        if token.kind == NUMBER and (len(token.text) > 20 or int(token.text) > MAX_NUMBER):
            raise InputError(
                _(
                    "{number} is too large. Use a number up to {most}.",
                    number=token.text,
                    most=MAX_NUMBER,
                )
            )


def _subtrees(tree: Tree) -> list[Tree]:
    return [child for child in tree.children if isinstance(child, lark.Tree)]


def _edge(tree: Branch, step: int) -> lark.Token | None:
    if isinstance(tree, lark.Token):
        return tree
    return next((token for c in tree.children[::step] if (token := _edge(c, step))), None)


def _span(tree: Tree, text: str) -> str:
    first, last = _edge(tree, 1), _edge(tree, -1)
    return text[first.start_pos : last.end_pos] if first and last else ""
