"""Start: one neuron solves AND and OR, fails XOR, and so the lessons begin."""

from functools import partial

import streamlit as st

from mlp.errors import N_
from mlp.language import _
from mlp.lessons import gates
from mlp.lessons.xor import StartState
from mlp.pictures import xor
from mlp.ui import controls, files, navigation, shell, stage

state = shell.enter(StartState, N_("One neuron draws one line. How far does that go?"))
neuron, lessons = st.columns([3, 1], gap="medium")

with neuron:
    with controls.bar():
        targets = {gate: gates.GATES[gate] for gate in (gates.AND, gates.OR, gates.XOR, state.gate)}
        controls.choice(_("Target"), targets, state.gate, "gate")
        if state.gate == gates.XOR and not shell.answers_covered():
            st.markdown(
                _(
                    "Try as you like: no line gets all four. That is why networks have hidden "
                    "layers."
                )
            )
        elif state.score < 4 or shell.answers_covered():
            st.markdown(_("Drag the line until only the blue circles lie on the blue side."))
        else:
            st.markdown(_("Solved. Now try the next target."))
    stage.show(partial(xor.start, state))
    files.offer(lambda: state.model)

with lessons:
    st.subheader(_("The lessons"), anchor=False)
    for page, about in {
        "architecture": _("Layers, shapes and one forward pass."),
        "xor": _("What a hidden layer does."),
        "activations": _("tanh, ReLU and sigmoid, side by side."),
        "collapse": _("Why more linear layers add nothing."),
        "train": _("Watch a network learn, and rewind it."),
        "approximate": _("One hidden layer can fit almost anything."),
        "practice": _("Questions without end, marked at once."),
    }.items():
        with st.container(gap=None, key=f"lesson-{page}"):
            navigation.link(page, icon=":material/arrow_forward:")
            st.caption(about)
