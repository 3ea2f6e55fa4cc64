"""Weights are a block of integers for each name: of a fact, a question, a trait or one card."""

import io
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sim.agents.network import LARGEST_WEIGHT, ONE
from sim.agents.sight import SLOTS

Floats = NDArray[np.float32]

CRITIC_WIDTH = 12
NETWORK, CRITIC = slice(None, -CRITIC_WIDTH), slice(-CRITIC_WIDTH, None)
"""These are the columns of a row that choose, and those that judge the choices in training."""


@dataclass(frozen=True, eq=False)
class Weights:
    names: tuple[str, ...]
    blocks: NDArray[np.int16]
    """They are indexed by name, slot and column."""

    @staticmethod
    def rounded(names: tuple[str, ...], blocks: Floats) -> "Weights":
        whole = np.rint(blocks * ONE).clip(-LARGEST_WEIGHT, LARGEST_WEIGHT)
        return Weights(names, whole.astype(np.int16))

    @staticmethod
    def decode(data: bytes) -> "Weights":
        with np.load(io.BytesIO(data)) as arrays:
            return Weights(tuple(arrays["names"].tolist()), arrays["blocks"])

    def encode(self) -> bytes:
        file = io.BytesIO()
        np.savez_compressed(file, names=np.array(self.names), blocks=self.blocks)
        return file.getvalue()

    def unrounded(self) -> Floats:
        return self.blocks.astype(np.float32) / np.float32(ONE)

    def of(self, names: Iterable[str]) -> "Weights":
        """Returns the weights of these names. Those of a new name are 0."""
        wanted, known = tuple(names), {name: at for at, name in enumerate(self.names)}
        blocks = np.zeros((len(wanted), SLOTS, self.blocks.shape[2]), np.int16)
        for at, name in enumerate(wanted):
            if name in known:
                blocks[at] = self.blocks[known[name]]
        return Weights(wanted, blocks)

    def updated(self, newer: "Weights") -> "Weights":
        """Returns the newer weights, and these for each name that they lack."""
        replaced = set(newer.names)
        kept = self.of(name for name in self.names if name not in replaced)
        return Weights(kept.names + newer.names, np.concatenate([kept.blocks, newer.blocks]))
