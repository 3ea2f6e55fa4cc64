"""A host is a deck that cards are tried in, seated against its opponents."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from sim.agents import PRACTISED
from sim.engine.errors import InputError
from sim.engine.game import Pricing
from sim.engine.spec import CardSpec, Deck
from sim.messages import _
from sim.runner.spec import Spec, card_ids, coverage, distinct
from sim.runner.spec.builder import SpecBuilder
from sim.studies.price.options import Options

TEAM = 2
"""In a co-operative game, so many players each play the host."""


@dataclass(frozen=True, eq=False)
class Host:
    name: str
    spec: Spec
    """Its `cards` are all that the study knows, of which `playable` leaves those in play."""

    @property
    def deck(self) -> Deck:
        return self.spec.decks[0]

    @property
    def cards(self) -> list[CardSpec]:
        """A card for each slot."""
        return [self.spec.cards[card] for card in self.deck.cards]

    def others(self) -> list[Deck]:
        return [self.spec.enemy] if self.spec.enemy else list(self.spec.decks[1:])

    def holding(self, slots: Sequence[int], cards: Sequence[CardSpec]) -> Spec:
        """Returns the specification with these cards in these slots. Every other draw stays."""
        placed = dict(zip(slots, (card.id for card in cards), strict=True))
        listed = tuple(placed.get(slot, card) for slot, card in enumerate(self.deck.cards))
        seats = TEAM if self.spec.enemy else 1
        decks = (replace(self.deck, cards=listed),) * seats + self.spec.decks[seats:]
        return replace(self.spec, decks=decks, cards=self.spec.cards | {c.id: c for c in cards})


def playable(builder: SpecBuilder, spec: Spec) -> Spec:
    """Returns `spec` without the cards that no game can meet, which would slow each set-up."""
    borrowed = [s for deck in spec.all_decks() for s in deck.stand_ins_by_card().values()]
    held = card_ids(spec.all_decks()) + [card for s in borrowed for card in (s.card, s.model, s.id)]
    needed = coverage.reachable(builder.game, held, spec.cards)
    return replace(spec, cards={card: spec.cards[card] for card in needed})


def seat_hosts(
    builder: SpecBuilder, options: Options, pricing: Pricing, known: Sequence[str]
) -> tuple[Spec, list[Host]]:
    """Returns all the decks as `--set` leaves them, and the hosts. `known` cards come along."""
    is_duel, agents = builder.game.enemy is None, options.agent or [PRACTISED]
    if len(agents) > 1 + is_duel or len(options.enemy) > 1:
        raise InputError(
            _("`price` takes one --enemy and one --agent, or in a duel a second for the opponents.")
        )
    named = list(dict.fromkeys(options.decks or pricing.decks))
    rivals = list(pricing.decks) if is_duel and options.field is None else []
    arguments = list(dict.fromkeys([*named, *rivals]))
    pool = builder.specify(
        arguments, agents[:1], next(iter(options.enemy), None), None, options.mayor
    )
    seats, shares = [arguments.index(rival) for rival in rivals], (1.0,) * len(rivals)
    if options.field is not None:
        field = builder.specify(pricing.decks[:1], agents[:1], field=options.field)
        seats, shares = [len(arguments) + i for i in range(len(field.shares))], field.shares
        pool = replace(pool, decks=pool.decks + field.decks[1:], cards=pool.cards | field.cards)
    pool = _changed(builder, pool, options, known)
    hosts = []
    for position, name in enumerate(distinct(deck.name for deck in pool.decks[: len(named)])):
        seated = pool.seating_only([position, *seats] if is_duel else [position] * TEAM)
        played_by = (agents[0], *[agents[-1]] * (len(seated.decks) - 1))
        hosts.append(Host(name, replace(seated, agents=played_by, shares=shares)))
    return pool, hosts


def _changed(builder: SpecBuilder, pool: Spec, options: Options, known: Sequence[str]) -> Spec:
    """A last deck holds the cards to be tried, so that `--set` finds them in play."""
    decks = (*pool.decks, Deck(name="", cards=tuple(known)))
    whole = builder.complete(replace(pool, decks=decks, agents=pool.agents[:1] * len(decks)))
    changed = builder.change(whole, options.set, check=False, warn_same=True)
    if changed.players is not None:
        raise InputError(
            _("`price` seats {count} players with the same deck. Leave out `players`.", count=TEAM)
        )
    return changed.seating_only(range(len(pool.decks)))
