"""Plots of a function and the networks that follow it, with one frame for each N."""

import math
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mlp.arrays import Array, Matrix
from mlp.language import _
from mlp.lessons.approximate.fits import FILMED_SIZES, Fits, shown_beside
from mlp.lessons.approximate.state import ApproximateState
from mlp.lessons.approximate.targets import DRAWN_LIMIT
from mlp.network import Network
from mlp.pictures.numbers import brief, filled
from mlp.pictures.scales import axis, padded
from mlp.pictures.scene import (
    Axis,
    Group,
    Handle,
    Label,
    Line,
    Mark,
    Panel,
    Pen,
    Plot,
    Text,
    column,
)
from mlp.pictures.strokes import as_frames, pairs
from mlp.pictures.timelines import SAMPLES
from mlp.runs.cache import SHARED
from mlp.theory import norms
from mlp.theory.funahashi import Terms

FIT_INK, BAND_INK = "class3", "good"
STRIDE = 8  # of the dense grid's points, for each that is drawn where f does not turn
MOST_BOLD_TERMS = 12  # more would hide each other
MOST_BOLD_TURNS = 100  # of f: more would hide f̃
DECADES = 7  # of the error chart


def legend(band: bool = True) -> list[Text]:
    names = [Text(" ╍ f ", "strong"), Text("━ f̃ ", "strong", ink=FIT_INK)]
    return [*names, Text("▒ f ± ε", "strong", ink=BAND_INK)] if band else names


@dataclass(frozen=True)
class FitFrames:
    """N and ε in each frame. One of them runs through its values while it is held."""

    state: ApproximateState
    held: str

    @cached_property
    def fits(self) -> Fits:
        return self.state.experiment.fits

    @cached_property
    def all_sizes(self) -> Array:
        return np.union1d(FILMED_SIZES, [self.state.neurons])

    @cached_property
    def sizes(self) -> list[int]:
        return list(self.all_sizes.tolist()) if self.held == "neurons" else [self.state.neurons]

    @cached_property
    def decades(self) -> range:
        """The powers of ten that the error chart spans."""
        top = math.ceil(math.log10(self.fits.scale))
        power = math.log10(self.state.epsilon)
        return range(min(top - DECADES, math.floor(power)), max(top, math.ceil(power)) + 1)

    @cached_property
    def all_epsilons(self) -> Array:
        leads = (1, 1.5, 2, 3, 5, 7)
        round_ones = [float(f"{lead}e{power}") for power in self.decades[:-1] for lead in leads]
        return np.union1d(round_ones, [self.state.epsilon])

    @cached_property
    def epsilons(self) -> Array:
        return self.all_epsilons if self.held == "epsilon" else np.array([self.state.epsilon])

    @cached_property
    def errors(self) -> norms.Errors:
        return norms.Errors(*np.array([self.fits[N].errors for N in self.sizes]).T)

    @cached_property
    def maxima(self) -> list[str]:
        """The maximum error in each frame, with the digits that its verdict needs."""
        worst, epsilons = np.broadcast_arrays(self.errors.maximum, self.epsilons)
        return list(map(shown_beside, worst, epsilons))

    def places(self, margin: float = 0) -> Matrix:
        """Where to draw a curve, on K and a margin each side: evenly, and at each turn of f.

        Even places alone can all fall on the zeros of a quick wave, or on each side of a spike.
        """
        target = self.state.target
        X = norms.grids([(target.low - margin, target.high + margin)])[1]
        windows = sliding_window_view(self.fits.experiment.f(X), STRIDE + 1, axis=0)[::STRIDE]
        ends = np.arange(0, len(X), STRIDE)
        turns = ends[:-1, np.newaxis] + np.hstack([windows.argmin(-1), windows.argmax(-1)])
        return X[np.union1d(ends, turns)]

    def outputs(self, X: Matrix) -> Array:
        """f̃ in each frame: (frames, rows, outputs)."""
        return np.array([self.fits[N].network(X) for N in self.sizes])

    def film_key(self, field: str, values: Array) -> str:
        """A film outlasts a change of its own field, but not a newly tried N."""
        rest = self.state.model_dump_json(exclude={field})
        return str(hash((rest, values.tobytes(), self.fits.grown)))

    def handle(self) -> Handle:
        label, film_key = _("Neurons N"), self.film_key("neurons", self.all_sizes)
        return Handle(
            "neurons", label, self.all_sizes, self.sizes, "timeline", digits=0, film_key=film_key
        )


def function_plot(
    frames: FitFrames, X: Matrix, fitted: Array, height: float, *behind: Mark, title: str = ""
) -> Plot:
    """f, the band of ε around it and f̃, which is (frames, rows, 1)."""
    fits, target, x = frames.fits, frames.state.target, X[:, 0]
    f = fits.experiment.f(X)[:, 0]
    on_K = (target.low <= x) & (x <= target.high)
    epsilon = frames.epsilons[:, np.newaxis]
    below, above = pairs(x[on_K], f[on_K] - epsilon), pairs(x[on_K], f[on_K] + epsilon)
    band = Line(np.concatenate([below, above[:, ::-1]], axis=1), "fill", ink=BAND_INK)
    output = Line(pairs(x, fitted[..., 0]), "thick", ink=FIT_INK, answer=True)
    marks: list[Mark] = [*behind, band, output, Line(pairs(x, f), "dashed")]
    if np.count_nonzero(np.diff(np.diff(f) > 0)) > MOST_BOLD_TURNS:
        marks = [*behind, band, Line(pairs(x, f), "thin"), output]
    heights = [fits.low, fits.high, *([0, 1] if fits.experiment.output == "sigmoid" else [])]
    span = padded(heights, 0.15 if on_K.all() else 0.6)
    is_drawn = bool(target.drawing) and frames.state.tab == "fit"
    if is_drawn:
        span = (-DRAWN_LIMIT, DRAWN_LIMIT)
    return Plot(
        marks,
        axis((x[0], x[-1]), "x"),
        axis(span),
        title=title,
        summary=_("The function f, a band of ε on each side of it, and the network's output."),
        height=height,
        main=True,
        action="draw" if is_drawn else "",
        sketch=is_drawn,
    )


def terms_plot(frames: FitFrames, height: float) -> Plot:
    """Each frame is scaled to its own largest term, so labels take the place of ticks."""
    experiment = frames.fits.experiment
    strokes: dict[tuple[Pen, str], list[Matrix]] = defaultdict(list)
    reaches = []
    for N in frames.sizes:
        lines = SHARED.get(("terms", experiment, N), partial(_term_lines, frames.fits, N))
        largest = np.nanmax(np.abs(lines[..., 1])) or 1
        unit = 10.0 ** math.floor(math.log10(largest))
        reaches.append(unit * math.ceil(largest / unit))
        is_positive = frames.fits[N].network.weights[1][:, 0] >= 0
        for ink, chosen in (("positive", is_positive), ("negative", ~is_positive)):
            points = lines[chosen].reshape(-1, 2) / [1, reaches[-1]]
            strokes["solid", ink].append(points if N <= MOST_BOLD_TERMS else points[:0])
            strokes["thin", ink].append(points[:0] if N <= MOST_BOLD_TERMS else points)
    low, high = experiment.target.low, experiment.target.high
    marks: list[Mark] = [
        *(Line(as_frames(at), pen, ink=ink, answer=True) for (pen, ink), at in strokes.items()),
        Label((low, 1), brief(reaches), "right", gap=0.2, answer=True),
        Label((low, -1), brief(np.negative(reaches)), "right", gap=0.2, answer=True),
    ]
    return Plot(
        marks,
        axis((low, high)),
        Axis((-1.2, 1.2), ticks=[(0, "0")]),
        title=_("Each neuron's term, Cᵢ φ(Wᵢx − θᵢ)"),
        summary=_("One S-shaped curve for each neuron. Together they add up to the output."),
        height=height,
    )


def _term_lines(fits: Fits, neurons: int) -> Array:
    """(neurons, points, 2), each line ending in NaN. A term needs points only where it bends."""
    target = fits.experiment.target
    C, W, theta = Terms.of(fits[neurons].network)
    z = np.sinh(np.linspace(-2.6, 2.6, max(7, min(21, 600 // neurons))))
    bend = np.sort((z + theta[:, np.newaxis]) / np.where(W == 0, 1, W))
    x = np.pad(bend.clip(target.low, target.high), [(0, 0), (1, 1)])
    x[:, 0], x[:, -1] = target.low, target.high
    alone: Network = Terms(C[:, np.newaxis], W[:, np.newaxis], theta[:, np.newaxis]).network(
        fits.experiment.activation
    )  # a stack, with one neuron in each member
    lines = pairs(x, alone(x[..., np.newaxis])[..., 0])
    return np.pad(lines, [(0, 0), (0, 1), (0, 0)], constant_values=np.nan)


def error_chart(frames: FitFrames, height: float) -> Panel:
    """The three norms against N, both on log scales. ε can be dragged up and down."""
    low, high = frames.decades[0], frames.decades[-1]
    right = math.log10(norms.MOST_NEURONS)
    nows = frames.maxima, brief(frames.errors.l1), brief(frames.errors.l2)
    errors: Matrix = np.array(frames.fits.swept)
    logs = np.log10(np.clip(errors, 10.0 ** (low - 1), None))
    along = np.log10(np.arange(1, len(errors) + 1))
    level = np.log10(frames.epsilons)[:, np.newaxis]
    marks: list[Mark] = [
        Line(pairs(np.log10(frames.sizes)[:, np.newaxis], np.array([low - 1, high + 1])), "thin"),
        Line(pairs(np.array([0, right]), level), ink=BAND_INK),
    ]
    looks: tuple[tuple[str, Pen, str], ...] = (
        (_("maximum"), "solid", FIT_INK),
        ("L1", "dotted", "ink"),
        ("L2", "dashed", "class4"),
    )
    names: list[Panel] = []
    for (name, look, ink), log, now in zip(looks, logs.T, nows, strict=True):
        marks.append(Line(pairs(along, log), look, ink=ink, answer=True))
        words = filled("{sample} {name} {now}", sample=SAMPLES[look], name=name, now=now)
        names.append(Text(words, "note", ink=ink, answer=True))
    grip_x = np.array(0.96 * right)
    marks.append(
        Handle(
            "epsilon", _("Drag ε"), frames.all_epsilons, frames.epsilons, "grip", ink=BAND_INK,
            at=pairs(grip_x, level[:, 0]), track=pairs(grip_x, np.log10(frames.all_epsilons)),
            sign="ε", film_key=frames.film_key("epsilon", frames.all_epsilons),
        )
    )  # fmt: skip
    powers = frames.decades[:: -math.ceil(len(frames.decades) / 4)]
    chart = Plot(
        marks,
        Axis((0, right), ticks=[(math.log10(N), str(N)) for N in (1, 3, 10, 30, 100, 200)]),
        Axis((low - 0.1, high + 0.1), ticks=[(p, brief(10.0**p)[0]) for p in powers]),
        title=_("Error against N: measured, not proved"),
        summary=_("The maximum, L1 and L2 errors for N from 1 to 200."),
        height=height,
    )
    return column(chart, Group(names, "heading"))
