"""This module reads and writes what training has taught the practised player."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sim.games.grid.player.learned_valuation import LANE_BITS, LANES_A_WORD, ValueNetwork
from sim.games.grid.player.practised import GridPractised
from sim.games.grid.player.prices import Prices

SHIPPED = Path(__file__).parents[1] / "player" / "general.npz"


@dataclass(frozen=True)
class Training:
    """`benchmarks/train_grid.py` makes these integers."""

    rows: NDArray[np.int16]
    """The weights of each row of facts."""
    outputs: NDArray[np.int16]
    prices: dict[str, int]

    @classmethod
    def read(cls, path: Path) -> "Training":
        with np.load(path) as arrays:
            prices = dict(zip(arrays["priced"].tolist(), arrays["prices"].tolist(), strict=True))
            return cls(arrays["rows"], arrays["outputs"], prices)

    def write(self, path: Path) -> None:
        priced, prices = list(self.prices), list(self.prices.values())
        np.savez_compressed(
            path, rows=self.rows, outputs=self.outputs, priced=priced, prices=prices
        )

    @cached_property
    def network(self) -> ValueNetwork:
        places = 1 << LANE_BITS * np.arange(LANES_A_WORD, dtype=np.int64)
        words = self.rows.reshape(-1, LANES_A_WORD) @ places
        return ValueNetwork(words.tolist(), self.outputs.tolist())

    def player(self, **other_prices: int) -> GridPractised:
        prices = Prices()
        for name, price in (self.prices | other_prices).items():
            setattr(prices, name, price)
        return GridPractised(self.network, prices)


@cache
def shipped() -> Training:
    return Training.read(SHIPPED)
