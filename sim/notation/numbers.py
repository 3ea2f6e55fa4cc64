"""This module finds the numbers in the tree of an ability, and writes one of them anew."""

from collections.abc import Iterator
from typing import NamedTuple

from sim.engine.game import Game
from sim.engine.spec import CardSpec
from sim.notation.parse_cache import parse_cache_of
from sim.notation.phrases import Phrase, SlotContent, Value
from sim.notation.tokens import NUMBER, tokenize


class Line(NamedTuple):
    """A line is one of a card's texts in the notation."""

    field: str
    position: int | None
    """Its position among the card's abilities. A field that holds one text has none."""
    text: str

    @property
    def name(self) -> str:
        return self.field if self.position is None else f"ability{self.position + 1}"


class Number(NamedTuple):
    value: int
    form: str
    """The form of the smallest phrase around it that has a word, such as `draw {amount}`."""
    before: str
    after: str

    def line_with(self, value: int) -> str:
        return f"{self.before}{value}{self.after}"


def lines_of(card: CardSpec) -> list[Line]:
    abilities = [Line("abilities", i, text) for i, text in enumerate(card.abilities)]
    worded = [Line(field, None, getattr(card, field)) for field in card.worded_fields]
    return [line for line in (*abilities, *worded) if line.text]


def numbers_in(game: Game, line: Line) -> list[Number]:
    """Returns the numbers from left to right. A digit in a name or a symbol is not one."""
    category = line.field if line.position is None else "ability"
    phrase = parse_cache_of(game.vocabulary).parse(category, line.text)
    text = phrase.text
    tokens = [token for token in tokenize(text) if token.kind == NUMBER]
    return [
        Number(int(token.text), form, text[: token.start], text[token.end :])
        for token, form in zip(tokens, _forms_around(phrase, ""), strict=True)
    ]


def _forms_around(content: SlotContent, form: str) -> Iterator[str]:
    if isinstance(content, Phrase):
        has_word = any(map(str.isalpha, content.text))
        for slot in content.slots:
            yield from _forms_around(slot, content.word.form if has_word else form)
    elif isinstance(content, tuple):
        for item in content:
            yield from _forms_around(item, form)
    elif isinstance(content, Value) and content.category == NUMBER:
        yield form
