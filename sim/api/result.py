"""The result of any study, fresh or loaded."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sim.api.shared import Name
from sim.engine.errors import InputError, did_you_mean
from sim.report import terminal
from sim.report.language import Language
from sim.report.story import Story
from sim.runner import match_records
from sim.runner.answer import Answer, Row
from sim.runner.folder import REPORT, STUDY, Folder
from sim.runner.lab import Lab
from sim.runner.limits import MAX_GAMES, whole_number

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class Result:
    """Figures, tables, plots and replays. It prints as the command's output."""

    def __init__(self, answer: Answer, folder: Folder | None = None) -> None:
        self._answer = answer
        self._folder = folder

    @property
    def summary(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        return self._answer.summary

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """The command's own small tables, by name."""
        import pandas as pd

        return {name: pd.DataFrame(rows) for name, rows in self._answer.tables.items()}

    @property
    def points(self) -> list[str]:
        """The names of a sweep's points or a comparison's arms. A run has one, `base`."""
        return list(self._answer.played)

    @cached_property
    def games(self) -> pd.DataFrame:
        """A row for each game."""
        return self._rows("games")

    @cached_property
    def turns(self) -> pd.DataFrame:
        """A row for each turn of each game."""
        return self._rows("turns")

    @cached_property
    def events(self) -> pd.DataFrame:
        """A row for each thing that happened to a card. It needs `events=True`."""
        if not self._answer.manifest.events:
            raise InputError("This study kept no events. Run it with events=True, or --events.")
        return self._rows("events")

    @cached_property
    def matches(self) -> pd.DataFrame:
        """A row for each match. It needs `best_of=3`."""
        import pandas as pd

        if "matches" not in self.summary:
            raise InputError("This study played single games. Run it with best_of=3.")
        return pd.DataFrame(match_records.all_rows(self._stored(), self._answer.played))

    def replay(self, index: int, point: str | int | None = None) -> str:
        """One game or match, move by move. `point` is a name in `points`, or a number from 1."""
        index = whole_number("A game's index", index, 0, MAX_GAMES)
        return "\n".join(match_records.replay(self._stored(), index, point))

    def export(self, path: Name) -> list[Path]:
        """Writes `tables` as a workbook if `path` ends in .xlsx, and else as a folder of CSV files.

        Returns the files that it wrote.
        """
        from sim.report.export import export

        return export(self._answer, Path(path).expanduser())

    def findings(self, lang: str = "en") -> list[str]:
        """What the result shows, in sentences, and then whatever weakens it."""
        from sim.report.html.findings import in_full

        return in_full(Story(self._answer, Language(lang)))

    @property
    def plots(self) -> list[str]:
        """The names that `plot` takes."""
        from sim.report.plots.gallery import plots

        return [plot.name for plot in plots(Story(self._answer, Language("en")))]

    def plot(self, name: str | None = None, ax: Axes | None = None, lang: str = "en") -> Axes:
        """Draws one of `plots`, by default the first, on `ax` or on a new figure."""
        from sim.report.plots.gallery import plots

        known = {plot.name: plot for plot in plots(Story(self._answer, Language(lang)))}
        name = next(iter(known)) if name is None else name
        if name not in known:
            raise InputError(
                f"This result has no plot {name!r}.{did_you_mean(str(name), known)} "
                f"Its plots are {', '.join(known)}."
            )
        return known[name].show(ax)

    def report(self, path: Name | None = None, lang: str = "en") -> Path:
        """Writes the report to `path`, or as report.html in the result's folder."""
        story = Story(self._answer, Language(lang))
        if path is not None:
            file = Path(path).expanduser()
        elif self._folder and self._folder.durable:
            file = self._folder.path / REPORT
        else:
            raise InputError("This result has no `out` folder. Name the file: report('a.html').")
        from sim.report.html.page import write

        return write(story, file)

    def __repr__(self) -> str:
        return terminal.as_text(terminal.describe(self._answer))

    def _repr_html_(self) -> str:
        from sim.report.html.page import fragment

        return fragment(Story(self._answer, Language("en")))

    def _stored(self) -> Folder:
        if self._folder is None:
            raise InputError("This result kept no games. Give `out`, or leave `keep_rows` on.")
        return self._folder

    def _rows(self, table: str) -> pd.DataFrame:
        from sim.runner.frames import read_rows

        return read_rows(self._stored(), table, self._answer.played)


def finish(lab: Lab, summary: Mapping[str, Any], tables: Mapping[str, list[Row]]) -> Result:
    """The last step of every study: stores its answer, and wraps it for the caller."""
    return Result(lab.finish(summary, tables), lab.folder)


def load(path: Name) -> Result:
    """Opens a folder that a study wrote with `out`."""
    folder = Folder(Path(path).expanduser())
    if (folder.path / STUDY).exists():
        from sim.api.study import load_study

        return load_study(folder)
    return Result(folder.answer(), folder)
