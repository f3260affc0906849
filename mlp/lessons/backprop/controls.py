"""The controls above each of the backprop page's views."""

from contextlib import suppress
from functools import partial
from typing import get_args

from mlp.errors import Problem
from mlp.language import _
from mlp.lessons.backprop.depth import SHOWN_HE
from mlp.lessons.backprop.examples import MAZUR, MOST_SIZES, WIDEST, Example
from mlp.lessons.backprop.one_step import stepped
from mlp.lessons.backprop.state import MOST_DEPTH, BackpropState, DeepActivation
from mlp.pictures.names import ACTIVATION_NAMES, translated
from mlp.pictures.numbers import in_full
from mlp.states.base import Trainable
from mlp.states.typed import read_sizes, write_sizes
from mlp.theory.depth import GLOROT
from mlp.views import controls, training
from mlp.views.host import Host
from mlp.views.parts import Action, Bar, Control, Menu, Part

RATES = (0.01, 0.03, 0.1, 0.5, 1, 3, 10)


def for_tiny(state: BackpropState, host: Host) -> list[Part]:
    options = {1: _("One answer"), 2: _("Two answers")}
    return [controls.choice(_("Network"), options, state.outputs, "outputs")]


def for_step(state: BackpropState, host: Host) -> list[Part]:
    names = {"small": _("A small network"), "mazur": _("Matt Mazur's example")}
    names |= {"sent": _("Your network from Train")} if state.sent else {}
    parts: list[Part] = [
        controls.select(_("Example"), names, state.example, BackpropState.with_example, 210),
        controls.toggle(_("Hold the biases"), state.holds_biases, "holds_biases"),
    ]
    if sent := state.shown_sent:
        with suppress(Problem):  # the table has gone, and the view says so
            last = max(len(host.task(sent.run.data).training) - 1, 0)
            parts.append(
                controls.whole(_("Training row"), min(sent.row, last), 0, last, "sent.row")
            )
        return parts
    edit = Menu(_("Edit"), "edit", partial(_editing, state))
    return [*parts, edit, Action(_("Take the step"), stepped)]


def _editing(state: BackpropState) -> list[Part]:
    example, field, is_mazurs = state.edited, state.example, state.example == "mazur"

    def resized(state: BackpropState, text: str) -> BackpropState:
        sizes = read_sizes(text, MOST_SIZES, WIDEST)
        return state.with_edited(state.edited.resized(sizes))

    def numbers(label: str, name: str) -> Control:
        text = "; ".join(in_full(getattr(example, name), 0))
        return controls.text(
            label, text, lambda s, new: s.with_edited(s.edited.with_row(name, new))
        )

    activations = translated(ACTIVATION_NAMES, get_args(Trainable))
    shape = [
        controls.text(_("Sizes"), write_sizes(example.sizes), resized, 120),
        controls.select(_("Activation"), activations, example.activation, "small.activation", 125),
    ]
    rate = controls.amount(_("Learning rate"), RATES, example.rate, f"{field}.rate", 120)
    again = Action(_("Start again"), lambda s: s.with_edited(MAZUR if is_mazurs else Example()))
    return [
        *[Bar(shape)] * (not is_mazurs),
        Bar([numbers(_("Inputs"), "x"), numbers(_("Targets"), "y")]),
        Bar([rate, again]),
    ]


def _activation(state: BackpropState) -> Control:
    names = translated(ACTIVATION_NAMES, get_args(DeepActivation))
    return controls.choice(_("Activation"), names, state.activation, "activation")


def _equal(state: BackpropState) -> Control:
    return controls.toggle(_("Equal weights"), state.equal, "equal")


def for_depth(state: BackpropState, host: Host) -> list[Part]:
    train = Action(
        _("Train this network"), lambda s: s.but(tab="learn", epoch=None), primary=True, plays=True
    )
    return [_activation(state), _equal(state), train]


def for_training(state: BackpropState, host: Host) -> list[Part]:
    scales = {scale: f"{scale:g}" for scale in sorted({0.5, GLOROT, SHOWN_HE, 2, 4, state.scale})}
    scales |= {GLOROT: f"{GLOROT:g} (Glorot)", SHOWN_HE: f"{SHOWN_HE:g} (He)"}
    method = [training.rate(state.rate, "rate"), _equal(state)]
    return [
        _activation(state),
        controls.amount(_("Depth"), range(1, MOST_DEPTH + 1), state.depth, "depth", 80),
        controls.select(_("Initial scale"), scales, state.scale, "scale", 130),
        Menu(_("Settings"), "settings", lambda: [Bar(method)]),
    ]
