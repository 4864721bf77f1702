"""A file's bytes as text, or as the typed cells of a sheet."""

import io
import unicodedata
from pathlib import Path
from typing import Any

from bs4 import UnicodeDammit
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

MAX_TEXT_BYTES = 200_000_000
MAX_WORKBOOK_BYTES = 50_000_000
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")


def is_workbook(name: str) -> bool:
    return name.lower().endswith(_WORKBOOKS)


def read_bytes(path: Path) -> bytes:
    if not path.is_file():
        raise ValueError(f"there is no file at {path.resolve()}")
    size, limit = path.stat().st_size, MAX_WORKBOOK_BYTES if is_workbook(path.name) else MAX_TEXT_BYTES
    if size > limit:
        raise ValueError(f"{path.name} is {size / 1e6:,.0f} MB, and the limit is {limit // 10**6} MB")
    return path.read_bytes()


def text_of(content: bytes, name: str) -> str:
    # Some versions of Beautiful Soup read no bytes as the text b''.
    text = UnicodeDammit(content or b"\n", user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise ValueError(f'{name} is not a text file. Save it as "CSV UTF-8" or as xlsx')
    return unicodedata.normalize("NFC", text)


def sheets_with_tables(content: bytes, name: str, sheet: str | None = None) -> list[CalamineSheet]:
    """The named sheet, or else every visible one that holds a table."""
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        if sheet is not None and sheet not in workbook.sheet_names:
            raise ValueError(f"sheet must be one of {workbook.sheet_names}, not {sheet!r}")
        shown = [each.name for each in workbook.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
        sheets = [workbook.get_sheet_by_name(each, load_merged_cells=False) for each in ([sheet] if sheet else shown)]
    except CalamineError as error:
        raise ValueError(f"{name} cannot be read as a workbook: {error}") from None
    return [each for each in sheets if _holds_table(each)] or [each for each in sheets if each.height]


def cells_of_sheet(content: bytes, name: str, sheet: str | None) -> list[list[Any]]:
    sheets = sheets_with_tables(content, name, sheet)
    if len(sheets) > 1:
        raise ValueError(f"{name} has tables on several sheets, {[each.name for each in sheets]}. Choose one: sheet=…")
    return sheets[0].to_python(skip_empty_area=False) if sheets else []


def _holds_table(sheet: CalamineSheet) -> bool:
    """A sheet of notes is one column of text that never repeats."""
    if sheet.height < 2 or sheet.width > 1:
        return sheet.height > 1
    cells = [cell for (cell,) in sheet.to_python(nrows=300) if cell != ""]
    return len({cell for cell in cells if isinstance(cell, str)}) < len(cells) - 1
