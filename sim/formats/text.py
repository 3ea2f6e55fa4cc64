"""This module reads a user's file as text, however it was saved, and reports its faults at once."""

import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path

from sim.engine.errors import InputError, did_you_mean
from sim.formats.workbooks import filled_sheets, is_workbook
from sim.messages import Message, _, joined, listed, verbatim

MAX_FILE_BYTES = 8 * 2**20
MAX_PROBLEMS_SHOWN = 200

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp932", "euc_jp", "cp1252"]
_USUAL = re.compile("[ \t\n,]")
_MISREAD = re.compile("[\0\x80-\xbfƒ‚„†‡ˆ‰‹›ŠšŽžŒŸ\ue000-\uf8ff\uff61-\uff9f]|[A-Za-z][一-龥]")
_LINE_END = re.compile("\r{0,2}\n|[\r\x0b\x0c\x85\u2028\u2029]")
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u00ad]")


def read_text(path: Path) -> str:
    """Reads a file, or standard input for `-`. A workbook gives its sheet as tab-separated rows."""
    return decode(_read_bytes(path), str(path))


def read_pages(path: Path) -> dict[str, str]:
    """Returns a workbook's filled sheets by title. Any other file is one untitled page."""
    return _pages(_read_bytes(path), str(path))


def page_source(source: str, title: str) -> str:
    """Returns what a message calls one page of a file."""
    return f"{source} [{title}]" if title else source


def _read_bytes(path: Path) -> bytes:
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise unreadable(path, error) from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(
            _(
                "{path}: the file is over the limit of {limit} MB. Is it the right file?",
                path=path,
                limit=MAX_FILE_BYTES // 2**20,
            )
        )
    return data


def unreadable(path: Path, error: OSError) -> InputError:
    if isinstance(error, FileNotFoundError):
        return InputError(_("{path}: no such file.{near}", path=path, near=near_files(path)))
    if isinstance(error, IsADirectoryError):
        return InputError(_("{path}: this is a folder. Name a file in it.", path=path))
    return InputError(
        _("{path}: cannot be read: {cause}.", path=path, cause=error.strerror or error)
    )


def near_files(path: Path, bundled: Iterable[str] = ()) -> Message:
    """Offers the nearest of `bundled` and of the files beside `path`, whatever their suffixes."""
    try:
        beside = [str(other) for other in path.parent.iterdir() if other.is_file()]
    except (OSError, ValueError):
        beside = []
    return did_you_mean(str(path), [*bundled, *beside], key=lambda name: Path(name).stem)


def decode(data: bytes, source: str) -> str:
    """Returns the text, with every line ending in a line feed alone."""
    pages = _pages(data, source)
    if len(pages) > 1:
        raise InputError(
            _(
                "{source}: the workbook has several filled sheets ({titles}), and one is wanted "
                "here. Save that sheet as a file of its own.",
                source=source,
                titles=listed(pages),
            )
        )
    return next(iter(pages.values()))


def _pages(data: bytes, source: str) -> dict[str, str]:
    if not is_workbook(data):
        return {"": _tidy(_text(data), source)}
    sheets = filled_sheets(data, source) or {"": ""}
    return {title: _tidy(text, page_source(source, title)) for title, text in sheets.items()}


def _text(data: bytes) -> str:
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:  # left to guess, the library garbles some valid UTF-8
            return data.decode()
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=10)
    return max(map(str, readings), key=_likeness_to_a_list, default="\0")


def _likeness_to_a_list(text: str) -> int:
    """The library ranks readings as prose, and so misreads one in ten lists of mixed languages."""
    return len(_USUAL.findall(text)) - len(_MISREAD.findall(text))


def _tidy(text: str, source: str) -> str:
    text = _LINE_END.sub("\n", _INVISIBLE.sub("", text.rstrip("\x1a")).replace("\u00a0", " "))
    control = _CONTROL.search(text)
    if not control:
        return _CODE_FENCE.sub("", text)
    if len(_CONTROL.findall(text)) >= len(text) / 20:
        raise InputError(
            _("{source}: the file is not text. Save it as UTF-8 text, CSV or .xlsx.", source=source)
        )
    raise InputError(
        _(
            "{where}: it holds the control character {character!r}. Delete it.",
            where=place(source, text.count("\n", 0, control.start()) + 1),
            character=control[0],
        )
    )


def place(source: str, line: int | None) -> Message:
    return _("{source}, line {line}", source=source, line=line) if line else verbatim(source)


def located(where: str, problem: object) -> Message:
    """Returns a problem, which may be a caught error, after its place."""
    return _("{where}: {problem}", where=where, problem=problem)


def quoted(text: str) -> str:
    return repr(text if len(text) <= 80 else text[:77] + "...")


def refuse(problems: Sequence[Message]) -> None:
    """Raises one error with all of the problems, if there are any."""
    if len(problems) == 1:
        raise InputError(problems[0])
    if problems:
        lines = [_("{count:,} problems:", count=len(problems)), *problems[:MAX_PROBLEMS_SHOWN]]
        if len(problems) > MAX_PROBLEMS_SHOWN:
            lines.append(_("... and {count:,} more.", count=len(problems) - MAX_PROBLEMS_SHOWN))
        raise InputError(joined(lines, "\n  "))
