"""This module turns Lark's forest of readings into a text's one tree, or says why it has none.

Lark's own conversion builds every reading first, and a short text can have millions.
"""

from collections.abc import Iterator

import lark

from sim.engine.errors import InputError
from sim.messages import _
from sim.notation.earley import Derivation, Forest, derivations_of, token_of

MAX_DEPTH = 120

Tree = lark.Tree[lark.Token]
Branch = Tree | lark.Token


class _Ambiguous(Exception):
    def __init__(self, ways: list[Derivation]) -> None:
        self.ways = ways


def only_tree(forest: Forest) -> Tree:
    try:
        (tree,) = _branches(forest, 0, strict=True)
    except _Ambiguous as found:
        first, second = sorted(_reading(derivation) for derivation in found.ways[:2])
        raise InputError(
            _(
                "it can be read in two ways, {first} and {second}. Add brackets.",
                first=first,
                second=second,
            )
        ) from None
    assert isinstance(tree, lark.Tree)
    return tree


def _branches(node: Forest, depth: int, strict: bool) -> Iterator[Branch]:
    if (token := token_of(node)) is not None:
        yield token
        return
    if depth > MAX_DEPTH:
        raise InputError(_("it is too long or too deeply nested. Split it into several abilities."))
    ways = derivations_of(node)
    if strict and len(ways) > 1:
        raise _Ambiguous(ways)
    children = _children(ways[0], depth + 1, strict)
    if ways[0].is_whole and not ways[0].rule.startswith("_"):
        yield lark.Tree(ways[0].rule, children)
    else:
        yield from children


def _children(derivation: Derivation, depth: int, strict: bool) -> list[Branch]:
    return [branch for part in derivation.parts for branch in _branches(part, depth, strict)]


def _reading(derivation: Derivation) -> str:
    return _bracketed(lark.Tree("", _children(derivation, 0, strict=False)))


def _bracketed(branch: Branch) -> str:
    if isinstance(branch, lark.Token):
        return str(branch)
    pieces = [piece for child in branch.children if (piece := _bracketed(child))]
    return f"[{' '.join(pieces)}]" if len(pieces) > 1 else "".join(pieces)
