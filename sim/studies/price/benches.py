"""A bench is one card in one host: at each cost, and with the standard's cards in its place."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from statistics import fmean
from typing import TypeVar

from msgspec.structs import replace

from sim.engine.game import Cost, Pricing
from sim.engine.spec import CardSpec
from sim.messages import Message, _, joined
from sim.runner.spec import Spec, card_ids, coverage
from sim.runner.spec.builder import SpecBuilder
from sim.studies.price.hosts import Host

T = TypeVar("T")

CARDS_FOR_A_COPY = 10
"""A host gets a copy for so many cards. With fewer, luck would hide a step of cost."""
MOST_STANDARD_LISTS = 10


@dataclass(frozen=True, eq=False)
class Bench:
    card: CardSpec
    host: Host
    slots: Sequence[int]
    written: int
    at_cost: Mapping[int, Spec]
    standards: Mapping[int, Sequence[Spec]]
    """For each cost, the host with some of the standard's cards of about that cost in the slots."""

    def standard_lists(self) -> list[Spec]:
        return list({s.decks: s for some in self.standards.values() for s in some}.values())

    def replaced(self) -> list[str]:
        leaving = (self.host.cards[slot] for slot in self.slots)
        return list(dict.fromkeys(card.name for card in leaving if card.id != self.card.id))


@dataclass(frozen=True)
class Carpenter:
    """A carpenter builds the benches of one study."""

    builder: SpecBuilder
    pricing: Pricing
    cost: Cost
    standard: Sequence[CardSpec]
    """The cards that count as fairly priced."""
    rival: CardSpec | None
    """The card that is to be replaced, which is then the whole standard."""

    def versions(self, card: CardSpec) -> dict[int, CardSpec]:
        """Returns the card at each cost that it can have, from the lowest."""
        made = {value: self.cost.at(card, value) for value in self.cost.values}
        made[self._written(card)] = card
        return {value: version for value in sorted(made) if (version := made[value])}

    def obstacle(self, card: CardSpec, host: Host) -> Message | None:
        """Says why the host could not play the card, if it could not."""
        if self.rival and self.rival.id not in host.deck.cards:
            return _("it holds no {card}", card=self.rival.name)
        if not self.pricing.can_pay(card, host.cards):
            return _("it lacks the card's colour")
        if not (slots := self._slots(card, host)):
            return _("it holds no card that has a cost")
        if not self.rival and not self._standard_for(card, host):
            return _("no card of the standard could be played in it")
        if card.id in host.deck.cards or self.builder.allow_illegal:
            return None
        problems = self._new_problems(host.spec, host.holding(slots[:1], [card]))
        return joined(problems, _("; ")) if problems else None

    def bench(self, card: CardSpec, host: Host) -> Bench:
        slots = self._slots(card, host)
        theirs = coverage.reachable(self.builder.game, card_ids(host.others()), host.spec.cards)
        mark = " (priced)" * (card.id in theirs)  # the opponents' copies keep their cost
        at_cost = {
            value: self._filled(host, slots, replace(version, id=card.id + mark))
            for value, version in self.versions(card).items()
        }
        written = self._written(card)
        return Bench(card, host, slots, written, at_cost, self._standards(card, host, slots))

    def _written(self, card: CardSpec) -> int:
        return self.cost.of(card) or 0

    def _standards(
        self, card: CardSpec, host: Host, slots: Sequence[int]
    ) -> dict[int, tuple[Spec, ...]]:
        """The standard's cards are dealt into lists by cost. Each cost meets the lists near it.

        Against the cards of all costs, many copies of any dear card would look weak.
        """
        if self.rival:
            return dict.fromkeys(self.versions(card), (self._filled(host, slots, self.rival),))
        cards, size = self._standard_for(card, host), len(slots)
        chosen = _evenly(cards, size * min(ceil(len(cards) / size), MOST_STANDARD_LISTS))
        lists = [chosen[start : start + size] for start in range(0, len(chosen), size)]
        specs = [host.holding(slots, each) for each in lists]
        means = [fmean(self._rank(each)[0] for each in some) for some in lists]

        def near(version: CardSpec) -> tuple[Spec, ...]:
            middle = min(means, key=lambda mean: abs(mean - self._rank(version)[0]))
            return tuple(s for s, mean in zip(specs, means, strict=True) if abs(mean - middle) < 1)

        return {value: near(version) for value, version in self.versions(card).items()}

    def _slots(self, card: CardSpec, host: Host) -> list[int]:
        """They are the card's own and its rival's, and then some of its kind, cheap and dear.

        The card's written cost has no say, so that it has none in the answer.
        """
        cards, kind = host.cards, self.pricing.kind(card)
        wanted = {card.id, self.rival.id if self.rival else card.id}
        slots = [slot for slot, each in enumerate(cards) if each.id in wanted]
        free = [s for s, each in enumerate(cards) if self.pricing.kind(each) and s not in slots]
        free.sort(key=lambda slot: self._rank(cards[slot]))
        alike = [slot for slot in free if self.pricing.kind(cards[slot]) == kind]
        for some in (alike, [slot for slot in free if slot not in alike]):
            slots += _evenly(
                some, min(max(ceil(len(cards) / CARDS_FOR_A_COPY) - len(slots), 0), len(some))
            )
        return slots

    def _standard_for(self, card: CardSpec, host: Host) -> list[CardSpec]:
        """Returns the standard's other cards of this kind, or else of any, as the host's own."""
        listed, kind = host.cards, self.pricing.kind(card)
        moved = (
            self.pricing.transplant(each, listed) for each in self.standard if each.id != card.id
        )
        cards = [replace(each, id=f"{each.id} (standard)") for each in moved if each]
        alike = [each for each in cards if self.pricing.kind(each) == kind]
        return sorted(alike or cards, key=self._rank)

    def _rank(self, card: CardSpec) -> tuple[int, str]:
        return self.pricing.costs[0].of(card) or 0, card.id

    def _filled(self, host: Host, slots: Sequence[int], card: CardSpec) -> Spec:
        """Where a deck may not hold so many, each copy is a card with a name of its own."""
        spec = host.holding(slots, [card] * len(slots))
        if not self._new_problems(host.spec, spec):
            return spec
        twins = [
            replace(card, id=f"{card.id} #{copy}", name=f"{card.name} #{copy}", aliases=())
            for copy in range(2, len(slots) + 1)
        ]
        return host.holding(slots, [card, *twins])

    def _new_problems(self, before: Spec, after: Spec) -> list[Message]:
        old = self.builder.problems(before, 0)
        return [problem for problem in self.builder.problems(after, 0) if problem not in old]


def _evenly(items: Sequence[T], count: int) -> list[T]:
    """Picks so many at even steps. Asked for more than there are, it repeats each alike."""
    return [items[(2 * step + 1) * len(items) // (2 * count)] for step in range(count)]
