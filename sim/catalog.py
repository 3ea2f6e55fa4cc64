"""A catalog leads from a name or a file to a game's cards and decks."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from sim import notation
from sim.engine.errors import InputError
from sim.engine.game import Game
from sim.engine.spec import CardSpec, Deck
from sim.formats.assembly import assemble
from sim.formats.bulk import is_card_data
from sim.formats.cardfields import WrittenCard
from sim.formats.cardfiles import EnemyFile, is_enemy_file, read_card_file, read_enemy
from sim.formats.deckfiles import read_deck, read_deck_code, read_deck_pages
from sim.formats.decklist import DeckList
from sim.formats.lines import read_lines
from sim.formats.names import fold
from sim.formats.pool import CardPool, UnknownCardError
from sim.formats.search import Search
from sim.formats.text import (
    decode,
    located,
    near_files,
    place,
    quoted,
    read_pages,
    read_text,
    refuse,
)
from sim.messages import Message, _, joined, listed, sentences


def data_folder(name: str) -> Path:
    """`decks` or `experiments`: inside the package once installed, beside it in a checkout."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name


def _bundled(game: Game, pattern: str) -> dict[str, Path]:
    folder = game.folder or data_folder("decks") / game.name
    return {path.stem: path for path in sorted(folder.glob(pattern))}


@cache
def _bundled_cards(path: Path, card_type: type[CardSpec]) -> tuple[CardSpec, ...]:
    """Reads a game's own card file once, however many studies a process asks."""
    return tuple(card.spec for card in read_card_file(path, card_type, []))


def deck_names(game: Game) -> list[str]:
    return list(_bundled(game, "*.txt"))


def enemy_names(game: Game) -> list[str]:
    return list(_bundled(game, "enemies/*.toml"))


class Catalog:
    """One game's cards, the bundled ones and the user's, and the decks that are made of them."""

    def __init__(self, game: Game, card_files: Iterable[str | Path] = ()) -> None:
        self.game = game
        self.warnings: list[Message] = []
        paths = [Path(path).expanduser() for path in card_files]
        data_files = [path for path in paths if is_card_data(path)]
        self._pool = (game.card_pool or CardPool)(game, self.warnings)
        self._pool.open_card_data(data_files)
        self.cards = self._pool.cards
        """By id. A row of card data joins them when it is first asked for."""
        self._own: dict[str, WrittenCard] = {}
        self._typed: dict[str, CardSpec] = {}
        self._english = cache(self._pool.english)
        self._enemies: dict[Path, EnemyFile] = {}
        self._add_bundled()
        files = [(path, self._read(path)) for path in paths if path not in data_files]
        self._files = {path.resolve(): cards for path, cards in files}
        self._add_own([card for _path, cards in files for card in cards])

    def find_card(self, text: str) -> CardSpec:
        """By id, name or alias."""
        try:
            return self._pool.find(text)
        except InputError as error:
            raise InputError(sentences(joined([error]), self._pool.advice)) from None

    def is_own(self, card_id: str) -> bool:
        """Whether the card comes from one of the user's files."""
        return card_id in self._own

    def written_in(self, path: Path) -> list[str]:
        """The ids of the user's cards that come from this file."""
        return [card.spec.id for card in self._files.get(path.resolve(), ())]

    def is_card(self, text: str) -> bool:
        return self._pool.is_card(text)

    def search(self, search: Search) -> list[CardSpec]:
        """The cards that pass the filters, and have the text in a name, a trait or an ability."""
        return self._pool.search(search)

    def on_offer(self, leader: CardSpec | None = None) -> list[CardSpec]:
        """The bundled cards and the user's, and any from card data that suit the `leader`."""
        return self._pool.on_offer(leader)

    def sets(self) -> dict[str, list[str]]:
        """The ids in each set of bundled or user's cards, by each name that the set has."""
        found: dict[str, list[str]] = {}
        for card in self.on_offer():
            for name in self._pool.facets(card).sets:
                found.setdefault(name, []).append(card.id)
        return found

    def load_collection(self, argument: str | Path) -> tuple[str, ...]:
        """An id for each copy in a list that is no deck, under whichever heading it stands."""
        name, written = self._read_list(str(argument))
        for entry in written.entries:
            entry.section = "outside" if entry.section == "outside" else "main"
        return assemble(name, written, self._pool, is_enemy=True).cards

    def as_typed(self, card_id: str) -> CardSpec | None:
        """A user's card before its English was put into the notation."""
        return self._typed.get(card_id)

    def in_notation(self, card: CardSpec) -> CardSpec:
        return notation.in_notation(self.game, card, self.cards, self._english)

    def load_deck(self, argument: str | Path, leaders: Sequence[str] = ()) -> Deck:
        """A deck that names no leader gets the first of `leaders` that it holds."""
        wanted = self._leader_ids(leaders)
        deck = self._load_list(str(argument), wanted)
        held = [leader for leader in wanted if leader in deck.cards + deck.side]
        return _with_leader(deck, held[0]) if held and deck.leader is None else deck

    def load_decks(
        self, arguments: Iterable[str | Path], leaders: Sequence[str] = ()
    ) -> list[Deck]:
        """Each of `leaders` goes to a deck that holds it, first of all to one that names none."""
        wanted = self._leader_ids(leaders)
        decks: list[Deck] = []
        for argument in arguments:
            taken = [deck.leader for deck in decks]
            decks.append(self.load_deck(argument, sorted(wanted, key=taken.count)))
        for leader in wanted:
            if leader in [deck.leader for deck in decks]:
                continue
            for index, deck in enumerate(decks):
                if deck.leader not in wanted and leader in deck.cards + deck.side:
                    self.warnings.append(
                        _(
                            "{deck}: {mayor} is mayor in place of {former}.",
                            deck=deck.name,
                            mayor=leader,
                            former=deck.leader,
                        )
                    )
                    decks[index] = _with_leader(deck, leader)
                    break
            else:
                raise InputError(
                    _(
                        "--mayor {mayor}: no deck that is still without one holds that card. "
                        "Add it to a list, and give one --mayor for each deck at most.",
                        mayor=leader,
                    )
                )
        return decks

    def load_enemy(self, argument: str | Path) -> Deck:
        if self.game.enemy is None:
            raise InputError(
                _("{game} is a duel, and has no enemy. Give two decks.", game=self.game.name)
            )
        label, target = _split_label(str(argument))
        if _is_list_itself(target):
            path, text = Path(label or "pasted"), target
        else:
            path = _locate(self._pool, target, _bundled(self.game, "enemies/*.toml"), is_enemy=True)
            text = read_text(path)
        name, boss = label or _stem(path), self.game.enemy.plain_boss
        if is_enemy_file(text):
            enemy = self._enemies.get(path) or self._add_enemy(
                read_enemy(text, str(path), boss), name
            )
            written = read_lines(enemy.deck, str(path), self._pool, enemy.deck_line)
            boss = enemy.boss.spec
        else:
            written = read_deck(text, str(path), self._pool)
        deck = assemble(name, written, self._pool, is_enemy=True)
        if deck.side:
            self.warnings.append(_("{path}: the enemy does not play its sideboard.", path=path))
        return replace(deck, side=(), leader=boss.id)

    def cards_for(self, decks: Iterable[Deck]) -> dict[str, CardSpec]:
        """By id: the decks' cards and leaders, and every card that their abilities name."""
        piles = [(*deck.cards, *deck.side, deck.leader) for deck in decks]
        return self._with_named([card for pile in piles for card in pile if card])

    def deck_code(self, deck: Deck) -> str | None:
        """The result is None where the game has no code that can hold the deck."""
        return self._pool.write_code(deck.cards, deck.side)

    def _with_named(self, ids: list[str]) -> dict[str, CardSpec]:
        found: dict[str, CardSpec] = {}
        for card_id in ids:
            if card_id not in found:
                found[card_id] = self.cards.get(card_id) or self._pool.find(card_id)
                ids += sorted(notation.named_cards(self.game, found[card_id]))
        return found

    def _add_bundled(self) -> None:
        if self.game.enemy:
            self._pool.add(self.game.enemy.plain_boss)
            for path in _bundled(self.game, "enemies/*.toml").values():
                enemy = read_enemy(read_text(path), str(path), self.game.enemy.plain_boss)
                self._enemies[path] = enemy
                for card in [*enemy.cards, enemy.boss]:
                    self._pool.add(card.spec, source=card.source)
        for path in _bundled(self.game, "cards/*.toml").values():
            for spec in _bundled_cards(path, self.game.card_type):
                self._pool.add(spec, source=str(path))

    def _read(self, path: Path) -> list[WrittenCard]:
        return read_card_file(path, self.game.card_type, self.warnings)

    def _add_own(self, cards: list[WrittenCard]) -> None:
        """Checks a user's cards whole, whether or not a deck will use them."""
        ids = {fold(card_id): card_id for card_id in self.cards}
        for card in cards:
            if old := self.cards.get(ids.setdefault(fold(card.spec.id), card.spec.id)):
                card.spec = _in_place_of(old, card.spec)
            first = self._own.get(card.spec.id)
            if first and self._typed[card.spec.id] != card.spec:
                remark = _(
                    "{id} replaces the card of that id in {place}.",
                    id=card.spec.id,
                    place=place(first.source, first.line),
                )
                self.warnings.append(located(place(card.source, card.line), remark))
            self._own[card.spec.id] = card
            self._typed[card.spec.id] = card.spec
            self._pool.add(card.spec, own=True, source=card.source)
        problems = []
        for card in (card for card in cards if self._own[card.spec.id] is card):
            try:
                card.spec = self.in_notation(card.spec)
                self._pool.add(card.spec, own=True, source=card.source)
            except InputError as error:
                problems.append(located(card.place_of_fault(self.in_notation), error))
                self._pool.add(replace(card.spec, abilities=(), text=""), own=True)
                cards = [other for other in cards if other is not card]
        for card in (card for card in cards if self._own[card.spec.id] is card):
            try:
                with suppress(UnknownCardError):  # the notation says which ability names it
                    self._with_named([card.spec.id])
                notation.define_card(self.game, card.spec, self.cards)
            except InputError as error:
                where = card.place_of_fault(
                    lambda c: notation.define_card(self.game, c, self.cards)
                )
                problems.append(located(where, error))
        refuse(problems)

    def _add_enemy(self, enemy: EnemyFile, name: str) -> EnemyFile:
        """Its boss never takes another card's place: enemies that are compared share a catalog."""
        boss = enemy.boss.spec
        others = {fold(card_id): card for card_id, card in self.cards.items()}
        others |= {fold(card.spec.id): card.spec for card in enemy.cards}
        while others.get(fold(boss.id), boss) != boss or self._pool.is_in_card_data(boss.id):
            boss = replace(boss, id=f"{boss.id} ({name})")
        enemy.boss.spec = boss
        self._add_own([*enemy.cards, enemy.boss])
        return enemy

    def _leader_ids(self, leaders: Sequence[str]) -> list[str]:
        if leaders and not self._pool.has_leaders:
            raise InputError(
                _("--mayor: {game} has no mayors. Leave the option out.", game=self.game.name)
            )
        try:
            return [self.find_card(leader).id for leader in leaders]
        except InputError as error:
            raise InputError(located("--mayor", error)) from None

    def _load_list(self, argument: str, leaders: list[str]) -> Deck:
        return assemble(*self._read_list(argument), self._pool, leaders)

    def _read_list(self, argument: str) -> tuple[str, DeckList]:
        label, target = _split_label(argument)
        written: DeckList | None = None
        if _is_list_itself(target):
            name = label or "pasted"
            written = read_deck(decode(target.encode(errors="replace"), name), name, self._pool)
        elif not os.path.exists(target):  # noqa: PTH110 (a long code is an error to pathlib)
            written = read_deck_code(target, _("deck code {code}", code=quoted(target)), self._pool)
            name = f"code-{target.rstrip('/').rpartition('/')[2][:7]}"
        if written is None:
            path = _locate(self._pool, target, _bundled(self.game, "*.txt"), is_enemy=False)
            name, pages = _stem(path), read_pages(path)
            if is_enemy_file(pages.get("", "")):
                raise InputError(
                    _(
                        "{path}: this is an enemy or a card file, not a deck list. "
                        "Give it with --enemy or --cards.",
                        path=path,
                    )
                )
            written = read_deck_pages(pages, str(path), self._pool)
        return label or name, written


def _split_label(argument: str) -> tuple[str, str]:
    """`NAME=DECK`, unless the whole is a file or an address."""
    named = re.fullmatch(r"([^=/\\\n]+)=(.+)", argument, re.DOTALL)
    exists = os.path.exists(argument)  # noqa: PTH110
    return (named[1], named[2]) if named and not exists else ("", argument)


def _is_list_itself(target: str) -> bool:
    """No name, path or code has several lines."""
    return "\n" in target.strip()


def _locate(pool: CardPool, target: str, bundled: dict[str, Path], is_enemy: bool) -> Path:
    if target in bundled:
        return bundled[target]
    if target.startswith(("http://", "https://")):
        raise InputError(
            _(
                "{address}: Tenbin opens no web pages. "
                "Export the list as text, and give that file.",
                address=target,
            )
        )
    if path := _existing(target):
        return path
    if fold(target) in bundled:
        return bundled[fold(target)]
    raise InputError(
        _misnamed(pool, target, bundled) or _not_found(pool, target, bundled, is_enemy)
    )


def _expanded(target: str) -> Path:
    return Path(os.path.expanduser(target))  # noqa: PTH111 (pathlib raises for an unknown user)


def _existing(target: str) -> Path | None:
    path = _expanded(target)
    return path if target == "-" or (target and os.path.exists(path)) else None  # noqa: PTH110


def _misnamed(pool: CardPool, argument: str, bundled: dict[str, Path]) -> Message | None:
    """What is wrong with the name in `NAME=DECK`, where that is the fault."""
    name, equals, deck = argument.partition("=")
    if equals and not (name and deck):
        return _("{text} needs a name before = and a deck after it.", text=quoted(argument))
    is_deck = fold(deck) in bundled or _existing(deck) or pool.is_code(deck)
    if is_deck and re.search(r"[/\\]", name):
        return _(
            "{text}: the name before = cannot hold / or \\, which mark a file's path. "
            "Write {fixed}.",
            text=quoted(argument),
            fixed=quoted(re.sub(r"[/\\]", "-", name) + equals + deck),
        )
    return None


def _not_found(pool: CardPool, target: str, bundled: dict[str, Path], is_enemy: bool) -> Message:
    text, near = quoted(target), near_files(_expanded(target), bundled)
    return sentences(
        _("{text} is neither a file nor a bundled enemy.{near}", text=text, near=near)
        if is_enemy
        else _("{text} is neither a file nor a bundled deck.{near}", text=text, near=near),
        _("The bundled ones are {names}.", names=listed(bundled)) if bundled else "",
        pool.remark_on_broken_code(target) or "",
    )


def _stem(path: Path) -> str:
    return "pasted" if str(path) == "-" else path.stem


def _in_place_of(old: CardSpec, new: CardSpec) -> CardSpec:
    """Lists and codes that named the old card still find the new one."""
    kept = {key: getattr(old, key) for key in new.filing_fields if not getattr(new, key)}
    return replace(new, id=old.id, name=old.name if new.name == new.id else new.name, **kept)


def _with_leader(deck: Deck, leader: str) -> Deck:
    cards, side = list(deck.cards), list(deck.side)
    if leader not in cards:
        side.remove(leader)
        cards.append(leader)
    at = cards.index(leader)
    cards[at : at + 1] = [deck.leader] if deck.leader else []
    return replace(deck, cards=tuple(cards), side=tuple(side), leader=leader)
