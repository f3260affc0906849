"""A function of two inputs, the network that follows it and the error, as Plotly surfaces."""

from typing import Any

import numpy as np

from mlp import norms
from mlp.arrays import Array
from mlp.language import _
from mlp.lessons.approximate import ApproximateState
from mlp.pictures.fit_plots import short
from mlp.pictures.numbers import padded
from mlp.pictures.palette import DIVERGING
from mlp.pictures.scene import Span

SAMPLES = 41  # along each side


def surfaces(state: ApproximateState) -> dict[str, dict[str, Any]]:
    """Figures by their titles. f and f̃ share a scale, and the error has its own."""
    X = norms.grid(state.surface.box, SAMPLES)
    f, fitted = state.surface(X), state.network(X)
    span = padded(f, 0.15)
    return {
        "f(x, y)": _surface(X, f, span),
        "f̃(x, y)": _surface(X, fitted, span),
        _("The error, f̃ − f"): _surface(X, fitted - f, padded([fitted - f, f - fitted])),
    }


def measured(state: ApproximateState) -> str:
    errors = state.experiment.fits[state.surface_neurons].errors
    maximum, l1, l2 = short(errors)
    return _(
        "Errors, measured and not proved: maximum {maximum}, L1 {l1}, L2 {l2}.",
        maximum=maximum,
        l1=l1,
        l2=l2,
    )


def _surface(X: Array, heights: Array, span: Span) -> dict[str, Any]:
    along, reach = X[:SAMPLES, 0], max(map(abs, span))
    surface = {
        **{"type": "surface", "x": along, "y": along, "z": np.reshape(heights, (SAMPLES, -1))},
        **{"colorscale": DIVERGING, "cmin": -reach, "cmax": reach, "showscale": False},
    }
    scene = {
        "xaxis": {"nticks": 3},
        "yaxis": {"nticks": 3},
        "zaxis": {"nticks": 5, "range": span, "title": {"text": ""}},
        "camera": {"eye": {"x": 1.8, "y": -1.8, "z": 1.3}, "center": {"z": -0.25}},
        "aspectmode": "cube",
    }
    margin = dict.fromkeys("lrtb", 0)
    layout = {"scene": scene, "margin": margin, "font": {"size": 15}, "uirevision": "kept"}
    return {"data": [surface], "layout": layout}
