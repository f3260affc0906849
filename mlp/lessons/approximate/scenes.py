"""The scenes in which a constructed network closes in on a function."""

from decimal import ROUND_DOWN, Context

import numpy as np

from mlp.arrays import Array, Matrix
from mlp.language import _
from mlp.lessons.approximate.fits import Fits, Training, shown_beside
from mlp.lessons.approximate.plots import (
    FIT_INK,
    FitFrames,
    error_chart,
    function_plot,
    legend,
    terms_plot,
)
from mlp.lessons.approximate.state import CONDITIONS, ApproximateState
from mlp.pictures.numbers import brief, filled
from mlp.pictures.scales import axis, padded
from mlp.pictures.scene import (
    Button,
    Handle,
    Label,
    Line,
    Mark,
    Panel,
    Plot,
    Text,
    column,
    line,
    row,
)
from mlp.pictures.strokes import joined, pairs
from mlp.theory import norms


def fit(state: ApproximateState, held: str, covered: bool = False) -> Panel:
    frames = FitFrames(state, held)
    X = frames.places()
    title = _("Draw across the picture") if state.curve.drawing else "f̃(x) = Σ Cᵢ φ(Wᵢx − θᵢ)"
    plot = function_plot(frames, X, frames.outputs(X), 0.87, title=title)
    return row(
        column(plot, line(frames.handle(), line(*legend())), grow=1.35),
        column(terms_plot(frames, 0.35), error_chart(frames, 0.36), _verdict(frames, covered)),
    )


def condition(state: ApproximateState, held: str, covered: bool = False) -> Panel:
    """The same picture, with one of the theorem's conditions broken."""
    frames = FitFrames(state, held)
    margin = (state.curve.high - state.curve.low) / 2 if state.condition == "outside" else 0
    X = frames.places(margin)
    fitted = frames.outputs(X)
    plot = function_plot(
        frames, X, fitted, 0.87, *_limits(frames), title=_(CONDITIONS[state.condition])
    )
    return row(
        column(plot, line(frames.handle(), line(*legend())), grow=1.35),
        column(error_chart(frames, 0.45), _verdict(frames, covered), _lesson(frames, X, fitted)),
    )


def beside_trained(state: ApproximateState, training: Training, held: str) -> Panel:
    frames = FitFrames(state, "")
    X = frames.places()
    epochs, trained = training.so_far()
    rivals = {
        _("Constructed"): frames.fits[state.neurons],
        _("Trained by Adam for {epochs} epochs", epochs=epochs): trained,
    }
    panels = [
        column(
            function_plot(frames, X, network(X)[np.newaxis], 0.7, title=title),
            line(
                Text(_("Maximum error:"), "strong"),
                Text(shown_beside(float(errors.maximum), state.epsilon), "figure", answer=True),
                *legend(),
            ),
        )
        for title, (network, errors) in rivals.items()
    ]
    sizes = np.arange(1, norms.MOST_NEURONS + 1)
    settings = line(
        Handle("neurons", _("Neurons N"), sizes, state.neurons, digits=0),
        Button(_("New initial weights"), "reseed"),
    )
    moral = _(
        "The theorem says that good weights exist, not that training finds them. Either method "
        "may do better. The trained network starts at random, and has an output bias too."
    )
    return column(row(*panels), settings, Text(moral))


def path(state: ApproximateState, held: str, covered: bool = False) -> Panel:
    """One hidden layer serves both outputs: each has its own C."""
    frames = FitFrames(state, held)
    T = frames.places()
    f, fitted, span = state.path(T), frames.outputs(T), padded([frames.fits.low, frames.fits.high])
    reach = np.ptp(f, axis=0).max() / 2 * np.array([-1, 1])
    across, up = (padded(middle + reach) for middle in (f.min(axis=0) + f.max(axis=0)) / 2)
    plane = Plot(
        [Line(fitted, "thick", ink=FIT_INK, answer=True), Line(frames.fits.dense[1], "dashed")],
        axis(across, "f₁"),
        axis(up, "f₂"),
        title=_("One input, two outputs: R → R²"),
        summary=_("The curve that f draws in the plane, and the curve that the network draws."),
        height=0.87,
        square=True,
        main=True,
    )
    outputs = [
        Plot(
            [
                Line(pairs(T[:, 0], fitted[..., k]), ink=FIT_INK, answer=True),
                Line(pairs(T[:, 0], f[:, k]), "dashed"),
            ],
            axis((state.path.low, state.path.high), count=2),
            axis(span, count=3),
            title=name,
            summary=_("One output against t."),
            height=0.33,
        )
        for k, name in enumerate(("f₁(t)", "f₂(t)"))
    ]
    return row(
        column(plane, line(frames.handle(), line(*legend(band=False)))),
        column(row(*outputs), error_chart(frames, 0.36), _verdict(frames, covered)),
    )


def _verdict(frames: FitFrames, covered: bool) -> Panel:
    """Whether this N is within ε, and the smallest N that is."""
    worst, epsilons = np.broadcast_arrays(frames.errors.maximum, frames.epsilons)
    met = (worst <= epsilons).tolist()
    words = [
        _("✓ Within ε = {epsilon}.", epsilon=_in_full(epsilon))
        if is_met
        else _("✗ Not within ε = {epsilon}.", epsilon=_in_full(epsilon))
        for is_met, epsilon in zip(met, epsilons.tolist(), strict=True)
    ]
    verdict = Text(words, "strong", ink=["good" if m else "bad" for m in met], answer=True)
    if frames.state.step:  # the guided tasks ask for that N
        return column(line(verdict))
    swept = frames.fits.swept
    fewest = [norms.fewest_neurons(swept, epsilon) for epsilon in frames.epsilons]
    now = None if covered else norms.fewest_neurons(swept, frames.state.epsilon)
    go = [Button(_("Go to the smallest N"), "neurons", now, look="small")] if now else []
    return column(
        line(verdict, *go), Text([_fewest_words(N, len(swept)) for N in fewest], answer=True)
    )


def _in_full(number: float) -> str:
    return f"{number:.10g}".replace("-", "−")


def _fewest_words(fewest: int | None, tried: int) -> str:
    if fewest:
        return _("The smallest N that this method needed is {N}.", N=fewest)
    if tried < norms.MOST_NEURONS:
        return _("Trying each N: {done} so far.", done=tried)
    return _("This method did not reach ε with N up to {most}.", most=norms.MOST_NEURONS)


def _limits(frames: FitFrames) -> list[Mark]:
    """The ends of K, or of a sigmoid's range, where the condition is about them."""
    low, high, fits = frames.state.curve.low, frames.state.curve.high, frames.fits
    bottom, top = padded([fits.low, fits.high], 0.6)
    if frames.state.condition == "outside":
        ends = joined([np.array([[end, bottom], [end, top]]) for end in (low, high)])
        return [Line(ends, "thin"), Label(((low + high) / 2, top), "← K →", "below", strong=True)]
    if frames.state.condition == "sigmoid":
        return [Line(joined([np.array([[low, y], [high, y]]) for y in (0, 1)]), "dotted")]
    return []


def _lesson(frames: FitFrames, X: Matrix, fitted: Array) -> Text:
    experiment = frames.fits.experiment
    words: str | list[str]
    match frames.state.condition:
        case "linear":
            words = _(
                "A sum of straight lines is one straight line, so more linear neurons never "
                "improve the fit."
            )
        case "jump":
            words = _(
                "The theorem needs a continuous f, and this one has a jump of {jump} added. The "
                "continuous f̃ must cross it, so no N brings the maximum error below {half}. The "
                "L1 error, an average, can still be small.",
                jump=_in_full(experiment.jump),
                half=_in_full(experiment.jump / 2),
            )
        case "sigmoid":
            words = _sigmoid_lesson(frames.fits)
        case "relu":
            uncovered = _("ReLU is not bounded, so this theorem does not cover it.")
            works = _(
                "ReLU is not bounded, so this theorem does not cover it. Yet enough of its "
                "straight pieces meet this ε: a sigmoidal φ is not necessary."
            )
            least = min(errors.maximum for errors in frames.fits.swept)
            words = [works if least <= epsilon else uncovered for epsilon in frames.epsilons]
        case _:
            target = experiment.target
            apart = np.abs(fitted - experiment.f(X))[..., 0]
            outside = (X.clip(target.low, target.high) != X)[:, 0] & ~np.isnan(apart[0])
            words = _("Nothing is promised outside K, and this f has no values there.")
            if outside.any():
                said = _("Nothing is promised outside K. There the error reaches {error}.")
                words = filled(said, error=brief(apart[:, outside].max(axis=1)))
    return Text(words, answer=True)


def _sigmoid_lesson(fits: Fits) -> str:
    low, high = brief([fits.low, fits.high])
    beyond = max(-fits.low, fits.high - 1)
    if beyond < 1e-12:
        return _(
            "A sigmoid output cannot leave (0, 1). This f runs only from {low} to {high}, so that "
            "is no obstacle here. A linear output lets f take any value.",
            low=low,
            high=high,
        )
    floor = Context(3, ROUND_DOWN).create_decimal(f"{beyond:.12g}")  # so that it stays a bound
    return _(
        "A sigmoid output cannot leave (0, 1), and this f runs from {low} to {high}. So no N "
        "brings the maximum error below {floor}. A linear output has no such limit.",
        low=low,
        high=high,
        floor=_in_full(float(floor)),
    )
