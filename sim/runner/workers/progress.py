"""This module shows a progress bar on standard error, where somebody is there to see it."""

import sys
from typing import Any


class ProgressBar:
    def __init__(self, quiet: bool, label: str = "") -> None:
        self._label = label
        self._shown = not quiet and (sys.stderr.isatty() or "ipykernel" in sys.modules)
        self._bar: Any = None
        self._total = 0
        self._foreseen = 0

    def foresee(self, games: int) -> None:
        """Notes about how many games will be asked for in all, by a study that asks in rounds."""
        self._foreseen = games

    def expect(self, games: int) -> None:
        if not self._shown:
            return
        if self._bar is None:
            self._bar = _start(games, self._label)
        self._total += games
        self._bar.update(self._bar.task_ids[0], total=max(self._total, self._foreseen))

    def advance(self, games: int) -> None:
        if self._bar is not None:
            self._bar.advance(self._bar.task_ids[0], games)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.stop()


def _start(games: int, label: str) -> Any:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    bar = Progress(
        *([TextColumn(label)] if label else []),
        BarColumn(),
        TextColumn("{task.completed:,} / {task.total:,}"),
        TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    )
    bar.add_task("games", total=games)
    bar.start()
    return bar
