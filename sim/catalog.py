"""The only list of the games, and the way from a name or a file to cards and decks."""

import importlib
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from sim import notation
from sim.engine.errors import InputError, did_you_mean
from sim.engine.game import Game
from sim.engine.spec import CardSpec, Deck
from sim.formats.cardfiles import WrittenCard, is_enemy_file, read_cards, read_enemy
from sim.formats.decklist import DeckList
from sim.formats.lines import read_lines
from sim.formats.names import NameIndex, loosen, spellings
from sim.formats.text import files_beside, quoted, read_text, refuse

GAMES = [
    "ijinden",
]


def game_names() -> list[str]:
    return list(GAMES)


def load_game(name: str) -> Game:
    if name not in GAMES:
        raise InputError(
            f"There is no game {name!r}.{did_you_mean(name, GAMES)} "
            f"The games are {', '.join(GAMES)}."
        )
    game: Game = importlib.import_module(f"sim.games.{name}.game").GAME
    return game


def data_folder(name: str) -> Path:
    """`decks` or `experiments`: inside the package once installed, beside it in a checkout."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name


def _bundled(game: Game, pattern: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((data_folder("decks") / game.name).glob(pattern))}


def deck_names(game: Game) -> list[str]:
    return list(_bundled(game, "*.txt"))


def enemy_names(game: Game) -> list[str]:
    return list(_bundled(game, "enemies/*.toml"))


class Catalog:
    """One game's cards, the bundled ones and the user's, and the decks that are made of them."""

    def __init__(self, game: Game, card_files: Iterable[str | Path] = ()) -> None:
        self.game = game
        self.warnings: list[str] = []
        self.cards: dict[str, CardSpec] = {}
        for path in _bundled(game, "cards/*.toml").values():
            self._add(read_cards(read_text(path), str(path), game.card_type))
        own = [
            card
            for path in card_files
            for card in read_cards(read_text(Path(path)), str(path), game.card_type)
        ]
        self._add(own)
        self._check(own)

    def find_card(self, text: str) -> CardSpec:
        index = NameIndex(self.cards.values()) if text not in self.cards else None
        ids = index.exact(text) or index.loose(text) if index else [text]
        if len(ids) > 1:
            raise InputError(f"{quoted(text)} could be {' or '.join(ids)}. Write one of these.")
        if not ids:
            names = [name for card in self.cards.values() for name in spellings(card)]
            raise InputError(f"unknown card {quoted(text)}.{did_you_mean(text, names)}")
        return self.cards[ids[0]]

    def search(self, text: str) -> list[CardSpec]:
        return [
            card
            for card in self.cards.values()
            if any(loosen(text) in loosen(name) for name in [*spellings(card), *card.abilities])
        ]

    def load_deck(self, argument: str | Path, mayors: Sequence[str] = ()) -> Deck:
        name, path = self._locate(str(argument), _bundled(self.game, "*.txt"), "deck")
        deck = self._resolve(name, read_lines(read_text(path), str(path)))
        for mayor in mayors:
            if deck.leader is None and (chosen := self.find_card(mayor).id) in deck.cards:
                cards = list(deck.cards)
                cards.remove(chosen)
                deck = replace(deck, cards=tuple(cards), leader=chosen)
        return deck

    def load_decks(self, arguments: Iterable[str | Path], mayors: Sequence[str] = ()) -> list[Deck]:
        decks = [self.load_deck(argument, mayors) for argument in arguments]
        for mayor in mayors:
            if self.find_card(mayor).id not in {deck.leader for deck in decks}:
                raise InputError(f"--mayor {mayor}: no deck without a mayor holds that card.")
        return decks

    def load_enemy(self, argument: str | Path) -> Deck:
        if self.game.enemy is None:
            raise InputError(f"{self.game.name} is a duel, and has no enemy. Give two decks.")
        name, path = self._locate(str(argument), _bundled(self.game, "enemies/*.toml"), "enemy")
        text, boss = read_text(path), self.game.enemy.plain_boss
        if is_enemy_file(text):
            enemy = read_enemy(text, str(path), boss)
            self._add([*enemy.cards, enemy.boss])
            self._check([*enemy.cards, enemy.boss])
            listed, boss = read_lines(enemy.deck, str(path), enemy.deck_line), enemy.boss.spec
        else:
            self.cards[boss.id] = boss
            listed = read_lines(text, str(path))
        return replace(self._resolve(name, listed), leader=boss.id)

    def cards_for(self, decks: Iterable[Deck]) -> dict[str, CardSpec]:
        """By id: the decks' cards and leaders, and every card that their abilities name."""
        wanted = [card for deck in decks for card in (*deck.cards, *deck.side, deck.leader) if card]
        found: dict[str, CardSpec] = {}
        for card_id in wanted:
            if card_id not in found:
                found[card_id] = self.find_card(card_id)
                wanted += sorted(notation.named_cards(self.game, found[card_id]))
        return found

    def _add(self, cards: Iterable[WrittenCard]) -> None:
        self.cards.update({card.spec.id: card.spec for card in cards})

    def _check(self, cards: Iterable[WrittenCard]) -> None:
        problems = []
        for card in cards:
            try:
                notation.define_card(self.game, card.spec, self.cards)
            except InputError as error:
                problems.append(f"{card.place_of(str(error))}: {error}")
        refuse(problems)

    def _locate(self, argument: str, bundled: dict[str, Path], kind: str) -> tuple[str, Path]:
        label, _, target = argument.partition("=")
        if not target or Path(argument).is_file():
            label, target = "", argument
        path = bundled.get(target, Path(target))
        if not path.is_file():
            near = did_you_mean(target, [*bundled, *files_beside(path)])
            raise InputError(f"{target!r} is neither a file nor a bundled {kind}.{near}")
        return label or path.stem, path

    def _resolve(self, name: str, listed: DeckList) -> Deck:
        piles: dict[str, list[str]] = {"main": [], "side": [], "leader": []}
        for entry in listed.entries:
            try:
                piles[entry.section] += [self.find_card(entry.name).id] * entry.count
            except InputError as error:
                listed.reject(entry.line, str(error))
        refuse([problem for _, problem in sorted(listed.problems)])
        leader, *partners = piles["leader"] or [""]
        cards = tuple(partners + piles["main"])
        return Deck(name=name, cards=cards, side=tuple(piles["side"]), leader=leader or None)
