"""Numbers as text, and the values that a handle can take."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from mlp.arrays import Array
from mlp.pictures.scene import Axis, Span, Words

UNKNOWN = "–"


def number(value: float, digits: int = 2, signed: bool = False) -> str:
    """With a true minus, and never −0. `signed` gives "+ 1.50", to follow another term."""
    if math.isnan(value):
        return UNKNOWN
    text = f"{value:z.{digits}f}" if abs(value) < 1e6 else f"{value:.1e}"
    if signed:
        return f"− {text[1:]}" if text[0] == "-" else f"+ {text}"
    return text.replace("-", "−")


def numbers(values: ArrayLike, digits: int = 2, signed: bool = False) -> list[str]:
    """One text for each frame."""
    flat = np.ravel(values).tolist()
    texts = {value: number(value, digits, signed) for value in set(flat)}
    return [texts[value] for value in flat]


def bracketed(values: ArrayLike, digits: int = 2) -> list[str]:
    """As factors: negative ones get brackets, and whole ones no decimals."""
    return [
        f"({text})" if text[0] == "−" else text
        for text in numbers(values, digits_for(values, most=digits))
    ]


def count(whole: int) -> str:
    """Long counts are grouped with thin spaces, which no language takes for a decimal mark."""
    return f"{whole:,}".replace(",", "\u202f") if whole >= 10_000 else str(whole)


def percents(shares: ArrayLike) -> list[str]:
    """Rounded down, so that 100% means every row."""
    return [
        UNKNOWN if math.isnan(share) else f"{math.floor(share * 1000 + 1e-9) / 10:g}%"
        for share in np.ravel(shares).tolist()
    ]


def filled(template: str, **parts: Words) -> list[str]:
    """Fill a template once for each frame."""
    frames = max(len(part) for part in parts.values() if not isinstance(part, str))
    columns = [[part] * frames if isinstance(part, str) else part for part in parts.values()]
    rows = list(zip(*columns, strict=True))
    texts = {row: template.format_map(dict(zip(parts, row, strict=True))) for row in set(rows)}
    return [texts[row] for row in rows]


def digits_for(values: ArrayLike, most: int = 2) -> int:
    """Whole numbers need no decimals."""
    return most if np.any(np.asarray(values) % 1) else 0


@lru_cache(512)
def steps(low: float, high: float, step: float, current: float) -> Array:
    """Evenly spaced values, and the current one among them."""
    even = (np.arange(round(low / step), round(high / step) + 1) * step).round(10)
    values = np.concatenate([even[even < current], [current], even[even > current]])
    values.flags.writeable = False  # the cache shares it
    return values


def steps_around(current: float, reach: float = 6, count: int = 60) -> Array:
    """`count` values each side of 0, out to `reach`, or further if the current one lies beyond."""
    step = _round_step(max(reach, abs(current)) / count)
    return steps(-count * step, count * step, step, current)


def axis(span: Span, label: str = "", count: int = 5) -> Axis:
    """An axis with ticks at round numbers."""
    low, high = span
    step = _round_step((high - low) / count)
    ticks = np.arange(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1) * step
    digits = max(0, -math.floor(math.log10(step)))
    if digits > 5 or max(abs(low), abs(high)) >= 1e6:
        return Axis(span, label, [(tick, f"{tick:z.6g}".replace("-", "−")) for tick in ticks])
    return Axis(span, label, [(tick, number(tick, digits)) for tick in ticks])


def padded(values: ArrayLike, share: float = 0.08) -> Span:
    """A span that holds these values with a margin, and is never empty."""
    low, high = float(np.min(values)), float(np.max(values))
    margin = (
        share * (high - low)
        if high - low > 1e-9 * max(abs(high), 1e-200)
        else max(abs(high), 1) / 2
    )
    return low - margin, high + margin


def _round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, 20 … (or 0.5, 0.2 …) that is at least this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(m * power for m in (1, 2, 5, 10) if m * power >= least * (1 - 1e-9))
