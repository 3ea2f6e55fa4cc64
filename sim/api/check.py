"""A check says whether a deck is legal, and whether every card is modelled."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from sim.api.decks import deck_arguments
from sim.catalog import Catalog
from sim.engine.errors import InputError
from sim.engine.game import Caution
from sim.messages import Message, _, joined
from sim.registry import load_game
from sim.render.terminal import Paragraph
from sim.render.view import Heading, Table, percent
from sim.runner.spec import ENEMY, Spec, coverage
from sim.runner.spec.builder import SpecBuilder
from sim.runner.store.answer import FORMAT, plain
from sim.studies.shared.kinds import Names, names, settings

SUPPORT = {"full": _("full"), "partial": _("partial"), "none": _("none")}


class CheckedCard(Struct, omit_defaults=True):
    id: str
    name: str
    count: int
    support: str
    left_out: list[Message]
    stand_in: str | None = None


class DeckCheck(Struct):
    format: int
    game: str
    deck: str
    legal: bool
    problems: Sequence[Message]
    modelled: float
    cards: list[CheckedCard]
    cautions: Sequence[Caution]
    code: str | None
    warnings: Sequence[Message]

    def paragraphs(self) -> Iterator[Paragraph]:
        count, is_whole = sum(card.count for card in self.cards), self.modelled == 1
        share = _("all") if is_whole else _("only {share}", share=percent(self.modelled))
        values = {"deck": self.deck, "share": share, "count": count}
        legal = _("{deck} is legal, and {share} of its {count} cards are fully modelled.", **values)
        illegal = _(
            "{deck} is not legal, and {share} of its {count} cards are fully modelled.", **values
        )
        heading = Heading(legal if self.legal else illegal)
        yield [heading, *(joined(["  ", problem]) for problem in self.problems)]
        yield [caution.text for caution in self.cautions]
        columns = [_("Card"), _("Modelled"), _("Played as"), _("Left out")][: 1 if is_whole else 4]
        rows = [
            [
                f"{card.count:>2} {card_label(card.id, card.name)}",
                SUPPORT[card.support],
                card.stand_in or "",
                joined(card.left_out, " / "),
            ]
            for card in self.cards
        ]
        yield [Table("", columns, [row[: len(columns)] for row in rows], words=4)]
        yield [_("Deck code: {code}", code=self.code)] if self.code else []


def card_label(card_id: str, name: str) -> str:
    return name if card_id == name else f"{name} ({card_id})"


def check(
    game: str,
    deck: Any,
    *,
    as_enemy: bool = False,
    cards: Names | None = None,
    mayor: Names | None = None,
    set: Any = None,
) -> dict[str, Any]:
    """What `tenbin check --json` prints. An illegal deck is an answer, and raises nothing."""
    decks = deck_arguments([deck], game, cards)
    if len(decks) != 1:
        raise InputError(_("`check` takes one deck, not {count}.", count=len(decks)))
    return dict(plain(check_deck(game, decks[0], as_enemy, names(cards), names(mayor), set)))


def check_deck(
    game: str, deck: str, as_enemy: bool, cards: Sequence[str], leaders: Sequence[str], knobs: Any
) -> DeckCheck:
    catalog, position = Catalog(load_game(game), cards), ENEMY if as_enemy else 0
    builder = SpecBuilder(catalog)
    spec = Spec(
        game=game,
        options=builder.game.options(),
        decks=() if as_enemy else tuple(catalog.load_decks([deck], leaders)),
        agents=(),
        cards={},
        enemy=catalog.load_enemy(deck) if as_enemy else None,
    )
    spec = builder.change(builder.complete(spec), settings(knobs), check=False)
    problems, checked = builder.problems(spec, position), spec.deck(position)
    counts = coverage.counted_cards(builder.game, spec, checked)
    stand_ins = coverage.stand_in_names(spec, checked)
    rows = [
        CheckedCard(
            card,
            spec.cards[card].name,
            count,
            coverage.support(builder.game, card, spec.cards),
            coverage.omissions(builder.game, card, spec.cards),
            stand_ins.get(card),
        )
        for card, count in counts.items()
    ]
    modelled = sum(card.count for card in rows if card.support == "full")
    return DeckCheck(
        format=FORMAT,
        game=game,
        deck=checked.name,
        legal=not problems,
        problems=problems,
        modelled=modelled / counts.total() if counts else 1.0,
        cards=rows,
        cautions=builder.cautions(spec, position),
        code=catalog.deck_code(checked),
        warnings=builder.notices.messages,
    )
