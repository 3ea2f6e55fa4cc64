"""This module finds a way to pay a mana cost from a list of sources, without the position."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from sim.engine.actions import IntList
from sim.engine.terms import NOBODY
from sim.magic.rules.cards import ManaAbility
from sim.magic.rules.costs import NO_COST, ONLY_SNOW, OR_TWO_LIFE, OR_TWO_MANA, ManaCost
from sim.magic.terms import ANY_MANA

_PAYS_FOR_A_SOURCE: Final = 1 << 9  # a pip of a source's own cost, which no such source may pay
_IMPOSSIBLE: Final = -1_000_000_000

FROM_POOL: Final = ManaAbility([], NO_COST, False)


@final
class ManaBatch:
    """A batch is some mana of one kind, which is still to be chosen from `kinds`.

    A source has one or more ways to be used, and a way gives one or more batches. The first batch
    of each stands for it.
    """

    def __init__(self) -> None:
        self.card: i64 = NOBODY
        self.ability = FROM_POOL
        self.kinds: i64 = 0
        self.amount: i64 = 0
        self.snow = False
        self.price: i64 = 0
        """What the player gives up by using this batch."""
        self.way: i64 = 0
        self.source: i64 = 0
        self.way_amount: i64 = 0
        # The search's own.
        self.usable = True
        self.open_kinds: i64 = 0
        self.left: i64 = 0
        self.chosen: i64 = NOBODY
        """The way in which the source is used. Only a source's first batch keeps this."""
        self.best: i64 = 0


@final
class Solver:
    """This solver searches for a payment. It is scratch space, and no part of a position."""

    def __init__(self) -> None:
        self.batches = vec[ManaBatch]()
        self.size: i64 = 0
        self.order = IntList()
        """The positions of the batches, in the order in which they are to be used."""
        self.most: i64 = 0
        """An upper bound on all the mana that the sources can give."""
        self.kinds: i64 = 0
        self.has_costly_sources = False
        """Whether any source costs mana to use."""
        self.is_restricted = False
        """Whether any source's mana is only for some things."""
        self.gathered = False
        """Whether the sources are up to date, so that several costs can be tried on them."""
        self.stamp: i64 = NOBODY
        """The seat's stamp when the sources were gathered."""
        self.is_steady = False
        """Whether they stand for as long as the stamp does, and not only within `decision`."""
        self.decision: i64 = NOBODY
        self.steps: i64 = 0
        """The work of gathering them."""
        self.generic: i64 = 0
        self.life: i64 = 0
        """The generic mana and the life that the last search's solution owes."""
        self._life_to_spend: i64 = 0
        self._pips = IntList()
        self._has_backtracked = False

    def clear(self) -> None:
        self.size = self.most = self.kinds = 0
        self.has_costly_sources = self.is_restricted = False
        self.gathered = True
        self.order.clear()

    def free_all(self) -> None:
        """Makes usable again the batches that the last cost could not use."""
        for at in range(self.size):
            self.batches[at].usable = True

    def add(
        self, card: i64, ability: ManaAbility, kinds: i64, amount: i64, new_way: bool
    ) -> ManaBatch:
        """Adds a batch. The batches of one source must be added one after another."""
        at = self.size
        if at == len(self.batches):
            self.batches = append(self.batches, ManaBatch())
        batch = self.batches[at]
        same_source = at > 0 and card != NOBODY and self.batches[at - 1].card == card
        batch.source = self.batches[at - 1].source if same_source else at
        batch.way = at if new_way else self.batches[at - 1].way
        batch.card = card
        batch.ability = ability
        batch.kinds = kinds
        batch.amount = amount
        batch.way_amount = batch.price = 0
        batch.snow = False
        batch.usable = True
        self.batches[batch.way].way_amount += amount
        self.size += 1
        self.order.add(at)
        self.most += amount
        self.kinds |= kinds
        self.has_costly_sources |= ability.mana is not NO_COST
        self.is_restricted |= ability.only_for is not None
        return batch

    def enlarge(self, at: i64) -> None:
        """Adds one mana to the first batch of a way."""
        self.batches[at].amount += 1
        self.batches[at].way_amount += 1
        self.most += 1

    def sort_by_price(self) -> None:
        self.order.clear()
        last: i64 = _IMPOSSIBLE
        while self.order.size < self.size:
            cheapest: i64 = -_IMPOSSIBLE
            for at in range(self.size):
                if last < self.batches[at].price < cheapest:
                    cheapest = self.batches[at].price
            for at in range(self.size):
                if self.batches[at].price == cheapest:
                    self.order.add(at)
            last = cheapest

    def solve(self, cost: ManaCost, generic: i64, life: i64) -> bool:
        """Finds mana for each pip such that enough is left for `generic`."""
        if cost.least + generic > self.most:
            return False
        self._pips.clear()
        for pip in cost.pips:
            if pip & (self.kinds | OR_TWO_LIFE | OR_TWO_MANA) == 0:
                return False
            self._pips.add(pip)
        for at in range(self.size):
            batch = self.batches[at]
            batch.open_kinds = batch.kinds
            batch.left = batch.amount
            batch.chosen = at if batch.card == NOBODY and batch.usable else i64(NOBODY)
        self.generic = generic
        self.life = 0
        self._life_to_spend = life
        self._has_backtracked = False
        return self._cover(0, 0)

    def choose_the_rest(self) -> None:
        """Chooses the cheapest further sources, after `solve`, until the generic mana is there."""
        while self.spare(True) < self.generic:
            before = self.spare(True)
            for position in range(self.size):
                at = self.order.at(position)
                batch = self.batches[at]
                source = self.batches[batch.source]
                if batch.way == at and source.chosen == NOBODY and self._adds_generic(batch):
                    source.chosen = at
                    if self.spare(False) >= self.generic and self.spare(True) >= before:
                        break
                    source.chosen = NOBODY
            else:
                raise RuntimeError("the mana that was found cannot be paid")

    def is_chosen(self, batch: ManaBatch) -> bool:
        return self.batches[batch.source].chosen == batch.way

    def spare(self, only_chosen: bool) -> i64:
        """Returns the generic mana left over once the chosen sources have been paid for."""
        plain: i64 = 0
        for at in range(self.size):
            batch = self.batches[at]
            batch.best = 0
            if not batch.usable or batch.ability.mana is not NO_COST:
                continue
            source = self.batches[batch.source]
            if source.chosen == batch.way:
                plain += batch.left
            elif source.chosen == NOBODY and not only_chosen and batch.way_amount > source.best:
                plain += batch.way_amount - source.best
                source.best = batch.way_amount
        return self._with_costly_sources(plain, only_chosen) if self.has_costly_sources else plain

    def _with_costly_sources(self, plain: i64, only_chosen: bool) -> i64:
        """Adds what the sources that cost mana give. Each needs plain mana to get going."""
        total = plain
        for at in range(self.size):
            batch = self.batches[at]
            if not batch.usable or batch.ability.mana is NO_COST:
                continue
            source = self.batches[batch.source]
            feed = batch.ability.mana.generic
            if source.chosen == batch.way:
                if plain < feed:
                    return _IMPOSSIBLE
                total += batch.left - feed if batch.way == at else batch.left
            elif source.chosen == NOBODY and not only_chosen and self._adds_generic(batch):  # noqa: SIM102
                if plain - source.best >= feed and batch.way_amount - feed > source.best:
                    total += batch.way_amount - feed - source.best
                    source.best = batch.way_amount - feed
        return total

    def _adds_generic(self, batch: ManaBatch) -> bool:
        feed = batch.ability.mana
        return batch.usable and len(feed.pips) == 0 and batch.way_amount > feed.generic

    def _cover(self, done: i64, latest: i64) -> bool:
        """Pays the pips from `done` on.

        Equal pips take batches in order from `latest`, so that each set is tried once.
        """
        if done == self._pips.size:
            return self.spare(False) >= self.generic
        pip = self._pips.at(done)
        tried: i64 = 0
        first = latest if done > 0 and self._pips.at(done - 1) == pip else i64(0)
        for position in range(first, self.size):
            at = self.order.at(position)
            batch = self.batches[at]
            if not self._can_pay(batch, pip):
                continue
            if self._is_simple(batch, at):
                # Ten Forests are one thing to try.
                if tried >> (batch.kinds - 1) & 1:
                    continue
                tried |= 1 << (batch.kinds - 1)
            if self._has_backtracked and self._is_hopeless(done):
                return False
            if self._cover_with(batch, pip, done, position):
                return True
            self._has_backtracked = True
        return self._cover_otherwise(pip, done)

    def _is_hopeless(self, done: i64) -> bool:
        """Returns whether the pips left ask for more than there is, in all or of some kinds."""
        wanted: i64 = 0
        in_all = self.generic
        for position in range(done, self._pips.size):
            wanted |= self._pips.at(position) & ANY_MANA
            in_all += self._pips.at(position) & OR_TWO_LIFE == 0
        kinds = wanted
        while kinds:
            others = (ANY_MANA ^ kinds) | OR_TWO_LIFE | OR_TWO_MANA
            needed: i64 = 0
            for position in range(done, self._pips.size):
                needed += self._pips.at(position) & others == 0
            if needed and needed > self._most_left(kinds):
                return True
            kinds = (kinds - 1) & wanted
        return in_all > self._most_left(0)

    def _most_left(self, kinds: i64) -> i64:
        """Returns an upper bound on the net mana left of these kinds, or for 0 of any."""
        total: i64 = 0
        best: i64 = 0
        given: i64 = 0
        for at in range(self.size):
            batch = self.batches[at]
            chosen = self.batches[batch.source].chosen
            if batch.source == at:
                total += best
                best = 0
            if batch.way == at:
                feed = batch.ability.mana
                given = i64(0) if kinds else -feed.generic - len(feed.pips) * (chosen == NOBODY)
            is_open = batch.usable and (chosen == NOBODY or chosen == batch.way)
            if is_open and (kinds == 0 or batch.open_kinds & kinds):
                given += batch.left
                best = max(best, given)
        return total + best

    def _can_pay(self, batch: ManaBatch, pip: i64) -> bool:
        if batch.open_kinds & pip & ANY_MANA == 0 or batch.left == 0 or not batch.usable:
            return False
        if pip & ONLY_SNOW and not batch.snow:
            return False
        if pip & _PAYS_FOR_A_SOURCE and len(batch.ability.mana.pips) > 0:
            return False
        chosen = self.batches[batch.source].chosen
        return chosen == NOBODY or chosen == batch.way

    def _is_simple(self, batch: ManaBatch, at: i64) -> bool:
        alone = batch.source == at and (at + 1 == self.size or self.batches[at + 1].source != at)
        return alone and batch.amount == 1 and batch.ability.mana is NO_COST and not batch.snow

    def _cover_with(self, batch: ManaBatch, pip: i64, done: i64, position: i64) -> bool:
        source = self.batches[batch.source]
        chosen, open_kinds, pips = source.chosen, batch.open_kinds, self._pips.size
        if chosen == NOBODY:
            for feed in batch.ability.mana.pips:
                self._pips.add(feed | _PAYS_FOR_A_SOURCE)
        source.chosen = batch.way
        batch.open_kinds &= pip
        batch.left -= 1
        if self._cover(done + 1, position):
            return True
        source.chosen, batch.open_kinds, self._pips.size = chosen, open_kinds, pips
        batch.left += 1
        return False

    def _cover_otherwise(self, pip: i64, done: i64) -> bool:
        if pip & OR_TWO_MANA:
            self.generic += 2
            if self._cover(done + 1, self.size):
                return True
            self.generic -= 2
        if pip & OR_TWO_LIFE and self.life + 2 <= self._life_to_spend:
            self.life += 2
            if self._cover(done + 1, self.size):
                return True
            self.life -= 2
        return False
