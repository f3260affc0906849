"""The controls above each of the train page's views."""

from contextlib import suppress
from functools import partial
from typing import get_args

from mlp.errors import Problem
from mlp.language import _
from mlp.lessons.train.presets import PRESETS
from mlp.lessons.train.state import RESTARTS, TrainState
from mlp.pictures.names import ACTIVATION_NAMES, INITIALISER_NAMES, OPTIMIZER_NAMES, translated
from mlp.pictures.numbers import percents
from mlp.runs.restarts import SOLVED
from mlp.sizes import count_params, parameter_index, parameter_place
from mlp.states.base import Trainable
from mlp.views import controls, training
from mlp.views.host import Host
from mlp.views.parts import Bar, Control, Menu, Part, Prose

PENALTIES = (0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3)
BATCHES = (0, 1, 3, 10, 32, 128, 512)


def for_overview(state: TrainState, host: Host) -> list[Part]:
    return [_presets(state), _activation(state), *_run(state, host, training.new_weights())]


def for_details(state: TrainState, host: Host) -> list[Part]:
    return [_presets(state), _sizes(state), *_run(state, host, training.new_weights())]


def for_weights(state: TrainState, host: Host) -> list[Part]:
    """Choose a layer and, where it is too wide to show whole, which block of it."""
    sizes = state.setup.sizes
    layer, source, neuron = parameter_place(sizes, min(state.picked or 0, count_params(sizes) - 1))
    inputs, neurons = sizes[layer - 1 : layer + 1]
    source, layers = min(source, inputs - 1), {k: str(k) for k in range(1, len(sizes))}

    def pick(state: TrainState, *place: int) -> TrainState:
        return state.but(picked=parameter_index(sizes, *place))

    block = [
        controls.whole(
            _("From input"), source, 0, inputs - 1, lambda s, i: pick(s, layer, i, neuron)
        ),
        controls.whole(
            _("To neuron"), neuron, 0, neurons - 1, lambda s, j: pick(s, layer, source, j)
        ),
    ]
    return [
        _presets(state),
        controls.select(_("Layer"), layers, layer, lambda s, k: pick(s, k, 0, 0), 80),
        *(block if max(inputs, neurons) > 8 else []),
    ]


def for_backprop(state: TrainState, host: Host) -> list[Part]:
    networks = {"mazur": _("Mazur's example"), "own": _("This page's network")}
    parts: list[Part] = [controls.choice(_("Network"), networks, state.example, "example")]
    if state.example == "mazur":
        return parts
    with suppress(Problem):  # the table has gone, and the view says so
        last = max(len(host.task(state.data).training) - 1, 0)
        parts.append(controls.whole(_("Training row"), min(state.row, last), 0, last, "row"))
    return [*parts, _sizes(state), *_run(state, host, training.new_weights())]


def for_restarts(state: TrainState, host: Host) -> list[Part]:
    by_width = controls.toggle(_("Other widths too"), state.by_width, "by_width")
    parts: list[Part] = [_presets(state), _sizes(state), *_run(state, host, by_width)]
    with suppress(Problem):  # there are none, and the view says why
        restarts = state.restarts(host.task(state.data))[0][0]
        if restarts.progress == 1:  # this list is the keyboard's way to a tile
            merits = ["?"] * RESTARTS if host.covered else percents(restarts.merit, SOLVED)
            names = {member: f"{member + 1}: {merit}" for member, merit in enumerate(merits)}
            opened = partial(TrainState.opening, restarts=restarts)
            parts.append(
                controls.select(
                    _("Open a start"), names, None, lambda s, k: opened(s, member=k), 130
                )
            )
    return parts


def _presets(state: TrainState) -> Control:
    """The visitor's own pin stays, so that a preset can be compared with their run."""
    presets = PRESETS
    if all(state.pinned != preset.pinned for name, preset in PRESETS.values()):
        presets = {
            key: (name, preset.but(pinned=preset.pinned or state.pinned))
            for key, (name, preset) in PRESETS.items()
        }
    return controls.presets(presets, state, width=270, plays=True)


def _sizes(state: TrainState) -> Control:
    return training.hidden_sizes(state.setup.hidden)


def _run(state: TrainState, host: Host, between: Part) -> list[Part]:
    return [
        training.rate(state.settings.rate, "settings.rate"),
        between,
        Menu(_("Data"), "scatter_plot", partial(_data, state, host)),
        Menu(_("Method"), "settings", partial(_method, state)),
    ]


def _activation(state: TrainState, layer: int = 0) -> Control:
    """One hidden layer's activation or, with layer 0, that of them all."""
    chosen = set(state.setup.activations[layer - 1 : layer] if layer else state.setup.activations)
    return controls.select(
        _("Activation of layer {layer}", layer=layer) if layer else _("Activation"),
        translated(ACTIVATION_NAMES, get_args(Trainable)),
        chosen.pop() if len(chosen) == 1 else None,
        lambda state, name: state.with_activation(name, layer),
        160 if layer else 125,
    )


def _data(state: TrainState, host: Host) -> list[Part]:
    looks = [
        controls.toggle(_("Show test points"), state.show_test, "show_test"),
        controls.toggle(_("Hard boundary"), state.hard, "hard"),
    ]
    name = training.data_name(state.data, host, state.aside.has_own_plane)
    return [name, *training.data_options(state.data, host), Bar(looks)]


def _method(state: TrainState) -> list[Part]:
    settings, setup = state.settings, state.setup
    optimizers, inits = translated(OPTIMIZER_NAMES), translated(INITIALISER_NAMES)
    batches = {n: str(n) if n else _("all rows") for n in sorted({*BATCHES, settings.batch})}
    waiting = [
        controls.select(_("Optimizer"), optimizers, settings.optimizer, "settings.optimizer", 135),
        controls.select(_("Batch size"), batches, settings.batch, "settings.batch", 120),
        controls.amount(_("Epochs"), training.EPOCHS, settings.epochs, "settings.epochs", 105),
        controls.amount("L1", PENALTIES, settings.l1, "settings.l1", 100),
        controls.amount("L2", PENALTIES, settings.l2, "settings.l2", 100),
    ]
    at_once = [
        *([_sizes(state)] if state.tab == "train" else []),  # the other tabs have it in view
        controls.select(_("Initial weights"), inits, setup.init, lambda s, x: s.afresh(init=x)),
        controls.seed(_("Seed"), setup.seed, lambda s, seed: s.afresh(seed=seed)),
        *(_activation(state, layer) for layer in range(1, len(setup.hidden) + 1)),
    ]
    return [
        Prose(
            _("These settings are for the next training, and wait until you press Train."), "note"
        ),
        Bar(waiting),
        Prose(
            _("The network and the data make the run, so a change to them trains at once."), "note"
        ),
        Bar(at_once),
    ]
