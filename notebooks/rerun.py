"""Reruns the notebooks in place, or those that are named, and saves the pictures of the docs."""

import base64
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

FOLDER = Path(__file__).resolve().parent
IMAGES = FOLDER.parent / "docs" / "images"


def execute(path: Path) -> nbformat.NotebookNode:
    """With fresh outputs, and no timings or versions, which would change on every run."""
    notebook = nbformat.read(path, as_version=4)
    metadata = dict(notebook.metadata)
    # From this folder, the checkout's sources cannot hide the compiled build.
    resources = {"metadata": {"path": str(FOLDER)}}
    NotebookClient(notebook, resources=resources, record_timing=False).execute()
    notebook.metadata = metadata
    return notebook


def pictures(notebook: nbformat.NotebookNode) -> dict[str, bytes]:
    """The plot of each cell whose metadata names an `image`, by that file name."""
    return {
        cell.metadata.image: base64.b64decode(cell.outputs[-1].data["image/png"])
        for cell in notebook.cells
        if "image" in cell.metadata
    }


def rerun(path: Path) -> None:
    print(path.name, flush=True)
    notebook = execute(path)
    nbformat.write(notebook, path)
    for name, picture in pictures(notebook).items():
        (IMAGES / name).write_bytes(picture)


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:]] or sorted(FOLDER.glob("*.ipynb")):
        rerun(path)
