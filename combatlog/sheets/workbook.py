"""Cells out of an xlsx workbook."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import openpyxl  # type: ignore[import-untyped]

from combatlog.engine.kernel.errors import Refused
from combatlog.sheets.grids import Line, line

MAX_UNPACKED = 8 * 2**20
MAX_CELLS = 500_000
"""Empty ones too, since one cell in a far corner stands for all those before it."""

NO_RESULT = "a formula with no saved result"
A_DATE = "a cell formatted as a date"


def worksheets(raw: bytes) -> dict[str, list[Line]]:
    """The visible ones, by title."""
    try:
        _check_archive(raw)
        with warnings.catch_warnings(action="ignore"):
            return _read(raw)
    except Refused:
        raise
    except Exception:  # openpyxl lets through whatever its parsers raise.
        raise Refused("The workbook is damaged. Save it again, as xlsx or CSV.") from None


def _check_archive(raw: bytes) -> None:
    """`zipfile` never gives more than the size that a member declares, so those can be trusted."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if "word/document.xml" in archive.namelist():
            raise Refused("It is a Word document. Copy a stat block out of it, and paste that.")
        if "xl/workbook.xml" not in archive.namelist():
            raise Refused("It is not an xlsx workbook. Save it as xlsx, CSV or plain text.")
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise Refused(
                f"The workbook is too large: the limit is {MAX_UNPACKED // 2**20} MB unpacked. "
                "Save the characters alone, or as CSV."
            )


def _read(raw: bytes) -> dict[str, list[Line]]:
    sheets: dict[str, list[Line]] = {}
    seen = 0
    # openpyxl gives a cell's formula or its result, and an empty result looks like an empty cell.
    with _open(raw, results=True) as results, _open(raw, results=False) as formulas:
        for shown, typed in zip(results.worksheets, formulas.worksheets, strict=True):
            if shown.sheet_state != "visible":
                continue
            found = sheets[shown.title] = []
            for number, row in enumerate(zip(_rows(shown), _rows(typed), strict=True), 1):
                if (seen := seen + 1 + len(row[0])) > MAX_CELLS:
                    raise Refused(f"The workbook has too many cells: the limit is {MAX_CELLS:,}.")
                if any(cells := list(map(_text, *row))):
                    found.append(line(number, cells))
    return sheets


def _open(raw: bytes, *, results: bool) -> closing[Any]:
    return closing(
        openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=results, keep_links=False)
    )


def _rows(sheet: Any) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # Some programs write the wrong ones.
    yield from sheet.iter_rows()


def _text(shown: Any, typed: Any) -> str:
    if shown.value is None:
        return NO_RESULT if typed.data_type == "f" and shown.data_type != "str" else ""
    if isinstance(shown.value, datetime.date | datetime.time | datetime.timedelta):
        return A_DATE
    return f"{shown.value:.15g}" if isinstance(shown.value, float) else str(shown.value).strip()
