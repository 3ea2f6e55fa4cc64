"""A name in a Magic list may mean a written card, or a row of card data."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from sim.engine.errors import InputError
from sim.engine.spec import CardSpec
from sim.formats.decklist import DeckList, Entry, Printing
from sim.formats.names import loosen, without_readings, without_repeats
from sim.formats.pool import CardPool, Match
from sim.formats.search import Facets, Search
from sim.formats.text import quoted
from sim.magic.data.card_cache import card_cache_of
from sim.magic.data.rows import Row
from sim.magic.data.scryfall import CHALLENGE_SETS
from sim.magic.data.searching import JAPANESE_KEYWORDS, facets_of
from sim.magic.data.store import Store, imported_store, store_for
from sim.magic.rules.costs import ManaCost
from sim.magic.spec import MagicCardSpec
from sim.messages import _, listed

_MOST_COPIES_OF_A_CARD = 4
_MOST_SEARCH_ROWS = 50


class MagicPool(CardPool):
    """A row joins `cards` when it is first asked for."""

    stores: Sequence[Store] = ()

    def open_card_data(self, files: Sequence[Path]) -> None:
        stores = [store_for(files) if files else None, imported_store()]
        self.stores = [store for store in stores if store]
        if not self.stores:
            self.advice = _(
                "Only the bundled Magic cards are known so far. "
                "`tenbin cards fetch` downloads the rest."
            )

    @cached_property
    def _names(self) -> dict[str, str]:
        names: dict[str, str] = {}
        for store in self.stores:
            names |= store.names()
        return names | self._index.names

    def rows(self, text: str) -> list[Row]:
        return next(filter(None, (store.exact(text) for store in self.stores)), [])

    def is_in_card_data(self, name: str) -> bool:
        return bool(self.rows(name))

    def is_token(self, entry: Entry) -> bool:
        """Returns whether an entry is a token. Archidekt also files token makers under Tokens."""
        if not entry.printing.token and (rows := self.rows(entry.name)):
            return all(row.kind == "token" for row in rows)
        return super().is_token(entry)

    def usual_set(self, written: DeckList) -> str:
        """Returns a challenge deck's set, so that a shared name means the challenge card."""
        for entry in written.entries[:10]:
            match self.rows(entry.name):
                case [row] if row.kind == "challenge" and row.sets:
                    return row.sets[0]
        return ""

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
        return self._choose(text, matches, printing, copies)

    def synonyms(self) -> list[list[str]]:
        return [[english, japanese] for english, japanese in JAPANESE_KEYWORDS.items()]

    def facets(self, card: CardSpec) -> Facets:
        assert isinstance(card, MagicCardSpec)
        sets = super().facets(card).sets
        return facets_of(card.type, card.colors, int(ManaCost(card.cost).mana_value), sets)

    @cached_property
    def _all_rows(self) -> list[tuple[Row, Facets]]:
        return [
            (row, facets_of(row.faces[0].type_line, row.colors, int(row.mana_value), row.sets))
            for store in reversed(self.stores)
            for row in store.rows()
        ]

    def _further_facets(self, search: Search) -> list[Facets]:
        return [facets for _row, facets in self._all_rows] if search.has_filters else []

    def _rows_found(self, search: Search) -> dict[str, Row]:
        """Finds rows by a name or by one of their keywords."""
        rows = {row.id: row for store in reversed(self.stores) for row in store.search(search.text)}
        keys = self._search_keys(search.text)
        if not (search.has_filters or len(keys) > 1):
            return rows
        return {
            row.id: row
            for row, facets in self._all_rows
            if (row.id in rows or not keys.isdisjoint(map(loosen, row.keywords)))
            and search.admits(facets)
        }

    def search(self, search: Search) -> list[CardSpec]:
        found = {card.id: card for card in super().search(search)}
        limit, rows = _MOST_SEARCH_ROWS, self._rows_found(search)
        if len(rows) > limit:
            self.warnings.append(
                _(
                    "{count:,} cards in the card data match. The {limit} with the shortest names "
                    "are shown: give more of the name, or a filter, to see others.",
                    count=len(rows),
                    limit=limit,
                )
            )
        cards = map(self._card, sorted(rows.values(), key=lambda row: len(row.id))[:limit])
        return list((found | {card.id: card for card in cards}).values())

    def _matches(self, text: str) -> Sequence[Match]:
        if found := super()._matches(text):
            return found
        # Card data has the faces' other names one by one.
        plain = without_repeats(without_readings(text))
        parts = [self.rows(part) for part in plain.split(" // ")] if " // " in plain else [[]]
        return [row for row in parts[0] if all(row in part for part in parts)]

    def _named(self, text: str) -> Sequence[Match]:
        return (
            [self._written[card_id] for card_id in self._index.exact(text)]
            or self.rows(text)
            or super()._named(text)
            or next(filter(None, (store.loose(text) for store in self.stores)), [])
        )

    def _token_of_set(
        self, text: str, matches: Sequence[Match], rows: list[Row], printing: Printing
    ) -> CardSpec | None:
        """Returns the token that a set's code points to, or None if it points to no token."""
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
                candidates=listed(map(self._label, candidates)),
            )
        )

    def _token(self, row: Row) -> CardSpec:
        """Returns this very token, though a bundled one of another size or text has its id."""
        card = self._card(row)
        if card.id not in self._written or card.id in self._own:
            return card
        printed = self._compile(row)
        traits = ["power", "toughness", "colors", "abilities", "unmodelled"]
        if all(getattr(card, trait, None) == getattr(printed, trait) for trait in traits):
            return card
        apart = replace(printed, id=f"{row.id} ({row.kind} {row.size})")
        return self.cards.setdefault(apart.id, apart)

    def _likeliest(self, text: str, matches: Sequence[Match], copies: int) -> Sequence[Match]:
        if isinstance(matches[0], Row):
            return self._usual(text, [row for row in matches if isinstance(row, Row)], copies)
        return super()._likeliest(text, matches, copies)

    def _usual(self, text: str, rows: list[Row], copies: int) -> list[Row]:
        """Returns the row that a shared name means when nothing more is said."""
        plain = [row for row in rows if row.id == row.name]
        if len(plain) != 1 or len({row.name for row in rows}) > 1:
            return rows
        [row], other = plain, next(row for row in rows if row not in plain)
        if row.kind == "token":
            self._warn(
                _(
                    "Several tokens go by one name, and the commonest was taken: {token}. "
                    "For another, write its id, which `tenbin cards search` shows.",
                    token=self._label(row),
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

    def _card(self, match: Match) -> CardSpec:
        """A definition in the notation overrides a row."""
        if not isinstance(match, Row):
            return super()._card(match)
        for name in (match.id, match.id.split(" // ")[0]):
            for card_id in self._index.exact(name):
                return self._written[card_id]
        if match.id not in self.cards:
            # A name that only the imported data knows still gets the user's own file's row.
            rows = [row for row in self.rows(match.id) if row.id == match.id]
            self.cards[match.id] = self._compile(
                rows[0] if match.kind == "card" and rows else match
            )
        return self.cards[match.id]

    def _compile(self, row: Row) -> CardSpec:
        return card_cache_of(self.game).compiled(row)

    def _label(self, match: Match) -> str:
        if not isinstance(match, Row):
            return super()._label(match)
        front = match.faces[0]
        about = " ".join(filter(None, [match.size, front.type_line, front.oracle_text[:30]]))
        return f"{match.id!r} ({about})"


def _is_token_set(code: str) -> bool:
    """A set's tokens have its code with a T in front. TDC and THB are sets of cards."""
    return len(code) > 3 and code.startswith("t")
