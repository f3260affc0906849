"""Train: watch a network learn, rewind it, change it, and train on."""

from functools import partial

from mlp import examples
from mlp.errors import N_
from mlp.language import _
from mlp.lessons.train import TrainState
from mlp.lessons.train_presets import PRESETS
from mlp.model import Model
from mlp.pictures import backprop, hidden_space, restarts, train, train_details
from mlp.ui import controls, files, shell, stage, train_page, training_controls, work

state = shell.enter(TrainState, N_("Train: watch it learn, rewind it, change it"))
tabs = {
    "train": _("Train"),
    "weights": _("Weights"),
    "scores": _("Scores"),
    "space": _("Hidden space"),
    "backprop": _("Backpropagation"),
    "restarts": _("100 restarts"),
}
scenes = {
    "train": train.main,
    "weights": train_details.weights,
    "scores": train_details.scores,
    "space": hidden_space.hidden_space,
    "backprop": backprop.step_in_numbers,
}

with controls.tabs(tabs, state.tab):
    training_controls.your_data(state.data)
    bar = controls.bar()
    with bar:
        if state.tab == "backprop":
            networks = {"mazur": _("Mazur's example"), "own": _("This page's network")}
            controls.choice(_("Network"), networks, state.example, "example")
            if state.example == "own":
                last = max(len(work.task(state.data).training) - 1, 0)
                controls.whole(_("Training row"), min(state.row, last), 0, last, "row")
        else:
            controls.presets(_("Start from"), PRESETS, state, width=270, then=stage.play)
        if state.tab == "weights":
            train_page.weight_picker(state)
        elif state.tab != "backprop" or state.example == "own":
            if state.tab == "train":
                train_page.activation(state)
            else:
                training_controls.hidden_sizes(state.setup.hidden)
            training_controls.rate(state.settings.rate, "settings.rate")
            if state.tab == "restarts":
                controls.toggle(_("Other widths too"), state.by_width, "by_width")
            else:
                training_controls.new_weights()
            controls.popover(
                _("Data"), partial(train_page.data_and_view, state), ":material/scatter_plot:"
            )
            controls.popover(_("Method"), partial(train_page.method, state), ":material/settings:")

    task = work.task(state.data)
    if state.tab == "restarts":
        jobs, seconds = state.restarts(task)
        work.advance(jobs, seconds)
        with bar:
            train_page.open_member(jobs[0], shell.answers_covered())
        stage.show(
            partial(restarts.gallery, state, jobs, work.is_waiting()),
            train_page.act_on_restarts(jobs[0]),
        )
    else:
        [run] = work.follow([state.setup.plan(task, state.epoch)])
        if (state.tab, state.example) == ("backprop", "mazur"):
            files.offer(lambda: Model.plain(examples.mazur()))
        else:
            files.offer_runs([run], state.epoch)
        pinned = None
        if pin := state.shown_pin:
            [pinned] = work.follow([pin.plan(work.task(pin.data))])
        stage.show(partial(scenes[state.tab], state, run, pinned), train_page.act_on(state, run))
