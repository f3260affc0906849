"""A function of two inputs, the network that follows it and the error, as Plotly surfaces."""

from mlp.language import _
from mlp.lessons.approximate import ApproximateState
from mlp.pictures.numbers import brief
from mlp.pictures.planes import Plane
from mlp.pictures.scales import padded
from mlp.pictures.scene import Axis
from mlp.pictures.surfaces import Figure, surface

SAMPLES = 41  # along each side


def surfaces(state: ApproximateState) -> dict[str, Figure]:
    """Figures by their titles. f and f̃ share a scale, and the error has its own."""
    side = state.surface.box[0]
    plane = Plane(Axis(side, "x"), Axis(side, "y"), SAMPLES)
    f, fitted = state.surface(plane.grid), state.network(plane.grid)
    span = padded(f, 0.15)
    return {
        "f(x, y)": surface(plane, f, span=span),
        "f̃(x, y)": surface(plane, fitted, span=span),
        _("The error, f̃ − f"): surface(plane, fitted - f, span=padded([fitted - f, f - fitted])),
    }


def measured(state: ApproximateState) -> str:
    errors = state.experiment.fits[state.surface_neurons].errors
    maximum, l1, l2 = brief(errors)
    return _(
        "Errors, measured and not proved: maximum {maximum}, L1 {l1}, L2 {l2}.",
        maximum=maximum,
        l1=l1,
        l2=l2,
    )
