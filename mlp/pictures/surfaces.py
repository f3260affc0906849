"""3-D surfaces, which are the one thing that Plotly draws."""

from html import escape
from typing import Any

import numpy as np

from mlp.arrays import Matrix
from mlp.network import Network
from mlp.notation import tex
from mlp.pictures.numbers import brief
from mlp.pictures.outcomes import Outcome
from mlp.pictures.palette import NEGATIVE, POSITIVE
from mlp.pictures.planes import Plane
from mlp.pictures.scales import axis, padded
from mlp.pictures.scene import Span
from mlp.pictures.surveys import survey

Figure = dict[str, Any]

# Height 0 is a middle grey under a darker mesh, so that a flat surface shows on either theme.
COLOURS = [[0.0, NEGATIVE], [0.5, "#bfc3ca"], [1.0, POSITIVE]]
MESH, MESH_LINES = "#4a5260", 10


def surface(plane: Plane, heights: Matrix, name: str = "", span: Span | None = None) -> Figure:
    """`heights` has one value for each point of the plane's grid. `span` fixes their scale."""
    side, span = plane.samples, span or padded(heights, 0.02)
    reach = max(map(abs, span))
    trace = {
        "type": "surface",
        "x": plane.grid[:side, 0],
        "y": plane.grid[::side, 1],
        "z": plane.square(heights)[0],
        "colorscale": COLOURS,
        "cmin": -reach,
        "cmax": reach,
        "showscale": False,
        "contours": {"x": _mesh(plane.x.span), "y": _mesh(plane.y.span)},
        "lighting": {"ambient": 0.75, "diffuse": 0.45, "specular": 0},  # a gleam would be white
        "hovertemplate": "(%{x:.3g}, %{y:.3g}) → %{z:.3g}<extra></extra>",
    }
    scene = {
        "xaxis": _axis(plane.x.span, plane.x.label, 3),
        "yaxis": _axis(plane.y.span, plane.y.label, 3),
        "zaxis": _axis(span, name, 5) | {"range": span},
        "camera": {"eye": {"x": 1.8, "y": -1.8, "z": 1.3}, "center": {"z": -0.2}},
        "aspectmode": "cube",
    }
    margin = dict.fromkeys("lrtb", 0)
    layout = {"scene": scene, "margin": margin, "font": {"size": 15}}
    return {"data": [trace], "layout": layout}


def output_surface(outcome: Outcome, network: Network) -> Figure:
    """The last layer's z. A sigmoid on top would hide whether its pieces are flat or curved."""
    return surface(outcome.plane, survey(network, outcome.grid)[0].z[..., 0], tex("z"))


def _mesh(span: Span) -> dict[str, Any]:
    low, high = span
    size = (high - low) / MESH_LINES
    return {"show": True, "start": low, "end": high, "size": size, "color": MESH, "width": 1}


def _axis(span: Span, name: str, count: int) -> dict[str, Any]:
    """The ticks are our own, because Plotly would write 0.0001 as 100µ."""
    places, texts = zip(*axis(span, count=count).ticks, strict=True)
    if any("e" in text for text in texts):
        texts = tuple(brief(places))
    return {"title": {"text": escape(name)}, "tickvals": np.array(places), "ticktext": texts}
