"""A replay to watch is shown in a notebook, or saved as a page."""

from pathlib import Path

from sim.engine.errors import InputError
from sim.engine.replay.story import Replay
from sim.messages import _
from sim.render.files import write_files
from sim.render.language import translated
from sim.studies.shared.kinds import Name


class ReplayPage:
    """A notebook shows this inline, and `save` writes it as one self-contained file."""

    def __init__(self, replay: Replay, language: str) -> None:
        self._replay, self._language = replay, language

    def save(self, path: Name) -> Path:
        """Write the page to `path`, which ends in .html."""
        from sim.render.html import replay_page

        file = Path(path).expanduser()
        if file.suffix.lower() not in (".html", ".htm"):
            raise InputError(_("{file} is no name for a page. End it in .html.", file=file))
        text = replay_page(self._replay, self._language)
        return write_files({file: text.encode(errors="replace")})[0]

    def __repr__(self) -> str:
        hint = _(
            "{title}: to watch it outside a notebook, call save('game.html').",
            title=self._replay.title,
        )
        return str(translated(hint, self._language))

    def _repr_html_(self) -> str:
        from sim.render.html import replay_frame

        return replay_frame(self._replay, self._language)
