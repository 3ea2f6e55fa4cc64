"""The annotation that tells a field of a state from the fields that make up the position."""

from typing import Annotated, TypeVar

_T = TypeVar("_T")

NotCopied = Annotated[_T, "no part of the position"]
"""A copy and a reset may leave this field alone: it is fixed at set-up, a cache, or scratch space.

A `Final` number, or a `Final` object that all states share, needs no marker. The tests check that
`copy_from` and `clear` take care of every other field.
"""
