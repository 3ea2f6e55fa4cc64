"""This module chooses the stand-ins that play for the cards of a list that are not modelled."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from math import log2

from msgspec.structs import asdict, replace

from sim import notation
from sim.catalog import Catalog, deck_names, enemy_names
from sim.engine.errors import InputError
from sim.engine.spec import CardSpec, Deck, StandIn
from sim.registry import load_game
from sim.runner.spec import ENEMY, Spec, card_ids, coverage

NEAR = 4.0
"""What a card of a bundled list adds to its distance, so that the list's own come first."""

REUSE_PENALTY = 1.5
"""What a model adds to its distance for each doubling of its text's copies in the list. A deck
with five of its best card, or of its oddest, would be another deck."""

Choice = tuple[StandIn, dict[str, CardSpec]]
"""A stand-in, and by id the cards that it needs: itself, its model and their tokens."""


class StandInChooser:
    """This class gives each deck its stand-ins, and the same ones to all versions of that deck."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._game = catalog.game
        self._chosen: dict[Deck, dict[CardSpec, Choice | None]] = {}

    def with_stand_ins(self, spec: Spec, base: Spec) -> Spec:
        """Returns `spec` with its stand-ins. Each of its decks is a version of that of `base`."""
        if not any(card.unmodelled for card in spec.cards.values()):
            return spec
        for position in spec.positions():
            spec = self._with_deck_stand_ins(spec, position, base.deck(position))
        return spec

    def _with_deck_stand_ins(self, spec: Spec, position: int, original: Deck) -> Spec:
        deck, cards = spec.deck(position), dict(spec.cards)
        chosen = self._chosen.setdefault(original, {})
        assigned = {card: s for card, s in original.stand_ins_by_card().items() if s.id in cards}
        # The side deck comes last, so that it has no say in the main deck's stand-ins.
        for held in [*sorted(_played(deck)), *sorted(deck.side)]:
            card = cards[held]
            if held in assigned or not needs_stand_in(card):
                continue
            if card not in chosen:
                chosen[card] = self._choose(spec, position, card, assigned.values())
            if choice := chosen[card]:
                assigned[held], cards = choice[0], choice[1] | cards
        if not assigned:
            return spec
        deck = replace(deck, stand_ins=tuple(assigned.values()))
        return replace(spec.with_deck(position, deck), cards=dict(spec.cards) | cards)

    def _choose(
        self, spec: Spec, position: int, card: CardSpec, assigned: Iterable[StandIn]
    ) -> Choice | None:
        for model in self._models(spec, position, card, assigned):
            known = self._with_tokens(spec, model)
            if coverage.omissions(self._game, model.id, known):
                continue
            stand_in = self._make_stand_in(card, model, spec)
            known[stand_in.id] = stand_in
            if self._may_play(spec, position, stand_in, model, known):
                return StandIn(card=card.id, model=model.id, id=stand_in.id), known
        return None

    def _models(
        self, spec: Spec, position: int, card: CardSpec, assigned: Iterable[StandIn]
    ) -> Iterator[CardSpec]:
        """Yields cards of the same kind, nearest first. Bundled lists are read only when needed."""
        deck = spec.deck(position)
        listed = [spec.cards[held] for held in _played(deck)]
        copies, lent = Counter(deck.cards), Counter[str]()
        for stand_in in assigned:
            lent[stand_in.model] += copies[stand_in.card]

        def reuse_penalty(model: str) -> float:
            return REUSE_PENALTY * log2(1 + (lent[model] + copies[card.id]) / max(copies[model], 1))

        def ranked(models: Iterable[CardSpec], extra: float) -> list[tuple[float, str, CardSpec]]:
            return [
                (distance + extra + reuse_penalty(m.id), m.id, m)
                for m in models
                if not m.unmodelled
                and (card.support == "none" or _lines_to_lend(card, m))
                and (distance := self._game.stand_in_rules.distance(card, m, listed)) is not None
            ]

        own = sorted(ranked((spec.cards[held] for held in copies), 0.0))
        yield from (model for distance, _id, model in own if distance <= NEAR)
        if card.support == "partial":  # it has a text of its own to fall back on
            return
        others = [
            spec.cards.get(other) or self._catalog.cards[other]
            for other in _bundled_cards(spec.game, position == ENEMY)
            if other not in copies
        ]
        far = [entry for entry in own if entry[0] > NEAR] + ranked(others, NEAR)
        yield from (model for _distance, _id, model in sorted(far))

    def _with_tokens(self, spec: Spec, model: CardSpec) -> dict[str, CardSpec]:
        found, wanted = {model.id: model}, [model]
        for card in wanted:
            for token in sorted(notation.named_cards(self._game, card) - found.keys()):
                found[token] = spec.cards.get(token) or self._catalog.find_card(token)
                wanted.append(found[token])
        return found

    def _make_stand_in(self, card: CardSpec, model: CardSpec, spec: Spec) -> CardSpec:
        """Makes a stand-in with its own id and name, so that no figure takes it for either card."""
        # A card that looks for this one by name must still find it.
        is_sought = any(card.name in text for c in spec.cards.values() for text in c.abilities)
        if card.support == "partial":
            built = replace(card, abilities=(*card.abilities, _lines_to_lend(card, model)[-1]))
        else:
            built = self._game.stand_in_rules.make_stand_in(card, model)
        return replace(
            built,
            id=f"{card.id} (as {model.id})",
            name=card.name if is_sought else f"{card.name} (as {model.name})",
            aliases=(),
            unmodelled=(),
        )

    def _may_play(
        self,
        spec: Spec,
        position: int,
        stand_in: CardSpec,
        model: CardSpec,
        known: dict[str, CardSpec],
    ) -> bool:
        """Returns whether the text makes sense on its new card, and cannot end the game alone."""
        try:
            definitions = notation.define_cards(self._game, known)
        except InputError:
            return False
        trial = Deck(name=spec.deck(position).name, cards=(stand_in.id, model.id))
        cautions = self._game.cautions(trial, position == ENEMY, known, definitions, spec.options)
        return all(caution.kind != "ends_game" for caution in cautions)


def needs_stand_in(card: CardSpec) -> bool:
    """Returns whether the card gets a stand-in, where a like card is to be found."""
    return bool(card.unmodelled)


def follow(stand_in: CardSpec, old: CardSpec, new: CardSpec) -> CardSpec | None:
    """Returns the stand-in after its card changes, or None if a borrowed field changed."""
    changes = {name: value for name, value in asdict(new).items() if value != getattr(old, name)}
    borrowed = [name for name in changes if getattr(stand_in, name) != getattr(old, name)]
    return None if borrowed or "abilities" in changes else replace(stand_in, **changes)


def _played(deck: Deck) -> list[str]:
    return list(dict.fromkeys(card_ids([replace(deck, side=())])))


def _lines_to_lend(card: CardSpec, model: CardSpec) -> list[str]:
    return [line for line in model.abilities if line not in card.abilities]


@cache
def _bundled_cards(game_name: str, of_enemies: bool) -> list[str]:
    """Returns the ids in the bundled lists. A user's cards have no say in what those lists mean."""
    catalog = Catalog(load_game(game_name))
    if of_enemies:
        decks = [catalog.load_enemy(name) for name in enemy_names(catalog.game)]
    else:
        decks = [catalog.load_deck(name) for name in deck_names(catalog.game)]
    return sorted({card for deck in decks for card in deck.cards})
