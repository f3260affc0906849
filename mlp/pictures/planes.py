"""Marks on a plane: a network's output as a field, its boundary, and a neuron's line."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from contourpy import contour_generator

from mlp.arrays import Array, Matrix
from mlp.model import decide
from mlp.network import Signals
from mlp.pictures.scene import Axis, Field, Line, Mark
from mlp.pictures.strokes import as_frames
from mlp.theory.norms import grid

STILL_SAMPLES, FILM_SAMPLES = 81, 41  # along each side of a plane
FLAT = 0.002  # outputs that differ by less than this show no boundary


@dataclass(frozen=True)
class Plane:
    """Two axes and a square grid of sample points between them."""

    x: Axis
    y: Axis
    samples: int = STILL_SAMPLES

    @cached_property
    def corners(self) -> Matrix:
        return np.array([self.x.span, self.y.span], dtype=float).T

    @cached_property
    def grid(self) -> Matrix:
        """(samples², 2), row by row from the bottom."""
        return grid([self.x.span, self.y.span], self.samples)

    def square(self, values: Array) -> Array:
        """(frames, samples²) to (frames, samples, samples)."""
        return values.reshape(-1, self.samples, self.samples)

    def contours(self, values: Array) -> Array:
        """Where each frame's values cross 0: (frames, points, 2), filled out with NaN."""
        side = self.samples
        pile = values.reshape(-1, side)  # one call on all the frames is far quicker than one each
        ys, xs = _indices(2 ** len(pile).bit_length(), side)[:, : len(pile)]
        finder = contour_generator(xs, ys, pile, line_type="ChunkCombinedNan", chunk_size=(side, 0))
        lines = [np.empty((0, 2)) if at is None else np.asarray(at) for at in finder.lines(0)[0]]
        cells = as_frames(lines)
        cells[..., 1] -= side * np.arange(len(cells))[:, np.newaxis]
        cells[cells[..., 1] > side - 1 + 1e-9] = np.nan  # the seam between a frame and the next
        for along, (low, high) in enumerate((self.x.span, self.y.span)):
            cells[..., along] = low + cells[..., along] * ((high - low) / (side - 1))
        return cells

    def decision(self, output: Signals, hard: bool = False) -> list[Mark]:
        """A classifier's field and boundary, from its last layer's signals on the grid."""
        return [self.field(output.a, hard), Line(self.boundary(output), answer=True)]

    def field(self, a: Array, hard: bool = False) -> Field:
        if a.shape[-1] == 1:
            lean = 2 * a - 1
            shades = np.sign(lean) * ~_is_flat(a) if hard else lean
            return Field(self.corners, self.square(shades), answer=True)
        second = np.partition(a, -2, axis=-1)[..., -2]
        lead = np.ones_like(second) if hard else a.max(axis=-1) - second
        return Field(self.corners, self.square(lead), classes=self.square(decide(a)), answer=True)

    def boundary(self, output: Signals) -> Array:
        z, a = output
        if a.shape[-1] == 1:
            # z is straighter than a saturated a, so its contour is the smoother one.
            margin = z if np.array_equal(z > 0, a > 0.5) else a - 0.5
            return self.contours(np.where(_is_flat(a), 1, margin))
        by_class = np.ascontiguousarray(np.moveaxis(z, -1, 0))
        leads = (own - np.delete(by_class, k, axis=0).max(axis=0) for k, own in enumerate(by_class))
        lift = np.full((len(z), 1, 2), np.nan)
        return np.hstack([part for lead in leads for part in (self.contours(lead), lift)])

    def straight_line(self, w: Array, b: Array) -> Array:
        """Where w · point + b = 0, as two ends far outside: (frames, 2, 2). NaN where w is 0."""
        foot, along = self.foot(w, b)
        reach = np.hypot(*np.ptp(self.corners, axis=0))
        return np.stack([foot - reach * along, foot + reach * along], axis=-2)

    def foot(self, w: Array, b: Array) -> tuple[Array, Array]:
        """The line's point nearest the plane's centre, and its direction."""
        centre, length = self.corners.mean(axis=0), np.hypot(w[..., :1], w[..., 1:])
        length = np.where(length > 1e-9, length, np.nan)
        normal = w / length
        foot = centre - normal * (w @ centre + b)[..., np.newaxis] / length
        return foot, normal[..., ::-1] * [-1, 1]


@lru_cache(8)
def _indices(rows: int, columns: int) -> Array:
    return np.indices((rows, columns), float)


def _is_flat(a: Array) -> Array:
    return np.asarray(np.ptp(a, axis=-2, keepdims=True) < FLAT)


def samples_for(frames: int) -> int:
    return STILL_SAMPLES if frames == 1 else FILM_SAMPLES
