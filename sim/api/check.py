"""Is this deck legal, and is every card modelled?"""

from collections.abc import Sequence
from typing import Any

from sim.api.shared import Name, Names, Settings, Shared, names, open_bench, settings
from sim.runner import coverage
from sim.runner.answer import FORMAT
from sim.runner.spec import ENEMY, Spec


def check(
    game: str,
    deck: Name,
    *,
    as_enemy: bool = False,
    cards: Names | None = None,
    mayor: str | Sequence[str] | None = None,
    set: Settings | None = None,
) -> dict[str, Any]:
    """What `tenbin check --json` prints. An illegal deck is an answer, and raises nothing."""
    bench = open_bench(game, Shared(cards=cards, quiet=True))
    catalog, position = bench.catalog, ENEMY if as_enemy else 0
    spec = Spec(
        game=game,
        options=bench.game.options(),
        decks=() if as_enemy else tuple(catalog.load_decks([str(deck)], names(mayor))),
        agents=(),
        cards={},
        enemy=catalog.load_enemy(str(deck)) if as_enemy else None,
    )
    spec = bench.change(bench.complete(spec), settings(set), check=False)
    problems = bench.problems(spec, position)
    counts = coverage.counted_cards(bench.game, spec, spec.deck(position))
    listed: list[dict[str, Any]] = [
        {
            "id": card,
            "name": spec.cards[card].name,
            "count": count,
            "support": coverage.support(bench.game, card, spec.cards),
            "left_out": coverage.omissions(bench.game, card, spec.cards),
        }
        for card, count in counts.items()
    ]
    modelled = sum(card["count"] for card in listed if card["support"] == "full")
    return {
        "format": FORMAT,
        "game": game,
        "deck": spec.deck(position).name,
        "legal": not problems,
        "problems": problems,
        "modelled": modelled / counts.total() if counts else 1.0,
        "cards": listed,
        "code": catalog.deck_code(spec.deck(position)),
        "warnings": bench.notices.texts,
    }
