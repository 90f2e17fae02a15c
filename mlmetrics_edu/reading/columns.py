"""Take the two columns from the rows, refusing any row that could be misread."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from ..checks import Floats, Ints
from ..language import _, sentences
from .cells import is_number
from .files import Row
from .layout import Layout, may_be_split
from .problems import FileProblem, quoted

TOTALS = ("total", "gesamt", "合计", "总计", "合計", "小计")
SUMMARIES = (
    "sum",
    "summe",
    "average",
    "mean",
    "平均",
    "平均值",
    "总和",
)  # suspect in the last row only
TOTAL = re.compile(rf"(grand |sub)?({'|'.join(TOTALS)})(s| result|ergebnis)?")
SPLIT = re.compile(r"0\|\d+|1(\|0*)?")
# Older versions of pandas can miss the nearest float unless they are asked for it.
EXACT = {} if pd.__version__ >= "3.1" else {"float_precision": "round_trip"}


def checked(
    rows: Iterator[Row], found: Layout, score: int, decimal: str | None, keep: bool
) -> Iterator[Row]:
    """The rows that are not blank, each as wide as the header or wider."""
    (row, names), separator = found.header, found.separator
    totals: dict[str, int] = {}
    tally, name, width = Counter[str](), "", len(names)
    may_split = all_split = separator == "," and decimal != "."
    split: Row | None = None
    try:
        for row, cells in rows:
            if not (line := "".join(cells)).strip():
                continue
            cells += [""] * (width - len(cells))
            if may_split and len(cells) > width and may_be_split(*cells[score : score + 2]):
                _refuse_split(row, cells)
            # With an unused column to spill into, no row is too long, but each score is "0,...".
            if all_split := all_split and bool(SPLIT.fullmatch("|".join(cells[score : score + 2]))):
                split = split or ((row, cells) if cells[score] == "0" else None)
            if separator and not keep and (len(cells) > width or "\n" in line):
                _refuse_spill(row, cells, width, score, separator)
            before, name = name, (cells[0] or line).strip(" :").casefold()
            if name in SUMMARIES or name == f"{before} total" or TOTAL.fullmatch(name):
                totals[name], tally[name] = row, tally[name] + 1
            yield row, cells
    except csv.Error as error:
        problem = _("Row {row} has a quotation mark that does not close its cell. Mend that mark.")
        raise FileProblem(problem.format(row=row + 1), "separator") from error
    if all_split and split:
        _refuse_split(*split)
    for word, row in totals.items():  # a name that recurs is a category
        if not keep and tally[word] == 1 and (word not in SUMMARIES or word == name):
            problem = _("Row {row} starts with {name}. If it is a totals row, delete it.")
            raise FileProblem(problem.format(row=row, name=quoted(word)), "keep_all_rows")


def _refuse_split(row: int, cells: list[str]) -> None:
    problem = _("Row {row} seems to have a decimal comma between commas: {cells}.")
    advice = _("Save the file with semicolons or with decimal points.")
    cause = sentences(problem.format(row=row, cells=quoted(",".join(cells))), advice)
    raise FileProblem(cause, "decimal")


def _refuse_spill(row: int, cells: list[str], width: int, score: int, separator: str) -> None:
    inside = [line.split(separator) for cell in cells for line in cell.split("\n")[1:]]
    if any(len(line) > max(score, 1) and is_number(line[score]) for line in inside):
        problem = _("Row {row} has a quotation mark that seems to enclose other rows: {cells}.")
    elif "".join(cells[width:]).strip():
        problem = _("Row {row} has more cells than there are column names: {cells}.")
    else:
        return
    raise FileProblem(problem.format(row=row, cells=quoted(separator.join(cells))), "keep_all_rows")


def at_once(
    data: bytes, found: Layout, label: int, score: int, decimal: str
) -> tuple[list[str], Ints, Floats] | None:
    """Spellings, their codes and scores at pandas' speed, if no row needs a closer look."""
    (row, names), separator = found.header, found.separator.encode()
    body = re.split(rb"\r\n?|\n", data, maxsplit=row)[-1]
    words = body.translate(None, b"0123456789.").lower()
    if any(w.encode() in words for w in TOTALS) or any(
        w.encode() in words[-9999:] for w in SUMMARIES
    ):
        return None
    options: Any = {"dtype": {label: object, score: float}, "usecols": [label, score], **EXACT}
    try:
        frame: Any = pd.read_csv(
            io.BytesIO(body), sep=found.separator, decimal=decimal, header=None, na_filter=False,
            skipinitialspace=True, **options,
        )  # fmt: skip
    except ValueError:
        return None
    # pandas overlooks ragged rows. With all text removed, every row must leave the same marks.
    marks = words.translate(None, bytes({*range(1, 256)} - {*separator, *b'"\r\n'}))
    marks = re.sub(b'"%s+"' % re.escape(separator), b"", marks.replace(b'""', b""))
    marks = marks.replace(b"\r\n", b"\n").rstrip(b"\n") + b"\n"
    values, (codes, spellings) = frame[score].to_numpy(), frame[label].factorize()
    is_even = marks == (separator * (len(names) - 1) + b"\n") * len(frame)
    may_spill = score + 1 < len(names) and np.isin(values, (0, 1)).all()
    is_sound = np.isfinite(values).all() and not may_spill
    return (list(spellings), codes, values) if is_even and is_sound else None
