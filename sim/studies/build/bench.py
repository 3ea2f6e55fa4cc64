"""A bench lays a list out as counts, with the space of the lists that it may become."""

import dataclasses
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from msgspec import UNSET
from msgspec.structs import replace

from sim.analysis.lists.space import Flags, Guess, Mana, Space
from sim.analysis.scores import Integers
from sim.engine.construction import plain_building
from sim.engine.errors import InputError
from sim.engine.spec import Deck
from sim.messages import Message, _, joined
from sim.runner.limits import MAX_DECK_SIZE, whole_number
from sim.runner.spec import Spec, card_ids
from sim.runner.spec.builder import SpecBuilder
from sim.runner.spec.slots import align
from sim.studies.build.asking import read_kept, read_pool
from sim.studies.build.options import Options
from sim.studies.build.result import Task
from sim.studies.build.stock import Stock

DEFAULT_SWAPS = 8
_MAGNIFIED = 3
"""A wide trial may hold so many copies of a card, since one copy is seldom drawn."""
_UNMODELLED, _BROUGHT_IN = 10.0, 100.0
"""A cut holds a card that is not modelled only to avoid one from outside the list."""


class Bench:
    """Its arrays have an item for each of `ids`: the list's own cards, and then the candidates."""

    def __init__(self, options: Options, builder: SpecBuilder, spec: Spec, position: int) -> None:
        rules = builder.game.building or plain_building(spec.deck(position))
        self._builder, self._spec, self._position = builder, spec, position
        self.stock = stock = Stock(builder.catalog, spec, position, rules)
        self.given = spec.deck(position)
        kept = read_kept(builder.catalog, options.keep, self.given)
        pool = read_pool(builder.catalog, options.pool)
        self._deck = deck = self._with_leader_and_side(options.mayor, kept)
        self.struck: dict[str, Message] = {}
        """Why copies of these cards had to leave."""
        own = self._legal_copies(kept - Counter([deck.leader or ""]))
        self.size = max(own.total(), rules.size) if rules.may_be_larger else rules.size
        self.size = len(self.given.cards) if stock.is_enemy else self.size
        self.task = self._task()
        swaps = DEFAULT_SWAPS * (self.task == "swap") if options.swaps is None else options.swaps
        self.swaps = whole_number("--swaps", swaps, 0, MAX_DECK_SIZE)
        self._suffices = self.task == "cut" and stock.suffices(own.elements(), deck.leader)
        only_basics = self._suffices and not self.swaps
        self.ids = [*own, *stock.candidates(list(own.elements()), deck.leader, pool, only_basics)]
        self.own = self._counts(own)
        self.profiles = [stock.profile(card) for card in self.ids]
        self.is_modelled: Flags = np.array([stock.is_modelled(card) for card in self.ids], bool)
        space = self._space(self._counts(kept), None if pool is None else self._counts(pool))
        self.draft = self.own if self.task == "swap" else self._drafted(space)
        """The search starts from this legal list, and is measured against it."""
        self.space = dataclasses.replace(
            space,
            # No game can tell whether such a card should stay, so the search does not move it.
            least=np.where(self.is_modelled, space.least, self.draft),
            most=np.where(self.is_modelled, space.most, self.draft),
            most_new=space.new_copies(self.draft) + self.swaps,
            tolerated=space.mana.fault(self.draft),
        )

    def deck(self, counts: Integers) -> Deck:
        """Returns a version whose cards are in the draft's slots, so that versions draw alike."""
        first = self._deck.cards if self.task == "swap" else self._copies(self.draft)
        return self._holding(align(first, self._copies(counts)))

    def seated(self, table: Spec, counts: Integers) -> Spec:
        """Returns the table with this version, and with no card that its decks do not need."""
        spec = table.with_deck(self._position, self.deck(counts))
        decks = spec.all_decks()
        stand_ins = (each for deck in decks for each in deck.stand_ins_by_card().values())
        borrowed = [card for each in stand_ins for card in (each.card, each.id, each.model)]
        cards = self.stock.with_tokens([*card_ids(decks), *borrowed])
        return replace(spec, cards={card: table.cards.get(card, cards[card]) for card in cards})

    def problems(self, counts: Integers) -> list[Message]:
        spec = self._spec.with_deck(self._position, self._holding(self._copies(counts)))
        return self._builder.problems(replace(spec, cards=self.stock.cards), self._position)

    def wide_space(self) -> Space:
        """Its lists change more, and break the limit on copies, so that each game tells more."""
        space, size = self.space, self.size
        can_repeat = self.is_modelled & np.array([not each.is_unique for each in self.profiles])
        extra = size if self.task == "cut" else size // 3 if self.swaps else 0
        return dataclasses.replace(
            space,
            most=np.maximum(space.most, _MAGNIFIED * (can_repeat & (space.most > 0))),
            name_limits=np.maximum(space.name_limits, _MAGNIFIED),
            most_new=max(space.most_new, space.new_copies(self.draft) + extra),
        )

    def _with_leader_and_side(self, mayors: Sequence[str], kept: Counter[str]) -> Deck:
        deck, stock = self.given, self.stock
        if stock.rules.has_leader and not stock.is_enemy:
            fixed = [self._builder.catalog.find_card(mayor).id for mayor in mayors]
            fixed += [card for card in kept if not stock.objection(card, card)]
            deck = stock.with_leader(deck, is_fixed=deck.leader in fixed)
        if stock.rules.has_side_deck or not deck.side:
            return deck
        remark = _("The sideboard is left out. To build from it too, give it as a --pool.")
        stock.remarks.append(remark)
        return replace(deck, side=())

    def _task(self) -> Task:
        if len(self._deck.cards) > self.size and not self.stock.rules.may_be_larger:
            return "cut"
        listed = self._spec.with_deck(self._position, self._deck)
        problems = self._builder.problems(listed, self._position)
        return "complete" if problems or self._deck.leader != self.given.leader else "swap"

    def _limit(self, card: str) -> int:
        """The copies of the card's name that the main deck may hold."""
        profile, name = self.stock.profile(card), self.stock.cards[card].name
        if self.stock.is_enemy or profile.copies is None:
            return MAX_DECK_SIZE
        elsewhere = [*self._deck.side, *filter(None, [self._deck.leader])]
        return max(profile.copies - sum(self.stock.cards[c].name == name for c in elsewhere), 0)

    def _legal_copies(self, kept: Counter[str]) -> Counter[str]:
        own, by_name = Counter[str](), Counter[str]()
        for card in [*kept.elements(), *(Counter(self._deck.cards) - kept).elements()]:
            name, cause = self.stock.cards[card].name, self.stock.objection(card, self._deck.leader)
            if not cause and by_name[name] >= self._limit(card):
                cause = _("the list has more copies of {name} than the rules allow", name=name)
            if cause and own[card] < kept[card]:
                raise InputError(_("--keep {card}: {cause}.", card=card, cause=cause))
            if cause:
                self.struck[card] = cause
            else:
                own[card] += 1
                by_name[name] += 1
        return Counter({card: own[card] for card in self._deck.cards if own[card]})

    def _space(self, kept: Integers, pool: Integers | None) -> Space:
        profiles, stock = self.profiles, self.stock
        limits = np.array([self._limit(card) for card in self.ids], int)
        names = np.unique([stock.cards[card].name for card in self.ids], return_inverse=True)[1]
        name_limits = np.full(len(self.ids), MAX_DECK_SIZE)
        np.minimum.at(name_limits, names, limits)
        most = np.minimum(limits, self.size if pool is None else pool)
        if stock.is_enemy:
            most = np.where([each.is_unique for each in profiles], np.minimum(most, 1), most)
        return Space(
            own=self.own,
            least=np.minimum(kept, self.own),
            most=np.maximum(np.where(self.is_modelled, most, 0), self.own),
            names=names,
            name_limits=name_limits,
            is_free=np.array([self.task == "cut" and each.is_basic for each in profiles], bool),
            most_new=MAX_DECK_SIZE,
            kinds=self._marks([{each.kind} for each in profiles], list(stock.quotas)),
            quotas=np.array(list(stock.quotas.values()), int),
            mana=self._mana(),
        )

    def _mana(self) -> Mana:
        profiles, rules = self.profiles, self.stock.rules
        # An enemy pays for nothing, so any mana base will do.
        colors = [] if self.stock.is_enemy else sorted({c for p in profiles for c in p.needs})
        least, most = (
            round(end * self.size / rules.size) for end in (rules.mana[0], rules.mana[-1])
        )
        return Mana(
            size=range(self.size + 1) if self.stock.is_enemy else range(least, most + 1),
            is_source=np.array([each.gives is not None for each in profiles], bool),
            needs=self._marks([each.needs for each in profiles], colors),
            gives=self._marks([each.gives or () for each in profiles], colors),
        )

    def _drafted(self, space: Space) -> Integers:
        """Returns a legal list that is chosen at random, but for its mana base."""
        dice, middle = np.random.default_rng(0), space.mana.size[len(space.mana.size) // 2]
        mana = dataclasses.replace(space.mana, size=range(middle, middle + 1))
        worths = dice.random(len(self.ids))
        if self.task == "cut":
            most_new = 0 if self._suffices else self.size
            worths -= _UNMODELLED * ~self.is_modelled
        else:
            most_new = self.size - int(self.own.sum())
            worths += _UNMODELLED * ~self.is_modelled
        space = dataclasses.replace(space, mana=mana, most_new=most_new)
        draft = space.climb(space.resized(self.size, dice), Guess.linear(worths), _BROUGHT_IN)
        if problems := self.problems(draft):
            raise InputError(
                _(
                    "{deck} cannot be made legal from these cards. At best:\n  {problems}\n"
                    "Add cards to the list or to the --pool, or --keep fewer.",
                    deck=self._deck.name,
                    problems=joined(problems, "\n  "),
                )
            )
        return draft

    def _holding(self, cards: Sequence[str]) -> Deck:
        held = {*cards, *self._deck.side, self._deck.leader}
        stand_ins = tuple(s for card, s in self._deck.stand_ins_by_card().items() if card in held)
        return replace(self._deck, cards=tuple(cards), stand_ins=stand_ins or UNSET)

    def _copies(self, counts: Integers) -> list[str]:
        return list(Counter(dict(zip(self.ids, counts, strict=True))).elements())

    def _counts(self, copies: Counter[str]) -> Integers:
        return np.array([copies[card] for card in self.ids], int)

    def _marks(self, sets: Sequence[Iterable[str]], columns: Sequence[str]) -> Flags:
        marks = [[column in each for column in columns] for each in sets]
        return np.array(marks, bool).reshape(len(self.ids), len(columns))
