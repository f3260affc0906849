"""Time and peak memory of reading tables. Run it with `python -m benchmarks.tables`."""

import io
import multiprocessing
import threading
import time
import zipfile
from contextlib import suppress

import numpy as np
import openpyxl  # type: ignore[import-untyped]
import psutil

from mlp.exchange.table_limits import MB
from mlp.exchange.tables import load_table, propose, to_dataset


def text_table(rows: int, columns: int, decimals: int, european: bool = False) -> bytes:
    """Return random numbers, some of them missing, followed by three classes."""
    values = np.random.default_rng(0).uniform(0, 9, (rows, columns - 1))
    lines = [",".join([*(f"x{i}" for i in range(columns - 1)), "kind"])]
    numbers = f"%.{decimals}f," * (columns - 1)
    for i, row in enumerate(values):
        line = numbers % tuple(row) + "abc"[i % 3]
        lines.append("NA" + line[line.index(",") :] if i % 100 == 99 else line)
    text = "\n".join(lines)
    return (text.replace(",", ";").replace(".", ",") if european else text).encode()


def workbook(rows: int, columns: int) -> bytes:
    """Return a workbook of random numbers. Writing its cells as XML is far quicker."""
    values = np.random.default_rng(0).uniform(0, 9, (rows, columns))
    cells = "".join(f'<c r="{chr(65 + i)}#"><v>%.6f</v></c>' for i in range(columns))
    template = f'<row r="#">{cells}</row>'
    xml = "".join(template.replace("#", str(i)) % tuple(row) for i, row in enumerate(values, 1))
    empty, full = io.BytesIO(), io.BytesIO()
    openpyxl.Workbook().save(empty)
    with zipfile.ZipFile(empty) as old, zipfile.ZipFile(full, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            sheet = f"<worksheet><sheetData>{xml}</sheetData></worksheet>"
            new.writestr(name, sheet if name.endswith("sheet1.xml") else old.read(name))
    return full.getvalue()


def memory_in_use(process: psutil.Process) -> int:
    total = int(process.memory_info().rss)
    for child in process.children():
        with suppress(psutil.Error):
            if "-P" in child.cmdline():  # until it starts its script, it shares our memory
                total += child.memory_info().rss
    return total


def measure(data: bytes) -> tuple[float, float, float, float]:
    """Return seconds to read, seconds to make a data set, and MB at the peak and kept."""
    load_table(text_table(20, 3, 2))  # the libraries' own start is not the table's cost
    process, done = psutil.Process(), threading.Event()
    readings = [memory_in_use(process)]

    def watch() -> None:
        while not done.wait(0.02):
            readings.append(memory_in_use(process))

    threading.Thread(target=watch, daemon=True).start()
    start = time.perf_counter()
    table = load_table(data)
    read = time.perf_counter()
    done.set()
    peak = max(*readings, memory_in_use(process)) - readings[0]
    to_dataset(table.frame, propose(table.frame))
    return read - start, time.perf_counter() - read, peak / MB, table.nbytes / MB


def main() -> None:
    cases = {
        "long": (200_000, lambda rows: text_table(rows, 12, 6)),
        "long, decimal commas": (200_000, lambda rows: text_table(rows, 12, 6, european=True)),
        "long, one digit a cell": (200_000, lambda rows: text_table(rows, 50, 0)),
        "wide": (5_900, lambda rows: text_table(rows, 500, 4)),
        "xlsx": (200_000, lambda rows: workbook(rows, 10)),
    }
    print(f"{'table':24}   rows  file MB  read s  data set s  peak MB  kept MB")
    for name, (most, make) in cases.items():
        results = []
        for rows in (most // 10, most):
            data = make(rows)  # type: ignore[no-untyped-call]
            with multiprocessing.get_context("spawn").Pool(1) as fresh:
                read, convert, peak, kept = fresh.apply(measure, (data,))
            results.append((read, peak))
            print(
                f"{name:24}{rows:7}{len(data) / MB:9.1f}{read:8.2f}{convert:12.2f}"
                f"{peak:9.0f}{kept:9.1f}"
            )
        time_ratio, memory_ratio = np.divide(results[1], results[0])
        print(f"  ten times the rows: {time_ratio:.1f}× the time, {memory_ratio:.1f}× the memory")


if __name__ == "__main__":
    main()
