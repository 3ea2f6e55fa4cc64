"""Every card that a name could mean: those written in the notation, then Magic's card data."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec.structs import asdict

from sim.engine.errors import InputError, did_you_mean
from sim.engine.spec import CardSpec
from sim.formats.decklist import Printing
from sim.formats.ijinden.dates import date_complaint
from sim.formats.magic.rows import Row
from sim.formats.magic.store import Store
from sim.formats.names import NameIndex, differs_only_in_kanji, fold, loosen, spellings
from sim.formats.text import quoted

_MOST_COPIES_OF_A_CARD = 4


class UnknownCardError(InputError):
    pass


class CardPool:
    def __init__(self, warnings: list[str], stores: Sequence[Store] = ()) -> None:
        self.warnings = warnings
        self.stores = stores
        self.cards: dict[str, CardSpec] = {}
        """By id: the written cards, and the rows that have been asked for."""
        self._written: dict[str, CardSpec] = {}

    def add(self, card: CardSpec) -> None:
        self.cards[card.id] = self._written[card.id] = card
        for stale in ("_index", "_names"):
            self.__dict__.pop(stale, None)

    @cached_property
    def _index(self) -> NameIndex:
        return NameIndex(self._written.values())

    @cached_property
    def _names(self) -> dict[str, str]:
        names: dict[str, str] = {}
        for store in self.stores:
            names |= store.names()
        return names | self._index.names

    def is_card(self, text: str) -> bool:
        return bool(self._matches(text))

    def rows(self, text: str) -> list[Row]:
        return next(filter(None, (store.exact(text) for store in self.stores)), [])

    def find(self, text: str, printing: Printing | None = None, copies: int = 1) -> CardSpec:
        printing = printing or Printing()
        if len(rows := self.rows(text)) > 1:
            if meant := _printed_as(rows, printing):
                return self._choose(text, meant, printing, copies)
        elif text in self.cards and not printing.size:
            return self.cards[text]
        matches = self._matches(text) or self._respelt(text)
        if not matches:
            raise UnknownCardError(self._unknown(text))
        return self._choose(text, matches, printing, copies)

    def near(self, text: str, cutoff: int) -> list[str]:
        from rapidfuzz import fuzz, process

        found = process.extract(
            loosen(text), self._names.keys(), scorer=fuzz.ratio, limit=8, score_cutoff=cutoff
        )
        return [self._names[key] for key, _, _ in found]

    def search(self, text: str, limit: int) -> list[CardSpec]:
        key = loosen(text)
        found = {
            card.id: card
            for card in self._written.values()
            if any(key in loosen(words) for words in [*spellings(card), *card.abilities])
        }
        rows = {row.id: row for store in reversed(self.stores) for row in store.search(text)}
        if len(rows) > limit:
            self.warnings.append(
                f"{len(rows):,} names in the card data hold {quoted(text)}. "
                f"The shortest {limit} are shown: give more of the name to see others."
            )
        cards = map(self._card, sorted(rows.values(), key=lambda row: len(row.id))[:limit])
        return list((found | {card.id: card for card in cards}).values())

    def _matches(self, text: str) -> Sequence[CardSpec | Row]:
        """An exact name comes first, since dropping punctuation merges a few real cards."""
        return (
            [self._written[card_id] for card_id in self._index.exact(text)]
            or self.rows(text)
            or [self._written[card_id] for card_id in self._index.loose(text)]
            or next(filter(None, (store.loose(text) for store in self.stores)), [])
        )

    def _respelt(self, text: str) -> Sequence[CardSpec | Row]:
        if text.isascii():
            return []
        names = [name for name in self.near(text, 70) if differs_only_in_kanji(text, name)]
        if len(names) != 1:
            return []
        self._warn(f"{quoted(text)} was read as {names[0]!r}.")
        return self._matches(names[0])

    def _unknown(self, text: str) -> str:
        if complaint := date_complaint(text, self._written):
            return complaint
        key = loosen(text)
        holders = sorted((name for loose, name in self._names.items() if key in loose), key=len)
        if holders and len(key) > 1 and not self.near(text, 85):  # a part of a name: Krenko
            hint = f" Did you mean {' or '.join(map(repr, holders[:3]))}?"
        else:
            hint = did_you_mean(text, self.near(text, 50))
        return f"unknown card {quoted(text)}.{hint or ' `tenbin cards search` finds names.'}"

    def _choose(
        self, text: str, matches: Sequence[CardSpec | Row], printing: Printing, copies: int
    ) -> CardSpec:
        if len(matches) > 1 and isinstance(matches[0], Row):
            matches = self._usual(text, [row for row in matches if isinstance(row, Row)], copies)
        elif len(matches) > 1:
            matches = _unqualified(text, matches)
        if not all(_same_in_play(match, matches[0]) for match in matches):
            candidates = ", ".join(map(_label, matches))
            raise InputError(f"{quoted(text)} could be several cards: {candidates}. Write its id.")
        card = self._card(matches[0])
        size = f"{getattr(card, 'power', '')}/{getattr(card, 'toughness', '')}"
        if printing.size not in ("", size, getattr(matches[0], "size", size)):
            raise InputError(f"no {printing.size} token called {quoted(text)} is known.")
        return card

    def _usual(self, text: str, rows: list[Row], copies: int) -> list[Row]:
        """Of the rows that share a name, the one that it means with nothing more said."""
        plain = [row for row in rows if row.id == row.name]
        if len(plain) != 1 or len({row.name for row in rows}) > 1:
            return rows
        [row], other = plain, next(row for row in rows if row not in plain)
        if row.kind == "token":
            self._warn(
                f"Several tokens go by one name, and the commonest was taken: {_label(row)}. "
                "For another, write its id, which `tenbin cards search` shows."
            )
        elif copies > _MOST_COPIES_OF_A_CARD:
            self._warn(f"{quoted(text)} was read as the card. The other one is {other.id!r}.")
        return plain

    def _card(self, match: CardSpec | Row) -> CardSpec:
        """A definition in the notation overrides a row."""
        if isinstance(match, CardSpec):
            return match
        for name in (match.id, match.id.split(" // ")[0]):
            for card_id in self._index.exact(name):
                return self._written[card_id]
        if match.id not in self.cards:
            from sim.formats.magic.oracle import compile_card

            # A name that only the imported data knows still gets the user's own file's row.
            rows = [row for row in self.rows(match.id) if row.id == match.id]
            self.cards[match.id] = compile_card(rows[0] if match.kind == "card" and rows else match)
        return self.cards[match.id]

    def _warn(self, remark: str) -> None:
        if remark not in self.warnings:
            self.warnings.append(remark)


def _printed_as(rows: Iterable[Row], printing: Printing) -> list[Row]:
    """The tokens that the marks point to. None where the marks say nothing of tokens."""
    tokens = [row for row in rows if row.kind != "card" and printing.size in ("", row.size)]
    code = printing.set_code
    # A set's tokens have its code with a T in front. Without that, a card's set says nothing.
    if printing.token or code.startswith("t") or all(row.kind != "card" for row in rows):
        codes = {code, code.removeprefix("t"), f"t{code}"}
        if in_set := [row for row in tokens if not codes.isdisjoint(row.sets)]:
            return in_set
    return tokens if printing.token else []


def _unqualified(text: str, printings: Sequence[CardSpec | Row]) -> Sequence[CardSpec | Row]:
    """Where all printings but one have an alias such as `Name (PSR)`, the name means that one."""
    start = f"{fold(text)} ("
    plain = [
        card
        for card in printings
        if not any(fold(alias).startswith(start) for alias in getattr(card, "aliases", ()))
    ]
    return plain if len(plain) == 1 else printings


def _same_in_play(one: CardSpec | Row, other: CardSpec | Row) -> bool:
    """Reprints differ only in how they are filed."""
    filing = dict.fromkeys(["id", "aliases", "number"])
    return one is other or (
        isinstance(one, CardSpec) and asdict(one) | filing == asdict(other) | filing
    )


def _label(match: CardSpec | Row) -> str:
    if isinstance(match, Row):
        front = match.faces[0]
        about = " ".join(filter(None, [match.size, front.type_line, front.oracle_text[:30]]))
    else:
        about = next((name for name in match.aliases if fold(match.name) in fold(name)), match.name)
    return f"{match.id!r} ({about})"
