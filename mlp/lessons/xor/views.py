"""The XOR lesson's views."""

from functools import partial

from mlp.activations import HIDDEN
from mlp.datasets import CORNERS
from mlp.errors import N_
from mlp.gates.opening import opener
from mlp.gates.truth import GATES, XOR
from mlp.language import _
from mlp.lessons.xor import scenes
from mlp.lessons.xor.guide import STEPS
from mlp.lessons.xor.state import XorState
from mlp.pictures.names import ACTIVATION_NAMES, translated
from mlp.runs.plan_runs import Timeline
from mlp.views import controls, offers
from mlp.views.host import Host
from mlp.views.lesson import Lesson, View, staged
from mlp.views.listings import listing
from mlp.views.parts import Action, Columns, PageLink, Part, Prose, Stage


def _controls(state: XorState, host: Host) -> list[Part]:
    parts: list[Part] = [
        controls.presets(state.starts(), state, width=280),
        controls.select(_("Target"), translated(dict(enumerate(GATES))), state.gate, "gate", 160),
    ]
    if state.network.hidden:
        names = translated(ACTIVATION_NAMES, HIDDEN)
        parts.append(controls.select(_("Hidden activation"), names, state.hidden, "hidden", 150))
    if state.tab != "descent":
        label = _("Let gradient descent go on from here")
        parts.append(Action(label, XorState.descending, icon="play_arrow", plays=True))
    if not host.covered and (why := _why_it_fails(state)):
        return [*parts, Prose(why, "note")]
    return [*parts, PageLink("approximate", _("Any Boolean function"), tab="boolean")]


def _why_it_fails(state: XorState) -> str:
    if state.gate != XOR:
        return ""
    if not any(state.parameters) and state.output == "sigmoid":
        return _(
            "All zeros is stuck: no error can travel back along a zero weight, and XOR's 0s and "
            "1s cancel at the output's bias."
        )
    if not state.network.hidden:
        return _(
            "One neuron draws one straight line, and no line parts XOR's points, so it never "
            "scores 4."
        )
    return ""


def _matrices(state: XorState, work: None, host: Host) -> list[Part]:
    program, output = listing(state.network, CORNERS, host.covered)
    numbers = [Stage(partial(scenes.as_matrices, state)), *output]
    return [Columns([numbers, program], (7, 5), "small")]


def _descent(state: XorState, runs: list[Timeline], host: Host) -> list[Part]:
    return [Stage(partial(scenes.descent, state, runs[0]))]


LESSON = Lesson(
    XorState,
    title=N_("XOR"),
    heading=N_("XOR: drag a weight or a line, and everything follows"),
    about=N_("What a hidden layer does."),
    views={
        "explore": View(
            N_("Explore"), staged(scenes.explore), controls=_controls, networks=offers.own_model
        ),
        "matrices": View(
            N_("Matrices and code"), _matrices, controls=_controls, networks=offers.own_model
        ),
        "descent": View(
            N_("Gradient descent"),
            _descent,
            controls=_controls,
            work=lambda state, host: host.follow([state.descent()]),
            networks=lambda state, runs: offers.of_runs(runs, state.epoch, None),
        ),
    },
    steps=STEPS,
    opener=opener([(2, 2, 1), (2, 1)]),
)
