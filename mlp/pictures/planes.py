"""Marks on a plane: a network's output as a field, its boundary, and a neuron's line."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from contourpy import contour_generator

from mlp.activations import ACTIVATIONS
from mlp.arrays import Array, Matrix
from mlp.lessons.scores import in_few_digits
from mlp.model import decide
from mlp.network import Network, Signals
from mlp.pictures.scene import Axis, Field, Line, Mark

STILL_SAMPLES, FILM_SAMPLES = 81, 41  # along each side of a plane
FLAT = 0.002  # outputs that differ by less than this show no boundary
VALUES_A_PASS = 150_000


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
        xs, ys = np.linspace(self.corners[0], self.corners[1], self.samples).T
        return np.column_stack([np.tile(xs, self.samples), np.repeat(ys, self.samples)])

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


def survey(
    networks: Network, X: Matrix, neurons: int = 0, rows: Array | None = None
) -> tuple[Signals, list[Array]]:
    """Pass many rows through a stack, a few members at a time so that memory stays small.

    Return the last layer's signals, and each hidden layer's outputs for its first `neurons`
    neurons on these `rows`.
    """
    networks = in_few_digits(networks, X)
    members = max(VALUES_A_PASS // (len(X) * max(networks.sizes[1:])), 1)
    outputs, hidden = [], []
    with np.errstate(all="ignore"):  # a run that diverged may overflow here
        for first in range(0, networks.stack[0], members):
            kept = []
            for signals in networks[first : first + members].forward(X):
                if neurons:
                    kept.append(signals.a[..., :neurons][:, rows])
            outputs.append(signals)
            hidden.append(kept[:-1])
    z, a = map(_joined_and_finite, zip(*outputs, strict=True))
    return Signals(z, a), [_joined_and_finite(layer) for layer in zip(*hidden, strict=True)]


def _joined_and_finite(parts: Sequence[Array]) -> Array:
    whole = np.concatenate(parts) if len(parts) > 1 else parts[0]
    return whole if np.isfinite(whole).all() else np.nan_to_num(whole)


def shade(a: Array, activation: str, axis: int) -> Array:
    """A neuron's outputs on the scale from −1 to 1. Unbounded ones are divided by their largest."""
    if np.isfinite(ACTIVATIONS[activation].limits).all():
        return a
    return np.asarray(a / np.maximum(np.abs(a).max(axis=axis, keepdims=True), 1e-9))


def grid_lines(corners: Matrix, lines: int, points: int) -> tuple[Matrix, Matrix]:
    """The level lines and the upright lines of a grid, each set as one line of many points."""
    coarse, fine = (np.linspace(corners[0], corners[1], count) for count in (lines, points))
    level = joined([pairs(fine[:, 0], y) for y in coarse[:, 1]])
    return level, joined([pairs(x, fine[:, 1]) for x in coarse[:, 0]])


def joined(lines: list[Matrix]) -> Matrix:
    """Several lines as one, with the pen lifted between them."""
    return np.vstack(
        [part for line in lines for part in (line, np.full((1, line.shape[1]), np.nan))]
    )


def as_frames(lines: list[Matrix]) -> Array:
    """Lines of unequal length as one array, (frames, points, 2), filled out with NaN."""
    frames = np.full((len(lines), max(1, *map(len, lines)), 2), np.nan)
    for frame, line in zip(frames, lines, strict=True):
        frame[: len(line)] = line
    return frames


def pairs(x: Array, y: Array) -> Array:
    """Positions from their two coordinates, either of which may have a frame axis."""
    return np.stack(np.broadcast_arrays(x, y), axis=-1)
