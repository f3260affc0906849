"""A script that takes a sheet's name or position and a workbook on its input, and prints CSV: a
row of all the sheets' names, a row with the chosen sheet's, and then that sheet.

It imports nothing from mlp, so it starts at once and needs little memory.
"""

import csv
import io
import json
import sys
from contextlib import suppress
from itertools import islice

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY = 350 * 2**20
DAMAGED = 65  # the exit code for a file that cannot be read


def limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash must leave no copy on disk
        with suppress(ValueError, OSError):  # macOS may refuse
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))


def as_text(cell: object) -> str:
    if type(cell) is not float:
        return str(cell)
    text = repr(cell)
    if text[-4:-3] == "." and "e" not in text:
        return text + "0"  # 25.461 could be taken for thousands, and 25.4610 cannot
    return text.removesuffix(".0")


def looks_like_a_table(sheet: CalamineSheet) -> bool:
    rows = islice(sheet.iter_rows(), 200) if sheet.width > 1 else ()
    return sum(any(type(cell) in (int, float) for cell in row) for row in rows) >= 4


def choose(book: CalamineWorkbook, names: list[str]) -> CalamineSheet:
    """Return the first sheet that looks like a table or, failing that, the largest."""
    cells = {}
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if len(names) == 1 or looks_like_a_table(sheet):
            return sheet
        cells[name] = sheet.height * sheet.width
        del sheet  # only one sheet is in memory at a time
    return choose(book, [max(names, key=cells.__getitem__)])


def main() -> None:
    limit_memory()
    wanted = json.loads(sys.stdin.buffer.readline())
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    names = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    with open(sys.stdout.fileno(), "w", 2**16, "utf_8", newline="", closefd=False) as output:
        writer = csv.writer(output)
        writer.writerow(names)
        output.flush()  # a sheet that is too large ends the process
        sheet = choose(book, [name for k, name in enumerate(names) if wanted in (None, k, name)])
        writer.writerow([sheet.name])
        if sheet.height:
            writer.writerows(map(as_text, row) for row in sheet.iter_rows())


if __name__ == "__main__":
    try:
        main()
    except BaseException as error:  # the library's panics are not Exceptions
        is_too_large = isinstance(error, MemoryError) or "limit exceeded" in str(error)
        sys.exit(1 if is_too_large else DAMAGED)
