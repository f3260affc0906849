"""Every network has something true to show in every view, under names that suit its data."""

import numpy as np
import pytest
from sklearn.decomposition import PCA

from mlp.datasets import Dataset
from mlp.lessons import LESSONS
from mlp.lessons.train import guide, menus, projections
from mlp.lessons.train.presets import PRESETS, trained
from mlp.lessons.train.state import TrainState
from mlp.notation import plain
from mlp.pictures.data_names import class_names, feature_names, target_name
from mlp.pictures.scene import Button, Field, Line, Plot, Points
from mlp.runs.cache import SHARED
from mlp.runs.data import Data, TableShape
from mlp.runs.plans import total_epochs
from mlp.stage.packing import pack
from mlp.views.parts import Action, Stage
from tests.support.screen import PatientHost, nodes_in, opened, texts_in


def small(name, hidden, activation="tanh", **data):
    return trained(Data(rows=60, **data).named(name), hidden, activation, epochs=20)


ODD = {
    "no hidden layer": small("moons", ()),
    "extra inputs alone": small("moons", (), extras=("x2", "y2")),
    "one neuron": small("moons", (1,)),
    "one input alone": small("wave", ()),
    "one input": small("wave", (1, 6), "relu").but(layer=1),
    "a regression": small("hills", (9,), "relu"),
    "an early layer": small("spiral", (12, 5)).but(layer=1),
    "eight layers": small("circle", (5,) * 8),
    "ten classes": small("blobs", (6,), classes=10),
    "iris alone": small("iris", ()),
    "four points": small("xor_points", (8,)),
    "all zeros": small("moons", (4,)).afresh(init="zeros"),
    "untrained": small("moons", (4,)).act("reset", 0),
    "diverged": PRESETS["diverge"][1],
    "dropout": trained(Data(rows=60, validation=0.2), (1, 9, 8), epochs=20, dropout=0.7),
    "dropout with nothing to drop": trained(Data(rows=60), (), epochs=20, dropout=0.5),
    "tested": small("hills", (3,), validation=0.2).act("test", 0),
    "no test rows": small("moons", (3,), validation=0.2, test=0).act("test", 0),
}


@pytest.mark.parametrize("tab", ["train", "scores", "compare", "space", "curves", "weights"])
@pytest.mark.parametrize("name", ODD)
def test_no_view_refuses_a_network(name, tab):
    [draw] = opened(ODD[name].but(tab=tab)).scenes
    for held in ("", "epoch", "place"):
        assert nodes_in(draw(held), Plot)
        assert pack(draw(held))


def test_the_hidden_space_of_an_empty_plane_shows_the_grid():
    assert opened(TrainState().act("clear", 0).but(tab="space")).nodes(Line)


@pytest.mark.parametrize("epoch", [0, 150, None])
def test_in_the_projection_each_point_lies_on_the_side_that_the_network_chooses(epoch):
    state = trained(Data(name="spiral", rows=200), (8, 8)).but(tab="space", epoch=epoch)
    screen = opened(state)
    [space] = [plot for plot in screen.nodes(Plot) if plot.main]
    [field], [points] = nodes_in(space, Field), nodes_in(space, Points)
    across = np.linspace(*space.x.span, field.values.shape[-1])
    behind = np.interp(np.asarray(points.at)[0, :, 0], across, (field.values[0, 0] + 1) / 2)
    assert behind == pytest.approx(screen.saved[0]()(state.data.task().training.X)[:, 0], abs=0.06)
    assert "projection" in " ".join(texts_in(screen.nodes()))


def test_the_widest_directions_are_the_principal_components():
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(80, 6)) @ rng.normal(size=(6, 6))
    expected = PCA(2).fit_transform(rows)
    assert np.abs(projections.widest(rows)(rows)) == pytest.approx(np.abs(expected))


def test_the_opening_has_one_button_to_train_on_and_one_to_test():
    worded = [one.words for one in opened(TrainState()).nodes(Button) if len(one.words) > 1]
    assert worded == ["Train 500 more", "Show the test score"]


def pressed(state, label):
    actions = nodes_in(menus.method(state, PatientHost()), Action)
    return next(one for one in actions if one.label == label).update(state)


def test_the_menu_steps_forgets_and_pins_a_run_as_far_as_it_got():
    state = small("moons", (4,))
    assert pressed(state.but(epoch=7), "One epoch on").epoch == 8
    assert total_epochs(pressed(state, "One epoch on").setup.segments) == 21
    assert pressed(state, "Forget the training").setup.segments == ()
    diverged = PRESETS["diverge"][1]
    opened(diverged)
    pinned = pressed(diverged, "Pin this run to compare")
    assert 0 < total_epochs(pinned.pinned.segments) < total_epochs(diverged.setup.segments)
    assert pressed(pinned, "Unpin").pinned is None


def test_built_in_names_are_typeset_and_a_visitors_never_are():
    extras = ("x2", "xy")
    assert list(map(plain, feature_names(Data(extras=extras).task()))) == [
        "x0",
        "x1",
        "x0²",
        "x0x1",
    ]
    assert feature_names(Data().named("iris").task())[0] == "sepal length"
    rows = Dataset(
        np.eye(2)[[0, 1] * 5], np.arange(10) % 2, ("setosa", "1"), ("x", "$y_0$"), "value"
    )
    task = Data(extras=extras).named("table", TableShape.of(rows)).task_on(lambda: rows, SHARED)
    assert feature_names(task) == ["x", "$y_0$", "x²", "x·$y_0$"]
    assert (class_names(task), target_name(task)) == (["setosa", "1"], "value")


def test_each_task_begins_unsolved_and_its_own_advice_solves_it():
    advice = {
        guide.has_played: lambda s: s.act("epoch", 300),
        guide.fits_the_circle: lambda s: s.act("more", 1).act("more", 1),
        guide.stops_early: lambda s: opened(s).of(Stage)[0].act(s, "best", 0),
        guide.drops_out: lambda s: s.but(settings=s.settings.but(dropout=0.3)).act("again", 0),
        guide.is_tested: lambda s: s.act("test", 0),
    }
    for step in LESSONS["train"].steps:
        if step.check:
            assert step.check(step.state)
            assert step.check(advice[step.check](step.state)) == ""
