"""This module splits ability text, and the literal parts of forms, into tokens."""

import re
from typing import NamedTuple

# Terminals whose text is a value. Every other token is a literal word or sign.
NUMBER = "number"
QUOTED = "quoted"
LETTER = "letter"
SYMBOLS = "symbols"
LITERAL = "literal"

_TOKEN = re.compile(
    r"""(?P<number>[0-9]+)
      | (?P<quoted>"[^"]*"|「[^」]*」)
      | (?P<symbols>(?:\{[^{}\s]+\})+)
      | (?P<letter>(?<![^\W\d_])[A-W](?![^\W\d_]))
      | (?P<literal>[^\W\d_](?:[^\W\d_]|')*|[<>!]=|\S)""",
    re.VERBOSE,
)


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


def tokenize(text: str) -> list[Token]:
    return [
        Token(str(match.lastgroup), match.group(), match.start(), match.end())
        for match in _TOKEN.finditer(text)
    ]
