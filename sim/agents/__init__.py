"""This package holds the agents that can play any game, and makes any agent by its name."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sim.engine.errors import InputError, did_you_mean
from sim.messages import _, listed

if TYPE_CHECKING:
    from sim.agents.learning.weights import Weights
    from sim.engine.agent import Agent
    from sim.engine.game import Game

CARELESS, HEURISTIC, PRACTISED, SEARCH = "careless", "heuristic", "practised", "search"
AGENTS = {
    "passive": _("declines all that it can"),
    "random": _("picks evenly among the legal actions"),
    CARELESS: _("plays as the heuristic does, but makes one choice in ten at random"),
    HEURISTIC: _("plays as a competent person would"),
    PRACTISED: _("corrects the heuristic by practice with the decks, if that pays (the default)"),
    SEARCH: _("tries its choices in simulated games; search:ITERATIONS sets how many"),
}
MAX_ITERATIONS = 1_000_000


def is_built_in(name: str) -> bool:
    """Tells whether a name means a built-in agent. `search:Mine` is a class in a user's module."""
    kind, colon, rest = name.partition(":")
    return kind in AGENTS and not (colon and rest.isidentifier())


def needs_practice(name: str) -> bool:
    return is_built_in(name) and name.partition(":")[0] in (PRACTISED, SEARCH)


def make_agent(name: str, game: Game, practised: Weights | None = None) -> Agent:
    """Makes an agent. With no `practised` weights, the heuristic stands in for `practised`."""
    from sim.agents.search import SearchAgent
    from sim.agents.simple import CarelessAgent, PassiveAgent, RandomAgent

    if name == "passive":
        return PassiveAgent()
    if name == "random":
        return RandomAgent()
    if name == CARELESS:
        return CarelessAgent(make_heuristic(game))
    if name == HEURISTIC:
        return make_heuristic(game)
    if name == PRACTISED:
        return _make_learned(game, practised)
    if name.partition(":")[0] == SEARCH:
        return SearchAgent(_make_learned(game, practised), _iterations(name, game), game.search)
    fix = did_you_mean(name, AGENTS) or _(
        " The agents are {names}, and module:Class.", names=listed(AGENTS)
    )
    raise InputError(_("there is no agent {name!r}.{fix}", name=name, fix=fix))


def make_heuristic(game: Game) -> Agent:
    from sim.agents.general import GeneralHeuristic

    return (game.heuristic or GeneralHeuristic)()


def _make_learned(game: Game, practised: Weights | None) -> Agent:
    if game.learning is None or practised is None:
        return game.general() if game.general else make_heuristic(game)
    from sim.agents.learning.players import learned_player

    return learned_player(game.learning, practised)


def _iterations(name: str, game: Game) -> int:
    _kind, colon, digits = name.partition(":")
    if not colon:
        return game.search.iterations
    if digits.isdecimal() and len(digits) < 10 and 1 <= int(digits) <= MAX_ITERATIONS:
        return int(digits)
    raise InputError(
        _(
            "--agent {name}: ITERATIONS is a whole number from 1 to {most:,}. "
            "In {game}, `search` is search:{usual}.",
            name=name,
            most=MAX_ITERATIONS,
            game=game.name,
            usual=game.search.iterations,
        )
    )
