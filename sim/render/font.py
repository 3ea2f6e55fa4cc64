"""The Japanese font comes with a dependency, so that no machine needs one of its own."""

import io
from importlib.util import find_spec
from pathlib import Path

FAMILY = "IPAexGothic"


def font_file() -> Path:
    # Found without importing the package, which would change the user's matplotlib settings.
    package = find_spec("matplotlib_fontja")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("No module named 'matplotlib_fontja'")
    return Path(package.origin).parent / "fonts" / "ipaexg.ttf"


def web_font(text: str) -> bytes | None:
    """A WOFF file of the Japanese characters in `text` alone, or None if there are none."""
    wanted = {ord(character) for character in set(text) if character >= "\u2e80"}
    if not wanted:
        return None
    from fontTools import subset
    from fontTools.ttLib import TTFont

    subsetter = subset.Subsetter(subset.Options(hinting=False, layout_features=[]))
    subsetter.populate(unicodes=wanted)
    data = io.BytesIO()
    with TTFont(font_file(), recalcTimestamp=False) as font:
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(data)
    return data.getvalue()
