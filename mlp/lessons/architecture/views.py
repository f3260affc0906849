"""The architecture lesson's views."""

from collections.abc import Callable
from functools import partial
from typing import Any

from mlp.activations import ACTIVATIONS, HIDDEN
from mlp.errors import N_
from mlp.exchange.blackboard import classifier_code
from mlp.exchange.opening import Opener, for_raw_values, require_within, suited
from mlp.exchange.pasted_activations import Activations
from mlp.language import _
from mlp.lessons.architecture import scenes
from mlp.lessons.architecture.guide import STEPS
from mlp.lessons.architecture.state import (
    MOST_LAYERS,
    MOST_ROWS,
    PRESETS,
    WIDEST_LAYER,
    ArchitectureState,
)
from mlp.model import Model
from mlp.pictures.names import ACTIVATION_NAMES, INITIALISER_NAMES, translated
from mlp.states.typed import write_sizes
from mlp.views import controls, offers
from mlp.views.host import Host
from mlp.views.lesson import Lesson, View, staged
from mlp.views.listings import listing
from mlp.views.parts import Bar, Code, Columns, Control, Menu, Part, Stage


def _controls(state: ArchitectureState, host: Host) -> list[Part]:
    conventions = {"columns": _("a column of W"), "rows": _("a row of W")}
    parts: list[Part] = [
        controls.presets(PRESETS, state, width=290),
        controls.text(_("Sizes"), write_sizes(state.sizes), ArchitectureState.typed),
        controls.choice(_("Each neuron has"), conventions, state.convention, "convention"),
    ]
    if state.tab == "code":
        ways = {"numpy": "NumPy", "layers": _("Layer objects")}
        parts.append(controls.choice(_("Written with"), ways, state.code, "code"))
    return [*parts, Menu(_("Layers and weights"), "settings", partial(_layers_and_weights, state))]


def _layers_and_weights(state: ArchitectureState) -> list[Part]:
    inits = translated(INITIALISER_NAMES)
    weights = [
        controls.select(_("Initial weights"), inits, state.init, lambda s, x: s.redrawn(init=x)),
        controls.seed(_("Seed"), state.seed, lambda s, seed: s.redrawn(seed=seed)),
        controls.whole(_("Examples in X"), state.rows, 1, MOST_ROWS, "rows"),
    ]
    return [Bar([_activation(state, layer) for layer in range(1, len(state.sizes))]), Bar(weights)]


def _activation(state: ArchitectureState, layer: int) -> Control:
    return controls.select(
        _("Activation of layer {layer}", layer=layer),
        translated(ACTIVATION_NAMES, ACTIVATIONS if layer == len(state.activations) else HIDDEN),
        state.activations[layer - 1],
        lambda state, name: state.with_activation(layer, name),
    )


def _code(state: ArchitectureState, work: object, host: Host) -> list[Part]:
    by_rows, as_layers = state.convention == "rows", state.code == "layers"
    program_and_output = listing(state.network, state.X, host.covered, by_rows, as_layers)
    return [Columns(program_and_output, (5, 2), "small")]


def _classifier_controls(state: ArchitectureState, host: Host) -> list[Part]:
    def setting(name: str) -> Callable[[ArchitectureState, Any], ArchitectureState]:
        return lambda state, value: state.as_classifier(**{name: value})

    return [
        controls.text("hidden_layer_sizes", str(state.sizes[1:-1]), setting("hidden"), 220),
        controls.whole(_("Features"), state.sizes[0], 1, WIDEST_LAYER, setting("features"), 150),
        controls.whole(_("Classes"), state.classes, 2, WIDEST_LAYER, setting("classes"), 150),
    ]


def _classifier(state: ArchitectureState, work: None, host: Host) -> list[Part]:
    code = Code(classifier_code(state.as_classifier().sizes, state.activations), wraps=True)
    return [Columns([[code], [Stage(partial(scenes.classifier, state))]], (6, 5))]


def _open(state: ArchitectureState, model: Model, *data: object) -> ArchitectureState:
    require_within(model, MOST_LAYERS - 1, WIDEST_LAYER)
    return state.with_network(for_raw_values(model))


def _activations(state: ArchitectureState, outputs: int) -> Activations:
    *hidden, output = state.activations
    return suited(hidden, output, outputs == state.sizes[-1], outputs)


_view = partial(View, controls=_controls, networks=offers.own_model)

LESSON = Lesson(
    ArchitectureState,
    title=N_("Architecture"),
    heading=N_("Architecture: layers, shapes and the forward pass"),
    about=N_("Layers, shapes and one forward pass."),
    views={
        "shapes": _view(N_("Shapes"), staged(scenes.shapes)),
        "forward": _view(N_("Forward pass"), staged(scenes.forward)),
        "code": _view(N_("Code"), _code),
        "scikit": View(
            "scikit-learn",
            _classifier,
            controls=_classifier_controls,
            networks=lambda state, work: offers.own_model(state.as_classifier(), work),
        ),
    },
    steps=STEPS,
    opener=Opener(_open, _activations),
)
