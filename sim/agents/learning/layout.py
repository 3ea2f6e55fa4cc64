"""A layout folds named weights into the network's table, for one set of cards."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from librt.vecs import vec
from mypy_extensions import i64
from numpy.typing import NDArray

from sim.agents.learning.traits import traits_of
from sim.agents.learning.weights import NETWORK, Floats, Weights
from sim.agents.network import LANE_BITS, LANES, LARGEST_WEIGHT, Network
from sim.agents.senses import FIRST_OPTION_ROLE, FIRST_OPTION_TOPIC
from sim.agents.sight import ASKED, FACTS, FACTS_A_TOPIC, SLOTS
from sim.engine.cards import Definition
from sim.engine.nodes import Effect

UNKNOWN_CARD = "unknown card"
ANY_QUESTION = "question"
FACT_NAMES = tuple(f"fact {n // FACTS_A_TOPIC}.{n % FACTS_A_TOPIC}" for n in range(FACTS))


def own_name(card_id: str) -> str:
    """Names the weights that practice gives to one card, on top of those of its traits."""
    return f"card {card_id}"


def question_names(kind: type[Effect] = Effect) -> Iterator[tuple[type[Effect], str]]:
    for subclass in kind.__subclasses__():
        yield subclass, f"{ANY_QUESTION} {subclass.__name__}"
        yield from question_names(subclass)


def is_trait(name: str) -> bool:
    return not name.startswith(("fact ", ANY_QUESTION, UNKNOWN_CARD, own_name("")))


def is_of_position(name: str) -> NDArray[np.bool_]:
    """Tells for each slot of a name whether a position reads it, and not an option."""
    slots = np.arange(SLOTS)
    if name in FACT_NAMES:
        return np.full(SLOTS, FACT_NAMES.index(name) < FIRST_OPTION_TOPIC * FACTS_A_TOPIC)
    is_read: NDArray[np.bool_] = (
        slots == ASKED if name.startswith(ANY_QUESTION) else slots < FIRST_OPTION_ROLE
    )
    return is_read


def names_in_play(general: Weights, definitions: Iterable[Definition]) -> list[str]:
    """Returns all the names that a game of these cards can read, each card's own among them."""
    of_cards = {name for each in definitions for name in _names_of(each)}
    return [name for name in general.names if not is_trait(name)] + sorted(of_cards)


def _names_of(definition: Definition) -> list[str]:
    return [*traits_of(definition), own_name(definition.id)]


class Layout:
    """Each block of the table is the sum of the blocks of some names."""

    def __init__(self, names: Sequence[str], definitions: Iterable[Definition]) -> None:
        known = {name: at for at, name in enumerate(names)}
        sums = [*([name] for name in FACT_NAMES), [UNKNOWN_CARD], [ANY_QUESTION]]
        kinds = {kind: name for kind, name in question_names() if name in known}
        asked = {name: len(sums) + at for at, name in enumerate(sorted(set(kinds.values())))}
        sums += [[ANY_QUESTION, name] for name in asked]
        cards = {definition: len(sums) + at for at, definition in enumerate(definitions)}
        sums += map(_names_of, cards)
        self.network = Network(cards, {kind: asked[name] for kind, name in kinds.items()})
        self._terms = [[known[name] for name in terms if name in known] for terms in sums]
        self._names = len(names)

    def load(self, weights: Weights) -> NDArray[np.int32]:
        """Gives the network these weights, and returns its table with the critic's columns."""
        blocks = np.zeros((len(self._terms), *weights.blocks.shape[1:]), np.int32)
        for block, terms in zip(blocks, self._terms, strict=True):
            for term in terms:
                block += weights.blocks[term]
        table = blocks.clip(-LARGEST_WEIGHT, LARGEST_WEIGHT).reshape(-1, blocks.shape[2])
        columns = table[:, NETWORK].astype(np.int64)
        words = columns[:, ::LANES].copy()
        for lane in range(1, LANES):
            words += columns[:, lane::LANES] << LANE_BITS * lane
        self.network.load(vec[i64](words.ravel()), words.shape[1])
        return table

    def by_name(self, gradient: Floats) -> Floats:
        """Turns a gradient for the table's rows into one for the names' blocks."""
        blocks = gradient.reshape(len(self._terms), -1, gradient.shape[1])
        named = np.zeros((self._names, *blocks.shape[1:]), np.float32)
        for block, terms in zip(blocks, self._terms, strict=True):
            if terms and block.any():
                for term in terms:
                    named[term] += block
        return named
