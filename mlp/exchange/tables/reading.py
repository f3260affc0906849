"""Read a file, an upload or pasted cells into a table of numbers and text."""

import threading
import warnings
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike

import numpy as np
import pandas as pd

from mlp.arrays import Vector
from mlp.errors import Problem, require_known
from mlp.exchange import table_limits as limits
from mlp.exchange.tables import delimited, workbook
from mlp.exchange.tables.arrow import pa
from mlp.exchange.tables.grid import Grid, collect
from mlp.exchange.tables.labels import read_labels
from mlp.exchange.tables.numbers import OTHER, Ambiguity, Mark, Numbers, read_numbers

_one_at_a_time = threading.Lock()  # so that many uploads at once need the memory of one


@dataclass(frozen=True, eq=False)
class Table:
    """What was read, and each decision that the visitor may want to change."""

    frame: pd.DataFrame
    encoding: str | None  # a key of ENCODINGS; None for a workbook or pasted text
    has_header: bool
    sheet: str | None
    sheets: tuple[str, ...]
    ambiguous: tuple[Ambiguity, ...]
    notes: tuple[Problem, ...]  # what was skipped or changed; shown, not raised

    @property
    def nbytes(self) -> int:
        return int(self.frame.memory_usage(deep=True).sum())


def read_table(path: str | PathLike[str]) -> pd.DataFrame:
    """Return a CSV, TSV, text or xlsx file with numbers as numbers and missing cells as NaN.

    Whatever was skipped, changed or could be read two ways is reported as a warning.
    """
    with open(path, "rb") as file:
        table = load_table(file.read(limits.MAX_BYTES + 1))
    for note in table.notes:
        warnings.warn(str(note), stacklevel=2)
    for column, example, taken, readings in table.ambiguous:
        warnings.warn(
            f"In {column}, {example} was read as {readings[taken]:g}. "
            f"If it means {readings[OTHER[taken]]:g}, use load_table with decimal_marks.",
            stacklevel=2,
        )
    return table.frame


def load_table(
    source: bytes | str,
    *,
    encoding: str | None = None,
    has_header: bool | None = None,
    decimal_marks: Mapping[str, Mark] | None = None,
    sheet: str | None = None,
) -> Table:
    """Read a file's bytes, or pasted text. Whatever is not given is worked out."""
    limits.require_size(len(source))
    data = source.encode(errors="replace") if isinstance(source, str) else source
    limits.require_size(len(data))
    with _one_at_a_time:
        if isinstance(source, bytes) and workbook.is_workbook(data):
            with workbook.open_sheet(data, sheet) as (sheet, sheets, rows):
                grid = collect(rows, has_header, allow_short_rows=True)
            encoding, separator = None, ""
        else:
            sheet, sheets = None, ()
            is_pasted = isinstance(source, str)
            encoding = None if is_pasted else encoding or delimited.find_encoding(data)
            separator, rows = delimited.split(data, encoding or "utf_8")
            # Between spaces, nothing shows which cell a short row lacks.
            grid = collect(rows, has_header, allow_short_rows=separator != " ")
        frame, ambiguous, notes = read_columns(grid, separator, decimal_marks or {})
        pa.default_memory_pool().release_unused()
    return Table(frame, encoding, grid.has_header, sheet, sheets, tuple(ambiguous), tuple(notes))


def read_columns(
    grid: Grid, separator: str, chosen: Mapping[str, Mark]
) -> tuple[pd.DataFrame, list[Ambiguity], list[Problem]]:
    columns: dict[str, object] = dict.fromkeys(grid.columns)
    numeric: dict[str, Numbers] = {}
    notes = [skipped_note(grid.skipped)] if grid.skipped else []
    for name, cells in grid.columns.items():
        if numbers := read_numbers(cells):
            numeric[name] = numbers
            notes += [unreadable_note(name, numbers)] if len(numbers.unreadable) else []
        else:
            labels, respelt = read_labels(cells)
            columns[name] = pd.Series(labels, dtype=pd.StringDtype("pyarrow", np.nan))
            notes += [respelt_note(name, label, usual) for label, usual in respelt.items()]
    if all(np.isnan(numbers.values).all() for numbers in numeric.values()):
        raise Problem("The table has no column of numbers.")

    # A column in doubt follows the table's other columns or, failing those, the custom.
    proven = Counter(numbers.mark for numbers in numeric.values() if numbers.mark)
    ambiguous = []
    for name in list(numeric):
        numbers = numeric.pop(name)
        mark = numbers.mark or "."
        if numbers.doubtful and not numbers.mark:
            custom: Mark = "," if separator == ";" and "," in numbers.doubtful else "."
            mark = chosen.get(name) or max(proven, key=proven.__getitem__, default=custom)
            require_known(mark, OTHER, "decimal_marks")
            ambiguous.append(Ambiguity(name, numbers.example, mark, both_ways(numbers.example)))
        columns[name] = whole_if_possible(numbers.read_with(mark))
    return pd.DataFrame(columns, copy=False), ambiguous, notes


def both_ways(cell: str) -> dict[Mark, float]:
    return {mark: float(cell.replace(other, "").replace(",", ".")) for mark, other in OTHER.items()}


def whole_if_possible(values: Vector) -> Vector:
    is_whole = (values == np.round(values)).all() and np.abs(values).max() < 2**53
    return values.astype(np.int64) if is_whole else values


def skipped_note(rows: list[delimited.Row]) -> Problem:
    return Problem(
        "Lines left out as titles, units, totals or notes: {count}, such as “{example}”.",
        count=len(rows),
        example=" ".join(rows[0][1]).strip()[:60],
    )


def unreadable_note(column: str, numbers: Numbers) -> Problem:
    return Problem(
        "Cells in {column} that are not numbers and count as missing: {count}, "
        "such as “{example}”.",
        column=column,
        count=len(numbers.unreadable),
        example=numbers.unreadable[0].as_py()[:60],
    )


def respelt_note(column: str, label: str, usual: str) -> Problem:
    return Problem(
        "In {column}, “{label}” was read as “{usual}”.",
        column=column,
        label=label[:60],
        usual=usual[:60],
    )
