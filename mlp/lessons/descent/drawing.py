"""Small pieces that this lesson's scenes share."""

import numpy as np
from numpy.typing import ArrayLike

from mlp.arrays import Array
from mlp.language import _
from mlp.pictures.numbers import in_full
from mlp.pictures.scales import steps
from mlp.pictures.scene import Axis, Handle

HEAD = 0.03  # an arrow's, as a share of its plot


def swept(handle: Handle, held: str) -> Array:
    """A handle's value in each frame."""
    return handle.values if held == handle.name else np.ravel(handle.value)


def rate_handle(name: str, rate: float, most: float = 1) -> Handle:
    values = steps(0, most, most / 100, rate)
    return Handle(name, _("Learning rate"), values, rate, symbol=_("Learning rate $η$"))


def exactly(values: ArrayLike, least: int = 2) -> list[str]:
    """Every digit of a sum of short numbers, without the computer's own rounding."""
    return in_full(np.asarray(values).round(9), least)


def arrows(tails: Array, tips: Array, x: Axis, y: Axis) -> Array:
    """One line for each frame, (frames, 5, 2). A short arrow gets a small head."""
    tails, tips = np.broadcast_arrays(tails, tips)
    size = np.array([np.ptp(x.span), np.ptp(y.span)])
    shaft = (tips - tails) / size
    length = np.linalg.norm(shaft, axis=-1, keepdims=True)
    back = shaft * np.minimum(HEAD / np.maximum(length, 1e-12), 0.6)
    aside = back[..., ::-1] * [-0.5, 0.5]
    barbs = tips - (back + aside) * size, tips - (back - aside) * size
    return np.stack([tails, tips, barbs[0], tips, barbs[1]], axis=-2)
