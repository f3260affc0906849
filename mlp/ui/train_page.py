"""The train page's own controls, and what its stage's buttons do beyond changing the state."""

from typing import Any, get_args

import streamlit as st

from mlp.language import _
from mlp.lessons.plans import total_epochs
from mlp.lessons.restarts import SOLVED, Restarts
from mlp.lessons.runs import Timeline
from mlp.lessons.state import Trainable
from mlp.lessons.train import RESTARTS, TrainState
from mlp.lessons.typed import read_whole
from mlp.pictures.names import ACTIVATION_NAMES, INITIALISER_NAMES, OPTIMIZER_NAMES, translated
from mlp.pictures.neuron_maps import drawn_biases
from mlp.pictures.numbers import percents
from mlp.sizes import count_params, parameter_index, parameter_place
from mlp.ui import controls, stage, training_controls

PENALTIES = (0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3)
BATCHES = (0, 1, 3, 10, 32, 128, 512)


def act_on(drawn: TrainState, run: Timeline) -> stage.Act:
    """The state alone cannot know where a run diverged, or how far it has got."""
    stopped_short = run.diverged_at or run.progress < 1 or not len(run.task.training)

    def act(state: TrainState, name: str, value: Any) -> TrainState:
        reached = int(run.epochs[-1]) if stopped_short and state.setup == drawn.setup else None
        if name == "bias":
            name, value = (
                "picked",
                dict(enumerate(drawn_biases(drawn.setup.sizes))).get(read_whole(value), 0),
            )
        after = state.act(name, value, reached)
        if name == "train":
            stage.play(total_epochs(after.setup.legs) - after.settings.epochs)
        elif name in ("lower", "again"):
            stage.play(run.edited_at if name == "lower" else 0)
        return after

    return act


def act_on_restarts(restarts: Restarts) -> stage.Act:
    def act(state: TrainState, name: str, value: Any) -> TrainState:
        if name == "member" and restarts.progress == 1:
            return state.opening(restarts, read_whole(value))
        return state.act(name, value)

    return act


def open_member(restarts: Restarts, covered: bool) -> None:
    """The keyboard's way to a tile."""
    if restarts.progress == 1:
        merits = ["?"] * RESTARTS if covered else percents(restarts.merit, SOLVED)
        names = {member: f"{member + 1}: {merit}" for member, merit in enumerate(merits)}
        controls.select(
            _("Open a start"),
            names,
            None,
            lambda state, member: state.opening(restarts, member),
            130,
        )


def activation(state: TrainState, layer: int = 0) -> None:
    """One hidden layer's activation or, with layer 0, that of them all."""
    chosen = set(state.setup.activations[layer - 1 : layer] if layer else state.setup.activations)
    label = _("Activation of layer {layer}", layer=layer) if layer else _("Activation")
    names = translated(ACTIVATION_NAMES, get_args(Trainable))
    controls.select(
        label,
        names,
        chosen.pop() if len(chosen) == 1 else None,
        lambda state, name: state.with_activation(name, layer),
        160 if layer else 125,
    )


def data_and_view(state: TrainState) -> None:
    training_controls.data_name(state.data, state.aside.has_own_plane)
    training_controls.data_options(state.data)
    with controls.bar():
        controls.toggle(_("Show test points"), state.show_test, "show_test")
        controls.toggle(_("Hard boundary"), state.hard, "hard")


def method(state: TrainState) -> None:
    settings = state.settings
    st.caption(_("These settings are for the next training, and wait until you press Train."))
    with controls.bar():
        controls.select(
            _("Optimizer"),
            translated(OPTIMIZER_NAMES),
            settings.optimizer,
            "settings.optimizer",
            140,
        )
        batches = {
            size: str(size) if size else _("all rows")
            for size in sorted({*BATCHES, settings.batch})
        }
        controls.select(_("Batch size"), batches, settings.batch, "settings.batch", 130)
        controls.amount(_("Epochs"), training_controls.EPOCHS, settings.epochs, "settings.epochs")
        controls.amount("L1", PENALTIES, settings.l1, "settings.l1")
        controls.amount("L2", PENALTIES, settings.l2, "settings.l2")
    st.caption(_("The network and the data make the run, so a change to them trains at once."))
    with controls.bar():
        if state.tab == "train":  # the other tabs have it in view
            training_controls.hidden_sizes(state.setup.hidden)
        controls.select(
            _("Initial weights"),
            translated(INITIALISER_NAMES),
            state.setup.init,
            lambda state, init: state.afresh(init=init),
        )
        controls.seed(_("Seed"), state.setup.seed, lambda state, seed: state.afresh(seed=seed))
        for layer in range(1, len(state.setup.hidden) + 1):
            activation(state, layer)


def weight_picker(state: TrainState) -> None:
    """Choose a layer and, where it is too wide to show whole, which block of it."""
    sizes = state.setup.sizes
    layer, source, neuron = parameter_place(sizes, min(state.picked or 0, count_params(sizes) - 1))
    source = min(source, sizes[layer - 1] - 1)

    def pick(state: TrainState, *place: int) -> TrainState:
        return state.but(picked=parameter_index(sizes, *place))

    controls.select(
        _("Layer"),
        {k: str(k) for k in range(1, len(sizes))},
        layer,
        lambda state, k: pick(state, k, 0, 0),
        80,
    )
    if max(sizes[layer - 1 : layer + 1]) > 8:
        controls.whole(
            _("From input"),
            source,
            0,
            sizes[layer - 1] - 1,
            lambda state, i: pick(state, layer, i, neuron),
        )
        controls.whole(
            _("To neuron"),
            neuron,
            0,
            sizes[layer] - 1,
            lambda state, j: pick(state, layer, source, j),
        )
