"""The scene in which a grid goes through the layers, as an activation is blended in."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from mlp.arrays import Array
from mlp.language import _
from mlp.lessons.collapse.state import CollapseState, blended
from mlp.pictures.names import ACTIVATION_NAMES
from mlp.pictures.numbers import filled, in_full
from mlp.pictures.planes import Plane, samples_for
from mlp.pictures.rounding import as_shown
from mlp.pictures.scales import axis, padded, steps
from mlp.pictures.scene import Field, Handle, Line, Mark, Panel, Plot, Points, Text, column, row
from mlp.pictures.strokes import grid_lines


def bend(state: CollapseState, held: str) -> Panel:
    """A square grid before and after the stack, as the activation is blended in."""
    network, values = state.network, steps(0, 1, 0.02, state.blend)
    blends = values if held == "blend" else np.array([state.blend])
    plane = Plane(axis((-2, 2), "x0"), axis((-2, 2), "x1"), samples_for(len(blends)))

    def outputs(places: Array, t: Array) -> Array:
        """The first two outputs. Further inputs are held at 0, and a missing output is 0."""
        X = np.pad(np.nan_to_num(places), [(0, 0), (0, 8)])[:, : state.sizes[0]]
        found = np.pad(blended(network, X, state.bend, t), [(0, 0), (0, 0), (0, 1)])[..., :2]
        return np.asarray(found + 0 * places)  # keeps the NaNs that lift the pen

    lead = np.subtract.reduce(outputs(plane.grid, blends), axis=-1)
    shades = lead / np.maximum(np.abs(lead).mean(axis=-1, keepdims=True), 1e-9)
    across, up = grid_lines(plane.corners, 9, 61)
    reach = outputs(plane.grid[:: plane.samples - 1], np.array([0, 0.5, 1]))
    x, y = (axis(padded(reach[..., k], 0.12), _("output {number}", number=k)) for k in (0, 1))
    x, y = replace(x, answer=True), replace(y, answer=True)
    corner = np.array([[2.0, 2.0]])

    def grid(moved: bool) -> list[Mark]:
        a, b, c = (outputs(part, blends) if moved else part for part in (across, up, corner))
        return [
            Line(a, "thin", ink="class2", answer=moved),
            Line(b, "thin", ink="class3", answer=moved),
            Points(c, size=1.6, answer=moved),
        ]

    far = max(np.abs([*x.span, *y.span]))
    level = [(-far, -far), (far, far)] if state.sizes[-1] > 1 else [(0, -far), (0, far)]
    name = _(ACTIVATION_NAMES[state.bend])
    said = filled(
        _("Between the layers: {linear} × z + {bent} × {activation}(z)"),
        linear=in_full((1 - as_shown(blends, 2)).round(12)),
        bent=in_full(as_shown(blends, 2)),
        activation=name,
    )
    field = Field(plane.corners, plane.square(np.tanh(shades)), answer=True)
    boundary = Line(plane.contours(lead), "thick", answer=True)
    beside = column(
        Text(said, "strong"),
        Handle("blend", _("Blend"), values, state.blend),
        Text(
            _(
                "At 0 there is no activation. Grid lines stay straight and evenly spaced, and so "
                "the boundary is straight."
            )
        ),
        *(Text(note, "note") for note in _bend_notes(state.sizes)),
        grow=0.62,
    )
    return row(
        Plot(
            [field, *grid(False), boundary],
            plane.x,
            plane.y,
            title=_("What goes in"),
            summary=said,
            square=True,
        ),
        Plot(
            [Line(level, "dashed"), *grid(True)],
            x,
            y,
            title=_("What comes out"),
            summary=said,
            square=True,
            main=True,
        ),
        beside,
    )


def _bend_notes(sizes: tuple[int, ...]) -> Iterator[str]:
    if sizes[-1] > 1:
        yield _("The boundary is where output 0 equals output 1.")
    else:
        yield _("The boundary is where the output is 0.")
    if 1 in sizes[1:]:
        yield _(
            "A layer of one neuron flattens the grid, and no later layer can spread it out again."
        )
    if sizes[0] == 1:
        yield _("This network has one input, so x1 changes nothing.")
    if sizes[0] > 2:
        yield _("The other inputs are held at 0.")
    if sizes[-1] > 2:
        yield _("Only the first two outputs are drawn.")
