"""Agents that can play any game, and the names by which all agents go."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sim.engine.errors import InputError, did_you_mean

if TYPE_CHECKING:
    from sim.engine.agent import Agent
    from sim.engine.game import Game

AGENTS = {
    "passive": "declines all that it can",
    "random": "picks evenly among the legal actions",
    "careless": "plays as the heuristic does, but makes one choice in ten at random",
    "heuristic": "plays as a competent person would (the default)",
    "search": "tries its choices in simulated games; search:ITERATIONS sets how many",
}
MAX_ITERATIONS = 1_000_000


def is_built_in(name: str) -> bool:
    """Whether the name is meant for one of ours. `search:Mine` is a class in a user's module."""
    kind, colon, rest = name.partition(":")
    return kind in AGENTS and not (colon and rest.isidentifier())


def make_agent(name: str, game: Game) -> Agent:
    from sim.agents.search import SearchAgent
    from sim.agents.simple import CarelessAgent, PassiveAgent, RandomAgent

    if name == "passive":
        return PassiveAgent()
    if name == "random":
        return RandomAgent()
    if name == "careless":
        return CarelessAgent(game.heuristic())
    if name == "heuristic":
        return game.heuristic()
    if name.partition(":")[0] == "search":
        return SearchAgent(game.heuristic(), _iterations(name, game), game.search)
    fix = did_you_mean(name, AGENTS) or f" The agents are {', '.join(AGENTS)}, and module:Class."
    raise InputError(f"there is no agent {name!r}.{fix}")


def _iterations(name: str, game: Game) -> int:
    _, colon, digits = name.partition(":")
    if not colon:
        return game.search.iterations
    if digits.isdecimal() and len(digits) < 10 and 1 <= int(digits) <= MAX_ITERATIONS:
        return int(digits)
    raise InputError(
        f"--agent {name}: ITERATIONS is a whole number from 1 to {MAX_ITERATIONS:,}. "
        f"In {game.name}, `search` is search:{game.search.iterations}."
    )
