"""Arrows along a diagram's edges, and the colours of what flows on them."""

import numpy as np
from numpy.typing import ArrayLike

from mlp.arrays import Array
from mlp.pictures.scene import Line, Mark

FORWARD_INK, BACKWARD_INK, SLOPE_INK = "good", "bad", "class4"
HEAD_AT = 0.56  # of the way along an edge, where no neuron hides it


def arrows(
    ends: Array, ink: str, head: tuple[float, float], reached: ArrayLike = 1, shafts: bool = True
) -> list[Mark]:
    """`ends` is (edges, 2, 2), and `head` a head's size across and up, in the plot's units.

    `reached` is how far each arrow has got, from 0 to 1: one number, or (frames, edges).
    """
    start, way = ends[:, 0], ends[:, 1] - ends[:, 0]
    share = (np.ones((1, len(ends))) * np.asarray(reached))[..., np.newaxis]
    share = np.where(share > 0, share, np.nan)
    along = way / head
    along /= np.linalg.norm(along, axis=-1, keepdims=True)
    across = 0.6 * along[:, ::-1] * [-1, 1]
    tip, lift = start + np.minimum(share, HEAD_AT) * way, np.nan * share * way
    points = [tip - (along + across) * head, tip, tip - (along - across) * head, lift]
    points += [start + 0 * share, start + share * way, lift] * shafts
    return [Line(np.stack(points, axis=-2).reshape(len(share), -1, 2), "thick", ink=ink)]
