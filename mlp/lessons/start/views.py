"""The start page: one neuron to drag, beside the list of lessons."""

from functools import partial

from mlp.errors import N_
from mlp.gates import truth
from mlp.gates.opening import opener
from mlp.gates.panels import diagram, frames_for, slider, sums, truth_table, verdict
from mlp.gates.planes import input_plane
from mlp.language import _
from mlp.lessons.start.guide import STEPS
from mlp.lessons.start.state import StartState
from mlp.pictures.scene import Panel, Tabular, column, row
from mlp.views import controls, offers
from mlp.views.host import Host
from mlp.views.lesson import Lesson, View
from mlp.views.parts import Bar, Columns, Contents, Part, Prose, Stage


def scene(state: StartState, held: str) -> Panel:
    frames = frames_for(state, held)
    sliders = Tabular([[slider(frames, name, "") for name in state.names]], "grid")
    return row(
        input_plane(frames, grips=True),
        column(diagram(frames), sliders, sums(frames), truth_table(frames), verdict(frames)),
    )


def _advice(state: StartState, covered: bool) -> str:
    if state.gate == truth.XOR and not covered:
        return _("Try as you like: no line gets all four. That is why networks have hidden layers.")
    if state.score < 4 or covered:
        return _("Drag the line until only the blue circles lie on the blue side.")
    return _("Solved. Now try the next target.")


def _body(state: StartState, work: None, host: Host) -> list[Part]:
    targets = {gate: truth.GATES[gate] for gate in (truth.AND, truth.OR, truth.XOR, state.gate)}
    target = controls.choice(_("Target"), targets, state.gate, "gate")
    neuron: list[Part] = [
        Bar([target, Prose(_advice(state, host.covered))]),
        Stage(partial(scene, state)),
    ]
    return [Columns([neuron, [Prose(_("The lessons"), "heading"), Contents()]], (3, 1))]


LESSON = Lesson(
    StartState,
    title=N_("Start"),
    heading=N_("One neuron draws one line. How far does that go?"),
    about="",
    views={"explore": View("", _body, networks=offers.own_model)},
    steps=STEPS,
    opener=opener([(2, 1)]),
)
