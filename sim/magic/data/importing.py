"""Card data is downloaded or read from files, and then stored."""

from collections.abc import Callable, Sequence
from pathlib import Path

from sim.engine.game import Imported
from sim.magic.data.datafiles import CardData, read_card_data
from sim.magic.data.store import import_rows, imported_path
from sim.messages import Message


def fetch(
    advance: Callable[[str, int, int | None], None], warn: Callable[[Message], None]
) -> Imported:
    from sim.magic.data.download import Watcher, fetch_card_data

    return _store([fetch_card_data(Watcher(advance, warn))])


def import_files(files: Sequence[Path]) -> Imported:
    return _store([read_card_data(file) for file in files])


def _store(sources: Sequence[CardData]) -> Imported:
    stored = import_rows(row for source in sources for row in source.rows)
    return Imported(
        read=sum(len(source.rows) for source in sources),
        unplayable=sum(source.unplayable for source in sources),
        stored=len(stored),
        japanese_names=sum(bool(row.name_ja) for row in stored),
        path=str(imported_path()),
    )
