"""A saved table: its layout, settled once, and then the cases in any two of its columns."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, islice, zip_longest
from typing import NamedTuple

import numpy as np

from ..checks import Flags, Floats, checked_labels
from ..language import _, sentences
from ..scores import Scores
from . import columns, files
from .cells import classes, evident_marks, is_number, meaning, numbers, plain
from .layout import SEPARATORS, has_row_names, layout, recurs, roles
from .problems import FileProblem, quoted

HEADER_WITHIN = 100  # rows that are not blank
JUDGED_CELLS = 200_000  # from which to tell what each column could be


class Cases(NamedTuple):
    """What a file holds, before anyone has said which class is positive."""

    labels: list[str]  # one or two, as first spelled
    has_first_label: Flags
    y_score: Floats

    @property
    def is_zero_one(self) -> bool:
        return {*map(meaning, self.labels)} <= {"0", "1"}

    def scores(self, positive: object = None) -> Scores:
        if positive is None and self.is_zero_one:
            return Scores(self.has_first_label == (meaning(self.labels[0]) == "1"), self.y_score)
        same = [label for label in self.labels if meaning(label) == meaning(positive)]
        chosen = same[0] if same and positive is not None else positive
        (flags,), *names = checked_labels({"labels": self.labels}, chosen)
        y_true = np.where(self.has_first_label, flags[0], flags[-1])
        return Scores(y_true, self.y_score, names=(names[0], names[1]))


class Table:
    """The keywords are those of `read_scores`. `wanted` column names help to find the header."""

    @files.long_cells()
    def __init__(
        self, source: files.Source, *, encoding: str = "utf-8", sheet: str | int | None = None,
        separator: str | None = None, header_row: int | None = None, decimal: str | None = None,
        keep_all_rows: bool = False, wanted: Sequence[str] = (),
    ) -> None:  # fmt: skip
        if decimal not in (None, ".", ","):
            raise FileProblem(_("The decimal mark must be a point or a comma."), "decimal")
        if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
            raise FileProblem(_("The separator must be one character."), "separator")
        self._data = files.contents(source, encoding)
        self._decimal, self._keep = decimal, keep_all_rows
        self._sheets, self._is_told = files.sheets(self._data), header_row is not None
        self._sheet = files.chosen_sheet(self._sheets, sheet)
        self.sheet: str | None = self._sheet and self._sheet.title
        skipped = max(header_row, 0) if isinstance(header_row, int) else 0
        layouts = []
        for mark in [""] if self._sheet else separator or SEPARATORS:
            filled = _filled(self._rows(mark, lines=skipped + 20 * HEADER_WITHIN))
            if rows := list(islice(filled, skipped + HEADER_WITHIN)):
                layouts.append(layout(rows, mark, header_row, wanted))
        if not layouts:
            raise self._problem(_("This table is empty. It needs column names, and then cases."))
        self._layout = found = max(layouts, key=lambda found: found.merit)
        self.header_row, self.names = found.header
        if header_row not in (None, self.header_row):
            problem = _("Row {row!r:.20} is empty or does not exist, so it has no column names.")
            raise FileProblem(problem.format(row=header_row), "header_row")
        if has_row_names(found, decimal):
            self.names.insert(0, "")
        self.top = [*found.above, found.header, *found.below[:5]]

    @files.long_cells()
    def candidates(self) -> tuple[list[str], list[str]]:
        """The columns that could hold labels, and scores. One with no name is listed as ""."""
        self._require_cases()
        width = len(self.names)
        limit = self.header_row + HEADER_WITHIN + JUDGED_CELLS // width
        rows = (cells[:width] for _row, cells in islice(_filled(self._body(limit)), limit))
        named = zip(self.names, zip_longest(*rows, fillvalue=""), strict=False)
        found = [(name, roles(column)) for name, column in named]
        labels, scores, whole = ([name for name, role in found if role[i]] for i in range(3))
        # Whole numbers may be ratings, but just as well ids or ages.
        return labels, [] if len(scores) == 1 and scores[0] in whole else scores

    @files.long_cells()
    def cases(self, label: str, score: str) -> Cases:
        """Every row below the header is read, or is refused by its number."""
        is_header = not {plain(label), plain(score)}.isdisjoint(map(plain, self.names))
        at = self._column(label, "label" if is_header else "header_row")
        score_at = self._column(score, "score")
        if at == score_at:
            problem = _("The column {name} cannot hold both the labels and the scores.")
            raise FileProblem(problem.format(name=quoted(label)), "score")
        self._require_cases(names_found=not is_number(score))
        found, decimal = self._layout, self._decimal

        def rows() -> Iterator[files.Row]:
            return columns.checked(self._body(), found, score_at, decimal, self._keep)

        def row_of(position: int) -> int:
            return next(islice(rows(), position, None))[0]

        # pandas may read only if a point cannot mean thousands.
        first = [cells[score_at] for _row, cells in islice(rows(), len(found.below))]
        mark = decimal or "".join(evident_marks(first))
        is_clear = found.separator and (mark == "." or b"." not in self._data)
        read = is_clear and all(map(is_number, first))
        if read and (fast := columns.at_once(self._data, found, at, score_at, mark[:1] or ".")):
            spellings, codes, values = fast
            labels, has_first = classes(spellings, codes, row_of)
        else:
            seen: dict[str, int] = {}
            positions, texts = [], []
            for _row, cells in rows():
                positions.append(seen.setdefault(cells[at], len(seen)))
                texts.append(cells[score_at])
            labels, has_first = classes(list(seen), np.array(positions), row_of)
            values = numbers(texts, found.separator, decimal, self._keep, row_of)
        for row, cells in [] if self._is_told else found.above:
            cells = cells + [""] * len(self.names)
            is_class = meaning(cells[at]) in map(meaning, labels)
            if (
                cells[score_at].strip()
                and is_class
                or is_number(cells[score_at])
                and not labels[1:]
            ):
                problem = _("Row {row} looks like a case, but it is above the column names.")
                raise FileProblem(problem.format(row=row), "header_row")
        return Cases(labels, has_first, values)

    def _rows(self, separator: str, lines: int | None = None) -> Iterator[files.Row]:
        if self._sheet:
            return files.sheet_rows(self._sheet, self._decimal or ".")
        return files.text_rows(self._data, separator, lines)

    def _body(self, lines: int | None = None) -> Iterator[files.Row]:
        return dropwhile(
            lambda row: row[0] <= self.header_row, self._rows(self._layout.separator, lines)
        )

    def _require_cases(self, names_found: bool = False) -> None:
        below = self._layout.below
        values = [name for name in self.names if is_number(name)]
        is_case = values and (recurs(self.names, below) or not all(map(str.isdigit, values)))
        if is_case and not (names_found or self._is_told):
            problem = _(
                "Row {row} looks like a case, not column names. Add a row of names above it."
            )
            raise FileProblem(problem.format(row=self.header_row), "header_row")
        if len(self.names) < 2:
            problem = _("Only one column was found: {name}. Labels and scores need two columns.")
            raise self._problem(problem.format(name=quoted(*self.names)), "separator")
        if not below:
            raise self._problem(_("This table is empty below its column names: it has no cases."))

    def _column(self, name: str, setting: str) -> int:
        found = [i for i, other in enumerate(self.names) if plain(other) == plain(name)]
        if len(found) > 1:
            problem = _("{count} columns are called {name}. Rename all but one.")
            raise FileProblem(problem.format(count=len(found), name=quoted(name)))
        if not found:
            self._require_cases()
            problem = _("There is no column {name}. The columns are {names}, in row {row}.")
            names = quoted(*filter(None, self.names))
            raise self._problem(
                problem.format(name=quoted(name), names=names, row=self.header_row), setting
            )
        return found[0]

    def _problem(self, cause: str, setting: str | None = None) -> FileProblem:
        """In a workbook, the table that was meant may be on another sheet."""
        if others := [sheet.title for sheet in self._sheets if sheet is not self._sheet]:
            where = _("This is the sheet {name}. The other sheets are {names}.")
            cause = sentences(cause, where.format(name=quoted(self.sheet), names=quoted(*others)))
        return FileProblem(cause, "sheet" if others else setting)


def _filled(rows: Iterator[files.Row]) -> Iterator[files.Row]:
    return (row for row in rows if "".join(row[1]).strip())
