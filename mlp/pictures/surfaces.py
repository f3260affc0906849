"""A network's output as a 3-D surface, in Plotly."""

from html import escape
from typing import Any

import numpy as np

from mlp.network import Network
from mlp.pictures.outcomes import Outcome
from mlp.pictures.palette import DIVERGING
from mlp.pictures.planes import survey


def output_surface(outcome: Outcome, network: Network, title: str) -> dict[str, Any]:
    """The last layer's z. A sigmoid on top would hide whether its pieces are flat or curved."""
    plane = outcome.plane
    z = plane.square(survey(network, outcome.grid)[0].z[..., 0])[0]
    xs, ys = np.linspace(plane.corners[0], plane.corners[1], plane.samples).T
    surface = {
        "type": "surface",
        "x": xs,
        "y": ys,
        "z": z,
        "colorscale": DIVERGING,
        "cmid": 0,
        "showscale": False,
    }
    names = {"xaxis": plane.x.label, "yaxis": plane.y.label, "zaxis": "z"}
    scene = {axis: {"title": {"text": escape(name)}, "nticks": 4} for axis, name in names.items()}
    camera = {"eye": {"x": 1.5, "y": -1.5, "z": 1.2}}
    layout = {
        "title": {"text": escape(title), "x": 0.5, "xanchor": "center"},
        "scene": scene | {"camera": camera, "aspectmode": "cube"},
        "margin": {"l": 0, "r": 0, "t": 30, "b": 0},
        "font": {"size": 15},
        "uirevision": "kept",
    }
    return {"data": [surface], "layout": layout}
