"""Compiled cards are kept in the user's cache, since a deck of them takes a second or two."""

import hashlib
import json
import sys
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version

import msgspec
from msgspec.structs import replace

from sim.cache import DiskCache, source_of
from sim.engine.game import Game
from sim.magic.data.rows import Row
from sim.magic.spec import MagicCardSpec
from sim.messages import from_plain, kept, recalled, to_plain


class CardCache:
    """A card is kept under all of its row, for one state of the code that compiled it."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._stored = DiskCache("cards", _edition(game))

    def compiled(self, row: Row) -> MagicCardSpec:
        key = hashlib.sha256(ascii(row).encode()).hexdigest()
        if stored := self._stored.get(key):
            return _decoded(stored)
        from sim.magic.oracle import compile_card

        card = compile_card(self._game, row)
        self._stored.put(key, _encoded(card))
        return card


@cache
def card_cache_of(game: Game) -> CardCache:
    return CardCache(game)


def _edition(game: Game) -> Iterator[bytes]:
    """Yields the game's forms, and all the source of Tenbin and of whatever adds to the game."""
    words = game.vocabulary.words()
    forms = [(word.category, word.form, word.meaning) for word in words]
    yield ascii([sys.version, version("lark"), game.name, forms]).encode()
    yield from source_of([CardCache, game.define, *(word.build for word in words)])


def _encoded(card: MagicCardSpec) -> str:
    """The remarks go with their templates, so that a kept card is translated like a fresh one."""
    remarks = [[to_plain(recalled(text)) for text in part] for part in (card.unmodelled, card.idle)]
    return json.dumps([msgspec.to_builtins(replace(card, unmodelled=(), idle=())), *remarks])


def _decoded(stored: str) -> MagicCardSpec:
    fields, *remarks = json.loads(stored)
    unmodelled, idle = (tuple(kept(from_plain(text)) for text in part) for part in remarks)
    # Not `msgspec.convert`, which would hold a real card to the limits of a written one.
    fields = {key: tuple(v) if isinstance(v, list) else v for key, v in fields.items()}
    return MagicCardSpec(**fields, unmodelled=unmodelled, idle=idle)
