"""Tenbin: a Monte Carlo balance simulator for card games."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from sim.api.check import check
    from sim.api.compare import compare
    from sim.api.impact import impact
    from sim.api.matchups import matchups
    from sim.api.result import Result, load
    from sim.api.run import run
    from sim.api.study import study
    from sim.api.sweep import sweep
    from sim.api.tune import tune
    from sim.engine.errors import InputError
    from sim.runner.errors import RunError
    from sim.runner.own_agents import Agent
    from sim.runner.view import Action, CardView, PlayerView, View

__all__ = [
    "Action",
    "Agent",
    "CardView",
    "InputError",
    "PlayerView",
    "Result",
    "RunError",
    "View",
    "check",
    "compare",
    "impact",
    "load",
    "matchups",
    "run",
    "study",
    "sweep",
    "tune",
]

# Imported on first use, so that `tenbin --help` and each worker load only what they need.
_HOMES = {
    **dict.fromkeys(["Action", "CardView", "PlayerView", "View"], "sim.runner.view"),
    "Agent": "sim.runner.own_agents",
    "InputError": "sim.engine.errors",
    "Result": "sim.api.result",
    "RunError": "sim.runner.errors",
    "load": "sim.api.result",
}
"""A name that is not here lives in the module of `sim.api` that is called after it."""


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'sim' has no attribute {name!r}")
    return getattr(import_module(_HOMES.get(name, f"sim.api.{name}")), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
