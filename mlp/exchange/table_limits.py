"""How large a table may be, and what is said when it is larger."""

from mlp.errors import Problem

MB = 2**20
MAX_BYTES = 20 * MB
MAX_UNPACKED_BYTES = 150 * MB
MAX_SHEET_TEXT = 60 * MB  # a workbook stores a repeated text once, so its size says little
MAX_ROWS = 200_000
MAX_COLUMNS = 500
MAX_CELLS = 11_000_000  # more than 20 MB can fill, so only mostly empty tables reach it
MAX_LINES = 1_100_000  # a spreadsheet may save all its 1,048,576 rows, empty ones too
MAX_LINE_LENGTH = 1_000_000
MAX_CLASSES = 10


def require_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Problem("The table is larger than the limit of {limit} MB.", limit=MAX_BYTES // MB)


def require_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise Problem(
            "Unpacked, the workbook is larger than the limit of {limit} MB.",
            limit=MAX_UNPACKED_BYTES // MB,
        )


def require_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise Problem("The table has more rows than the limit of {limit}.", limit=MAX_ROWS)
    if columns > MAX_COLUMNS:
        raise Problem("The table has more columns than the limit of {limit}.", limit=MAX_COLUMNS)
    require_cells(rows * columns)


def require_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise Problem(
            "With its empty cells, the table has more cells than the limit of {limit}.",
            limit=MAX_CELLS,
        )
