"""From a stream of rows to named columns of text, in little memory."""

import unicodedata
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

from mlp.errors import Problem
from mlp.exchange import table_limits as limits
from mlp.exchange.tables.arrow import Cells, pa, pc
from mlp.exchange.tables.delimited import Row
from mlp.exchange.tables.layout import Layout, find_layout, footer_length

HEAD_ROWS, TAIL_ROWS = 60, 12
# As Python strings, cells take ten times the memory that they do in Arrow, so they move in batches.
BATCH_CELLS, BATCH_ROWS = 15_000, 200  # whichever is more
MAX_WIDTH = 2 * limits.MAX_COLUMNS  # leaves room for empty columns


@dataclass(frozen=True)
class Grid:
    columns: dict[str, Cells]
    has_header: bool
    skipped: list[Row]
    footer: int  # rows at the end that look like totals or notes


def collect(
    rows: Iterator[Row], has_header: bool | None, keep_footer: bool, allow_short_rows: bool
) -> Grid:
    rows = filled_rows(rows)
    head = list(islice(rows, HEAD_ROWS))
    if not head:
        raise Problem("The table is empty.")
    layout = find_layout(head, has_header)
    limits.require_shape(0, sum(map(bool, layout.names or head[layout.start][1])))

    tail: deque[Row] = deque(maxlen=TAIL_ROWS)
    chunks: list[list[Cells]] = [[] for _ in range(layout.width)]
    count, first_short = 0, None
    batch: list[str] = []
    full = max(BATCH_CELLS, BATCH_ROWS * layout.width)
    for line, cells in chain(head[layout.start :], rows):
        if cells == layout.names:  # files joined end to end repeat their header
            continue
        tail.append((line, cells))
        if len(cells) != layout.width:
            if len(cells) < layout.width and first_short is None:
                first_short = count, line, len(cells)
            cells = fit(line, cells, layout)
        batch += cells
        count += 1
        if len(batch) >= full:
            store(batch, chunks)
            limits.require_shape(count - TAIL_ROWS, 0)
            limits.require_cells(count * layout.width)
    store(batch, chunks)
    if not count:
        raise Problem("The table has a header but no rows of data.")

    whole = [pa.chunked_array(parts) for parts in chunks]

    def repeats(column: int, word: str) -> bool:
        return bool(pc.sum(pc.equal(whole[column], word)).as_py() > 1)

    footer = footer_length(list(tail), layout.width, repeats)
    dropped = list(tail)[-footer:] if footer and not keep_footer else []
    count -= len(dropped)
    if first_short and first_short[0] < count and not allow_short_rows:
        raise uneven(first_short[1], first_short[2], layout.width)
    columns = name_columns(layout.names, [cells[:count] for cells in whole])
    limits.require_shape(count, len(columns))
    return Grid(columns, bool(layout.names), layout.skipped + dropped, footer)


def filled_rows(rows: Iterator[Row]) -> Iterator[Row]:
    for line, cells in rows:
        if len(cells) > MAX_WIDTH:
            if any(cells[MAX_WIDTH:]):
                limits.require_shape(0, len(cells))
            cells = cells[:MAX_WIDTH]
        if any(map(str.strip, cells)):
            yield line, cells


def fit(line: int, cells: list[str], layout: Layout) -> list[str]:
    """Pad a short row. A long one has a separator too many, which has shifted its values."""
    end = layout.width - (layout.names[-1:] == [""])
    if len(cells) > layout.width and any(map(str.strip, cells[end:])):
        raise uneven(line, len(cells), layout.width)
    return cells[: layout.width] + [""] * (layout.width - len(cells))


def uneven(line: int, found: int, expected: int) -> Problem:
    return Problem(
        "The number of cells in line {line} is {found}, but the table's width is {expected}.",
        line=line,
        found=found,
        expected=expected,
    )


def store(batch: list[str], chunks: list[list[Cells]]) -> None:
    """Move the batch's cells to their columns."""
    cells = pc.utf8_trim_whitespace(pa.array(batch, pa.string()))
    rows = len(batch) // len(chunks)
    by_column = cells.take(np.arange(len(batch)).reshape(rows, len(chunks)).T.ravel())
    for column, parts in enumerate(chunks):
        parts.append(by_column.slice(column * rows, rows))
    batch.clear()


def name_columns(header: list[str], columns: list[Cells]) -> dict[str, Cells]:
    """Drop columns with neither name nor values, and give the rest distinct names."""
    named: dict[str, Cells] = {}
    for given, cells in zip(header or [""] * len(columns), columns, strict=True):
        if given or pc.max(pc.binary_length(cells)).as_py():
            stem = unicodedata.normalize("NFC", given) or f"col {len(named) + 1}"
            name, copy = stem, 1
            while name in named:
                copy += 1
                name = f"{stem} ({copy})"
            named[name] = cells
    return named
