"""A text file or a sheet as numbered rows of text."""

import csv
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, Any
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.worksheet import _reader as xlsx

from ..language import _
from .problems import FileProblem, quoted

Source = str | os.PathLike[str] | IO[bytes] | IO[str]
Row = tuple[int, list[str]]

MAX_TEXT_BYTES = 1_000_000_000
MAX_XLSX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 500_000_000
ZIP, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
NOT_STORED = "=?"  # stands for a formula that was saved without its value


def contents(source: Source, encoding: str) -> bytes:
    """An xlsx file as it is, or text as UTF-8."""
    if isinstance(source, str | os.PathLike):
        if not (path := Path(source).expanduser()).is_file():
            problem = _("There is no file {path!r:.200}. Check its name and its folder.")
            raise FileProblem(problem.format(path=str(path)))
        _refuse_above(MAX_TEXT_BYTES, path.stat().st_size)
        data: str | bytes = path.read_bytes()
    elif hasattr(source, "read"):
        if source.seekable():
            start = source.tell()
            _refuse_above(MAX_TEXT_BYTES, source.seek(0, os.SEEK_END) - start)
            source.seek(start)
        _refuse_above(MAX_TEXT_BYTES, len(data := source.read(MAX_TEXT_BYTES + 1)))
    else:
        raise ValueError(_("Give a path or an open file. For a data frame, use mm.Scores."))
    if isinstance(data, bytes) and data.startswith(ZIP):
        return data
    if isinstance(data, bytes) and data.startswith(XLS):
        raise FileProblem(_("This is an old xls file, or it has a password. Save it as xlsx."))
    try:
        data = data if isinstance(data, str) else data.decode(encoding)
        if "\0" in data[:1000]:  # valid in most encodings, but a sign of the wrong one
            raise UnicodeError
    except (UnicodeError, LookupError) as error:
        problem = _('This file is not {encoding:.20} text. Save it as "CSV UTF-8" or as xlsx.')
        raise FileProblem(problem.format(encoding=encoding), "encoding") from error
    return data.encode()


def _refuse_above(limit: int, size: int) -> None:
    if size > limit:
        problem = _("This file holds too much: the limit is {size:,} MB. Save less of it, as CSV.")
        raise FileProblem(problem.format(size=limit // 10**6))


def text_rows(data: bytes, separator: str, lines: int | None = None) -> Iterator[Row]:
    """All rows; or those of the first `lines`, leniently, as the separator may be the wrong one."""
    text = islice(io.TextIOWrapper(io.BytesIO(data), "utf-8-sig"), lines)
    return enumerate(
        csv.reader(text, delimiter=separator, skipinitialspace=True, strict=not lines), 1
    )


@contextmanager
def long_cells() -> Iterator[None]:
    """The csv module's limit on a cell is global, so it is lifted only while a file is read."""
    before = csv.field_size_limit(MAX_TEXT_BYTES)
    try:
        yield
    finally:
        csv.field_size_limit(before)


@contextmanager
def _sound_xlsx() -> Iterator[None]:
    try:
        yield
    except FileProblem:
        raise
    except Exception as error:  # damage shows up as almost any kind of error
        raise FileProblem(_("This is not a readable xlsx file. Save it as xlsx or CSV.")) from error


@_sound_xlsx()
def sheets(data: bytes) -> list[Any]:
    """The sheets in the file's order; none for text."""
    if not data.startswith(ZIP):
        return []
    _refuse_above(MAX_XLSX_BYTES, len(data))
    _refuse_above(MAX_UNPACKED_BYTES, sum(p.file_size for p in ZipFile(io.BytesIO(data)).filelist))
    return list(load_workbook(io.BytesIO(data), read_only=True, keep_links=False).worksheets)


def sheet_names(data: bytes) -> list[str]:
    """The visible sheets of an xlsx file, and then the hidden ones; none for text."""
    return [sheet.title for sheet in sorted(sheets(data), key=_is_hidden)]


def _is_hidden(sheet: Any) -> bool:
    return bool(sheet.sheet_state != "visible")


def chosen_sheet(found: list[Any], choice: str | int | None) -> Any:
    for position, sheet in sorted(enumerate(found), key=lambda pair: _is_hidden(pair[1])):
        if choice in (None, position, sheet.title):
            return sheet
    if choice is not None:
        problem = _("There is no sheet {name}. The sheets are: {names}.")
        problem = problem if found else _("This is a text file, so it has no sheets.")
        names = quoted(*(sheet.title for sheet in found))
        raise FileProblem(problem.format(name=quoted(choice), names=names), "sheet")
    return None


def sheet_rows(sheet: Any, decimal: str) -> Iterator[Row]:
    """openpyxl's public rows fill the sheet's rectangle, and hide formulas with no value."""
    with _sound_xlsx(), sheet._get_source() as xml:
        dates = sheet.parent._date_formats
        parser = xlsx.WorkSheetParser(xml, sheet._shared_strings, True, date_formats=dates)
        for element in (e for _end, e in iterparse(xml) if e.tag == xlsx.ROW_TAG):
            (row, cells), texts = parser.parse_row(element), dict[int, str]()  # type: ignore[arg-type]
            for cell, tag in zip(cells, element, strict=True):
                if isinstance(value := cell["value"], float):
                    texts[cell["column"]] = str(value).replace(".", decimal)
                elif value is not None and str(value).strip():
                    texts[cell["column"]] = str(value)
                elif cell["data_type"] == "n" and tag.find(xlsx.FORMULA_TAG) is not None:
                    texts[cell["column"]] = NOT_STORED
            element.clear()
            yield row, [texts.get(column + 1, "") for column in range(max(texts, default=0))]
