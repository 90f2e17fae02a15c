"""From a file's first rows: its separator and header. From its cells: what a column could be."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from .cells import is_number, meaning, number, plain
from .files import Row

SEPARATORS = "\t;,| "  # the rarer inside a cell, the earlier


class Layout(NamedTuple):
    merit: tuple[bool, bool, bool]
    separator: str
    above: list[Row]
    header: Row
    below: list[Row]


def layout(
    rows: list[Row], separator: str, header_row: int | None, wanted: Sequence[str]
) -> Layout:
    """Split the first rows, none of them blank, at the header."""
    names = {*map(plain, wanted)}
    named = [i for i, (_, cells) in enumerate(rows) if names and names <= {*map(plain, cells)}]
    given = [i for i, (row, _) in enumerate(rows) if row == header_row]
    at = (given or named or [_header(rows)])[0]
    (row, header), below = rows[at], rows[at + 1 :]
    if separator == " " and header[0] == "#":  # as NumPy starts a header
        header = header[1:]
    split = [cells for _, cells in rows[at:] if len(cells) > 1]
    has_scores = sum(any(map(is_number, cells)) for cells in split) * 2 >= max(len(below), 1)
    merit = at in named, has_scores, len(split) * 2 > len(below)
    return Layout(merit, separator, rows[:at], (row, [name.strip() for name in header]), below)


def _header(rows: list[Row]) -> int:
    """The first row that is as wide as the table; or an earlier one, while that could be a case."""
    filled = [[i for i, cell in enumerate(cells) if cell.strip()] for _, cells in rows]
    width = median_low(columns[-1] for columns in filled[len(rows) // 2 :])
    at = next(i for i, columns in enumerate(filled) if columns[-1] >= width)
    while at and len(filled[at - 1]) > 1:
        if not any(map(is_number, rows[at][1])) and not recurs(rows[at][1], rows[at + 1 :]):
            break
        at -= 1
    return at


def recurs(cells: list[str], below: list[Row]) -> bool:
    """Whether a cell comes again in its column, as a label does."""
    pairs = (pair for _, other in below for pair in zip(cells, other, strict=False))
    return any(a == b != "" for a, b in pairs)


def has_row_names(found: Layout, decimal: str | None) -> bool:
    """Whether each row starts with a name that has no heading, as R's write.table saves it."""
    rows, width = [cells for _, cells in found.below], len(found.header[1]) + 1
    if not (found.separator and rows and all(len(r) == width and r[-1].strip() for r in rows)):
        return False
    # Between commas, the extra cell may instead be half of a number with a decimal comma.
    has_points = decimal == "." or any("." in c and is_number(c) for row in rows for c in row)
    is_split = any(may_be_split(*pair) for row in rows for pair in pairwise(row))
    is_clear = found.separator != "," or has_points or not is_split
    return is_clear and len({row[0] for row in rows}) == len(rows)


def may_be_split(left: str, right: str) -> bool:
    return bool(re.fullmatch(r"-?\d+,\d+%?", f"{left.strip()},{right.strip()}"))


def roles(column: Sequence[str]) -> tuple[bool, bool, bool]:
    """Whether a column could hold labels; could hold scores; and has only whole numbers."""
    cells = [cell for cell in column if cell.strip()]
    values = [number(cell) for cell in cells if is_number(cell)]
    fractions = sum(not value.is_integer() for value in values)
    kinds = len({*map(meaning, cells)})
    # Any words that repeat may be the truth, with typing errors or with more classes than two.
    has_few = (
        kinds <= 2 or kinds <= 0.8 * len(cells) and (kinds <= 10 or len(values) * 2 < len(cells))
    )
    wrapped = sum(bool(re.search(r"\d\.\d", cell)) for cell in cells)  # as in tensor(0.55)
    counts_rows = not fractions and len(values) > 1 and all(b == a + 1 for a, b in pairwise(values))
    is_score = len(values) * 2 >= len(cells) and not {*values} <= {0, 1} and not counts_rows
    is_graded = max(fractions, wrapped if not values else 0) * 2 >= max(len(cells), 1)
    return bool(cells) and has_few and not is_graded, is_score or is_graded, not fractions
