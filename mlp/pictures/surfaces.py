"""3-D surfaces, which are the one thing that Plotly draws."""

from html import escape
from typing import Any

from mlp.arrays import Matrix
from mlp.network import Network
from mlp.pictures.outcomes import Outcome
from mlp.pictures.palette import DIVERGING
from mlp.pictures.planes import Plane
from mlp.pictures.scene import Span
from mlp.pictures.surveys import survey

Figure = dict[str, Any]


def surface(plane: Plane, heights: Matrix, name: str = "", span: Span | None = None) -> Figure:
    """`heights` has one value for each point of the plane's grid. `span` fixes their scale."""
    side, reach = plane.samples, max(map(abs, span or heights.ravel()))
    trace = {
        "type": "surface",
        "x": plane.grid[:side, 0],
        "y": plane.grid[::side, 1],
        "z": plane.square(heights)[0],
        "colorscale": DIVERGING,
        "cmin": -reach,
        "cmax": reach,
        "showscale": False,
    }
    scene = {
        "xaxis": {"title": {"text": escape(plane.x.label)}, "nticks": 3},
        "yaxis": {"title": {"text": escape(plane.y.label)}, "nticks": 3},
        "zaxis": {"title": {"text": name}, "nticks": 5, "range": span},
        "camera": {"eye": {"x": 1.6, "y": -1.6, "z": 1.2}, "center": {"z": -0.2}},
        "aspectmode": "cube",
    }
    margin = dict.fromkeys("lrtb", 0)
    layout = {"scene": scene, "margin": margin, "font": {"size": 15}}
    return {"data": [trace], "layout": layout}


def output_surface(outcome: Outcome, network: Network) -> Figure:
    """The last layer's z. A sigmoid on top would hide whether its pieces are flat or curved."""
    return surface(outcome.plane, survey(network, outcome.grid)[0].z[..., 0], "z")
