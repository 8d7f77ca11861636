"""Executes every notebook, and fails on the first error. With --save, keeps their new outputs."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient


def main(save: bool) -> None:
    folder = Path(__file__).resolve().parent
    paths = sorted(folder.glob("*.ipynb"))
    if not paths:
        sys.exit(f"no notebooks in {folder}")
    for path in paths:
        notebook = nbformat.read(path, as_version=4)
        NotebookClient(notebook, timeout=900, record_timing=False).execute(cwd=folder)
        if save:
            nbformat.write(notebook, path)
        print(f"{path.name}: ok")


if __name__ == "__main__":
    main("--save" in sys.argv[1:])
