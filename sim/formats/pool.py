"""A pool holds every card that a name in a list could mean."""

from collections.abc import Collection, Sequence
from functools import cached_property
from pathlib import Path
from typing import Protocol

from msgspec.structs import asdict

from sim.engine.errors import InputError, did_you_mean
from sim.engine.game import Game
from sim.engine.spec import CardSpec
from sim.formats.dates import date_complaint
from sim.formats.decklist import DeckList, Entry, Printing
from sim.formats.names import (
    NameIndex,
    differs_only_in_kanji,
    fold,
    loosen,
    spellings,
    without_readings,
    without_repeats,
)
from sim.formats.search import Facets, Search
from sim.formats.text import quoted
from sim.messages import Message, _, joined, listed
from sim.notation.dialect import Dialect


class UnknownCardError(InputError):
    pass


class Match(Protocol):
    """A name finds a card, or something of which a subclass's `_card` makes one."""

    @property
    def id(self) -> str: ...


class CardPool:
    """A game whose lists say more than counts and names gives a subclass as `Game.card_pool`."""

    has_leaders = False
    """Whether a player's deck has a card that starts outside it."""

    def __init__(self, game: Game, warnings: list[Message]) -> None:
        self.game = game
        self.warnings = warnings
        self.advice = ""
        """The text that is added to the error about an unknown card."""
        self.cards: dict[str, CardSpec] = {}
        self._written: dict[str, CardSpec] = {}
        self._own: set[str] = set()
        self._sets: dict[str, str] = {}

    # A game's subclass may fill these in.

    def open_card_data(self, files: Sequence[Path]) -> None:
        """The catalog calls this once, with the JSON files among the user's card files."""
        if files:
            raise InputError(
                _(
                    "{path}: JSON and compressed files are read as card data, which "
                    "{game} cannot use. `tenbin new cards {game}` shows the form.",
                    path=files[0],
                    game=self.game.name,
                )
            )

    def is_in_card_data(self, name: str) -> bool:
        return False

    def is_token(self, entry: Entry) -> bool:
        if entry.printing.token:
            return True
        try:
            return self.is_card(entry.name) and getattr(self.find(entry.name), "is_token", False)
        except InputError:
            return False

    def usual_set(self, written: DeckList) -> str:
        """Returns the set that an entry means if it names none."""
        return ""

    def find_leader(self, written: DeckList, preferred: Collection[str]) -> None:
        """Leaves one card at most in the `leader` section, where the pool `has_leaders`."""
        raise NotImplementedError

    def is_code(self, text: str) -> bool:
        """Returns whether the text is a whole deck, in a code of the game's own."""
        return False

    def read_code(self, text: str, source: str) -> DeckList:
        raise NotImplementedError

    def write_code(self, main: Sequence[str], side: Sequence[str]) -> str | None:
        """The result is None where no code can hold these cards."""
        return None

    def remark_on_broken_code(self, text: str) -> Message | None:
        """The text is no code, no file and no bundled deck."""
        return None

    def on_offer(self, leader: CardSpec | None) -> list[CardSpec]:
        """Returns the cards to build from. A subclass may add some that suit the `leader`."""
        return list(self._written.values())

    def english(self) -> Dialect:
        """Returns the English in which a user may type a card's text."""
        from sim.notation.english import English

        return English(self.game)

    def synonyms(self) -> list[list[str]]:
        """Returns the keywords that have several names, so that a search for one finds all."""
        return []

    def facets(self, card: CardSpec) -> Facets:
        """A card's set is the name of its file."""
        fields = asdict(card)
        colors = fields.get("color") or ()
        return Facets(
            colors=[colors] if isinstance(colors, str) else colors,
            types=[*filter(None, [fields.get("type")]), *fields.get("traits", ())],
            cost=fields.get("cost", 0),
            level=fields.get("level"),
            sets=[*filter(None, [self._sets.get(card.id)])],
        )

    # Every pool finds cards by name.

    def add(self, card: CardSpec, own: bool = False, source: str = "") -> None:
        """Adds a written card. `own` says that the user wrote it, and `source` is its file."""
        self._sets[card.id] = Path(source).stem
        if own:
            self._own.add(card.id)
        self.cards[card.id] = self._written[card.id] = card
        for stale in ("_index", "_names"):
            self.__dict__.pop(stale, None)

    @cached_property
    def _index(self) -> NameIndex:
        return NameIndex(self._written.values())

    @cached_property
    def _names(self) -> dict[str, str]:
        return self._index.names

    def is_card(self, text: str) -> bool:
        return bool(self._matches(text))

    def find(self, text: str, printing: Printing | None = None, copies: int = 1) -> CardSpec:
        printing = printing or Printing()
        if text in self.cards and not printing.size:
            return self.cards[text]
        return self._choose(text, self._matches(text) or self._respelt(text), printing, copies)

    def near(self, text: str, cutoff: int) -> list[str]:
        from rapidfuzz import fuzz, process

        found = process.extract(
            loosen(text), self._names.keys(), scorer=fuzz.ratio, limit=8, score_cutoff=cutoff
        )
        return [self._names[key] for key, _, _ in found]

    def search(self, search: Search) -> list[CardSpec]:
        facets = {card.id: self.facets(card) for card in self._written.values()}
        search.check([*facets.values(), *self._further_facets(search)])
        keys = self._search_keys(search.text)
        return [
            card
            for card in self._written.values()
            if search.admits(facets[card.id])
            and any(key in loosen(words) for words in _searched_texts(card) for key in keys)
        ]

    def _further_facets(self, search: Search) -> list[Facets]:
        """Returns those of the cards that are not written, and that a subclass also searches."""
        return []

    def _search_keys(self, text: str) -> set[str]:
        """Returns the text, and the same with a keyword's other name: 再生1 is regenerate 1."""
        key = loosen(text)
        groups = [list(map(loosen, names)) for names in self.synonyms()]
        return {key} | {
            other + key.removeprefix(name)
            for names in groups
            for name in names
            for other in names
            if key.startswith(name)
        }

    def _matches(self, text: str) -> Sequence[Match]:
        return self._named(text) or self._named(without_repeats(without_readings(text)))

    def _named(self, text: str) -> Sequence[Match]:
        """An exact name comes first, since dropping punctuation merges a few real cards."""
        ids = self._index.exact(text) or self._index.loose(text)
        return [self._written[card_id] for card_id in ids]

    def _respelt(self, text: str) -> Sequence[Match]:
        if text.isascii():
            return []
        names = [name for name in self.near(text, 70) if differs_only_in_kanji(text, name)]
        if len(names) != 1:
            return []
        self._warn(_("{text} was read as {name!r}.", text=quoted(text), name=names[0]))
        return self._matches(names[0])

    def _unknown(self, text: str) -> Message:
        if complaint := date_complaint(text, self._written):
            return complaint
        key = loosen(text)
        holders = sorted((name for loose, name in self._names.items() if key in loose), key=len)
        if holders and len(key) > 1 and not self.near(text, 85):  # a part of a name: Krenko
            hint = _(" Did you mean {near}?", near=joined(map(repr, holders[:3]), _(" or ")))
        else:
            hint = did_you_mean(text, self.near(text, 50))
        hint = hint or _(" `tenbin cards search` finds names.")
        return _("unknown card {text}.{hint}", text=quoted(text), hint=hint)

    def _choose(
        self, text: str, matches: Sequence[Match], printing: Printing, copies: int
    ) -> CardSpec:
        if not matches:
            raise UnknownCardError(self._unknown(text))
        if len(matches) > 1:
            matches = self._likeliest(text, matches, copies)
        if not all(same_in_play(match, matches[0]) for match in matches):
            raise InputError(
                _(
                    "{text} could be several cards: {candidates}. Write its id.",
                    text=quoted(text),
                    candidates=listed(map(self._label, matches)),
                )
            )
        card = self._card(matches[0])
        size = f"{getattr(card, 'power', '')}/{getattr(card, 'toughness', '')}"
        if printing.size not in ("", size, getattr(matches[0], "size", size)):
            raise InputError(
                _("no {size} token called {text} is known.", size=printing.size, text=quoted(text))
            )
        return card

    def _likeliest(self, text: str, matches: Sequence[Match], copies: int) -> Sequence[Match]:
        """Where all printings but one have an alias such as `Name (PSR)`, the name means it."""
        start = f"{fold(text)} ("
        plain = [
            card
            for card in matches
            if not any(fold(alias).startswith(start) for alias in getattr(card, "aliases", ()))
        ]
        return plain if len(plain) == 1 else matches

    def _card(self, match: Match) -> CardSpec:
        return self._written[match.id]

    def _label(self, match: Match) -> str:
        card = self._card(match)
        about = next((name for name in card.aliases if fold(card.name) in fold(name)), card.name)
        return f"{card.id!r} ({about})"

    def _warn(self, remark: Message) -> None:
        if remark not in self.warnings:
            self.warnings.append(remark)


def _searched_texts(card: CardSpec) -> list[str]:
    worded = [f"{name} {getattr(card, name)}" for name in card.worded_fields if getattr(card, name)]
    return [*spellings(card), *card.abilities, *worded, *getattr(card, "traits", ())]


def same_in_play(one: Match, other: Match) -> bool:
    """Reprints differ only in how they are filed."""
    if not (isinstance(one, CardSpec) and isinstance(other, CardSpec)):
        return one is other
    filing = dict.fromkeys(["id", *one.filing_fields])
    return asdict(one) | filing == asdict(other) | filing
