"""This module splits a line of a designer's English into the grammar's tokens."""

import re
import unicodedata
from collections.abc import Collection

from lark import Token

_TOKEN = re.compile(
    r"""["「](?P<QUOTED>[^"」]+)["」]
      | (?P<REMARK>\((?![^()]*(?:once|turn\b))(?:[^()\s,]+\s+){2}[^()]*\)(?=\s*(?:$|[.,])))
      | (?P<NUMBER>[0-9]{1,3}(?:,000)+|[0-9]+)
      | (?P<word>non-|(?:it|that)'s\b|'s\b|(?<=s)'(?=\ )|[<>]=|->|--|and/or
          |[a-z]+(?:'(?:t|ve|re)\b)?|[^\W\da-z_]+|[^\s{}])""",
    re.VERBOSE | re.IGNORECASE,
)
_SIGNS = str.maketrans("’“”−–—―・【】[]。、", '\'""-----()().,')
_SPELLINGS = {
    "can't": "cannot",
    "doesn't": "does not",
    "don't": "do not",
    "isn't": "is not",
    "aren't": "are not",
    "wasn't": "was not",
    "didn't": "did not",
    "haven't": "have not",
    "hasn't": "has not",
    "it's": "it is",
    "that's": "that is",
    "they're": "they are",
    "you've": "you have",
    "colour": "color",
    "colours": "colors",
    "colourless": "colorless",
    "library": "deck",
    "'": "'s",
    "t": "tap",
    "--": "-",
    "->": ":",
    "→": ":",
    "≤": "<=",
    "≥": ">=",
    "•": "-",
    "he": "it",
    "she": "it",
    "him": "it",
    "his": "its",
    "cardname": "~",
}


def plain(line: str) -> str:
    """Returns the line with full-width and typographic signs in their plain forms, one for one."""
    letters = (unicodedata.normalize("NFKC", letter) for letter in line)
    same_length = (new if len(new) == 1 else old for new, old in zip(letters, line, strict=True))
    return "".join(same_length).translate(_SIGNS)


def tokenize(line: str, name: str, known: Collection[str]) -> list[Token]:
    """A word that is not `known` is a `NAME`, and the card's own name is `~`."""
    tokens: list[Token] = []
    line = plain(line)
    is_a_word = all(word in known for word in name.lower().split())
    flags = 0 if is_a_word else re.IGNORECASE
    own_name = re.compile(rf"(?<!\w){re.escape(plain(name))}(?!\w)(?! tokens?\b)", flags)
    at = 0
    while match := _TOKEN.search(line, at):
        start, at = match.span()
        kind = str(match.lastgroup)
        text = match[kind]
        words = [text.replace(",", "") if kind == "NUMBER" else text]
        named = own_name.match(line, start)
        if named and not (is_a_word and _is_a_common_word(name, start)):
            kind, words, at = "word", ["~"], named.end()
        elif kind == "word":
            words = _SPELLINGS.get(text.lower(), text.lower()).split()
            if words[0] not in known and text[0].isalpha():
                kind, words = "NAME", [text]
        tokens += [
            Token(word if kind == "word" else kind, word, start_pos=start, end_pos=at)
            for word in words
        ]
    return tokens


def _is_a_common_word(name: str, start: int) -> bool:
    """A card called Counter, or `draw`, does not mean itself by that word."""
    return " " not in name or name.islower()
