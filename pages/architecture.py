"""Architecture: layers and their shapes, one forward pass, and the same network as code."""

from functools import partial

import streamlit as st

from mlp.activations import ACTIVATIONS, HIDDEN
from mlp.errors import N_
from mlp.exchange.blackboard import classifier_code
from mlp.language import _
from mlp.lessons.architecture import MOST_NEURONS, MOST_ROWS, PRESETS, ArchitectureState
from mlp.lessons.typed import write_sizes
from mlp.pictures import architecture
from mlp.pictures.names import ACTIVATION_NAMES, INITIALISER_NAMES, translated
from mlp.ui import controls, files, listings, shell, stage

state = shell.enter(ArchitectureState, N_("Architecture: layers, shapes and the forward pass"))
tabs = {
    "shapes": _("Shapes"),
    "forward": _("Forward pass"),
    "code": _("Code"),
    "scikit": "scikit-learn",
}


def layers_and_weights() -> None:
    with controls.bar():
        for layer, name in enumerate(state.activations, 1):
            names = translated(
                ACTIVATION_NAMES, ACTIVATIONS if layer == len(state.activations) else HIDDEN
            )
            label = _("Activation of layer {layer}", layer=layer)
            controls.select(label, names, name, lambda s, name, k=layer: s.with_activation(k, name))  # type: ignore[misc]
    with controls.bar():
        controls.select(
            _("Initial weights"),
            translated(INITIALISER_NAMES),
            state.init,
            lambda s, init: s.redrawn(init=init),
        )
        controls.seed(_("Seed"), state.seed, lambda s, seed: s.redrawn(seed=seed))
        controls.whole(_("Examples in X"), state.rows, 1, MOST_ROWS, "rows")


with controls.tabs(tabs, state.tab):
    with controls.bar():
        if state.tab == "scikit":
            controls.text(
                "hidden_layer_sizes",
                str(state.sizes[1:-1]),
                lambda s, text: s.as_classifier(hidden=text),
                220,
            )
            controls.whole(
                _("Features"),
                state.sizes[0],
                1,
                MOST_NEURONS,
                lambda s, n: s.as_classifier(features=n),
                150,
            )
            controls.whole(
                _("Classes"),
                state.classes,
                2,
                MOST_NEURONS,
                lambda s, n: s.as_classifier(classes=n),
                150,
            )
        else:
            controls.presets(_("Start from"), PRESETS, state, width=290)
            controls.text(_("Sizes"), write_sizes(state.sizes), ArchitectureState.typed)
            conventions = {"columns": _("a column of W"), "rows": _("a row of W")}
            controls.choice(_("Each neuron has"), conventions, state.convention, "convention")
            if state.tab == "code":
                controls.choice(
                    _("Written with"),
                    {"numpy": "NumPy", "layers": _("Layer objects")},
                    state.code,
                    "code",
                )
            controls.popover(_("Layers and weights"), layers_and_weights, ":material/settings:")

    if state.tab == "shapes":
        stage.show(partial(architecture.shapes, state))
    elif state.tab == "forward":
        stage.show(partial(architecture.forward, state))
    elif state.tab == "code":
        listings.show(
            state.network,
            state.X,
            st.columns([5, 2]),
            state.convention == "rows",
            state.code == "layers",
        )
    else:
        code, shapes = st.columns([6, 5], gap="medium")
        code.code(classifier_code(state.as_classifier().sizes, state.activations), wrap_lines=True)
        with shapes:
            stage.show(partial(architecture.classifier, state))

files.offer(lambda: (state.as_classifier() if state.tab == "scikit" else state).model)
