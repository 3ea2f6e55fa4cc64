"""A listing shows what there is to play with: games, decks, agents, knobs and cards."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import fields

from sim import catalog, registry
from sim.agents import AGENTS
from sim.api.check import SUPPORT, card_label
from sim.api.study_files import bundled
from sim.engine.game import Game
from sim.engine.spec import CardSpec
from sim.messages import _, joined, label, listed
from sim.render.terminal import Paragraph
from sim.render.view import Heading, Table
from sim.runner.spec.addresses import spell
from sim.runner.spec.knobs import ABILITY_NUMBER, COPIES, LABELS, Kind, leader_knobs, players_kind
from sim.runner.store.answer import FORMAT


class ListedKnob(Struct):
    knob: str
    default: object
    shown: str
    takes: str
    description: str


class ListedGame(Struct, omit_defaults=True):
    name: str
    title: str
    decks: list[str]
    enemies: list[str]
    knobs: list[ListedKnob]
    words: dict[str, list[str]] = {}


class Listing(Struct):
    format: int
    games: list[ListedGame]
    studies: list[str]
    agents: Mapping[str, str]

    def paragraphs(self) -> Iterator[Paragraph]:
        for game in self.games:
            heading = Heading(joined([game.name, label(game.title)], ": "))
            enemies = _("Enemies: {names}", names=listed(game.enemies)) if game.enemies else ""
            yield [heading, _("Decks: {names}", names=listed(game.decks)), enemies]
            rows = [[k.knob, k.shown, k.takes, k.description] for k in game.knobs]
            yield [Table("", [_("Knob"), _("Default"), _("Takes"), _("Meaning")], rows, words=4)]
        yield [Table("", [_("Agent"), _("How it plays")], list(self.agents.items()), words=2)]
        yield [_("Studies, for `tenbin study`: {names}", names=listed(self.studies))]

    def words(self) -> Iterator[Paragraph]:
        for game in self.games:
            for category, forms in game.words.items():
                yield [Heading(f"{game.name}: {category}"), *(f"  {form}" for form in forms)]


def list_games(name: str | None = None, words: bool = False) -> Listing:
    games = []
    for game in [registry.load_game(name)] if name else registry.working_games():
        decks, enemies = catalog.deck_names(game), catalog.enemy_names(game)
        forms = game.vocabulary.forms() if words else {}
        games.append(ListedGame(game.name, game.title, decks, enemies, _knobs(game), forms))
    return Listing(FORMAT, games, list(bundled()), AGENTS)


def _knobs(game: Game) -> list[ListedKnob]:
    defaults = game.options()
    rules = [(info, getattr(defaults, info.name)) for info in fields(game.options)]
    knobs = [_knob(f"rules.{i.encode_name}", Kind(i.type), spell(v), v) for i, v in rules]
    printed = [info for info in fields(game.card_type) if info.name not in LABELS]
    knobs += [_knob(f"cards.CARD.{i.encode_name}", Kind(i.type), _("the card's")) for i in printed]
    knobs.append(_knob("cards.CARD.abilityN.numberN", ABILITY_NUMBER, _("the card's")))
    if game.enemy:
        knobs += [
            _knob(address, kind, _("the boss's")) for address, kind in leader_knobs(game).items()
        ]
        knobs.append(_knob("players", players_kind(game), _("every deck")))
    return [*knobs, _knob("decks.DECK.CARD", COPIES, _("the deck's"))]


def _knob(address: str, kind: Kind, shown: str, default: object = None) -> ListedKnob:
    return ListedKnob(address, default, shown, kind.takes, kind.description)


def card_fields(card: CardSpec) -> dict[str, Any]:
    return {**msgspec.to_builtins(card), "support": card.support}


def card_table(cards: Sequence[CardSpec]) -> Paragraph:
    def numbers(card: CardSpec) -> str:
        return ", ".join(
            f"{key} {', '.join(map(str, value)) if isinstance(value, list | tuple) else value}"
            for key, value in msgspec.to_builtins(card).items()
            if key not in ("id", "name", "aliases", "abilities", "unmodelled")
        )

    rows = [
        [card_label(card.id, card.name), numbers(card), SUPPORT[card.support]] for card in cards
    ]
    return [Table("", [_("Card"), "", _("Modelled")], rows, 3) if rows else _("No card matches.")]
