"""A visitor's own column names and labels, cut to fit."""

from unicodedata import east_asian_width

LONGEST_NAME = 24


def short(name: str, most: int = LONGEST_NAME) -> str:
    """Cut out the middle, since long names often differ only at their ends."""
    name = " ".join(name.split())
    if width(name) <= most:
        return name
    room = most * len(name) // width(name) - 1
    return name[: room - room // 2] + "…" + name[len(name) - room // 2 :]


def width(name: str) -> int:
    """In Latin letters. A Chinese character is as wide as two."""
    return len(name) + sum(east_asian_width(letter) in "WF" for letter in name)
