"""The shelf holds this process's practised weights. A specification names them by their digest."""

import hashlib
from functools import lru_cache

from msgspec import UNSET, UnsetType

from sim.agents.learning.weights import Weights

_encoded: dict[str, bytes] = {}


def put(weights: bytes) -> str:
    """Returns the digest of some encoded weights."""
    digest = hashlib.sha256(weights).hexdigest()[:20]
    _encoded[digest] = weights
    return digest


def encoded(digest: str | UnsetType) -> bytes:
    return b"" if digest is UNSET else _encoded[digest]


@lru_cache(maxsize=4)
def decoded(digest: str | UnsetType) -> Weights | None:
    return None if digest is UNSET else Weights.decode(_encoded[digest])
