"""The scenes in which a constructed network closes in on a function."""

import numpy as np

from mlp import norms
from mlp.arrays import Array, Matrix
from mlp.language import _
from mlp.lessons.approximate import CONDITIONS, ApproximateState
from mlp.lessons.approximate_fits import Fits, Training
from mlp.pictures.fit_plots import (
    CURVE_POINTS,
    FIT_INK,
    Frames,
    error_chart,
    function_plot,
    legend,
    terms_plot,
)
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


def fit(state: ApproximateState, held: str) -> Panel:
    frames = Frames(state, held)
    X = norms.grid(state.target.box, CURVE_POINTS)
    title = _("Draw across the picture") if state.curve.drawing else "f̃(x) = Σ Cᵢ φ(Wᵢx − θᵢ)"
    plot = function_plot(frames, X, frames.outputs(X), 0.87, title=title)
    return row(
        column(plot, line(frames.handle(), line(*legend())), grow=1.35),
        column(terms_plot(frames, 0.35), error_chart(frames, 0.36), _verdict(frames)),
    )


def condition(state: ApproximateState, held: str) -> Panel:
    """The same picture, with one of the theorem's conditions broken."""
    frames = Frames(state, held)
    low, high = state.curve.low, state.curve.high
    margin = (high - low) / 2 if state.condition == "outside" else 0
    X = norms.grid([(low - margin, high + margin)], CURVE_POINTS)
    fitted = frames.outputs(X)
    plot = function_plot(
        frames, X, fitted, 0.87, *_limits(frames), title=_(CONDITIONS[state.condition])
    )
    return row(
        column(plot, line(frames.handle(), line(*legend())), grow=1.35),
        column(error_chart(frames, 0.45), _verdict(frames), _lesson(frames, X, fitted)),
    )


def beside_trained(state: ApproximateState, training: Training, held: str) -> Panel:
    frames = Frames(state, "")
    X = norms.grid(state.curve.box, CURVE_POINTS)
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
                Text(brief(errors.maximum), "figure", answer=True),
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


def path(state: ApproximateState, held: str) -> Panel:
    """One hidden layer serves both outputs: each has its own C."""
    frames = Frames(state, held)
    T = norms.grid(state.path.box, CURVE_POINTS)
    f, fitted, span = state.path(T), frames.outputs(T), padded([frames.fits.low, frames.fits.high])
    reach = np.ptp(f, axis=0).max() / 2 * np.array([-1, 1])
    across, up = (padded(middle + reach) for middle in (f.min(axis=0) + f.max(axis=0)) / 2)
    plane = Plot(
        [Line(fitted, "thick", ink=FIT_INK, answer=True), Line(f, "dashed")],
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
        column(row(*outputs), error_chart(frames, 0.36), _verdict(frames)),
    )


def _verdict(frames: Frames) -> Panel:
    """Whether this N is within ε, and the smallest N that is."""
    worst, epsilons = np.broadcast_arrays(frames.errors.maximum, frames.epsilons)
    met = (worst <= epsilons).tolist()
    words = [
        _("✓ Within ε = {epsilon}.", epsilon=epsilon)
        if is_met
        else _("✗ Not within ε = {epsilon}.", epsilon=epsilon)
        for is_met, epsilon in zip(met, brief(epsilons), strict=True)
    ]
    inks = ["good" if is_met else "bad" for is_met in met]
    fewest = [norms.fewest_neurons(frames.fits.swept, epsilon) for epsilon in frames.epsilons]
    now = norms.fewest_neurons(frames.fits.swept, frames.state.epsilon)
    go = [Button(_("Go to the smallest N"), "neurons", now, look="small")] if now else []
    return column(
        line(Text(words, "strong", ink=inks, answer=True), *go),
        Text([_fewest_words(frames.fits, N) for N in fewest], answer=True),
    )


def _fewest_words(fits: Fits, fewest: int | None) -> str:
    if fewest:
        return _("The smallest N that this method needed is {N}.", N=fewest)
    if len(fits.swept) < norms.MOST_NEURONS:
        return _("Trying each N: {done} so far.", done=len(fits.swept))
    return _("This method did not reach ε with N up to {most}.", most=norms.MOST_NEURONS)


def _limits(frames: Frames) -> list[Mark]:
    """The ends of K, or of a sigmoid's range, where the condition is about them."""
    low, high, fits = frames.state.curve.low, frames.state.curve.high, frames.fits
    bottom, top = padded([fits.low, fits.high], 0.6)
    if frames.state.condition == "outside":
        ends = joined([np.array([[end, bottom], [end, top]]) for end in (low, high)])
        return [Line(ends, "thin"), Label(((low + high) / 2, top), "← K →", "below", strong=True)]
    if frames.state.condition == "sigmoid":
        return [Line(joined([np.array([[low, y], [high, y]]) for y in (0, 1)]), "dotted")]
    return []


def _lesson(frames: Frames, X: Matrix, fitted: Array) -> Text:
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
                "f must be continuous. This one has a jump of {jump} added. The continuous f̃ "
                "must cross it, so the maximum error stays near half of that while the L1 error "
                "falls.",
                jump=f"{experiment.jump:g}",
            )
        case "sigmoid":
            words = _(
                "The output must be linear. A sigmoid output cannot leave (0, 1), and this f runs "
                "from {low} to {high}.",
                low=brief(frames.fits.low)[0],
                high=brief(frames.fits.high)[0],
            )
        case "relu":
            words = _(
                "ReLU is not bounded, so this theorem does not cover it. It works anyway, with "
                "straight pieces: a sigmoidal φ is enough, but not necessary."
            )
        case _:
            target = experiment.target
            apart = np.abs(fitted - experiment.f(X))[..., 0]
            outside = (X.clip(target.low, target.high) != X)[:, 0] & ~np.isnan(apart[0])
            words = _("Nothing is promised outside K, and this f has no values there.")
            if outside.any():
                said = _("Nothing is promised outside K. There the error reaches {error}.")
                words = filled(said, error=brief(apart[:, outside].max(axis=1)))
    return Text(words, answer=True)
