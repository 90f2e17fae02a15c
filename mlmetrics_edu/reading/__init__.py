"""Two columns of a saved table to Scores. Every row is read, or refused by its number."""

from ..scores import Scores
from .files import Source, sheet_names
from .problems import FileProblem
from .table import Cases, Table

__all__ = ["Cases", "FileProblem", "Table", "read_scores", "sheet_names"]


def read_scores(
    source: Source, *, label: str, score: str, positive: object = None, encoding: str = "utf-8",
    sheet: str | int | None = None, separator: str | None = None, header_row: int | None = None,
    decimal: str | None = None, keep_all_rows: bool = False,
) -> Scores:  # fmt: skip
    """Read the columns `label` and `score` of a CSV, TSV or xlsx file, by path or already open.

    The `sheet` (the first visible one), `separator`, `header_row` (counted from 1) and `decimal`
    mark are found unless they are given. `keep_all_rows` accepts rows that only look doubtful.
    """
    table = Table(
        source, encoding=encoding, sheet=sheet, separator=separator, header_row=header_row,
        decimal=decimal, keep_all_rows=keep_all_rows, wanted=(label, score),
    )  # fmt: skip
    return table.cases(label, score).scores(positive)
