"""The XOR lesson's scenes."""

from mlp.datasets import CORNERS
from mlp.gates.frames import GateFrames
from mlp.gates.panels import diagram, frames_for, handles, sums, truth_table, verdict
from mlp.gates.planes import hidden_plane, input_plane
from mlp.language import _
from mlp.lessons.xor.state import XorState
from mlp.pictures import timelines
from mlp.pictures.forward import ForwardPass
from mlp.pictures.matrices import Editable
from mlp.pictures.scene import Button, Panel, column, line, row
from mlp.runs.plan_runs import Timeline


def explore(state: XorState, held: str) -> Panel:
    frames = frames_for(state, held)
    planes = [hidden_plane(frames, grips=True)] if frames.networks.hidden else []
    return row(
        input_plane(frames, grips=True),
        column(diagram(frames), handles(frames), sums(frames), grow=1.35),
        column(*planes, truth_table(frames), verdict(frames)),
    )


def as_matrices(state: XorState, held: str) -> Panel:
    """All four rows at once, a layer at a time."""
    passed = ForwardPass(Editable(state.network, held), CORNERS)
    return column(
        *(passed.product(layer) for layer in range(1, len(state.network.sizes))), large=True
    )


def descent(state: XorState, timeline: Timeline, held: str) -> Panel:
    epochs = timelines.shown_epochs([timeline], state.epoch, held)
    ended = tuple(timeline.networks[-1].parameters.tolist())  # the hidden plane must hold these
    networks = timeline.networks[timelines.frames(timeline, epochs)]
    frames = GateFrames(state.model_copy(update={"parameters": ended}), networks)
    loss = timelines.Curve(_("training"), "ink", timeline, timeline.training)
    planes = [hidden_plane(frames, grips=False)] if networks.hidden else []
    middle = column(
        timelines.handle([timeline], epochs, state.point),
        diagram(frames, trained=True),
        timelines.loss_chart([loss], epochs, 0.36),
        line(Button(_("Keep these weights"), "keep", look="primary")),
        grow=1.35,
    )
    return row(
        input_plane(frames, grips=False),
        middle,
        column(*planes, truth_table(frames, buttons=False), verdict(frames)),
    )
