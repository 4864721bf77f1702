"""The rows of a text with separators. pandas does the reading."""

import csv
import io
import re
import warnings
from typing import Any

import pandas as pd

from .columns import locate, without_rows
from .layout import Layout
from .separators import SPACES, Split
from .spellings import MISSING

_MISSING_AS_WRITTEN = sorted({form for word in MISSING for form in (word, word.upper())} | {"NaN"})


def has_row_names(text: str, split: Split, layout: Layout) -> bool:
    """R writes a name before each row, and none for them in the header."""
    body = [row for row in split.rows[layout.start :] if any(row)]
    one_more = all(len(row) == len(layout.names) + 1 and row[-1] for row in body)
    # Between commas the extra cell may come from a decimal comma, unless R's quotation marks show otherwise.
    plausible = split.separator != "," or text.startswith('"', split.starts[layout.start])
    return bool(body and layout.header) and one_more and plausible and len({row[0] for row in body}) == len(body)


def read_rows(text: str, split: Split, layout: Layout, mark: str) -> pd.DataFrame:
    """Numbered columns, without the blank rows."""
    body, first_row = text[split.starts[layout.start] :].rstrip(), layout.start + 1
    skipped = int(has_row_names(text, split, layout))
    width = len(layout.names) + skipped

    def too_wide(position: int) -> ValueError:
        return ValueError(
            f"row {position + first_row} has more cells than there are columns ({len(layout.names)}). Look for a "
            f"stray {split.separator!r}, or say how to read it with sep=, header= or names="
        )

    options: dict[str, Any] = {
        "sep": r"\s+" if split.separator == SPACES else split.separator,
        # Between commas, a decimal comma is in quotes, where pandas does not look for numbers.
        "decimal": mark if mark != split.separator else "\x01",
        "header": None, "names": range(width + 1), "skipinitialspace": True, "skip_blank_lines": False,
        "keep_default_na": False, "na_values": _MISSING_AS_WRITTEN,
    }  # fmt: skip
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            table = pd.read_csv(io.BytesIO(body.encode()), **options)
    except pd.errors.ParserError as error:
        if found := re.search(r"fields in line (\d+)", str(error)):
            raise too_wide(int(found[1]) - 1) from None
        opened = re.search(r"starting at row (\d+)", str(error))
        cause = f"a quotation mark in row {int(opened[1]) + first_row} is never closed" if opened else error
        raise ValueError(f"the table cannot be read: {cause}") from None
    # The spare column takes a separator at the end of a row; anything in it is a cell too many.
    if not isinstance(table.index, pd.RangeIndex):
        raise too_wide(0)
    if (spare := table.pop(width).notna()).any():
        raise too_wide(int(spare.argmax()))
    table.attrs = {"first_row": first_row, "gaps": ()}
    if '"' in body and body.count("\n") + body.count("\r") - body.count("\r\n") >= len(table):
        _refuse_swallowed_rows(table, split.separator)
    if blank := _blank_rows(table, body, split.separator):
        table = without_rows(table, blank)
    return table.iloc[:, skipped:]


def _refuse_swallowed_rows(table: pd.DataFrame, separator: str) -> None:
    """Two stray quotation marks, such as ditto marks, make one cell of the rows between them."""
    for index, column in table.select_dtypes(exclude=["number", "bool"]).items():
        for position, cell in column[column.astype(str).str.contains("[\r\n]")].items():
            lines = (separator * index + cell + separator * (table.shape[1] - 1 - index)).splitlines()
            are_rows = all(line.count(separator) == table.shape[1] - 1 for line in lines)
            is_prose = separator + " " in cell or (table.shape[1] == 1 and cell.strip())
            if are_rows and (cell.startswith(separator) or not is_prose):
                raise ValueError(
                    f"{locate(table, index + 1, position)}: a quotation mark here swallows the next row. "
                    "Delete it, or if it is a ditto mark, write the value out"
                )


def _blank_rows(table: pd.DataFrame, body: str, separator: str) -> list[int]:
    """Rows with nothing in them. A row that says NA throughout is data, and pandas cannot tell the two apart."""
    if not table.select_dtypes("number").isna().all(axis=1).any():
        return []
    rows = csv.reader(io.StringIO(body, newline=""), delimiter=separator, skipinitialspace=True)
    # In a single column, "" is a missing value.
    missing = [""] if table.shape[1] == 1 else None
    return [index for index, row in enumerate(rows) if row != missing and not "".join(row).strip()]
