"""This module turns a line of Oracle text into abilities, or the reason why there are none."""

import re
from collections import Counter
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from functools import cache, lru_cache, partial

from lark import Token

import sim.magic.oracle.rules  # noqa: F401
from sim.engine.errors import InputError
from sim.engine.game import Game
from sim.magic.oracle.context import Context, DeclinedError, MisreadingError, require
from sim.magic.oracle.grammar import Grammar, Tree, fallbacks_in
from sim.magic.oracle.tokens import SELF, tokenize
from sim.magic.oracle.writing import mentions, tidied, unquoted
from sim.messages import Message, _
from sim.notation.reader import Reader
from sim.notation.writing import outline

_PREFIX = re.compile("as a sorcery|once|while|in (hand|graveyard)|only for")


@dataclass(frozen=True)
class Reading:
    abilities: tuple[str, ...] = ()
    needs: frozenset[str] = frozenset()
    gives: frozenset[str] = frozenset()
    idle: tuple[Message, ...] = ()
    declined: Message | None = None


@dataclass(frozen=True)
class Wording:
    """A wording is a grammar, and the way to split a line into its tokens."""

    grammar: Callable[[], Grammar]
    tokenize: Callable[[str], list[Token]]


_ORACLE = Wording(cache(Grammar), tokenize)
_WORDINGS: dict[Game, Wording] = {}


def in_wording(game: Game, wording: Wording) -> Game:
    """Returns a twin of the game, whose cards the compiler reads in a wider wording."""
    twin = copy(game)
    _WORDINGS[twin] = wording
    return twin


@lru_cache(maxsize=100_000)
def read_line(game: Game, line: str, start: str, remembers_exiled: bool = False) -> Reading:
    """`start` is `permanent_line`, `spell_line`, or `body` for what a spell does."""
    try:
        reading = _only_reading(game, line, start, remembers_exiled)
        for ability in reading.abilities:
            Reader(game, {}).read("ability", ability)
    except DeclinedError as error:
        return Reading(declined=error.reason)
    except InputError as error:
        return Reading(declined=_("the notation has no words for it: {error}", error=error))
    return reading


def _only_reading(game: Game, line: str, start: str, remembers_exiled: bool) -> Reading:
    wording = _WORDINGS.get(game, _ORACLE)
    tokens = wording.tokenize(line)
    xs = sum(token.type == "x" or "{X}" in token for token in tokens)
    trees = [(fallbacks_in(tree), tree) for tree in wording.grammar().trees(tokens, start)]
    readings: dict[Reading, Counter[str]] = {}
    refusals: list[tuple[DeclinedError, Counter[str]]] = []
    for fallbacks, tree in sorted(trees, key=lambda pair: pair[0].total()):
        if not any(fewer < fallbacks for fewer in readings.values()):
            try:
                readings.setdefault(_translated(game, tree, remembers_exiled, xs), fallbacks)
            except MisreadingError:
                continue
            except DeclinedError as error:
                refusals.append((error, fallbacks))
    for refusal, fallbacks in refusals:
        if not any(fallbacks < more for more in readings.values()):
            raise refusal
    require(readings, _("the wording is not known"))
    require(len(readings) == 1, _("it can be read in two ways"))
    return next(iter(readings))


def _translated(game: Game, tree: Tree, remembers_exiled: bool, xs: int) -> Reading:
    named: list[int] = []
    granted = frozenset[tuple[str, int]]()
    while True:
        context = Context(partial(_read_quoted, game), remembers_exiled, xs, named, granted)
        try:
            abilities = tuple(map(tidied, tree.meaning(context)))
        except DeclinedError:
            if context.wanted <= set(named) and context.wishes <= granted:
                raise
        else:
            if context.wanted <= set(named) and context.wishes <= granted:
                break
        named = sorted(context.wanted | set(named)) if context.wishes <= granted else []
        granted |= context.wishes
    if any(_has_free_x(ability) for ability in abilities):
        context.needs.add("X")
    return Reading(
        abilities,
        frozenset(context.needs - context.gives),
        frozenset(context.gives),
        (*context.idle,),
    )


def _has_free_x(ability: str) -> bool:
    """Returns whether the ability's X can only be that of the card's mana cost."""
    before = re.split("with X =|with any X|with X up", unquoted(ability))[0]
    if not mentions(before, "X") or "additional cost:" in before:
        return False
    if before.startswith(("miracle ", "flashback ", "escape ", "cycling ")):
        return False  # it is the X of that price
    opening = next(part for part in before.split(":") if not _PREFIX.match(part.strip()))
    return ":" not in outline(ability) or not mentions(opening, "X") or "when " in opening


def _read_quoted(game: Game, text: str) -> tuple[str, ...]:
    require(SELF not in text, _("a granted ability names the card that grants it"))
    reading = read_line(game, text, "permanent_line")
    if reading.declined:
        raise DeclinedError(reading.declined)
    require(reading.abilities and not reading.needs, _("a granted ability needs another"))
    return reading.abilities
