"""Finds the column names among a table's first rows, and the row at which its data start."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from .spellings import MISSING, is_value, looks_numeric

Rows = list[list[str]]
Header = int | Sequence[int] | Literal["infer"] | None
SAMPLE_ROWS = 300


@dataclass(frozen=True)
class Layout:
    """`header` holds the indices of the rows of names, and the data start at the index `start`."""

    names: list[str]
    header: list[int]
    start: int


def find_layout(rows: Rows, header: Header = "infer", names: Sequence[str] | None = None) -> Layout:
    filled = [index for index, row in enumerate(rows) if any(row)]
    if not filled:
        raise ValueError("there is no table here: it is empty")
    if header == "infer":
        header = _inferred_header(rows, filled, named=names is not None)
    chosen = [] if header is None else [header] if isinstance(header, int) else list(header)
    if not all(isinstance(index, int) and index in filled for index in chosen):
        raise ValueError(f"header must be None, or the index from 0 of a row that holds names, not {header!r}")
    start = max(chosen) + 1 if chosen else filled[0]
    width = max(map(len, rows[start:]), default=0)
    if names is None:
        names = _names_in([rows[index] for index in chosen]) or (["value"] if width == 1 else [""] * width)
    elif isinstance(names, str) or len(names) > width:
        raise ValueError(f"names must be a list of {width} names, one for each column, not {names!r}")
    if repeated := [name for name, count in Counter(names).items() if name and count > 1]:
        raise ValueError(f"row {start} names two columns {repeated[0]!r}. Give each its own name, there or with names=")
    return Layout(list(map(str, names)), chosen, start)


def cells_of(rows: Rows, column: int) -> list[str]:
    return [row[column] for row in rows if column < len(row) and row[column].lower() not in MISSING]


def lower_half(rows: Rows) -> Rows:
    """Rows that are surely past any title."""
    filled = [row for row in rows if any(row)]
    return filled[len(filled) // 2 :]


def _names_in(header_rows: Rows) -> list[str]:
    """Under several rows of names, a column takes its first. If that has none, its next."""
    columns = range(max(map(len, header_rows), default=0))
    found = [[row[column] for row in header_rows if any(row[column : column + 1])] for column in columns]
    return [re.sub(r"\s*[\r\n]\s*", " ", cells[0]) if cells else "" for cells in found]


def _inferred_header(rows: Rows, filled: list[int], named: bool) -> int | None:
    header = _first_row_past_titles(rows, filled)
    names, below = rows[header], [row for row in rows[header + 1 :] if any(row)]
    if named:
        return header if _heads_values(names, below) else None
    # pandas calls a nameless column 0, so a lone 0 may be a name.
    if len(names) == 1 and is_value(names[0]) and (names != ["0"] or names in below) and header == filled[0]:
        return None
    if _could_be_data(names, below):
        raise ValueError(
            f"row {header + 1} looks like data, where the column names should be. Add a row of names, or give them "
            f"with names=[…]. If these are the names, say header={header}"
        )
    if extra := _further_header_rows(below):
        indices = [index for index in filled if index >= header][: 1 + extra]
        raise ValueError(
            f"row {indices[1] + 1} looks like a second row of column names, as survey tools write. Delete it, or say "
            f"header={indices}. If it is data, say header={header}"
        )
    return header


def _first_row_past_titles(rows: Rows, filled: list[int]) -> int:
    uses = Counter(column for row in lower_half(rows) for column, cell in enumerate(row) if cell)
    used = {column for column, count in uses.items() if 2 * count > max(uses.values())}
    fills = {index: {column for column, cell in enumerate(rows[index]) if cell} & used for index in filled}

    def could_name_columns(index: int) -> bool:
        """A title fills a cell or two. A header fills most columns, or all but the first, or the first and last."""
        spans = len(fills[index]) > 1 and {min(used), max(used)} <= fills[index]
        return 2 * len(fills[index]) > len(used) or spans or (len(used) > 1 and used - fills[index] == {min(used)})

    header, *later = [index for index in filled if could_name_columns(index)] or filled
    for candidate in later:
        names, below = rows[candidate], rows[candidate + 1 :]
        set_apart, is_fuller = not any(rows[candidate - 1]), len(fills[candidate]) > len(fills[header])
        if any(map(is_value, names)) or (any(map(is_value, rows[header])) and not (set_apart or is_fuller)):
            break
        if _heads_values(names, below) and (set_apart or is_fuller):
            header = candidate
            continue
        recurs = any(name in cells_of(below, column) for column, name in enumerate(names))
        if set_apart and below and any(below[0]) and not recurs:
            raise ValueError(
                f"rows {header + 1} and {candidate + 1} could each hold the column names. "
                f"Say header={header} for the first, or header={candidate} for the second"
            )
        break
    return header


def _heads_values(names: list[str], below: Rows) -> bool:
    return bool(_words_above_values(names, below))


def _words_above_values(row: list[str], below: Rows) -> set[str]:
    """The row's cells that are words, where all beneath are numbers, or yeses and noes."""
    columns = [(cell, cells_of(below, column)) for column, cell in enumerate(row) if cell and not is_value(cell)]
    return {cell for cell, cells in columns if cells and all(map(is_value, cells))}


def _could_be_data(names: list[str], below: Rows) -> bool:
    """Whether nothing sets this row apart from those below, and something in it is like them."""
    values = [name for name in names if is_value(name)]
    years = all(re.fullmatch(r"(19|20)\d\d", value) for value in values)
    numbered = any(values == [str(n) for n, _ in enumerate(values, first)] for first in (0, 1))
    if 0 < len(values) < len(names) and (years or (numbered and (len(values) > 1 or not names[0]))):
        return False
    columns = [(name, cells_of(below, column)) for column, name in enumerate(names) if name.lower() not in MISSING]
    counts_words = any(cells and all(map(looks_numeric, cells)) and not looks_numeric(name) for name, cells in columns)
    if counts_words or _heads_values(names, below):
        return False
    return bool(values) or all(name in cells for name, cells in columns)


def _further_header_rows(body: Rows) -> int:
    """How many of the first rows are sub-headings, question texts or units."""
    if marked := [index for index, row in enumerate(body[:2]) if row[0].startswith('{"ImportId"')]:
        return marked[0] + 1
    if len(body) < 3:
        return 0
    first, *below = body
    columns = [(cell, cells_of(below, column)) for column, cell in enumerate(first)]
    if any(cell and (is_value(cell) or cell in cells) for cell, cells in columns):
        return 0
    gaps = [index for index, (cell, cells) in enumerate(columns) if not cell and len(cells) == len(below)]
    over_categories = any(cell and 0 < len(set(cells)) < len(cells) for cell, cells in columns)
    words = _words_above_values(first, below)
    return int(len(words) > 1 or bool(gaps and words) or (0 in gaps and over_categories))
