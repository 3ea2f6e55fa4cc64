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
    "heuristic": "plays as a competent person would (the default)",
}


def make_agent(name: str, game: Game) -> Agent:
    from sim.agents.simple import PassiveAgent, RandomAgent

    if name == "passive":
        return PassiveAgent()
    if name == "random":
        return RandomAgent()
    if name == "heuristic":
        return game.heuristic()
    fix = did_you_mean(name, AGENTS) or f" The agents are {', '.join(AGENTS)}."
    raise InputError(f"there is no agent {name!r}.{fix}")
