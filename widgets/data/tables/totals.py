"""Finds the rows of totals and means that would pass for more observations.

The arithmetic must show them. A label or a blank row only decides how much of a coincidence is needed.
"""

import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray

_SUM = re.compile(r"(?i)\b((sub)?totals?|totale|totaal|sum|summe|somme|suma|soma|gesamt\w*|insgesamt|overall)\b")
_MEAN = re.compile(r"(?i)\b(means?|average|avg|median|mittelwert|durchschnitt|moyenne|media|promedio)\b")
_OTHER = re.compile(r"(?i)(sd|std\w*|st\.? ?dev\w*|standard \w+|variance|min\w*|max\w*|range|count|n):?")
_LAST_ROWS, _MOST_LABELLED = 10, 200


def summary_rows(table: pd.DataFrame) -> list[int]:
    """Their positions, in order."""
    numeric = table.select_dtypes("number")
    if numeric.empty or len(table) < 3:
        return []
    values, labelled = numeric.to_numpy(float, na_value=np.nan), _labelled_rows(table)
    values = np.where(np.isinf(values), np.nan, values)
    is_data, last_found = np.ones(len(table), dtype=bool), -1
    for position in sorted({*labelled, *range(max(2, len(table) - _LAST_ROWS), len(table))}):
        label, row = labelled.get(position, ""), values[position]
        above = values[:position] if last_found < 0 else values[:position][is_data[:position]]
        if _SUM.search(label):
            since = values[last_found + 1 : position]
            found = _is_sum(row, above).any() or _is_sum(row, since).any() or _towers(label, row, above)
        elif _MEAN.search(label):
            found = _is_mean(row, above).any() or _is_mean(row, above, median=True).any()
        else:
            found = (bool(label) and last_found == position - 1) or _stands_out(table, position, row, above)
        if found:
            is_data[position], last_found = False, position
    if is_data.all() and (_SUM.search(labelled.get(0, "")) or len(table) > 5) and _is_large_sum(values[0], values[1:]):
        is_data[0] = False
    return np.flatnonzero(~is_data).tolist()


def _labelled_rows(table: pd.DataFrame) -> dict[int, str]:
    """Rows with a word for a summary. One for a mean must stand alone: "average" is also a rating."""
    found: dict[int, str] = {}
    for _, column in table.select_dtypes(exclude=["number", "bool", "boolean"]).items():
        codes, words = pd.factorize(column)
        counts = np.bincount(codes[codes >= 0])
        # In a column of very many different words, only the last can be summaries of them.
        for code in range(len(words))[-10_000:]:
            word = str(words[code])
            most = _MOST_LABELLED if _SUM.search(word) else int(bool(_MEAN.search(word) or _OTHER.fullmatch(word)))
            if counts[code] <= most and len(found) < _MOST_LABELLED:
                found |= dict.fromkeys(np.flatnonzero(codes == code).tolist(), word)
    return found


def _stands_out(table: pd.DataFrame, position: int, row: NDArray, above: NDArray) -> bool:
    """For a row with no telling word."""
    recent = above[-1000:]
    steps = np.diff(np.vstack([recent, row]), axis=0)
    if ((steps == steps[0]) & (steps[0] > 0)).all(axis=0).any() and len(row) > 1:
        return False  # It carries on a column of row numbers or years.
    first = table.iloc[: position + 1, 0]
    gaps_so_far = sum(gap - index <= position for index, gap in enumerate(table.attrs.get("gaps", ())[:2]))
    after_only_blank = gaps_so_far == 1 and table.attrs["gaps"][0] == position
    lacks_label = pd.isna(first.iloc[-1]) and first.iloc[:-1].notna().all()
    if lacks_label or (after_only_blank and np.nanmax(row, initial=0) > 1):
        return bool(_is_sum(row, above).any() or _is_mean(row, above).any())
    if position < len(table) - 1 and len(above) < 5:
        return False
    # A mean of whole numbers shows in its decimals.
    finer = (np.nan_to_num(recent) % 1 == 0).all(axis=0) & (row % 1 > 0) & (len(above) > 2)
    if finer.any() and (finer & _is_mean(row, above)).any():
        return True
    is_small_table = len(above) < 5 and np.nansum(row) >= 20
    every_column_adds_up = is_small_table and _is_sum(row, above).sum() == np.isfinite(row).sum() > 1
    return bool(every_column_adds_up or _is_large_sum(row, above))


def _is_large_sum(row: NDArray, others: NDArray) -> bool:
    """Small counts add up by chance, as 1, 2, 3, 6 do. A grand total under subtotals is half of the sum."""
    if not (row > 0.4 * np.nansum(abs(others[-1000:]), axis=0)).any():
        return False
    parts = (others > 0).sum(axis=0)
    unlikely = ~(others < 0).any(axis=0) & (parts >= 3) & ((row >= 20) | (row % 1 > 0) | (parts >= 5))
    near = (parts >= 8) & (abs(row - np.nansum(others, axis=0)) <= 0.005 * row)
    half = (parts >= 6) & (row >= 20) & _is_sum(2 * row, others)
    return bool((unlikely & (_is_sum(row, others) | near | half)).any())


def _towers(label: str, row: NDArray, above: NDArray) -> bool:
    """A row called just "Total" that exceeds all above is one, even if it is out of date."""
    return (
        bool(_SUM.fullmatch(label.rstrip(":")) and (row > np.nanmax(above, axis=0, initial=0)).all()) and len(above) > 1
    )


def _is_sum(row: NDArray, above: NDArray) -> NDArray[np.bool_]:
    parts = (abs(above) > 0).sum(axis=0)
    slack = np.where(row % 1 > 0, _rounding(row) * np.sqrt(parts), 0) + 1e-9 * abs(row)
    return (abs(row - np.nansum(above, axis=0)) <= slack) & (parts >= 2) & (row != 0)


def _is_mean(row: NDArray, above: NDArray, median: bool = False) -> NDArray[np.bool_]:
    columns = pd.DataFrame(above, copy=False)
    centre = columns.median() if median else columns.mean()
    varies = (columns.max() - columns.min()).to_numpy() > 2 * _rounding(row)
    return (abs(row - centre.to_numpy()) <= _rounding(row) * (1 + 1e-9)) & varies


def _rounding(row: NDArray) -> NDArray:
    """Half of each number's last decimal place."""
    return np.array([0.5 * 10.0 ** -len(f"{value:.9f}".rstrip("0").partition(".")[2]) for value in row])
