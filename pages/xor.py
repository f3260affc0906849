"""XOR: one neuron draws one line, and two hidden neurons move the points until one is enough."""

from functools import partial

import streamlit as st

from mlp.activations import HIDDEN
from mlp.datasets import CORNERS
from mlp.errors import N_
from mlp.language import _
from mlp.lessons.gates import GATES, XOR
from mlp.lessons.xor import XorState
from mlp.pictures import xor
from mlp.pictures.names import ACTIVATION_NAMES, translated
from mlp.ui import controls, files, listings, navigation, shell, stage, work

state = shell.enter(XorState, N_("XOR: drag a weight or a line, and everything follows"))
tabs = {
    "explore": _("Explore"),
    "matrices": _("Matrices and code"),
    "descent": _("Gradient descent"),
}

with controls.tabs(tabs, state.tab):
    with controls.bar():
        controls.presets(_("Start from"), state.starts(), state, width=280)
        controls.select(_("Target"), translated(dict(enumerate(GATES))), state.gate, "gate", 160)
        if state.network.hidden:
            names = translated(ACTIVATION_NAMES, HIDDEN)
            controls.select(_("Hidden activation"), names, state.hidden, "hidden", 150)
        if state.tab != "descent":
            stage.play_button(_("Let gradient descent go on from here"), XorState.descending)
        may_explain = state.gate == XOR and not shell.answers_covered()
        if may_explain and not any(state.parameters) and state.output == "sigmoid":
            st.caption(
                _(
                    "All zeros is stuck: no error can travel back along a zero weight, and XOR's "
                    "0s and 1s cancel at the output's bias."
                )
            )
        elif may_explain and not state.network.hidden:
            st.caption(
                _(
                    "One neuron draws one straight line, and no line parts XOR's points, so it "
                    "never scores 4."
                )
            )
        else:
            navigation.link_to_tab(
                "approximate", "boolean", _("Any Boolean function"), ":material/arrow_forward:"
            )

    if state.tab == "explore":
        stage.show(partial(xor.explore, state))
    elif state.tab == "matrices":
        numbers, code = st.columns([7, 5])
        with numbers:
            stage.show(partial(xor.as_matrices, state))
        listings.show(state.network, CORNERS, (code, numbers))
    else:
        [timeline] = work.follow([state.descent()])
        stage.show(partial(xor.descent, state, timeline))
        files.offer_runs([timeline], state.epoch)

if state.tab != "descent":
    files.offer(lambda: state.model)
