"""What there is to play with: games, decks, agents, knobs and cards."""

from typing import Any

import msgspec
from msgspec.structs import fields

from sim import catalog
from sim.agents import AGENTS
from sim.engine.game import Game
from sim.engine.spec import CardSpec
from sim.runner.addresses import spell
from sim.runner.answer import FORMAT
from sim.runner.knobs import COPIES, LABELS, Kind, players_kind
from sim.studies.files import bundled


def list_games(name: str | None = None, words: bool = False) -> dict[str, Any]:
    games = [catalog.load_game(each) for each in ([name] if name else catalog.game_names())]
    return {
        "format": FORMAT,
        "games": [
            {
                "name": game.name,
                "title": game.title,
                "decks": catalog.deck_names(game),
                "enemies": catalog.enemy_names(game),
                "knobs": _knobs(game),
                **({"words": game.vocabulary.forms()} if words else {}),
            }
            for game in games
        ],
        "studies": list(bundled()),
        "agents": {name: str(text) for name, text in AGENTS.items()},
    }


def _knobs(game: Game) -> list[dict[str, Any]]:
    defaults = game.options()
    rules = [(info, getattr(defaults, info.name)) for info in fields(game.options)]
    knobs = [_knob(f"rules.{i.encode_name}", Kind(i.type), spell(v), v) for i, v in rules]
    printed = [info for info in fields(game.card_type) if info.name not in LABELS]
    knobs += [_knob(f"cards.CARD.{i.encode_name}", Kind(i.type), "the card's") for i in printed]
    if game.enemy:
        boss = msgspec.to_builtins(game.enemy.plain_boss)
        knobs += [
            _knob(f"boss.{info.encode_name}", Kind(info.type), "the boss's")
            for info in printed
            if info.name == "abilities" or (info.encode_name in boss and Kind(info.type).numeric)
        ]
        knobs.append(_knob("players", players_kind(game), "every deck"))
    return [*knobs, _knob("decks.DECK.CARD", COPIES, "the deck's")]


def _knob(address: str, kind: Kind, shown: str, default: object = None) -> dict[str, Any]:
    return {
        "knob": address,
        "default": default,
        "shown": shown,
        "takes": str(kind.takes),
        "description": str(kind.description),
    }


def card_fields(card: CardSpec) -> dict[str, Any]:
    return {**msgspec.to_builtins(card), "support": card.support}
