"""Read and run the course's notebooks, and find their exercises."""

import re
from html import escape
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

ROOT = Path(__file__).parents[2]
CHAPTERS = sorted((ROOT / "notebooks").glob("[0-9][0-9]_*.ipynb"))
SOLUTION_CODE = re.compile(r"```python\n(.*?)\n```", re.DOTALL)
OPTION = re.compile(r"^\*\*([a-z])\.\*\* (.*?) *$\n?", re.MULTILINE)


def in_language(path: Path, language: str) -> Path:
    """Where the translation of an English notebook, page or built file belongs."""
    if language == "en":
        return path
    if path.parent == ROOT:
        return path.with_suffix(f".{language}{path.suffix}")
    return path.parent / language / path.name


def read(path: Path, language: str = "en") -> NotebookNode:
    notebook: NotebookNode = nbformat.read(in_language(path, language), as_version=4)
    return notebook


def has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def title_of(notebook: NotebookNode) -> str:
    return str(notebook.cells[0].source.splitlines()[0].lstrip("# "))


class Task(NamedTuple):
    """An exercise as it stands in a notebook: four cells in a row."""

    question: NotebookNode
    stub: NotebookNode
    hint: NotebookNode
    solution: NotebookNode

    @property
    def id(self) -> str:
        return str(self.check.split('"')[1])

    @property
    def check(self) -> str:
        return str(self.stub.source.splitlines()[-1])

    @property
    def code(self) -> str:
        """The solution's code, which takes the place of all the stub but its check."""
        return str(SOLUTION_CODE.split(self.solution.source)[1])

    @property
    def reasoning(self) -> str:
        return str(SOLUTION_CODE.split(self.solution.source)[2].replace("</details>", "").strip())

    @property
    def options(self) -> dict[str, str]:
        return dict(OPTION.findall(self.question.source))


def tasks(notebook: NotebookNode) -> list[Task]:
    cells = notebook.cells
    return [Task(*cells[i - 1 : i + 3]) for i, c in enumerate(cells) if has_tag(c, "exercise")]


def run(notebook: NotebookNode) -> None:
    """Run every cell in a fresh kernel, and keep nothing that belongs to that one run."""
    NotebookClient(
        notebook,
        record_timing=False,
        coalesce_streams=True,
        store_widget_state=False,
        extra_arguments=["--log-level=ERROR"],
        resources={"metadata": {"path": ROOT / "notebooks"}},
    ).execute()
    notebook.metadata.language_info = {"name": "python"}  # no version, to keep diffs small
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "image/png" not in output.get("data", {}):
                continue
            html = re.sub(r' data-link="\w+"', "", output.data["text/html"], count=1)
            if alt := cell.metadata.get("alt"):  # the author's words, in place of the package's
                before, after = re.split(r' alt="[^"]*"', html, maxsplit=1)
                html = f'{before} alt="{escape(alt)}"{after}'
                output.metadata["image/png"]["alt"] = alt
            output.data["text/html"] = html
