"""This module splits a host's text into the compiler's lines and tokens."""

import re
from collections.abc import Collection, Iterator, Sequence

from lark import Token

from sim.magic.oracle import tokens as oracle
from sim.magic.oracle.lexicon import SINGULAR, TYPE_OF_SUBTYPE

_RESULTS = r"(\d+)(?:\s*(?:[-–—]|to|or)\s*(\d+)|\s*(\+|or (?:more|higher)))?"
_ROW = re.compile(
    rf"(?:[.:;,/—–•]\s*|\s-\s)+(?:(?:[Oo]n (?:a )?(?:roll of )?){_RESULTS}\s*[,:]"
    rf"|{_RESULTS}\s*(?:[:|=)]|[-–—]\s|\.\s(?=[A-Z])))\s*"
)
_DIE = re.compile(r"\b[Rr]olls? (?:a |an |one |1)?(?:[dD]\d+|(?:[\w]+-sided )?die)\b")
_ASIDE = re.compile(r"\s*\(([^()]*[^().\"])\)")
"""Words in brackets that are no whole sentence, and so no reminder."""
_BULLET = re.compile(r"^[-*・]\s+(?=[A-Za-z])")
_ZONES = ("hand", "hands", "graveyard", "graveyards", "library", "libraries")
_CHAPTERS = re.compile(r"^([IV]+(?:, ?[IV]+)*)\s*[-–:]\s+")
_MODES = re.compile(r"\b([Cc]hoose one)\s*[:—–-]\s*(?=[^•]*; or )(.*)")
_SPELLINGS = {
    "cannot": "can't",
    "cardname": oracle.SELF,
    "start": "beginning",
    "mayor": "commander",
    "mayors": "commanders",
    "colour": "color",
    "colourless": "colorless",
    "deck": "library",
    "horde": "enemy",
    "highest": "greatest",
    "–": "—",
}


def with_tables_joined(lines: Sequence[str]) -> list[str]:
    """Returns the lines, with each row of a die's table joined to the line of its roll."""
    found: list[str] = []
    for line in lines:
        if found and _DIE.search(found[-1]) and _ROW.match(f".{line.lstrip('•-* ')}"):
            found[-1] = f"{found[-1].rstrip('.:;,')}. {line.lstrip('•-* ')}"
        else:
            found.append(line)
    return found


def as_printed(written: str, is_spell: bool) -> str:
    """Returns a line with the signs that a printed card has for asides, modes and chapters."""
    line = _ASIDE.sub(r", \1", written.replace("“", '"').replace("”", '"'))
    line = _MODES.sub(lambda m: f"{m[1]} — • {re.sub('; (or )?', '. • ', m[2])}", line)
    line = _CHAPTERS.sub(r"\1 — ", _BULLET.sub("• ", line))
    return f"{line}." if is_spell and line[-1].isalnum() else line


def tokenize(
    known: Collection[str], is_boss: bool, subtypes: Collection[str], line: str
) -> list[Token]:
    """`subtypes` are those of the user's own cards. To a boss, a player is one of the city's."""
    tokens = list(_with_sides(list(_with_rows(line)), is_boss))
    if not tokens or tokens[-1].type != ".":
        tokens.append(Token(".", "."))
    own = {name.lower(): name for name in subtypes}
    found: list[Token] = []
    for at, token in enumerate(tokens):
        ahead = [later.type for later in tokens[at + 1 : at + 4]]
        names_a_token = not {"token", "tokens"}.isdisjoint(ahead)
        if token == "Citizen" and not names_a_token:
            word = "citizens" if token.type == "SUBTYPES" else "citizen"
        elif is_boss and token.type == "player" and found[-1:] in (["each"], ["target"], ["a"]):
            found[-1] = Token("an", "an") if found[-1] == "a" else found[-1]
            word = "opponent"
        elif is_boss and token.type == "the" and found[-1:] == ["attacks"] and ahead[0] == "boss":
            word = "this"
        elif token.type == "reveals" and found[-1:] == ["enemy"] and "hand" not in ahead:
            word = "casts"  # the enemy casts all that it reveals
        elif token.type == token.value:
            word = _SPELLINGS.get(token.type, token.type)
        elif token.type == "SUBTYPES" and found[-1:] in (["a"], ["another"], ["each"]):
            found.append(Token("SUBTYPE", token.value))  # as is left of "one of your Elves"
            continue
        else:
            found.append(token)
            continue
        found.append(Token(word, word) if word in known else _subtype(word, own, names_a_token))
    return found


def _with_sides(tokens: list[Token], is_boss: bool) -> Iterator[Token]:
    """As in the variant's rules, "each player" is the city's, and what they have is the city's."""
    words = ["", "", *(token.type for token in tokens), "", ""]
    for at, token in enumerate(tokens):
        before, word, after = words[at : at + 2], words[at + 2], words[at + 3 : at + 5]
        has_cards = after[0] in ("controls", "casts") or (after[0] == "'s" and after[1] in _ZONES)
        is_each = before[1] == "each" and before[0] != "for" and (after[0] != "'s" or has_cards)
        is_subject = before[0] in ("when", "whenever") and before[1] == "a" and after[0] != "'s"
        if word == "player" and (after[1] == "dispatch" or not is_boss) and (is_each or is_subject):
            yield from (Token("city", "city"), token)
        elif [before[1], word, after[0]] == ["each", "other", "player"]:
            continue
        elif [*before, word] == ["each", "other", "player"]:
            yield Token("teammate", "player")
        elif [*before, word] == ["blocked", "by", "dispatched"]:
            yield Token("dispatchable", "dispatched")  # it is not blocking yet
        elif word == "city" and has_cards:
            yield Token("players", "city")
        else:
            yield token


def _subtype(word: str, own: dict[str, str], names_a_token: bool) -> Token:
    """A word that the grammar lacks may be a subtype in lower case, or one of the host's own."""
    name = word.capitalize()
    if name in TYPE_OF_SUBTYPE or word in own or (names_a_token and word.isalpha()):
        return Token("SUBTYPE", own.get(word, name))
    if name in SINGULAR or (word.endswith("s") and word[:-1] in own):
        return Token("SUBTYPES", SINGULAR.get(name) or own[word[:-1]])
    return Token(word, word)


def _with_rows(line: str) -> Iterator[Token]:
    """Yields the compiler's tokens, and a `ROW` for the results that begin each row of a table."""
    at = 0
    if die := _DIE.search(line):
        for row in _ROW.finditer(line, die.end()):
            low, high, is_open = row.groups()[:3] if row[1] else row.groups()[3:]
            if high and " or " in row[0] and int(high) != int(low) + 1:
                continue
            yield from oracle.tokenize(line[at : row.start()])
            yield Token(".", ".")
            yield Token("ROW", f"{low}-{high or ('' if is_open else low)}")
            at = row.end()
    yield from oracle.tokenize(line[at:])


def span_of(line: str, tokens: Sequence[Token], at: int) -> tuple[int, int]:
    """Returns where a token stands in the line, or the line's end for the last full stop."""
    start = end = 0
    for token in tokens[: at + 1]:
        found = re.compile(re.escape(token.value), re.IGNORECASE).search(line, end)
        if found and (token is tokens[min(at, len(tokens) - 1)] or found.start() - end < 25):
            start, end = found.span()
    return (len(line), len(line)) if at >= len(tokens) - 1 else (start, end)
