"""Every plot shares this look. It is set on the axes, and never on matplotlib as a whole."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.text import Text
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator
from rich.cells import cell_len, set_cell_size

from sim.render.font import FAMILY, font_file

# Okabe and Ito's colours, which every common kind of colour blindness tells apart.
COLORS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
_COLOR_WORDS = {"blue": 0, "red": 1, "green": 2, "purple": 3, "yellow": 4}
_COLOR_WORDS |= dict(zip("青赤緑紫黄", range(5), strict=True))
MARKERS = ("o", "s", "^", "D", "v", "P")
INK, GREY, FAINT = "#22272E", "#78808A", "#E4E7EB"
DIVERGING, SEQUENTIAL = "RdBu", "Blues"

TEXT_SIZE = 10
LEGEND_COLUMNS = 2
NAME_WIDTH = 24
"""It counts Latin letters, of which a Japanese character takes two."""


@cache
def _families() -> list[str]:
    font_manager.fontManager.addfont(font_file())
    return ["DejaVu Sans", FAMILY]


def colors(names: Sequence[str]) -> list[str]:
    """One for each line. Decks are often named for a colour, and red must not be drawn in blue."""
    taken: dict[int, str] = {}
    for line, name in enumerate(names):
        words = re.findall("[a-z]+|.", name.lower())
        named = [COLORS[_COLOR_WORDS[word]] for word in words if word in _COLOR_WORDS]
        if named and named[0] not in taken.values():
            taken[line] = named[0]
    # Blue and red go last, once some line is named for its colour and another might seem to be.
    order = COLORS[::-1] if taken else COLORS
    free = (color for color in order if color not in taken.values())
    return [taken.get(line) or next(free) for line in range(len(names))]


def dress(ax: Axes) -> None:
    """Finish a chart of any kind."""
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(GREY)
    ax.set_axisbelow(True)
    ax.tick_params(color=GREY, labelcolor=INK, labelsize=TEXT_SIZE, labelfontfamily=_families())
    for text in ax.findobj(Text):
        as_written(text)


def as_written(text: Text) -> None:
    """A name may be Japanese, and may look like a formula."""
    text.set(fontfamily=_families(), parse_math=False, usetex=False)


def legend(ax: Axes, handles: Sequence[Any], labels: Sequence[str], width: int = 22) -> None:
    """Put it above the axes, where it hides nothing."""
    ax.legend(
        handles,
        [shortened(label, width) for label in labels],
        loc="lower left",
        bbox_to_anchor=(0, 1),
        ncols=LEGEND_COLUMNS,
        frameon=False,
        fontsize=TEXT_SIZE - 1,
        borderaxespad=0.1,
        borderpad=0.2,
        columnspacing=1.2,
        handlelength=1.5,
    )


def entitle(ax: Axes, title: str) -> None:
    key = ax.get_legend()
    rows = -(-len(key.get_texts()) // LEGEND_COLUMNS) if key else 0
    as_written(ax.set_title(wrapped(title, 44, 3), fontsize=TEXT_SIZE + 1, pad=8 + 15 * rows))


def number_ticks(axis: Axis, scale: float = 1, whole: bool = False) -> None:
    if axis.get_scale() == "log":
        least, most = axis.get_data_interval()
        axis.set_major_locator(LogLocator(subs=(1, 3) if most > 40 * least else (1, 2, 3, 5)))
        axis.set_minor_locator(NullLocator())
    else:
        axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{round(value * scale, 9):z,.10g}"))


def shortened(text: str, width: int) -> str:
    """Cut in the middle, since names that are alike tend to differ at the end."""
    text = " ".join(text.split())
    if cell_len(text) <= width:
        return text
    tail = set_cell_size(text[::-1], width // 3)[::-1]
    return f"{set_cell_size(text, width - width // 3 - 1).rstrip()}…{tail.lstrip()}"


def wrapped(text: str, width: int = NAME_WIDTH, most_lines: int = 2) -> str:
    lines = [""]
    # A line may end after a hyphen or a comma, and anywhere in Japanese.
    word = rf"[!-+.-~×]{{1,{width - 1}}}[,-]?"
    for piece in re.findall(rf"{word}|.", " ".join(text.split())):
        if cell_len((lines[-1] + piece).strip()) > width and len(lines) < most_lines:
            lines.append("")
        lines[-1] += piece
    return "\n".join(shortened(line, width) for line in lines)
