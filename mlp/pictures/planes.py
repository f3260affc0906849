"""Marks on a plane: a network's output as a field, its boundary, and a neuron's line."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from contourpy import contour_generator

from mlp.activations import ACTIVATIONS
from mlp.arrays import Array, Matrix
from mlp.lessons.scores import in_few_digits
from mlp.model import decide
from mlp.network import Network, Signals
from mlp.pictures.scene import Axis, Field, Line, Mark

STILL_SAMPLES, FILM_SAMPLES = 97, 41  # along each side of a plane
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

    def contours(self, values: Array, level: float = 0) -> list[Matrix]:
        """For each frame, where its values cross the level."""
        frames, side = self.square(values), self.samples
        # One call is far quicker than one a frame: pile them up, with a blank row after each.
        pile = np.full((len(frames), side + 1, side), np.nan)
        pile[:, :side] = frames
        finder = contour_generator(
            z=pile.reshape(-1, side),
            line_type="ChunkCombinedNan",
            chunk_size=(side + 1, 0),
            corner_mask=False,
        )
        corner, cell = self.corners[0], np.ptp(self.corners, axis=0) / (side - 1)
        return [
            np.empty((0, 2)) if at is None else corner + cell * np.subtract(at, (0, k * (side + 1)))
            for k, at in enumerate(finder.lines(level)[0])
        ]

    def decision(self, output: Signals, hard: bool = False) -> list[Mark]:
        """A classifier's field and boundary, from its last layer's signals on the grid."""
        z, a = output
        if a.shape[-1] == 1:
            lean = np.clip(2 * a[..., 0] - 1, -1, 1)
            flat = np.ptp(a, axis=-2) < FLAT
            field = Field(
                self.corners, self.square(np.sign(lean) * ~flat if hard else lean), answer=True
            )
            # z is straighter than a saturated a, so its contour is the smoother one.
            margin = z[..., 0] if np.array_equal(z > 0, a > 0.5) else lean
            lines = self.contours(np.where(flat, 1, margin))
        else:
            second = np.partition(a, -2, axis=-1)[..., -2]
            lead = np.ones_like(second) if hard else a.max(axis=-1) - second
            field = Field(
                self.corners, self.square(lead), classes=self.square(decide(a)), answer=True
            )
            by_class = np.ascontiguousarray(np.moveaxis(z, -1, 0))
            outlines = [
                self.contours(by_class[k] - np.delete(by_class, k, axis=0).max(axis=0))
                for k in range(len(by_class))
            ]
            lines = [joined(list(frame)) for frame in zip(*outlines, strict=True)]
        return [field, Line(as_frames(lines), answer=True)]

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
    z, a = (np.nan_to_num(np.concatenate(part), copy=False) for part in zip(*outputs, strict=True))
    return Signals(z, a), [
        np.nan_to_num(np.concatenate(layer)) for layer in zip(*hidden, strict=True)
    ]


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
