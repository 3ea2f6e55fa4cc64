"""This module turns Lark's forest of readings into a text's one tree, or says why it has none.

Lark's own conversion builds every reading first, and a short text can have millions.
"""

from collections.abc import Iterator
from typing import Any

import lark
from lark.parsers.earley_forest import TokenNode

from sim.engine.errors import InputError
from sim.messages import _

MAX_DEPTH = 120

Tree = lark.Tree[lark.Token]
Branch = Tree | lark.Token


class _Ambiguous(Exception):
    def __init__(self, fork: Any) -> None:
        self.fork = fork


def only_tree(forest: Any) -> Tree:
    try:
        (tree,) = _branches(forest, 0, strict=True)
    except _Ambiguous as found:
        first, second = sorted(_reading(derivation) for derivation in found.fork.children[:2])
        raise InputError(
            _(
                "it can be read in two ways, {first} and {second}. Add brackets.",
                first=first,
                second=second,
            )
        ) from None
    assert isinstance(tree, lark.Tree)
    return tree


def _branches(node: Any, depth: int, strict: bool) -> Iterator[Branch]:
    if isinstance(node, TokenNode):
        yield node.token
        return
    if depth > MAX_DEPTH:
        raise InputError(_("it is too long or too deeply nested. Split it into several abilities."))
    if strict and node.is_ambiguous:
        raise _Ambiguous(node)
    derivation = node.children[0]
    children = _children(derivation, depth + 1, strict)
    name = str(derivation.rule.alias or derivation.rule.origin.name)
    if node.is_intermediate or name.startswith("_"):
        yield from children
    else:
        yield lark.Tree(name, children)


def _children(derivation: Any, depth: int, strict: bool) -> list[Branch]:
    return [branch for part in derivation.children for branch in _branches(part, depth, strict)]


def _reading(derivation: Any) -> str:
    return _bracketed(lark.Tree("", _children(derivation, 0, strict=False)))


def _bracketed(branch: Branch) -> str:
    if isinstance(branch, lark.Token):
        return str(branch)
    pieces = [piece for child in branch.children if (piece := _bracketed(child))]
    return f"[{' '.join(pieces)}]" if len(pieces) > 1 else "".join(pieces)
