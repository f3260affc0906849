"""The XOR lesson's two planes, with a line and two grips for each neuron."""

from itertools import compress

import numpy as np

from mlp.arrays import Array
from mlp.datasets import CORNERS
from mlp.gates import lines, truth
from mlp.gates.frames import INKS, ROWS, GateFrames
from mlp.gates.state import GateState
from mlp.language import _
from mlp.network import Network
from mlp.pictures.numbers import filled, numbers
from mlp.pictures.planes import Plane, samples_for
from mlp.pictures.scales import axis, steps
from mlp.pictures.scene import Handle, Label, Line, Mark, Plot, Points
from mlp.pictures.surveys import survey

MARGIN = 0.4  # around the four points, as a share of the distance between them


def plane_of(state: GateState, neuron: str, frames: int = 1) -> Plane:
    """The plane of this neuron's two inputs."""
    low, high = state.span(neuron)
    span = (low - MARGIN * (high - low), high + MARGIN * (high - low))
    x, y = ("N0", "N1") if neuron == "S" and len(state.neurons) > 1 else ("x0", "x1")
    samples = samples_for(frames) if x == "x0" else samples_for(frames) // 2  # a smaller plot
    return Plane(axis(span, x, 4), axis(span, y, 4), samples)


def grip_values(state: GateState, neuron: str) -> dict[str, tuple[Array, float]]:
    """The values that a line's two grips can take, and the ones that they have."""
    offset, angle = lines.offset_and_angle(*state.line(neuron))
    low, high = state.span(neuron)
    reach = high - low
    return {
        f"slide {neuron}": (steps(-1.1 * reach, 1.1 * reach, 0.02 * reach, offset), offset),
        f"turn {neuron}": (steps(0, 357, 3, angle), angle),
    }


def input_plane(frames: GateFrames, grips: bool) -> Plot:
    state, networks, score = frames.state, frames.networks, frames.score
    plane = plane_of(state, "N0", networks.stack[0])
    marks = plane.decision(survey(networks, plane.grid)[0])
    for neuron in state.neurons:
        if neuron != "S" or not networks.hidden:
            marks += _neuron_line(frames, neuron, plane, grips)
    marks += _four_points(state, CORNERS, [[name] for name in ROWS], 2.9)
    summary = filled(_("The four points and the boundary, with {score} right."), score=score)
    return Plot(
        marks, plane.x, plane.y, title=_("Input plane"), summary=summary,
        square=True, main=True, grow=1.5,
    )  # fmt: skip


def hidden_plane(frames: GateFrames, grips: bool) -> Plot:
    state, networks, H = frames.state, frames.networks, frames.signals[0].a
    plane = plane_of(state, "S", networks.stack[0])
    output = Network(networks.weights[1:], networks.biases[1:], output=networks.output)
    moves = np.ptp(output.parameters, axis=0).any()
    field = plane.field(survey(output if moves else output[:1], plane.grid)[0].a)
    low, high = plane.corners
    shown = np.clip(H, low + 0.05, high - 0.05)  # a point that leaves waits at the edge
    marks = [field, *_neuron_line(frames, "S", plane, grips)]
    marks += _four_points(
        state, shown, _merged_names(shown, np.ptp(plane.x.span)), 2.2, answer=True
    )
    places = {
        f"p{row}": filled("({a}, {b})", a=numbers(H[:, row, 0]), b=numbers(H[:, row, 1]))
        for row in range(4)
    }
    summary = filled(
        _("The hidden layer moves the four points to {p0}, {p1}, {p2} and {p3}."), **places
    )
    return Plot(
        marks, plane.x, plane.y, title=_("Hidden plane"), summary=summary, square=True, height=0.56
    )


def _four_points(
    state: GateState, at: Array, names: list[list[str]], size: float, answer: bool = False
) -> list[Mark]:
    return [
        Points(at[..., state.point : state.point + 1, :], "ring", size=size + 1.9, answer=answer),
        Points(at, classes=truth.outputs_of(state.gate), size=size, action="point", answer=answer),
        *(
            Label(at[..., row, :], names[row], "above", gap=0.3 * size + 0.3, answer=answer)
            for row in range(4)
        ),
    ]


def _merged_names(H: Array, width: float) -> list[list[str]]:
    """Points that land together share one label, such as "01, 10": a list of frames for each."""
    near = np.abs(H[:, :, np.newaxis] - H[:, np.newaxis]).max(axis=-1) < 0.1 * width
    bearers = np.tile(np.arange(4), (len(H), 1))  # the point whose label names each point
    for row in range(1, 4):
        has_label = bearers == np.arange(4)
        bearers[:, row] = (near[:, row] & has_label).argmax(axis=-1)
    return [
        [", ".join(compress(ROWS, frame)) for frame in (bearers == row).tolist()]
        for row in range(4)
    ]


def _neuron_line(frames: GateFrames, neuron: str, plane: Plane, grips: bool) -> list[Mark]:
    state, ink, arm = frames.state, INKS[neuron], 0.27 * float(np.ptp(plane.x.span))

    def geometry(parameters: Array) -> tuple[Array, dict[str, Array]]:
        own = parameters[:, state.indexes(neuron)]
        w, b = own[:, :2], own[:, 2] - state.threshold(neuron)
        foot, along = plane.foot(w, b)
        on_side = along[:, ::-1] * [1, -1]
        places = {
            "slide": foot,
            "turn": foot + arm * along,
            "name": foot - arm * along + 0.2 * arm * on_side,
        }
        return plane.straight_line(w, b), places

    ends, places = geometry(frames.parameters)
    trained = not grips  # the line is then where training put it, which is an answer
    marks: list[Mark] = [
        Line(ends, "solid" if neuron == "S" else "dashed", ink=ink, answer=trained),
        Label(places["name"], f"{neuron} +", ink=ink, strong=True, answer=trained),  # its on side
    ]
    labels = {
        "slide": _("Slide the line of {neuron}", neuron=neuron),
        "turn": _("Turn the line of {neuron}", neuron=neuron),
    }
    for name, (values, current) in grip_values(state, neuron).items() if grips else ():
        move = name.split()[0]
        marks.append(
            Handle(
                name, labels[move], values, current, "grip", ink=ink, at=places[move],
                track=geometry(state.swept(name, values))[1][move],
                sign="✥" if move == "slide" else "↻", along=ends if move == "slide" else None,
            )
        )  # fmt: skip
    return marks
