"""Names for the arrays that the core passes around."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from mlp.errors import Problem

Array = NDArray[Any]
Matrix = Array  # (rows, columns), or (stack, rows, columns)
Vector = Array  # (length,), or (stack, length)


def as_numbers(values: ArrayLike, name: str, dtype: DTypeLike = np.float64) -> Array:
    """Return `values` as an array of finite numbers, or say what is wrong with `name`."""
    try:
        numbers = np.asarray(values, dtype=dtype)
    except (TypeError, ValueError, OverflowError):
        raise Problem(
            "{name} must hold only numbers, in rows of equal length.", name=name
        ) from None
    if not np.isfinite(numbers).all():
        raise Problem("{name} holds a value that is missing or infinite.", name=name)
    return numbers
