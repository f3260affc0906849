"""The data and a grid, as a hidden layer of two or three neurons sees them."""

from itertools import product

import numpy as np

from mlp.activations import ACTIVATIONS
from mlp.arrays import Array, Matrix
from mlp.language import _
from mlp.lessons.train.frames import RunFrames
from mlp.lessons.train.state import TrainState
from mlp.network import Network
from mlp.pictures.diagram import layer_choice
from mlp.pictures.outcomes import thinned
from mlp.pictures.planes import Plane, samples_for
from mlp.pictures.scales import axis, padded, steps
from mlp.pictures.scene import (
    Axis,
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
from mlp.pictures.strokes import grid_lines, joined
from mlp.pictures.surveys import survey
from mlp.runs.plan_runs import Timeline

TILT = np.radians(22)


def hidden_space(state: TrainState, run: Timeline, pinned: Timeline | None, held: str) -> Panel:
    drawable = [layer for layer, size in enumerate(state.setup.hidden, 1) if size in (2, 3)]
    if not drawable:
        need = Text(_("A layer can be drawn as a space only if it has two or three neurons."))
        add = Button(_("Add a layer of two neurons"), "narrow", look="primary")
        return column(need, line(add), large=True)
    run.task.require_rows()
    layer = state.layer if state.layer in drawable else drawable[-1]
    frames = RunFrames(state, run, pinned, held)
    networks, outcome = frames.networks, frames.outcome
    rows = run.task.shown[0] if state.data.added else thinned(run.task.training, 300)
    grid = grid_lines(outcome.plane.corners, 7, 25)

    def inside(stack: Network, X: Matrix) -> Array:
        front = Network(
            stack.weights[:layer],
            stack.biases[:layer],
            stack.hidden[: layer - 1],
            stack.hidden[layer - 1],
        )
        return survey(front, X)[0].a

    X = run.task.blank.features(rows.X)
    limits = ACTIVATIONS[networks.hidden[layer - 1]].limits
    some = X[::5] if len(X) > 100 else outcome.grid[::25]
    span = padded(limits if np.isfinite(limits).all() else inside(run.networks, some), 0.06)
    moved = [
        inside(networks, outcome.features(np.nan_to_num(part))) + 0 * part[:, :1] for part in grid
    ]
    moved.append(inside(networks, X))

    turns = steps(0, 357, 3, state.turn)
    handles: list[Panel] = []
    if state.setup.hidden[layer - 1] == 2:
        x, y = (axis(span, _("neuron {neuron}", neuron=k)) for k in (0, 1))
        rest = Network(
            networks.weights[layer:],
            networks.biases[layer:],
            networks.hidden[layer:],
            networks.output,
        )
        plane = Plane(x, y, samples_for(networks.stack[0]))
        backdrop = plane.decision(survey(rest, plane.grid)[0]) if rows.labels else []
    else:
        angles = np.radians(turns if held == "turn" else [state.turn])
        moved = [_seen_from(angles, (part - np.mean(span)) / np.ptp(span) * 2) for part in moved]
        x = y = Axis((-1.55, 1.55))
        backdrop = _cube(angles)
        handles.append(Handle("turn", _("Turn"), turns, state.turn, digits=0))

    def grid_marks(level: Array, upright: Array) -> list[Mark]:
        return [Line(level, "thin", ink="class2"), Line(upright, "thin", ink="class3")]

    summary = _("The training points and a grid, in the outputs of layer {layer}.", layer=layer)
    title = _("The data after layer {layer}", layer=layer)
    space = Plot(
        [*backdrop, *grid_marks(*moved[:2]), outcome.points(rows, moved[2])],
        x,
        y,
        title=title,
        summary=summary,
        square=True,
        main=True,
        height=0.98,
    )
    result = frames.result()
    before = Plot(
        [*result.marks, *grid_marks(*grid)],
        result.x,
        result.y,
        title=result.title,
        summary=result.summary,
        square=True,
        height=0.98,
    )
    choices = layer_choice(drawable, layer)
    beside = column(
        frames.timeline(),
        *handles,
        *([line(Text(_("Layer"), "strong"), *choices)] if len(choices) > 1 else []),
        frames.figures(),
        *frames.news(),
        Text(
            _(
                "Play the run. The hidden layers bend the grid until a flat cut can part the "
                "classes."
            ),
            "note",
        ),
        grow=0.72,
    )
    return row(before, space, beside)


def _seen_from(angles: Array, places: Array) -> Array:
    """Project (frames, points, 3) onto the screen, turned about the third axis."""
    sin, cos = np.sin(angles)[:, np.newaxis], np.cos(angles)[:, np.newaxis]
    a, b, c = np.moveaxis(places, -1, 0)
    return np.stack(
        [cos * a - sin * b, np.sin(TILT) * (sin * a + cos * b) + np.cos(TILT) * c], axis=-1
    )


def _cube(angles: Array) -> list[Mark]:
    corners = np.array(list(product((-1.0, 1.0), repeat=3)))
    edges = joined(
        [
            np.array([a, b])
            for a in corners
            for b in corners
            if (b - a).sum() == np.abs(b - a).sum() == 2
        ]
    )
    middles = _seen_from(angles, 1.12 * np.array([[0, -1, -1], [-1, 0, -1], [1, -1, 0]]))
    names: list[Mark] = [Label(middles[:, k], _("neuron {neuron}", neuron=k)) for k in range(3)]
    return [Line(_seen_from(angles, edges), "thin", ink="faint"), *names]
