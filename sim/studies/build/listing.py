"""These functions describe the list that was built, and how it differs from the one given."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from sim.analysis.scores import Integers
from sim.catalog import Catalog
from sim.engine.spec import Deck
from sim.formats.templates import deck_text, enemy_text
from sim.messages import Message, _, listed
from sim.runner.spec import card_ids
from sim.studies.build.bench import Bench
from sim.studies.build.result import Copies, Listing


def listing(bench: Bench, catalog: Catalog, unswapped: Integers, answer: Integers) -> Listing:
    stock, deck = bench.stock, _in_order(bench, answer)
    given, drafted = (_held(bench, each) for each in (bench.given, bench.deck(unswapped)))

    def rows(copies: Counter[str]) -> list[Copies]:
        return [Copies(card, stock.cards[card].name, count) for card, count in copies.items()]

    removed = [replace(row, reason=_reason(bench, row.id)) for row in rows(given - drafted)]
    text = deck_text(deck, stock.cards)
    if stock.is_enemy:
        needed = stock.with_tokens(card_ids([deck]))
        text = enemy_text(
            deck, needed, [c for c in needed if catalog.is_own(c) and c != deck.leader]
        )
    return Listing(
        name=deck.name,
        task=bench.task,
        deck=rows(_held(bench, deck)),
        removed=sorted(removed, key=lambda row: row.reason is None),
        added=rows(drafted - given),
        mayor=None if stock.is_enemy else deck.leader,
        text=text,
        code=catalog.deck_code(deck),
        candidates=int((bench.space.most > bench.own).sum()),
        remarks=[*stock.remarks, *_remarks(bench, answer)],
    )


def _in_order(bench: Bench, counts: Integers) -> Deck:
    """The cards stand in the order of the given list, and the new ones follow."""
    deck, places = bench.deck(counts), {card: place for place, card in enumerate(bench.ids)}
    return replace(deck, cards=tuple(sorted(deck.cards, key=places.__getitem__)))


def _held(bench: Bench, deck: Deck) -> Counter[str]:
    leader = [deck.leader] if deck.leader and not bench.stock.is_enemy else []
    return Counter([*leader, *deck.cards])


def _reason(bench: Bench, card: str) -> Message | None:
    unmodelled = None if bench.stock.is_modelled(card) else _("it is not fully modelled")
    return bench.struck.get(card, unmodelled)


def _remarks(bench: Bench, answer: Integers) -> Iterator[Message]:
    def names(copies: Integers) -> list[str]:
        cards = zip(bench.ids, copies * ~bench.is_modelled, strict=True)
        return [bench.stock.cards[card].name for card, count in cards if count > 0]

    if cut := names(bench.own - answer):
        yield _(
            "These were cut only because Tenbin does not fully model them, and may be among your "
            "best cards: {names}. To hold one, --keep it.",
            names=listed(cut),
        )
    if held := names(answer):
        yield _("These are not fully modelled, so they stay unjudged: {names}.", names=listed(held))
    if bench.task != "swap" and bench.space.mana.fault(answer):
        yield _("The mana base is not sound, since the cards to keep and the pool allow no better.")
