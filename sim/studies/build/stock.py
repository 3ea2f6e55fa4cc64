"""A stock knows which cards a list may hold: of its own, and of those that could be added."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from itertools import pairwise

from msgspec.structs import replace

from sim import notation
from sim.catalog import Catalog, enemy_names
from sim.engine.cards import Definition
from sim.engine.construction import Building, Profile
from sim.engine.errors import InputError
from sim.engine.spec import CardSpec, Deck
from sim.formats.pool import same_in_play
from sim.messages import Message, _, plural, sentences
from sim.runner.spec import ENEMY, Spec

MOST_CANDIDATES = 2_000
_A_MAIN_COLOR = 0.25
"""A list is of a colour that none of its cards needs, if this share of its mana gives it."""


class Stock:
    def __init__(self, catalog: Catalog, spec: Spec, position: int, rules: Building) -> None:
        self.rules, self.is_enemy = rules, position == ENEMY
        self.cards = dict(spec.cards)
        """By id, as the knobs have changed them. A candidate joins them when it is looked at."""
        self.remarks: list[Message] = []
        self.quotas = {} if self.is_enemy else rules.quotas(spec.options)
        self._catalog, self._game, self._options = catalog, catalog.game, spec.options
        self.profile, self.definition = cache(self._profile), cache(self._definition)

    def is_modelled(self, card: str) -> bool:
        return not any(each.unmodelled for each in self.with_tokens([card]).values())

    def with_tokens(self, ids: Iterable[str]) -> dict[str, CardSpec]:
        """Returns these cards, and those that their abilities name."""
        wanted, found = list(ids), {}
        for card in wanted:
            if card not in found:
                if card not in self.cards:
                    self.cards[card] = self._catalog.find_card(card)
                found[card] = self.cards[card]
                wanted += sorted(notation.named_cards(self._game, found[card]))
        return found

    def objection(self, card: str, leader: str | None) -> Message | None:
        """Says why a list under this leader may hold no copy of the card."""
        if self.is_enemy and self._game.enemy:
            alone = Deck(name="", cards=(card,), leader=leader)
            return next(iter(self._game.enemy.check_deck(alone, self.cards, self._options)), None)
        return self.rules.objection(self.cards[card], leader and self.cards[leader], self._options)

    def suffices(self, cards: Iterable[str], leader: str | None) -> bool:
        """Whether these copies, with basic mana, can fill a sound deck under the leader."""
        allowed = [self.profile(card) for card in cards if not self.objection(card, leader)]
        kinds, spells = Counter(p.kind for p in allowed), sum(p.gives is None for p in allowed)
        is_enough = all(kinds[kind] >= least for kind, least in self.quotas.items())
        return is_enough and spells + self.rules.mana[-1] >= self.rules.size

    def with_leader(self, deck: Deck, is_fixed: bool) -> Deck:
        """Returns the deck under its own leader, unless only another of its cards can lead it."""
        held = [*filter(None, [deck.leader]), *deck.cards]

        def under(leader: str) -> Deck:
            at = held.index(leader)
            return replace(deck, leader=leader, cards=(*held[:at], *held[at + 1 :]))

        def fitness(leader: str) -> tuple[bool, bool, int]:
            cards = under(leader).cards
            allowed = sum(not self.objection(card, leader) for card in cards)
            return self.suffices(cards, leader), self.is_modelled(leader), allowed

        able = [card for card in dict.fromkeys(held) if not self.objection(card, card)]
        if not able or (is_fixed and deck.leader not in able):
            cause = deck.leader and self.objection(deck.leader, deck.leader)
            cause = cause or _("it holds no card that could be its mayor: add one")
            raise InputError(
                _("{deck} cannot be made legal: {cause}.", deck=deck.name, cause=cause)
            )
        if deck.leader in able and (is_fixed or len(deck.cards) <= self.rules.size):
            return deck
        best = max(able, key=fitness)
        if deck.leader in able and fitness(deck.leader)[0] >= fitness(best)[0]:
            return deck
        self.remarks.append(
            _(
                "{mayor} is made mayor, since the list named none under which its own cards make "
                "a legal deck. --mayor picks another.",
                mayor=self.cards[best].name,
            )
        )
        return under(best)

    def candidates(
        self, own: Collection[str], leader: str | None, pool: Mapping[str, int] | None, basics: bool
    ) -> list[str]:
        """Returns the cards that could join `own`: all, or only the `basics`."""
        offered = [
            c for c in (self._offered(leader, basics) if pool is None else pool) if c not in own
        ]
        self.cards = {card: self._catalog.cards[card] for card in offered} | self.cards
        legal = [card for card in offered if card != leader and not self.objection(card, leader)]
        legal = [card for card in legal if not basics or self.profile(card).is_basic]
        if pool is None:
            legal = self._without_reprints(own, legal)
        colors = self._colors([*own, *filter(None, [leader])])
        playable = [card for card in legal if self.is_enemy or self._is_of(colors, card)]
        if len(playable) > MOST_CANDIDATES:
            raise InputError(
                _(
                    "{count:,} cards could join this list, and the limit is {limit:,}. "
                    "Give a smaller --pool.",
                    count=len(playable),
                    limit=MOST_CANDIDATES,
                )
            )
        modelled = list(filter(self.is_modelled, playable))
        safe = self._without_game_enders(modelled)
        if not basics:
            self._remark_on_left_out(legal, playable, modelled, safe)
        return safe

    def _offered(self, leader: str | None, basics: bool) -> list[str]:
        catalog = self._catalog
        if not self.is_enemy:
            suited = None if basics or leader is None else self.cards[leader]
            return [card.id for card in catalog.on_offer(suited)]
        bundled = (
            card for name in enemy_names(self._game) for card in catalog.load_enemy(name).cards
        )
        return list(dict.fromkeys([*bundled, *filter(catalog.is_own, catalog.cards)]))

    def _without_reprints(self, own: Collection[str], cards: list[str]) -> list[str]:
        printings: dict[str, list[CardSpec]] = {}
        for card in (self.cards[each] for each in dict.fromkeys([*own, *cards])):
            seen = printings.setdefault(card.name, [])
            seen += [] if any(same_in_play(card, other) for other in seen) else [card]
        return [card for card in cards if self.cards[card] in printings[self.cards[card].name]]

    def _colors(self, cards: Collection[str]) -> frozenset[str]:
        profiles = [self.profile(card) for card in cards]
        sources = [each.gives for each in profiles if each.gives and len(each.gives) == 1]
        main = [c for c in set(sources) if sources.count(c) >= _A_MAIN_COLOR * len(sources)]
        return frozenset[str]().union(*(each.needs for each in profiles), *main)

    def _is_of(self, colors: frozenset[str], card: str) -> bool:
        profile = self.profile(card)
        if profile.gives and colors:
            return not colors.isdisjoint(profile.gives)
        return profile.needs <= colors

    def _without_game_enders(self, cards: list[str]) -> list[str]:
        known, deck = self.with_tokens(cards), Deck(name="", cards=tuple(cards))
        definitions = notation.define_cards(self._game, known)
        cautions = self._game.cautions(deck, self.is_enemy, known, definitions, self._options)
        enders = {caution.card for caution in cautions if caution.kind == "ends_game"}
        return [card for card in cards if card not in enders]

    def _remark_on_left_out(self, *sifted: list[str]) -> None:
        colors, gaps, enders = (len(a) - len(b) for a, b in pairwise(sifted))
        if colors:
            remark = plural(
                "1 card of another colour was not tried.",
                "{count:,} cards of other colours were not tried.",
                colors,
            )
            fix = _("To try a colour, put a card of it in the list.")
            self.remarks.append(sentences(remark, fix))
        if gaps:
            remark = plural(
                "1 card was not tried, since it is not fully modelled.",
                "{count:,} cards were not tried, since they are not fully modelled.",
                gaps,
            )
            self.remarks.append(remark)
        if enders:
            remark = plural(
                "1 card was not tried, since it can end a game by itself.",
                "{count:,} cards were not tried, since each can end a game by itself.",
                enders,
            )
            self.remarks.append(remark)

    def _profile(self, card: str) -> Profile:
        return self.rules.profile(self.cards[card], self._options, lambda c: self.definition(c.id))

    def _definition(self, card: str) -> Definition:
        return notation.define_card(self._game, self.cards[card], self.with_tokens([card]))
