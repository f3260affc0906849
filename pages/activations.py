"""Activations: tanh, ReLU and sigmoid on the same data, from the same initial weights."""

from functools import partial

import streamlit as st

from mlp.errors import N_
from mlp.language import _
from mlp.lessons.activations import COMPARED, PRESETS, ActivationsState
from mlp.pictures import activations, races
from mlp.pictures.outcomes import Outcome
from mlp.pictures.surfaces import output_surface
from mlp.ui import controls, files, shell, stage, training_controls, work

state = shell.enter(ActivationsState, N_("Activations: the same start, three different bends"))
tabs = {
    "compare": _("Side by side"),
    "functions": _("The functions"),
    "folds": _("ReLU's folds"),
    "neurons": _("Dead and saturated"),
    "surfaces": _("Surfaces"),
}

with controls.tabs(tabs, state.tab):
    if state.tab == "functions":
        stage.show(partial(activations.functions, state))
    else:
        training_controls.your_data(state.data)
        with controls.bar():
            controls.presets(_("Start from"), PRESETS, state, width=280)
            training_controls.data_name(state.data)
            if state.varies == "activations":
                training_controls.hidden_sizes(state.hidden)
            training_controls.new_weights()
            training_controls.race_options(state)

        task, entrants = work.task(state.data), state.entrants()
        if state.varies == "seeds":
            search, seconds = state.seed_search(task)
            work.advance([search], seconds)
            entrants = state.worst_and_best(search)
        names = activations.entrant_names(state, entrants)
        runs = work.follow(state.plans(task, entrants))
        if state.tab == "folds":
            runs = [runs[COMPARED.index("relu")]]
        files.offer_runs(runs, state.epoch, names if len(runs) > 1 else ())

        if state.tab == "compare":
            stage.show(partial(races.race, state, names, runs))
        elif state.tab == "folds":
            stage.show(partial(activations.fold_lines, state, runs[0]))
        elif state.tab == "neurons":
            stage.show(partial(activations.stuck_neurons, state, runs))
        elif shell.answers_covered():
            st.info(_("Which surface is made of flat pieces? Show the answers to see."))
        else:
            outcome = Outcome(task, state.data.axes, samples=61)
            for place, name, run in zip(st.columns(len(runs)), names, runs, strict=True):
                figure = output_surface(outcome, run.moment(state.epoch))
                summary = _("The output sum z of the {name} network, as a surface.", name=name)
                with place:
                    controls.chart(
                        activations.surface_title(name, run, state.epoch), figure, summary, 400
                    )
            with controls.bar():
                if state.epoch is not None:
                    controls.button(_("Go to the end of the run"), lambda s: s.but(epoch=None))
                st.caption(
                    _("The height is the output's sum z. Drag a surface to turn it.")
                    if state.data.shape.classes <= 2
                    else _("The height is the first class's sum z. Drag a surface to turn it.")
                )
