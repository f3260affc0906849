"""A layer of three neurons, as a cube that can be turned."""

from itertools import product

import numpy as np

from mlp.arrays import Array
from mlp.pictures.scene import Label, Line, Mark
from mlp.pictures.strokes import joined

TILT = np.radians(22)


def seen_from(angles: Array, places: Array) -> Array:
    """Project (frames, points, 3) onto the screen, turned about the third axis."""
    sin, cos = np.sin(angles)[:, np.newaxis], np.cos(angles)[:, np.newaxis]
    a, b, c = np.moveaxis(places, -1, 0)
    return np.stack(
        [cos * a - sin * b, np.sin(TILT) * (sin * a + cos * b) + np.cos(TILT) * c], axis=-1
    )


def outline(angles: Array, names: list[str]) -> list[Mark]:
    """Its edges, from −1 to 1, with a name on one edge in each direction."""
    corners = np.array(list(product((-1.0, 1.0), repeat=3)))
    edges = joined(
        [
            np.array([a, b])
            for a in corners
            for b in corners
            if (b - a).sum() == np.abs(b - a).sum() == 2
        ]
    )
    middles = seen_from(angles, np.array([[0, -1.1, -1.1], [-1.1, 0, -1.1], [0.85, -0.85, 0]]))
    labels: list[Mark] = [Label(middles[:, k], name) for k, name in enumerate(names)]
    return [Line(seen_from(angles, edges), "thin"), *labels]
