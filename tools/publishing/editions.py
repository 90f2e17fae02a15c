"""The student edition and the solved edition of a chapter."""

from hashlib import sha256
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from .notebooks import SOLUTION_CODE, has_tag, read, tasks


def remove_solutions(notebook: NotebookNode) -> None:
    notebook.cells = [cell for cell in notebook.cells if not has_tag(cell, "solution")]
    for cell in notebook.cells:
        cell.metadata.pop("notes", None)


def solve(notebook: NotebookNode) -> None:
    """Move each solution's code into its stub, and unfold the reasoning."""
    for task in tasks(notebook):
        before, code, after = SOLUTION_CODE.split(task.solution.source)
        task.stub.source = f"{code}\n{task.check}"
        task.solution.source = before.replace("<details>", "<details open>").rstrip() + after


def write_unless_edited(notebook: NotebookNode, path: Path) -> None:
    """Someone may have worked in an earlier handout, and what they typed must survive."""
    if path.exists() and (old := read(path)).metadata.get("handout") != _fingerprint(old):
        print(f"Kept {path}, which has been edited. Move it away to get a fresh one.")
        return
    notebook.metadata.handout = _fingerprint(notebook)
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)


def _fingerprint(notebook: NotebookNode) -> str:
    return sha256(repr([cell.source for cell in notebook.cells]).encode()).hexdigest()
