"""Every card that a name could mean: those written in the notation, then Magic's card data."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import asdict, replace

from sim.engine.errors import InputError, did_you_mean
from sim.engine.spec import CardSpec
from sim.formats.decklist import Printing
from sim.formats.ijinden.dates import date_complaint
from sim.formats.ijinden.printings import split_set
from sim.formats.magic.rows import Row
from sim.formats.magic.scryfall import CHALLENGE_SETS
from sim.formats.magic.store import Store
from sim.formats.names import (
    NameIndex,
    differs_only_in_kanji,
    fold,
    loosen,
    spellings,
    without_readings,
    without_repeats,
)
from sim.formats.text import quoted
from sim.messages import _, joined, listed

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
        self._own: set[str] = set()

    def add(self, card: CardSpec, own: bool = False) -> None:
        """`own` says that the user wrote it."""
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
        matches = self._matches(text) or self._respelt(text)
        rows = self.rows(text) or [match for match in matches if isinstance(match, Row)]
        if token := self._token_of_set(text, matches, rows, printing):
            return token
        tokens = [row for row in rows if row.kind != "card" and printing.size in ("", row.size)]
        if len(rows) > 1 and tokens and (printing.token or _is_token_set(printing.set_code)):
            in_set = [row for row in tokens if printing.set_code in row.sets]
            if in_set or printing.token:
                return self._choose(text, in_set or tokens, printing, copies)
        elif len(rows) < 2 and text in self.cards and not printing.size:
            return self.cards[text]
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
                _(
                    "{count:,} names in the card data hold {text}. "
                    "The shortest {limit} are shown: give more of the name to see others.",
                    count=len(rows),
                    text=quoted(text),
                    limit=limit,
                )
            )
        cards = map(self._card, sorted(rows.values(), key=lambda row: len(row.id))[:limit])
        return list((found | {card.id: card for card in cards}).values())

    def _matches(self, text: str) -> Sequence[CardSpec | Row]:
        if found := self._named(text):
            return found
        if in_set := split_set(text):
            name, id_starts = in_set
            ids = self._index.exact(name) or self._index.loose(name)
            return [self._written[card_id] for card_id in ids if card_id.startswith(id_starts)]
        plain = without_repeats(without_readings(text))
        if plain != text and (found := self._named(plain)):
            return found
        # Card data has the faces' other names one by one.
        parts = [self.rows(part) for part in plain.split(" // ")] if " // " in plain else [[]]
        return [row for row in parts[0] if all(row in part for part in parts)]

    def _named(self, text: str) -> Sequence[CardSpec | Row]:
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
        self._warn(_("{text} was read as {name!r}.", text=quoted(text), name=names[0]))
        return self._matches(names[0])

    def _unknown(self, text: str) -> str:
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

    def _token_of_set(
        self, text: str, matches: Sequence[CardSpec | Row], rows: list[Row], printing: Printing
    ) -> CardSpec | None:
        """The token that a set's code points to. None where the code points to no token."""
        code = printing.set_code
        if not code or code in CHALLENGE_SETS:
            return None
        first = matches[0] if matches else None
        written = first if isinstance(first, CardSpec) else None
        is_own = written is not None and written.id in self._own
        if not rows and getattr(written, "is_token", False) and not is_own:
            raise InputError(
                _(
                    "only card data can tell which {text} token the set {code} has. Run `tenbin "
                    "cards fetch`, or delete the code to play the bundled token.",
                    text=quoted(text),
                    code=code.upper(),
                )
            )
        tokens = [row for row in rows if row.kind != "card" and printing.size in ("", row.size)]
        is_card_too = any(row.kind == "card" for row in rows)
        if not tokens or (is_card_too and not printing.token and not _is_token_set(code)):
            return None
        codes = {code, code[1:] if _is_token_set(code) else f"t{code}"}
        in_set = [row for row in tokens if not codes.isdisjoint(row.sets)]
        if len(tokens) == 1:
            return self._token(tokens[0])
        # A file with one printing of each token cannot show that a set has no other of the name.
        has_every_printing = any(len(row.sets) > 1 for row in tokens)
        if len(in_set) == 1 and has_every_printing:
            return self._token(in_set[0])
        if is_own:
            return written
        if has_every_printing and not in_set and not _is_token_set(code):
            return None  # such as a duel deck, which only reprints tokens
        candidates = sorted(tokens, key=lambda row: row not in in_set)
        raise InputError(
            _(
                "the card data does not settle which {text} token of the set {code} is meant. "
                "Write one of these ids, with no set: {candidates}.",
                text=quoted(text),
                code=code.upper(),
                candidates=listed(map(_label, candidates)),
            )
        )

    def _token(self, row: Row) -> CardSpec:
        """This very token, though a bundled one of another size or text may have its id."""
        from sim.formats.magic.oracle import compile_card

        card = self._card(row)
        if card.id not in self._written or card.id in self._own:
            return card
        printed = compile_card(row)
        traits = ["power", "toughness", "colors", "abilities", "unmodelled"]
        if all(getattr(card, trait, None) == getattr(printed, trait) for trait in traits):
            return card
        apart = replace(printed, id=f"{row.id} ({row.kind} {row.size})")
        return self.cards.setdefault(apart.id, apart)

    def _choose(
        self, text: str, matches: Sequence[CardSpec | Row], printing: Printing, copies: int
    ) -> CardSpec:
        if len(matches) > 1 and isinstance(matches[0], Row):
            matches = self._usual(text, [row for row in matches if isinstance(row, Row)], copies)
        elif len(matches) > 1:
            matches = _unqualified(text, matches)
        if not all(same_in_play(match, matches[0]) for match in matches):
            raise InputError(
                _(
                    "{text} could be several cards: {candidates}. Write its id.",
                    text=quoted(text),
                    candidates=listed(map(_label, matches)),
                )
            )
        card = self._card(matches[0])
        size = f"{getattr(card, 'power', '')}/{getattr(card, 'toughness', '')}"
        if printing.size not in ("", size, getattr(matches[0], "size", size)):
            raise InputError(
                _("no {size} token called {text} is known.", size=printing.size, text=quoted(text))
            )
        return card

    def _usual(self, text: str, rows: list[Row], copies: int) -> list[Row]:
        """Of the rows that share a name, the one that it means with nothing more said."""
        plain = [row for row in rows if row.id == row.name]
        if len(plain) != 1 or len({row.name for row in rows}) > 1:
            return rows
        [row], other = plain, next(row for row in rows if row not in plain)
        if row.kind == "token":
            self._warn(
                _(
                    "Several tokens go by one name, and the commonest was taken: {token}. "
                    "For another, write its id, which `tenbin cards search` shows.",
                    token=_label(row),
                )
            )
        elif copies > _MOST_COPIES_OF_A_CARD:
            self._warn(
                _(
                    "{text} was read as the card. The other one is {id!r}.",
                    text=quoted(text),
                    id=other.id,
                )
            )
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


def _is_token_set(code: str) -> bool:
    """A set's tokens have its code with a T in front. TDC and THB are sets of cards."""
    return len(code) > 3 and code.startswith("t")


def _unqualified(text: str, printings: Sequence[CardSpec | Row]) -> Sequence[CardSpec | Row]:
    """Where all printings but one have an alias such as `Name (PSR)`, the name means that one."""
    start = f"{fold(text)} ("
    plain = [
        card
        for card in printings
        if not any(fold(alias).startswith(start) for alias in getattr(card, "aliases", ()))
    ]
    return plain if len(plain) == 1 else printings


def same_in_play(one: CardSpec | Row, other: CardSpec | Row) -> bool:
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
