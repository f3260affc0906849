"""Round numbers to lay things out by: the ticks of an axis, and the stops of a handle."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from mlp.arrays import Array
from mlp.pictures.numbers import number
from mlp.pictures.scene import Axis, Span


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
