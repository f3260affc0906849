"""Slide and turn a neuron's line, w · point + b = 0, while the length of w stays as it is."""

import numpy as np
from numpy.typing import ArrayLike

from mlp.arrays import Array, Vector

TOO_SHORT = 1e-9  # a w no longer than this has no line to draw


def offset_and_angle(w: Vector, b: float, centre: Vector) -> tuple[float, float]:
    """The line's distance from the centre, along w, and the direction of w in degrees."""
    length = np.hypot(*w)
    offset = -(w @ centre + b) / (length if length > TOO_SHORT else 1)
    return round(float(offset), 2), round(float(np.degrees(np.arctan2(w[1], w[0]))), 1) % 360


def slid(w: Vector, b: float, centre: Vector, offsets: ArrayLike) -> Array:
    """Return (w0, w1, b) with the line at each of these offsets."""
    biases = -w @ centre - np.hypot(*w) * np.atleast_1d(offsets)
    return np.column_stack([np.tile(w, (len(biases), 1)), biases.round(_decimals(w))])


def turned(w: Vector, b: float, centre: Vector, angles: ArrayLike) -> Array:
    """Return (w0, w1, b) with the line turned to each angle, about its point nearest the centre."""
    pivot = centre - w * (w @ centre + b) / (w @ w or 1)
    radians = np.radians(np.atleast_1d(angles))
    ws = (np.hypot(*w) * np.column_stack([np.cos(radians), np.sin(radians)])).round(_decimals(w))
    return np.column_stack([ws, (-ws @ pivot).round(_decimals(w))])


def visible_part(foot: Array, along: Array, corners: Array) -> tuple[Array, Array]:
    """The first and last t for which foot + t × along lies between the corners, for each frame.

    A line that misses that box has no such limits.
    """
    with np.errstate(all="ignore"):
        crossings = (corners[:, np.newaxis] - foot) / along  # (2 corners, frames, 2 axes)
    first = crossings.min(axis=0).max(axis=-1, keepdims=True)
    last = crossings.max(axis=0).min(axis=-1, keepdims=True)
    return np.where(first < last, first, -np.inf), np.where(first < last, last, np.inf)


def _decimals(w: Vector) -> int:
    """Two, which are easy to add by hand, or more where w is so short that its line would jump."""
    return max(2, int(np.ceil(np.log10(50 / max(np.hypot(*w), TOO_SHORT)))))
