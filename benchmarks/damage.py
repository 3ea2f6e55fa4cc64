"""What one flipped bit, or a cut, in each kind of stored file does to a result.

python benchmarks/damage.py [DIR]

DIR is a folder of `tenbin run ijinden red blue -n 40 --seed 1 --events --out DIR`, from any
release. Each damaged copy is loaded with all its rows, and then resumed.
"""

import random
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

import sim
from sim.runner.store.folder import Folder

FLIPS, CUTS = 200, 20
KINDS = ["games/*", "turns/*", "events/*", "tallies/*", "points/*"]
KINDS += ["summary.json", "tables.json", "manifest.json"]
WORST_FIRST = ["traceback", "changed", "refused", "unchanged"]


def run(folder: Path) -> sim.Result:
    options = {"games": 40, "seed": 1, "events": True, "jobs": 1, "quiet": True, "report": False}
    return sim.run("ijinden", ["red", "blue"], out=folder, **options)


def loaded(folder: Path) -> object:
    result = sim.load(folder)
    rows = [table.to_csv() for table in (result.games, result.turns, result.events)]
    tables = {name: table.to_csv() for name, table in result.tables.items()}
    return result.summary, tables, repr(result), rows, Folder(folder).tally(0)


def resumed(folder: Path) -> object:
    return run(folder).summary | {"seconds": 0}


def damages(data: bytes, dice: random.Random) -> list[bytes]:
    flipped = [int.from_bytes(data) ^ 1 << dice.randrange(8 * len(data)) for _ in range(FLIPS)]
    cut = [data[: dice.randrange(len(data))] for _ in range(CUTS)]
    return [number.to_bytes(len(data)) for number in flipped] + cut


def survey(source: Path, copy: Path) -> None:
    def attempt(use, file: Path | None = None, data: bytes = b"") -> object:
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(source, copy)
        if file:
            (copy / file.relative_to(source)).write_bytes(data)
        return use(copy)

    for kind in KINDS:
        file = min(source.glob(kind))
        for use in (loaded, resumed):
            truth, counts = attempt(use), Counter[str]()
            for data in damages(file.read_bytes(), random.Random(kind)):
                try:
                    counts["unchanged" if attempt(use, file, data) == truth else "changed"] += 1
                except sim.InputError:
                    counts["refused"] += 1
                except Exception as error:
                    counts["traceback"] += 1
                    print(f"  {type(error).__name__}: {error}"[:100], file=sys.stderr)
            shown = ", ".join(f"{counts[name]} {name}" for name in WORST_FIRST)
            print(f"{kind:14} {use.__name__:8} {shown}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(sys.argv[1]) if sys.argv[1:] else Path(scratch, "source")
        if not sys.argv[1:]:
            run(source)
        survey(source, Path(scratch, "copy"))
