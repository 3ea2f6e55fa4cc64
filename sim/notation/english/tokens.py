"""This module splits a line of a designer's English into the grammar's tokens."""

import re
import unicodedata
from collections.abc import Collection, Sequence

from lark import Token

_TOKEN = re.compile(
    r"""["「](?P<QUOTED>[^"」]+)["」]
      | (?P<REMARK>\((?![^()]*(?:once|turn\b))(?:[^()\s,]+\s+){2}[^()]*\)(?=\s*(?:$|[.,])))
      | (?P<NUMBER>[0-9]{1,3}(?:,000)+|[0-9]+)
      | (?P<word>non-|(?:it|that|there)'s\b|'s\b|(?<=s)'(?=\ )|[<>]=|->|--|and/or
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
    "there's": "there is",
    "you're": "you are",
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


_COUNTERS = re.compile(r"(?i) (?:counters?|markers?)\b(?! ?[\d(+]| equal| damage)")
_NAMES_COUNTERS = {"life", "mana", "time", "turn", "level", "battle", "magic", "spell", "death"}
"""Words of the grammar's that can also be a counter's name, as can any word that it lacks."""
_DETERMINERS = (r"\d", "a", "an", "another", "other", "each", "all", "your", "target", "enemy")
_NOT_A_NOUN = "".join(rf"(?<!\b{word} )" for word in _DETERMINERS)
_BULLET = re.compile(r"(?:[-*•・●]|\(?[1-9a-c][.)])\s*(?=[A-Za-z])")
_GOES_ON = re.compile(r"(?i)(?:then|otherwise|if you do(?:n't| not)?,|the chosen|that|those)\W")
_GOES_ON_IN_A_SPELL = re.compile(r"(?i)(?:it|its|they|if (?:it|that|they))\b|.* instead\.?$")
_NAMES_WHAT_IT_ANSWERS = re.compile(r"(?i)[\w ]*\b(?:when|in response to|in answer to) [^,:.]*\.?$")
_COUNTS_COUNTERS = re.compile(r"(?i)(?:when|once) [\w ]*\b(?:has|there are) [^,]*counters\b")
_PUTS_COUNTERS = re.compile(r"(?i)\b(?:put|add|place|remove|gets?) [^,.]*counters?\b")


def paragraphs(lines: Sequence[str], is_spell: bool) -> list[str]:
    """Returns the lines, each joined by those that only go on with it, such as a list of modes."""
    found: list[str] = []
    for line in lines:
        last = found[-1].rstrip() if found else ""
        bullet = _BULLET.match(line)
        if bullet and "choose one" in last.lower():
            found[-1] = f"{last} - {line[bullet.end() :]}"
        elif last.endswith(":") or last.lower().rstrip(".") == "equip":
            found[-1] = f"{last.rstrip('.:')}: {line}"
        elif last and _goes_on(last, line, is_spell, lines):
            sentence = f"If {line.partition(' ')[2]}" if _COUNTS_COUNTERS.match(line) else line
            found[-1] = f"{last.rstrip('.')}. {sentence}"
        else:
            found.append(line)
    return found


def _goes_on(last: str, line: str, is_spell: bool, lines: Sequence[str]) -> bool:
    if _COUNTS_COUNTERS.match(line):  # only the one line that puts them can bring that about
        return [each for each in lines if _PUTS_COUNTERS.search(each)] == [last]
    in_a_spell = _GOES_ON_IN_A_SPELL.match(line) or _NAMES_WHAT_IT_ANSWERS.match(last)
    return bool(_GOES_ON.match(line) or (is_spell and in_a_spell))


def plain(line: str) -> str:
    """Returns the line with full-width and typographic signs in their plain forms, one for one."""
    letters = (unicodedata.normalize("NFKC", letter) for letter in line)
    same_length = (new if len(new) == 1 else old for new, old in zip(letters, line, strict=True))
    return "".join(same_length).translate(_SIGNS)


def _short_names(name: str, taken: Collection[str]) -> list[str]:
    """A card called "Vorrak, the Kiln's Breath" or "Oda Nobunaga" also goes by a part of that."""
    start = re.split(", | the | of ", name)[0]
    parts = [start, *start.split()]
    return [part for part in parts if part[:1].isupper() and part.lower() not in taken]


def tokenize(line: str, name: str, known: Collection[str], traits: Collection[str]) -> list[Token]:
    """A word that is not `known` is a `NAME` or a `COUNTER`, and the card's own name is `~`."""
    tokens: list[Token] = []
    line = plain(line)
    is_a_word = all(word in known for word in name.lower().split())
    flags = 0 if is_a_word else re.IGNORECASE
    short = _short_names(plain(name), {*known, *(trait.lower() for trait in traits)})
    names = [re.escape(plain(name)), *(f"{_NOT_A_NOUN}(?-i:{re.escape(part)})" for part in short)]
    own_name = re.compile(rf"(?<!\w)(?:{'|'.join(names)})(?!\w)(?! (?:creature )?tokens?\b)", flags)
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
            is_new = words[0] not in known and text[0].isalpha()
            if (is_new or words[0] in _NAMES_COUNTERS) and _COUNTERS.match(line, at):
                kind, words = "COUNTER", [text]
            elif is_new:
                kind, words = "NAME", [text]
        tokens += [
            Token(word if kind == "word" else kind, word, start_pos=start, end_pos=at)
            for word in words
        ]
    return tokens


def _is_a_common_word(name: str, start: int) -> bool:
    """A card called Counter, or `draw`, does not mean itself by that word."""
    return " " not in name or name.islower()
