"""Collapse: without activations, ten layers do what one does."""

from functools import partial

from mlp.errors import N_
from mlp.language import _
from mlp.lessons.collapse import PRESETS, CollapseState
from mlp.lessons.typed import write_sizes
from mlp.model import Model
from mlp.pictures import collapse, races
from mlp.pictures.names import ACTIVATION_NAMES, translated
from mlp.ui import controls, files, shell, stage, training_controls, work

state = shell.enter(CollapseState, N_("Collapse: linear layers add up to one layer"))
tabs = {"merge": _("Merge"), "rows": _("Five rows"), "bend": _("Bend"), "train": _("Train on XOR")}

with controls.tabs(tabs, state.tab):
    if state.tab == "train":
        training_controls.your_data(state.data)
    with controls.bar():
        if state.tab == "train":
            training_controls.data_name(state.data)
            training_controls.new_weights()
            training_controls.race_options(state)
        else:
            controls.presets(_("Start from"), PRESETS, state)
            controls.text(_("Sizes"), write_sizes(state.sizes), CollapseState.typed, 220)
            controls.button(_("New numbers"), CollapseState.redrawn, icon=":material/casino:")
        if state.tab in ("rows", "bend"):
            controls.choice(
                _("Activation"), translated(ACTIVATION_NAMES, ("tanh", "relu")), state.bend, "bend"
            )

    if state.tab == "merge":
        stage.show(partial(collapse.merge, state))
    elif state.tab == "rows":
        stage.show(partial(collapse.five_rows, state))
    elif state.tab == "bend":
        stage.show(partial(collapse.bend, state))
    else:
        runs = work.follow(state.plans(work.task(state.data), state.entrants()))
        stage.show(partial(races.race, state, collapse.entrant_names(), runs))
        files.offer_runs(runs, state.epoch, collapse.entrant_names())

if state.tab != "train":
    shown = collapse.networks_shown(state)
    files.offer_one_of({name: partial(Model.plain, network) for name, network in shown.items()})
