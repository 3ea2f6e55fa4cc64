"""Each question that Tenbin answers is a folder of four modules.

`options.Options` declares what can be asked, `play.play` decides which games to play,
`result.Result` is the typed answer, and `view.view` tells it. `shared` is what they all use.
"""

from importlib import import_module
from typing import Any, Literal

STUDIES = (
    "run",
    "compare",
    "sweep",
    "tune",
    "matchups",
    "impact",
    "openings",
    "moves",
    "balance",
    "build",
    "price",
)
"""Each is a command, a call of `sim` and a kind of part in a study file."""


def study_module(study: str, module: Literal["options", "play", "result", "view"]) -> Any:
    """Import it on first use, so that help is quick."""
    return import_module(f"sim.studies.{study}.{module}")
