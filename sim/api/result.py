"""Every study gives the same kind of result, whether fresh or loaded."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sim.api.watching import ReplayPage
from sim.engine.errors import InputError, did_you_mean
from sim.engine.replay.story import Replay
from sim.messages import _, joined, listed
from sim.render import terminal
from sim.render.files import write_files
from sim.render.language import choose_language, translated
from sim.render.replay import text as replay_text
from sim.render.view import Plot, View
from sim.runner.limits import MAX_GAMES, whole_number
from sim.runner.replay import match_records
from sim.runner.replay.stories import HIGHLIGHTS, StoredGames
from sim.runner.store.answer import Answer
from sim.runner.store.folder import CARD, REPORT, Folder
from sim.studies.shared.context import Context
from sim.studies.shared.kinds import Name

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class Result:
    """A result holds figures, tables, plots and replays. It prints as the command's output."""

    def __init__(self, answer: Answer, folder: Folder | None = None, language: str = "en") -> None:
        self._answer = answer
        self._folder = folder
        self._language = language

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
    def chances(self) -> pd.DataFrame:
        """For each row of `turns`, the first side's chance of winning as that turn ends."""
        from sim.runner.store.dataframes import read_chances

        return read_chances(self._stored(), self._answer.played)

    @cached_property
    def events(self) -> pd.DataFrame:
        """A row for each thing that happened to a card. It needs `events=True`."""
        if not self._answer.manifest.events:
            raise InputError(_("This study kept no events. Run it with events=True, or --events."))
        return self._rows("events")

    @cached_property
    def matches(self) -> pd.DataFrame:
        """A row for each match. It needs `best_of=3`."""
        import pandas as pd

        if "matches" not in self.summary:
            raise InputError(_("This study played single games. Run it with best_of=3."))
        return pd.DataFrame(match_records.all_rows(self._stored(), self._answer.played))

    def replay(self, index: int | str, point: str | int | None = None, full: bool = False) -> str:
        """One game or match in a few lines a turn, or with `full` move by move.

        `index` is a number, or a kind such as "typical" or "closest". `point` is a name in
        `points`, or a number from 1.
        """
        told = StoredGames(self._stored(), point).replay(index, with_scenes=False)
        return terminal.harmless("\n".join(replay_text.lines(told, full, self._language)))

    def watch(
        self, index: int | str = "typical", point: str | int | None = None, lang: str | None = None
    ) -> ReplayPage:
        """The same game or match as a page, which a notebook shows and `save` writes."""
        told = StoredGames(self._stored(), point).replay(index, with_scenes=True)
        return ReplayPage(told, self._in(lang))

    def position(
        self, index: int, turn: int, point: str | int | None = None, reveal: bool = False
    ) -> str:
        """One turn of a game as a position file's text, which `given` takes too.

        The cards that its player had not seen are unknown, unless `reveal` names them.
        """
        from sim.runner.replay.positions import stored_position

        index = whole_number(_("A game's index"), index, 0, MAX_GAMES)
        turn = whole_number(_("A turn"), turn, 1, MAX_GAMES)
        return stored_position(self._stored(), index, turn, point, reveal).text

    def export(self, path: Name, force: bool = False) -> list[Path]:
        """Write `tables` as a workbook if `path` ends in .xlsx, and else as a folder of CSV files.

        Returns the files that it wrote. Only with `force` does one replace a file that differs.
        """
        from sim.render.spreadsheets import export

        return export(self.summary, self._answer.tables, Path(path).expanduser(), force)

    def findings(self, lang: str | None = None) -> list[str]:
        """What the result shows, in sentences, and then whatever weakens it."""
        view = self._view()
        parts = [(f"{part.name}: ", part) for part in view.parts] or [("", view)]
        texts: list[str] = [
            joined([name, text]) for name, v in parts for text in (*v.findings, *v.cautions)
        ]
        return translated(texts, self._in(lang))

    @property
    def plots(self) -> list[str]:
        """The names that `plot` takes."""
        return [plot.name for plot in self._plots()]

    def plot(
        self, name: str | None = None, ax: Axes | None = None, lang: str | None = None
    ) -> Axes:
        """Draw one of `plots`, by default the first, on `ax` or on a new figure."""
        from sim.render.plots.figures import show

        known = {plot.name: plot for plot in self._plots()}
        name = next(iter(known)) if name is None else name
        if name not in known:
            values = {"name": name, "near": did_you_mean(str(name), known), "all": listed(known)}
            raise InputError(
                _("This result has no plot {name!r}.{near} Its plots are {all}.", **values)
            )
        return show(translated(known[name], self._in(lang)), ax)

    def report(self, path: Name | None = None, lang: str | None = None) -> Path:
        """Write the report to `path`, or in the result's folder, with any table card beside it."""
        language = self._in(lang)
        if path is not None:
            file = Path(path).expanduser()
        elif self._folder and self._folder.durable:
            file = self._folder.path / REPORT
        else:
            raise InputError(_("This result has no `out` folder. Name the file: report('a.html')."))
        from sim.render.html import card_page, page

        with self._showing():
            view = self._view()
            pages = {file: page(view, language, self._answer.manifest.tenbin, self._highlights())}
            if path is None and (cards := [c for each in view.parts or [view] for c in each.cards]):
                pages[file.with_name(CARD)] = card_page(cards, language)
        return write_files({name: text.encode(errors="replace") for name, text in pages.items()})[0]

    def __repr__(self) -> str:
        with self._showing():
            return terminal.as_text(terminal.paragraphs(self._view()), self._language)

    def _repr_html_(self) -> str:
        from sim.render.html import fragment

        return fragment(self._view(), self._language)

    def _view(self) -> View:
        with self._showing():
            return Context(self._answer).view()

    def _usual_point(self) -> str | None:
        answer = self.summary.get("point")
        return answer if answer in self.points else next(iter(self.points), None)

    def _highlights(self, kinds: Sequence[str] = HIGHLIGHTS) -> Replay:
        """The report's games to watch. Its figures do not depend on them."""
        try:
            return StoredGames(self._stored(), self._usual_point()).highlights(kinds)
        except Exception as error:  # even a fault in a game's layout must not cost the report
            cause = error if isinstance(error, InputError) else repr(error)
            why = _("There is no game to watch here. {cause}", cause=cause)
            return Replay(_("Games to watch"), (), why)

    @contextmanager
    def _showing(self) -> Iterator[None]:
        """Only in a folder without checksums can damage get as far as the page."""
        try:
            yield
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            if isinstance(error, InputError) or not self._folder or self._folder.has_checksums():
                raise
            raise InputError(
                _(
                    "The figures in {path} cannot be shown, so one of its JSON files is probably "
                    "damaged. Restore the folder from a copy, or run the study again.",
                    path=self._folder.path,
                )
            ) from error

    def _has_errors(self) -> bool:
        return Context(self._answer).header.has_errors

    def _in(self, lang: str | None) -> str:
        return choose_language(self._language if lang is None else lang)

    def _plots(self) -> Iterator[Plot]:
        view = self._view()
        yield from view.plots
        for part in view.parts:
            yield from (replace(plot, name=f"{part.name}/{plot.name}") for plot in part.plots)

    def _stored(self) -> Folder:
        if self._folder is None:
            raise InputError(_("This result kept no games. Give `out`, or leave `keep_rows` on."))
        return self._folder

    def _rows(self, table: str) -> pd.DataFrame:
        from sim.runner.store.dataframes import read_rows

        return read_rows(self._stored(), table, self._answer.played)
