"""A scene is a state together with the words by which a position file refers to its parts."""

from collections.abc import Sequence
from functools import cached_property

from sim.engine.cards import Card
from sim.engine.errors import InputError, did_you_mean
from sim.engine.scopes import Binding, Scope
from sim.engine.state import State
from sim.engine.terms import DECK, NOBODY, NOWHERE, SEAT
from sim.formats.text import quoted
from sim.messages import _, listed
from sim.positions.records import FORMER, GONE, Name, Phase
from sim.positions.rules import PositionRules, UnwritableError
from sim.positions.sources import Sources

_ONE_MOVE = Card(0)
_ONE_MOVE.version = 1


class Scene:
    def __init__(
        self, state: State, rules: PositionRules, players: Sequence[str], phase: Phase
    ) -> None:
        """`players` has a name for each seat."""
        self.state, self.rules, self.players = state, rules, players
        self.phase = phase
        self.bottom_seat = 0
        """The seat of the file's first player, from whose side a board's squares are named."""
        self.leaders: dict[int, Card] = {}
        self.unknown: set[int] = set()
        """While a position is built: the indices of the cards that are dealt anew."""
        self.labelled: dict[str, list[Card]] = {}
        """While a position is built: the cards that each label, or each card's name, may mean."""
        self.labels: dict[int, str] = {}
        """While one is written: the label of each card that something refers to, by its index."""

    @cached_property
    def sources(self) -> Sources:
        return Sources(self.state.definitions, self.rules.rule_effects)

    # From a file's words to the state.

    def seat(self, name: str) -> int:
        if name not in self.players:
            raise InputError(
                _(
                    "there is no player {name}.{near} The players are {all}.",
                    name=quoted(name),
                    near=did_you_mean(name, self.players),
                    all=listed(self.players),
                )
            )
        return self.players.index(name)

    def card(self, label: str) -> Card:
        if label in self.players:
            return self.state.cards[self.seat(label)]
        cards = self.labelled.get(label, [])
        if len(cards) > 1:
            raise InputError(
                _(
                    "{label} could be several cards. Give one of them a `label`.",
                    label=quoted(label),
                )
            )
        if not cards:
            near = did_you_mean(label, self.labelled)
            raise InputError(
                _("no card has the label {label}.{near}", label=quoted(label), near=near)
            )
        return cards[0]

    def ref(self, words: str, seat: int = 0) -> int:
        """Built cards have moved once and players never, so the other count names a former self."""
        if words == GONE:
            return self.state.cards[seat].ref + _ONE_MOVE.ref
        if words.startswith(FORMER) and words not in self.labelled:
            return self.card(words.removeprefix(FORMER)).index
        return self.card(words).ref

    def bindings(self, names: Sequence[Name]) -> Binding | None:
        found = None
        for name, cards, value in ((each.name, each.cards, each.value) for each in names):
            if isinstance(value, str):
                words = self.rules.words_for_numbers(self.state).get(name, ())
                if value not in words:
                    raise InputError(
                        _(
                            "with these decks, {name} cannot be {value}.{near}",
                            name=quoted(name),
                            value=quoted(value),
                            near=did_you_mean(value, words),
                        )
                    )
                value = words.index(value)
            found = Binding(name, [self.ref(card) for card in cards], value, found)
        return found

    # From the state to a file's words.

    def label(self, card: Card) -> str:
        if card.zone == SEAT:
            return self.players[card.index]
        return self.labels.setdefault(card.index, f"#{len(self.labels) + 1}")

    def words_for(self, ref: int, scope: Scope | None = None) -> str:
        """`scope` is that of an ability that may yet ask what a departed card was like."""
        card = self.state.card(ref)
        if card.ref == ref and card.zone != NOWHERE:
            return self.label(card)
        is_lost = card.token or card.zone in (DECK, SEAT) or card.seen != self.state.everyone
        known = None if scope is None else self.state.last_known(scope, ref)
        if known is not None and (is_lost or _differs(known, card)):
            name = known.printed.name
            raise UnwritableError(_("what {card} was like as it left play", card=name))
        return GONE if is_lost else FORMER + self.label(card)

    def names(self, binding: Binding | None, scope: Scope | None = None) -> tuple[Name, ...]:
        """Returns the bindings, the oldest first."""
        found, meanings = [], self.rules.words_for_numbers(self.state)
        while binding is not None:
            cards = tuple(self.words_for(ref, scope) for ref in binding.refs if ref != NOBODY)
            words = meanings.get(binding.name)
            value = words[binding.number] if words else binding.number
            found.append(Name(binding.name, cards, value))
            binding = binding.earlier
        return tuple(reversed(found))


def _differs(known: Card, card: Card) -> bool:
    changed = list(known.definition.stats) != list(card.definition.stats)
    return changed or bool(known.counters) or known.controller != card.controller
