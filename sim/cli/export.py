from pathlib import Path
from typing import Annotated

import typer

import sim
from sim.cli.options import ResultFolder


def export(
    folder: ResultFolder,
    target: Annotated[
        Path, typer.Argument(metavar="TARGET", help="A .xlsx file, or a folder for CSV files.")
    ],
) -> None:
    """Writes a stored result's tables for a spreadsheet."""
    for file in sim.load(folder).export(target):
        print(file)
