"""This module gathers the rules of Oracle English, and parses a line's tokens by them."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import TypeVar

import lark

from sim.magic.oracle.context import DeclinedError
from sim.messages import _
from sim.notation.translation import (
    Rule,
    RuleGrammar,
    RuleSet,
    TooManyReadingsError,
    Translation,
    Tree,
    UnparsedError,
    check_template,
    fill,
)

__all__ = [
    "RULES",
    "Grammar",
    "Tree",
    "check_template",
    "constant",
    "fallback",
    "fallbacks_in",
    "fill",
    "listed",
    "rule",
    "same",
    "templates",
]

MAX_TOKENS = 160

RULES = RuleSet()
rule, templates, same = RULES.rule, RULES.templates, RULES.same
constant, listed = RULES.constant, RULES.listed
_T = TypeVar("_T", bound=Translation)
_FALLBACKS: set[tuple[str, str]] = set()


def fallback(category: str, *forms: str) -> Callable[[_T], _T]:
    """Adds general forms, which give way where a narrower rule reads the same words."""
    _FALLBACKS.update((category, form) for form in forms)
    return rule(category, *forms)


def fallbacks_in(tree: Tree) -> Counter[str]:
    is_general = (tree.rule.category, tree.rule.form) in _FALLBACKS
    found = Counter([tree.rule.form] * is_general)
    for child in tree.children:
        if isinstance(child, Tree):
            found.update(fallbacks_in(child))
    return found


class Grammar(RuleGrammar):
    def __init__(self, further_rules: Iterable[Rule] = ()) -> None:
        super().__init__([*RULES, *further_rules])

    def trees(self, tokens: list[lark.Token], start: str) -> list[Tree]:
        """Returns every way in which the grammar derives all of the tokens, or declines them."""
        for token in tokens:
            if token.type not in self.token_types:
                raise DeclinedError(_("the word {word!r} is not known", word=token.value))
        if len(tokens) > MAX_TOKENS:
            raise DeclinedError(_("it is too long"))
        try:
            return self.parse(tokens, start)
        except UnparsedError as error:
            if error.at == len(tokens):
                raise DeclinedError(_("the wording is not known")) from None
            place = " ".join(tokens[max(error.at - 2, 0) : error.at + 2])
            raise DeclinedError(_("the wording is not known near {place!r}", place=place)) from None
        except TooManyReadingsError:
            raise DeclinedError(_("it can be read in too many ways")) from None
