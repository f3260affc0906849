"""Numbers and layer sizes, read as people type them."""

import math
import re
import unicodedata

from mlp.errors import Problem

MOST_CHARACTERS = 20_000
DASHES = str.maketrans(dict.fromkeys("−–—‐‑", "-") | {"、": ",", "。": "."})


def plain(text: str) -> str:
    """Turn full-width characters and typographic dashes into the keyboard's own."""
    if len(text) > MOST_CHARACTERS:
        raise Problem("That text is too long to read.")
    return unicodedata.normalize("NFKC", text).translate(DASHES).strip()


def read_number(value: object) -> float:
    """Read 0.75, 0,75, −1, 1e-3 or 3/4."""
    text = plain(str(value))
    above, slash, below = text.replace(",", ".").replace(" ", "").partition("/")
    try:
        number = float(above) / float(below) if slash else float(above)
    except (ValueError, ZeroDivisionError):
        number = math.nan
    if not math.isfinite(number):
        raise Problem("“{text}” is not a number.", text=text[:40])
    return number


def read_whole(value: object) -> int:
    """Read a count. In 1,000 or 1.000 the mark can only separate thousands."""
    text = plain(str(value))
    number = read_number(
        re.sub("[., ]", "", text) if re.fullmatch(r"[1-9]\d{0,2}([., ]\d{3})+", text) else text
    )
    if not number.is_integer():
        raise Problem("{value} is not a whole number.", value=text[:40])
    return int(number)


def read_sizes(text: str, most_layers: int, most_neurons: int) -> tuple[int, ...]:
    """Read 2-3-1, [2, 3, 1], 2 3 1, 2×3×1, (5,) or hidden_layer_sizes=(5, 3)."""
    inside = plain(text).rpartition("=")[2].strip("[](){}【】 \t").removesuffix(",")
    parts = re.split(r"->|[-,;:x×→>]", re.sub(r"(?<=\d)\s+(?=\d)", ",", inside)) if inside else []
    if len(parts) > most_layers:
        raise Problem(
            "That is {found} layers, and the most here is {most}.",
            found=len(parts),
            most=most_layers,
        )
    return tuple(_read_size(part.strip(), most_neurons) for part in parts)


def _read_size(part: str, most: int) -> int:
    if not part:
        raise Problem("A size is missing or negative: type sizes as in 2-3-1.")
    if not (part.isascii() and part.isdigit()):
        raise Problem("“{text}” is not a whole number: type sizes as in 2-3-1.", text=part[:40])
    if not part.strip("0"):
        raise Problem("A layer cannot have 0 neurons.")
    if len(part) > 30 or int(part) > most:
        raise Problem("A layer here can have at most {most} neurons.", most=most)
    return int(part)


def write_sizes(sizes: tuple[int, ...] | list[int]) -> str:
    return "-".join(map(str, sizes))
