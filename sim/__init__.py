"""Tenbin: a Monte Carlo balance simulator for card games."""

from importlib import import_module
from typing import TYPE_CHECKING

from sim.studies import STUDIES
from sim.version import __version__ as __version__

# Imported on first use, so that `tenbin --help` and each worker load only what they need.
_HOMES = {
    **dict.fromkeys(["Action", "CardView", "PlayerView", "View"], "sim.runner.agents.view"),
    "Agent": "sim.runner.agents.own_agents",
    "InputError": "sim.engine.errors",
    "Result": "sim.api.result",
    "RunError": "sim.runner.errors",
    "check": "sim.api.check",
    "env": "sim.api.rl.call",
    "load": "sim.api.study",
    "study": "sim.api.study",
}
__all__ = sorted([*_HOMES, *STUDIES])

if TYPE_CHECKING:
    from sim.api.calls import StudyCall
    from sim.api.check import check as check
    from sim.api.result import Result as Result
    from sim.api.rl.call import env as env
    from sim.api.study import load as load
    from sim.api.study import study as study
    from sim.engine.errors import InputError as InputError
    from sim.runner.agents.own_agents import Agent as Agent
    from sim.runner.agents.view import Action as Action
    from sim.runner.agents.view import CardView as CardView
    from sim.runner.agents.view import PlayerView as PlayerView
    from sim.runner.agents.view import View as View
    from sim.runner.errors import RunError as RunError


def __getattr__(name: str) -> "StudyCall":
    if name not in __all__:
        raise AttributeError(f"module 'sim' has no attribute {name!r}")
    if name in STUDIES:
        return import_module("sim.api.calls").study_call(name)  # type: ignore[no-any-return]
    return getattr(import_module(_HOMES[name]), name)  # type: ignore[no-any-return]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
