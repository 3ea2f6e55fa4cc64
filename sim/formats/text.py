"""A user's file as text, however it was saved, and one message for all of its faults."""

import codecs
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from pathlib import Path

from sim.engine.errors import InputError, did_you_mean

MAX_FILE_BYTES = 8 * 2**20
MAX_PROBLEMS_SHOWN = 200

_MARKED_ENCODINGS = [
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_WORKBOOKS = (b"PK\x03", b"\xd0\xcf")
_LINE_END = re.compile("\r{0,2}\n|[\r\x0b\x0c\x85\u2028\u2029]")
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u00ad]")
_KANA = re.compile("[\u3000-\u30ff]")
_KANJI_IN_A_WORD = re.compile("[A-Wa-w][\u4e00-\uff9f]|[\u4e00-\uff9f][a-z]{2}")


def read_text(path: Path) -> str:
    """The path `-` is standard input."""
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise unreadable(path, error) from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(
            f"{path}: the file is over the limit of {MAX_FILE_BYTES // 2**20} MB. "
            "Is it the right file?"
        )
    return decode(data, str(path))


def unreadable(path: Path, error: OSError) -> InputError:
    if isinstance(error, FileNotFoundError):
        return InputError(f"{path}: no such file.{near_files(path)}")
    if isinstance(error, IsADirectoryError):
        return InputError(f"{path}: this is a folder. Name a file in it.")
    return InputError(f"{path}: cannot be read: {error.strerror or error}.")


def near_files(path: Path, bundled: Iterable[str] = ()) -> str:
    """Offers the nearest of `bundled` and of the files beside `path`, whatever their suffixes."""
    try:
        beside = [str(other) for other in path.parent.iterdir() if other.is_file()]
    except (OSError, ValueError):
        beside = []
    return did_you_mean(str(path), [*bundled, *beside], key=lambda name: Path(name).stem)


def decode(data: bytes, source: str) -> str:
    """The text, with every line ending in a line feed alone."""
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding).rstrip("\x1a")
        except UnicodeDecodeError:
            continue
        # Western accents can pass for Shift_JIS, but give only stray kanji.
        if encoding == "cp932" and _KANJI_IN_A_WORD.search(text) and not _KANA.search(text):
            continue
        text = _LINE_END.sub("\n", _INVISIBLE.sub("", text).replace("\u00a0", " "))
        control = _CONTROL.search(text)
        if not control:
            return _CODE_FENCE.sub("", text)
        if len(_CONTROL.findall(text)) < len(text) / 20 and not data.startswith(_WORKBOOKS):
            where = place(source, text.count("\n", 0, control.start()) + 1)
            raise InputError(f"{where}: it holds the control character {control[0]!r}. Delete it.")
    kind = "a workbook or an archive" if data.startswith(_WORKBOOKS) else "not text"
    raise InputError(f"{source}: the file is {kind}. Save it as UTF-8 text or CSV.")


def _likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKED_ENCODINGS:
        if data.startswith(mark):
            return [encoding]
    if data.count(0) >= max(2, data.count(b"\n")):  # in UTF-16 each line feed has a zero byte
        little_endian = data[1::2].count(0) >= data[::2].count(0)
        return ["utf-16-le" if little_endian else "utf-16-be"]
    return ["utf-8", "cp932", "cp1252"]


def place(source: str, line: int | None) -> str:
    return f"{source}, line {line}" if line else source


def quoted(text: str) -> str:
    return repr(text if len(text) <= 80 else text[:77] + "...")


def refuse(problems: Sequence[str]) -> None:
    """Raises one error with all of the problems, if there are any."""
    if len(problems) == 1:
        raise InputError(problems[0])
    if problems:
        shown = [f"  {problem}" for problem in problems[:MAX_PROBLEMS_SHOWN]]
        if len(problems) > len(shown):
            shown.append(f"  ... and {len(problems) - len(shown):,} more.")
        raise InputError("\n".join([f"{len(problems):,} problems:", *shown]))
