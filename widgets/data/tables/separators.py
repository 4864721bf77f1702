"""Splits the first rows of a text into cells, by whichever separator fits."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice

from .layout import SAMPLE_ROWS, Rows, find_layout, lower_half
from .spellings import is_value, looks_numeric

SPACES = " "
# No table holds this character, so it leaves each line whole.
ONE_COLUMN = "\x1f"
# In order of preference: a comma is the likeliest to be part of a value.
NAMES = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", SPACES: "spaces", ONE_COLUMN: "none"}


@dataclass(frozen=True)
class Split:
    """The first `rows`, split and stripped, and the character at which each of them `starts`."""

    separator: str
    rows: Rows
    starts: list[int]


def split_rows(text: str, separator: str | None = None) -> Split:
    head = text[:1_000_000]
    if declared := re.match(r'"?sep=(.)', head):
        # Excel's hint keeps its place as an empty row, so that rows keep their numbers.
        split = _split(head, separator or declared[1])
        return Split(split.separator, [[], *split.rows[1:]], split.starts)
    if separator:
        return _split(head, separator)
    tried = [_split(head, each) for each in NAMES if each != ONE_COLUMN and each in head]
    evenness = [_evenness(split) for split in tried]
    fitting = [split for split, even in zip(tried, evenness, strict=True) if even > max(0, max(evenness) - 0.3)]
    return max(fitting, key=_merit) if fitting else _split(head, ONE_COLUMN)


def _split(text: str, separator: str) -> Split:
    stream = io.StringIO(text, newline="")
    lines = (line.strip() + "\n" for line in stream) if separator == SPACES else stream
    rows, starts = [], [0]
    try:
        for row in islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), SAMPLE_ROWS):
            rows.append([cell.strip() for cell in row])
            starts.append(stream.tell())
    except csv.Error:
        raise ValueError(f"row {len(rows) + 1} is too long to read. Look for a quotation mark left open") from None
    for index, row in enumerate(rows[:-2]):
        # A title such as "Survey, spring" is one cell, if the rows after it have no space after their commas.
        line, later = text[starts[index] : starts[index + 1]], text[starts[index + 1] : starts[-1]]
        if (
            separator == ","
            and re.fullmatch(r'[^,"]+(, [^,"]+)+,*\s*', line)
            and _names_follow(rows[index + 1 :], later)
        ):
            rows[index] = [line.strip().rstrip(",")]
        elif len(row) > 1:
            break
    return Split(separator, rows, starts)


def _names_follow(rows: Rows, text: str) -> bool:
    names = next((row for row in rows if any(row)), [""])
    below = {cell for row in rows[rows.index(names) + 1 :] for cell in row} if any(names) else set()
    looks_new = not any(is_value(name) or name in below for name in names)
    return (
        looks_new and ", " not in text.lstrip().partition("\n")[0] and (not any(rows[0]) or any(map(is_value, below)))
    )


def _evenness(split: Split) -> float:
    """The share of rows that split into the usual number of cells, counted from the first that splits at all."""
    filled = [row for row in split.rows if any(row)]
    first = next((index for index, row in enumerate(filled) if len(row) > 1), len(filled))
    body = [row for row in filled[first:] if len(row) > 1]
    if 2 * len(body) <= len(filled) - first or len(body) == 1 < len(filled) or _is_one_column(split, first, body):
        return 0
    return Counter(map(len, body)).most_common(1)[0][1] / (len(filled) - first)


def _is_one_column(split: Split, titles: int, body: Rows) -> bool:
    """Whether the separator is only part of each value, as in 1,5 or Apple;Pear or Ann Lee."""
    if titles and split.separator in ", " and all(looks_numeric(split.separator.join(row)) for row in body):
        return True
    if split.separator == SPACES:
        widths = {len(row) for row in lower_half(split.rows)}
        columns = zip(*lower_half(split.rows), strict=False)
        signs = any(looks_numeric(" ".join(row)) and not looks_numeric(row[-1]) for row in body)
        return len(widths) > 1 or signs or not any(all(map(is_value, column)) for column in columns)
    below = {cell for row in body[1:] for cell in row}
    under_one_name = titles == 1 and any(split.rows[split.rows.index(body[0]) - 1])
    return under_one_name and not any(map(is_value, below)) and any(cell in below for cell in body[0])


def _merit(split: Split) -> tuple[bool, bool, int, int]:
    """A row of names counts most, then a sign other than spaces, then the numbers found, then the rows explained."""
    try:
        has_names = bool(find_layout(split.rows).header)
    except ValueError:
        has_names = False
    numbers = sum(looks_numeric(cell) for row in lower_half(split.rows) for cell in row)
    explained = max(Counter(len(row) for row in split.rows if len(row) > 1).values())
    return has_names, split.separator != SPACES, numbers, explained
