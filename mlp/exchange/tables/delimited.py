"""From the bytes of a text file to rows of cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import chardet
from clevercsv.consistency import ConsistencyDetector
from clevercsv.dialect import SimpleDialect

from mlp.errors import Problem, require_known
from mlp.exchange.table_limits import MAX_LINE_LENGTH, MAX_LINES

Row = tuple[int, list[str]]  # the line's number, and its cells

ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": "Windows-1252",
    "cp950": "Big5",
    "gb18030": "GBK",
}
DETECTED = {  # chardet's names for them
    **{"ascii": "utf_8", "utf-8": "utf_8", "utf-8-sig": "utf_8", "utf-16": "utf_16"},
    **{"cp1252": "cp1252", "big5hkscs": "cp950", "gb18030": "gb18030"},
}
SEPARATORS = "\t;|,"  # a tie goes to the first, since commas also occur inside numbers
SAMPLE_LINES, SAMPLE_LENGTH = 60, 20_000
EXCEL_HINT = re.compile(r'"?sep=([^\w"\r\n])"?\W*', re.IGNORECASE)
NUMBERS_BETWEEN_SPACES = re.compile(r"\s*(?:[-+]?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?(?: +|$)){2}")


def find_encoding(data: bytes) -> str:
    # Offered every encoding there is, the library often takes a short table for another language.
    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=DETECTED,
        no_match_encoding=None,
        compat_names=False,
    )["encoding"]
    if found is None:
        raise Problem("The file is neither an xlsx workbook nor text in an encoding that we read.")
    return DETECTED[found]


def split(data: bytes, encoding: str) -> tuple[str, Iterator[Row]]:
    """Return the separator, and the rows, which are read as they are asked for."""
    require_known(encoding, ENCODINGS, "encoding")
    lines = read_lines(data, encoding)
    head = list(islice(lines, 10 * SAMPLE_LINES))
    if head and (hint := EXCEL_HINT.fullmatch(head[0])):
        separator, head[0] = hint[1], "\n"
    else:
        separator = find_separator(head)
    if head and not head[0].removeprefix("# ").lstrip(" ").startswith(separator):
        head[0] = head[0].removeprefix("# ")  # np.savetxt writes its header as a comment
    lines = chain(head, lines)
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return separator, read_rows(lines, separator)


def read_lines(data: bytes, encoding: str) -> Iterator[str]:
    codec = "utf_8_sig" if encoding == "utf_8" else encoding  # drops a byte-order mark
    text = io.TextIOWrapper(io.BytesIO(data), codec)
    try:
        for number, line in enumerate(text, start=1):
            if number > MAX_LINES:
                raise Problem("The file has more lines than the limit of {limit}.", limit=MAX_LINES)
            if len(line) > MAX_LINE_LENGTH:
                raise Problem("Line {line} is too long to be a row of a table.", line=number)
            yield line
    except UnicodeError:
        raise Problem("The file is not {encoding} text.", encoding=ENCODINGS[encoding]) from None


def find_separator(head: list[str]) -> str:
    lines = [line.strip(" \n") for line in head if line.strip()][:SAMPLE_LINES]
    lines = lines[len(lines) // 3 :]  # titles and notes come first
    most = len(lines) / 2
    usual = [mark for mark in SEPARATORS if sum(mark in line for line in lines) >= most]
    if not usual or sum(bool(NUMBERS_BETWEEN_SPACES.match(line[:200])) for line in lines) > most:
        return " "
    if len(usual) == 1:
        return usual[0]
    # CleverCSV prefers the separator that gives even rows of recognisable values.
    sample = "\n".join(lines)[:SAMPLE_LENGTH].replace("\0", "")
    sample = re.sub(r"[^\t\n;|,\"]{40,}", "text", sample)  # its patterns are slow on long cells
    sample = re.sub(r" *([\t;|,]) *", r"\1", sample)
    dialects = [SimpleDialect(mark, '"', "") for mark in usual]
    scores = ConsistencyDetector(skip=False).compute_consistency_scores(sample, dialects)
    return str(max(dialects, key=lambda dialect: scores[dialect].Q or 0).delimiter)


def read_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    record: list[str] = []  # the lines of the row being read

    def remembered() -> Iterator[str]:
        for line in lines:
            record.append(line)
            yield line

    number = 1
    try:
        for cells in csv.reader(remembered(), delimiter=separator, skipinitialspace=True):
            if len(record) > 1:  # a line break in a cell, or a stray quote that swallowed rows?
                next(csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True))
            yield number, cells
            number += len(record)
            record.clear()
    except csv.Error:
        raise Problem(
            "Line {line} has a quote that is never closed, or a cell that is too long.", line=number
        ) from None
