"""Answers, read as people type them. Each reader gives a flat tuple of numbers, or a Problem."""

import re

from mlp.errors import Problem
from mlp.lessons.typed import plain, read_number, read_sizes, read_whole

Numbers = tuple[float, ...]

NAME = r"\b[^\W\d][\w.]*\s*[=:]|\b(?:np\.)?array\b"  # as in "W1 = …" or "np.array(…)"
BRACKETS = str.maketrans("[]{}【】<>", "()()()()")
BETWEEN_SIDES = r"[\s(),;x×✕*·]|by|por|and|乘|[ey]"  # y and e are "and" in Spanish and Portuguese


def read_count(text: str) -> Numbers:
    """Read 26, 26 parameters or 20 + 6 = 26."""
    result = plain(text).rpartition("=")[2].strip("() ")
    return (read_whole(re.sub(r"(?<=\d)\s*[^\W\d_]+\.?$", "", result)),)


def read_layers(text: str) -> Numbers:
    """Read 4-5-3, (5, 3) or (5,)."""
    return read_sizes(plain(text).removesuffix("."), most_layers=40, most_neurons=10**9)


def read_shapes(text: str) -> Numbers:
    """Read (10,6), 10 x 6 or 10×6, or several shapes one after another."""
    bare = _bare(text)
    sides = re.sub(BETWEEN_SIDES, " ", bare).split()
    if not sides or not all(side.isdecimal() and len(side) < 10 for side in sides):
        raise Problem("Type a shape as rows and columns, as in (2, 3) or 2 × 3.")
    groups = [len(re.findall(r"\d+", group)) for group in re.findall(r"\([^()]*\)", bare)]
    if len(sides) % 2 or (len(groups) > 1 and set(groups) != {2}):
        raise Problem("The shape of a matrix has two numbers: its rows, then its columns.")
    return tuple(map(int, sides))


def read_numbers(count: int, text: str) -> Numbers:
    """Read 0,75 or (1, −2) or 0,5; 1,5. Knowing how many are due tells what a comma means."""
    bare = re.sub(r"(?<=[-+/])\s+|\s+(?=/)", "", _bare(text))
    commas_part = re.findall(r"[^\s();|,]+", bare)
    commas_are_decimal = re.findall(r"(?:[^\s();|,]|(?<=\d),(?=\d))+", bare)
    for pieces in (commas_part, commas_are_decimal):
        if len(pieces) == count:
            return tuple(read_number(piece.replace(",", ".")) for piece in pieces)
    if count == 1:
        raise Problem("Type one number here.")
    raise Problem("Type {count} numbers here, with a space or ; between them.", count=count)


def _bare(text: str) -> str:
    """Less its names and full stop, and with round brackets only."""
    return re.sub(NAME, " ", plain(text).lower()).translate(BRACKETS).removesuffix(".")
