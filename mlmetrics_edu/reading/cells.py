"""What a column's cells mean, as labels or as scores."""

import math
import re
import unicodedata
from collections.abc import Callable
from typing import NoReturn

import numpy as np

from ..checks import Flags, Floats, Ints
from ..language import _
from .files import NOT_STORED
from .problems import FileProblem, quoted

RowOf = Callable[[int], int]  # from a case's position to its row

ERROR = re.compile(r"#N/A|#[A-Z/0]+[!?]|Err:\d+")
HUNDREDS = re.compile(r"\s*[-+−]?\d{3,}\s*")
GROUPED = re.compile(r"\s*[-+−]?[1-9]\d{0,2}([.,\s'])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?\s*")


def plain(name: object) -> str:
    """A name without the differences that nobody means: spaces, letter case and width."""
    text = " ".join(unicodedata.normalize("NFKC", str(name)).lstrip("\ufeff").split())
    return text.casefold().removeprefix("# ")  # as NumPy starts a header


def number(cell: str) -> float:
    """The value, with either decimal mark, or NaN."""
    try:
        return math.nan if "_" in cell else float(cell.replace(",", "."))
    except ValueError:
        # "57.3e-2" is exactly the float 0.573; dividing by 100 is not.
        text = re.sub(" ?%$", "e-2", unicodedata.normalize("NFKC", cell).strip().replace("−", "-"))
        return math.nan if text == cell else number(text)


def is_number(cell: str) -> bool:
    return math.isfinite(number(cell))


def meaning(label: object) -> str:
    """The same for "Ill" and " ill", and for 1, "1,0", "1.0e+00" and "TRUE"."""
    value = number(text := plain(label))
    return str(int(value)) if value.is_integer() else {"true": "1", "false": "0"}.get(text, text)


def classes(spellings: list[str], codes: Ints, row_of: RowOf) -> tuple[list[str], Flags]:
    """The one or two labels, and which cases have the first. `codes` index the `spellings`."""
    first: dict[str, int] = {}
    codes = np.array([first.setdefault(meaning(s), i) for i, s in enumerate(spellings)])[codes]
    labels = {code: spellings[code].strip() for code in first.values()}
    common = np.argsort(-np.bincount(codes), kind="stable")[:2].tolist()
    for code, label in labels.items():
        if not label:
            problem = _("Row {row} has an empty label. Fill it in, or delete a note or totals row.")
        elif code not in common or label == NOT_STORED or ERROR.fullmatch(label):
            problem = _(
                "Row {row} has a third label, {cell}, besides {others}. There must be two classes. "
                "Mend the label. If it is a totals row, delete it."
            )
        else:
            continue
        others = quoted(*map(labels.get, common))
        _refuse(problem, row_of(int(np.argmax(codes == code))), label, "label", others)
    return list(labels.values()), codes == 0


def evident_marks(cells: list[str]) -> set[str]:
    """The marks that some cell shows to be decimal: 0,25 does, and 1,250 does not."""
    return {m for m in ".," if any(m in cell and not GROUPED.fullmatch(cell) for cell in cells)}


def numbers(
    cells: list[str], separator: str, decimal: str | None, keep: bool, row_of: RowOf
) -> Floats:
    """The scores, which may have decimal commas or percent signs. A sheet has no separator."""
    cells = [_ungrouped(cell, decimal) for cell in cells]
    values = np.fromiter(map(number, cells), float)
    # Without evidence, a mark must be usual beside this separator, and not stand among hundreds.
    marks = {m for m in (".," if separator == ";" else ".") if any(m in cell for cell in cells)}
    usual = set() if any(map(HUNDREDS.fullmatch, cells)) else marks
    sure = {decimal} if decimal else evident_marks(cells) or usual
    doubted = {".", ","} - (sure if len(sure) == 1 else set()) - (set() if separator else {"."})
    percent = not keep and any("%" in cell for cell in cells)
    for i in np.flatnonzero(~(np.abs(values) < 1)).tolist():
        cell, is_finite = cells[i].strip(), math.isfinite(values[i])
        if not (is_finite and doubted.isdisjoint(cell)) and GROUPED.fullmatch(cell):
            problem = _("Row {row} has the score {cell}, which may be thousands or a decimal.")
            _refuse(problem, row_of(i), cell, "decimal")
        elif not cell:
            _refuse(_("Row {row} has an empty score. Fill it in, or delete the row."), row_of(i))
        elif not is_finite:
            problem = _("Row {row} has the score {cell}, which is not a number. Mend or delete it.")
            _refuse(problem, row_of(i), cell, "score")
        elif percent and abs(values[i]) > 1 and "%" not in cell:
            problem = _("Row {row} has the score {cell} without a % sign, among percentages.")
            _refuse(problem, row_of(i), cell, "keep_all_rows")
    return values


def _ungrouped(cell: str, decimal: str | None) -> str:
    """Without its thousands marks, if `decimal` or the cell's own decimals show what they are."""
    found = GROUPED.fullmatch(cell)
    is_known = found and found[1] != decimal and (decimal or found[3])
    return cell.replace(found[1], "") if found and is_known else cell


def _refuse(
    problem: str, row: int, cell: str = "", setting: str | None = None, others: str = ""
) -> NoReturn:
    if cell == NOT_STORED:
        problem = _("Row {row} has a formula with no stored value. Save it again in a spreadsheet.")
    elif ERROR.fullmatch(cell):
        problem = _("Row {row} has the spreadsheet error {cell}. Mend it, or delete the row.")
    raise FileProblem(problem.format(row=row, cell=quoted(cell), others=others), setting)
