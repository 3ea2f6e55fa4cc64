"""Opens what was stored with `out`."""

from pathlib import Path

from sim.api.result import Result
from sim.api.study import load_study
from sim.render.language import choose_language
from sim.runner.folder import STUDY, Folder
from sim.studies.shared.kinds import Name


def load(path: Name, lang: str | None = None) -> Result:
    """Opens a folder that a study wrote with `out`. `lang` is the language that it prints in."""
    folder, language = Folder(Path(path).expanduser()), choose_language(lang)
    if (folder.path / STUDY).exists():
        return load_study(folder, language)
    return Result(folder.answer(), folder, language)
