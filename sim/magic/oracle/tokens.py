"""This module splits a card's text into lines, and a line into the grammar's tokens."""

import re

from lark import Token

from sim.magic.oracle.lexicon import (
    ABILITY_WORDS,
    COUNTERS_WITH_RULES,
    NUMBERS,
    SINGULAR,
    TYPE_OF_SUBTYPE,
)

SELF = "~"
PARAGRAPH = "¶"
VALUES = (
    "NUMBER",
    "SYMBOLS",
    "QUOTED",
    "SUBTYPE",
    "SUBTYPES",
    "COUNTER",
    "NAME",
    "TITLE",
    "PARTNER",
    "VOTE",
)
"""The types of token whose text is a value. Any other token's type is its text in lower case."""

_REMINDER = re.compile(r"\s*\([^()]*\)")
_FLAVOR_WORD = re.compile(
    r"""(?:^|(?<=•\ )|(?<=[IV]\ —\ ))
    (?!(?:Boast|Exhaust|Forecast|Solved|Visit|Prize|Companion|Khans|Dragons|Abzan|Jeskai|Mardu|Sultai
        |Temur|Mirran|Phyrexian|Choose|Power-up|[IV]+)\b)
    [A-Z][\w'!-]*(?:\ (?:[A-Z][\w'!-]*|of|the|and|a|to|in))*\ —\ (?!\{[^:]*$|[^\n]*\)$)""",
    re.VERBOSE | re.MULTILINE,
)
"""A name for an ability, with no meaning. A keyword in its place would have a reminder."""
_FLAVOR_PHRASE = re.compile(
    r"^(?!Max |To |[IV]+, )[A-Z0-9][\w'!,-]*(?: [\w'!,-]+){0,5} [A-Z][\w'!-]+"
    r" — (?=[A-Z]|\{[^—\n]*: )",
    re.MULTILINE,
)
"""A longer name. No keyword ends in a capitalised word."""
_NAME_OF_A_MODE = re.compile(r"(?<=• )[A-Z]\w*(?: (?:a|an|the|of))? [A-Z]\w* — (?!\{)")
_PART_OF_THE_LINE_ABOVE = re.compile(r"\n(?=•|\+ \{)")
_DIE_TABLE = re.compile(r"(?<=oll a d)\d+\.(\n\d+(—\d+|\+)? \| .*)+")
_BALLOT = re.compile(r"(?:votes for|opponent chooses) (?!an? )([\w ]+) or ([\w ]+)[.,]")
_INNER_QUOTE = re.compile(r" '(.+\.)'$")
_TOKEN = re.compile(
    r"""(?P<SYMBOLS>\{[TQ]\}|(?:\{[^{}\s]+\})+)
      | ‹(?P<VOTE>[^›]+)›
      | "(?P<QUOTED>[^"]+)"
      | (?<=named\ )(?P<NAME>[A-Z][\w'-]*
          (?:,?(?:\ (?:of|the))*\ (?!Sacrifice|Discard|Exile|Tap|Pay)[A-Z][\w'-]*)*)
      | (?<=^Partner\ with\ )(?P<PARTNER>[^~]+$)
      | (?<=[Cc]reate\ )(?P<TITLE>[A-Z][\w'-]*(?:(?:\ (?:of|the))*\ [A-Z][\w'-]*)*)(?=,\ a\ legend)
      | (?P<NUMBER>[0-9]{1,4})
      | (?P<word>[Nn]on-|(?:[Ii]t|[Tt]hat|[Hh]e|[Ss]he)'s|'s|and/or
          |[^\W\d_]+(?:-[^\W\d_]+)*(?:'(?:t|re|ve))?|\S)""",
    re.VERBOSE,
)
_NO_COUNTER_NAME = re.compile(
    r"an?|of|more|fewer|those|these|that|the|no|all|many|each|any|may|and|then|with|has|have|or"
    r"|x|additional|another|same|its|their|had|" + "|".join(NUMBERS)
)
_SPELLINGS = {"'": "'s", "−": "-", "he": "it", "she": "it", "him": "it", "his": "its"}
_SPELLINGS |= {"he's": "it's", "she's": "it's", "himself": "itself", "herself": "itself"}
_SPELLINGS |= {"|": "¦", "totem": "umbra"}  # in a form, `|` stands between two spellings


def lines_of(text: str, name: str, legendary: bool) -> list[str]:
    """Returns the lines without reminders and ability words, with `~` for the card's name.

    A list of modes is one line.
    """
    text = _NAME_OF_A_MODE.sub("", _FLAVOR_WORD.sub("", text.replace("’", "'")))
    text = _REMINDER.sub("", _FLAVOR_PHRASE.sub("", text)).replace(
        "enters the battlefield", "enters"
    )
    for spelling in _own_names(name, legendary):
        text = re.sub(rf"(?<![\w-]){re.escape(spelling)}(?![\w-])", SELF, text)
    text = _DIE_TABLE.sub(lambda table: table[0].replace("\n", " "), text)
    lines = _PART_OF_THE_LINE_ABOVE.sub(" ", text).split("\n")
    lines = [_without_ability_word(line.strip()) for line in lines]
    return [line for line in lines if line]


def _own_names(name: str, legendary: bool) -> list[str]:
    """A legend also goes by the start of its name."""
    name = name.removeprefix("A-")  # a rebalanced card keeps its old name in its text
    names = [f"A-{name}", name]
    if legendary:
        names += [re.split(r",| the | of ", name)[0], name.split(" ")[0]]
    is_common = re.compile(
        "The|An|It|Of|If|Mr|Exile|Sacrifice|Regenerate|Return|Destroy|Counter|Fear|Flash|X"
    )
    return [n for n in names if n == name or len(n) > 1 if n and not is_common.fullmatch(n)
            and TYPE_OF_SUBTYPE.get(n, "planeswalker") == "planeswalker"]  # fmt: skip


def _without_ability_word(line: str) -> str:
    word, dash, rest = line.partition(" — ")
    return rest if dash and word.lower() in ABILITY_WORDS else line


def tokenize(line: str) -> list[Token]:
    tokens = []
    if ballot := _BALLOT.search(line):
        options = f"{ballot[1]}|{ballot[2]}"
        marked = rf"(?<=for |ses )({options})(?= or)|(?:(?<=or )|(?<=ose ))({options})(?=[.,])"
        line = re.sub(rf"{marked}|\b({options})(?= vote| gets more)", r"‹\g<0>›", line)
    for match in _TOKEN.finditer(line):
        kind = str(match.lastgroup)
        text, rest = match[kind], line[match.end() :]
        if kind == "QUOTED" and _INNER_QUOTE.search(text):
            tokens += [Token(kind, _INNER_QUOTE.sub(r' "\1"', text)), Token(".", ".")]
        elif kind == "QUOTED":
            tokens.append(Token(kind, text.rstrip(".,") + "." * (" " in text)))
            if text[-1] == "," or (text[-1] == "." and not re.match(" [a-z]", rest)):
                tokens.append(Token(text[-1], text[-1]))  # the sentence's own, inside the quotes
        else:
            tokens.append(_word(text, rest) if kind == "word" else Token(kind, text))
    return tokens


def _word(text: str, rest: str) -> Token:
    if text in TYPE_OF_SUBTYPE:
        return Token("SUBTYPE", text)
    if text in SINGULAR:
        return Token("SUBTYPES", SINGULAR[text])
    word = _SPELLINGS.get(text.lower(), text.lower())
    if word == "her":
        word = "its" if re.match(" (power|toughness|owner|controller|name)", rest) else "it"
    names_a_counter = word.isalpha() and re.match(r" counters?\b(?! target| that spell| it)", rest)
    if names_a_counter and word not in COUNTERS_WITH_RULES and not _NO_COUNTER_NAME.fullmatch(word):
        return Token("COUNTER", word)
    return Token(word, word)
