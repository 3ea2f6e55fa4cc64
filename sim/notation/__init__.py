"""The notation turns ability text into trees of nodes. Lark is imported on first use."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sim.engine.cards import Definition
    from sim.engine.game import Game
    from sim.engine.spec import CardSpec
    from sim.notation.dialect import Dialect


def define_cards(game: Game, cards: Mapping[str, CardSpec]) -> dict[str, Definition]:
    from sim.notation.reader import Reader

    reader = Reader(game, cards)
    return {id: reader.define(spec) for id, spec in cards.items()}


def define_card(game: Game, spec: CardSpec, cards: Mapping[str, CardSpec]) -> Definition:
    """Defines one card. `cards` holds the cards that its abilities may name."""
    from sim.notation.reader import Reader

    return Reader(game, cards).define(spec)


def in_notation(
    game: Game, spec: CardSpec, cards: Mapping[str, CardSpec], english: Callable[[], Dialect]
) -> CardSpec:
    """Returns a user's card with all that it says in English put into the notation."""
    from sim.notation.typed_text import CardText

    return CardText(game, spec, cards, english).in_notation()


def named_cards(game: Game, spec: CardSpec) -> set[str]:
    """Returns the ids of the cards, such as tokens, that a card's abilities name."""
    from sim.notation.reader import cards_named_in

    return cards_named_in(game, spec)
