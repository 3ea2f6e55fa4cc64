"""A file for the user is written whole, or not at all."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from sim.engine.errors import InputError
from sim.messages import _


def write_files(files: Mapping[Path, bytes], replace: bool = True) -> list[Path]:
    """No file is replaced until all of them are on the disk, and without `replace` none is."""
    for file, data in files.items():
        if not replace and file.is_file() and file.read_bytes() != data:
            raise InputError(
                _(
                    "{file} exists, and was left as it is. Give another name, or replace it with "
                    "--force (in Python, force=True).",
                    file=file,
                )
            )
    drafts = {file: file.parent / f".{file.name}.unfinished" for file in files}
    try:
        for file, draft in drafts.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(files[file])
        for file, draft in drafts.items():
            draft.replace(file)
    except OSError as error:
        cause = error.strerror or error
        raise InputError(_("Cannot write {file}: {cause}.", file=file, cause=cause)) from error
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
    return list(files)
