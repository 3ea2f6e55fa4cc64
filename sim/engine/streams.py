"""The random streams are SplitMix, on 63 bits so that compiled and interpreted code agree."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

# What a stream is for. Its key holds this and a seat, never the cards being played.
SHUFFLES: Final = 0
DICE: Final = 1
AGENT: Final = 2
STACKING: Final = 3

_MASK: Final = 0x7FFF_FFFF_FFFF_FFFF
_GAMMA: Final = 0x1E37_79B9_7F4A_7C15


def mix(bits: i64) -> i64:
    """Permutes the 63-bit numbers so that each bit moves about half of the others."""
    bits = ((bits ^ (bits >> 30)) * 0x3F58_476D_1CE4_E5B9) & _MASK
    bits = ((bits ^ (bits >> 27)) * 0x14D0_49BB_1331_11EB) & _MASK
    return bits ^ (bits >> 31)


def folded(key: i64, number: i64) -> i64:
    """Adds a small number to a running hash, more cheaply than `mix`, which must finish it."""
    return (key * _GAMMA + number) & _MASK


def subkey(key: i64, part: i64) -> i64:
    """Returns an unrelated key for each part. `subkey(seed, index)` is the key of one game."""
    return mix(mix((key + _GAMMA) & _MASK) ^ part)


@final
class RandomStream:
    def __init__(self) -> None:
        self.position: i64 = 0

    def seed(self, key: i64, purpose: i64, seat: i64) -> None:
        self.position = subkey(key, purpose << 8 | seat)

    def bits(self) -> i64:
        self.position = (self.position + _GAMMA) & _MASK
        return mix(self.position)

    def below(self, bound: i64) -> i64:
        """Returns a uniform number in `range(bound)`, to 1 part in 2**23 for bounds to 2**20."""
        if bound > 1 << 20:
            return self.bits() % bound
        return ((self.bits() >> 20) * bound) >> 43

    def permutation(self, size: i64) -> vec[i64]:
        order = vec[i64]([0] * size)
        for slot in range(size):
            order[slot] = slot
        for slot in range(size - 1, -1, -1):
            other = self.below(slot + 1)
            order[slot], order[other] = order[other], order[slot]
        return order
