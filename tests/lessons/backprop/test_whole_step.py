"""A whole step gives Mazur's figures and numerical gradients, and can be checked by hand."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from mlp.errors import Problem
from mlp.lessons.backprop.one_step import OneStep, stepped
from mlp.lessons.backprop.state import BackpropState
from mlp.lessons.train import handover
from mlp.lessons.train.presets import PRESETS, trained
from mlp.losses import mean_loss
from mlp.network import split_layers
from mlp.notation import plain
from mlp.pictures.scene import Group, Handle, Label, Tabular
from mlp.runs.data import Data, TableShape
from mlp.runs.plan_runs import timeline_of
from mlp.stage.packing import pack
from mlp.views.parts import PageLink, walk
from tests.lessons.test_sums_on_screen import assert_rounds_to, check_matrices
from tests.lessons.train.test_views import ODD
from tests.support.screen import (
    PatientHost,
    cells_of,
    matrix_titled,
    nodes_in,
    numbers_in,
    opened,
    texts_in,
    words_of,
)

SMALL = BackpropState(tab="step")
MAZUR = SMALL.with_example("mazur")


def sent(train):
    [link] = [
        one for one in walk(handover.offer(train, PatientHost())) if isinstance(one, PageLink)
    ]
    return link.made(BackpropState())


def scene(state, part, layer, held=""):
    return opened(state.but(part=part, layer=layer)).scenes[0](held)


def step_of(state):
    if (one := state.shown_sent) is None:
        return OneStep.of(state)
    return OneStep.of_sent(one, timeline_of(one.run.plan(one.run.data.task(), one.epoch)), False)


WHOLE = {
    "small": SMALL,
    "Mazur": MAZUR,
    "Mazur, with biases": MAZUR.but(holds_biases=False),
    "after a step": stepped(stepped(SMALL)),
    "edited": SMALL.act("p0", "1/3").act("p6", "-12.125"),
    "deep": SMALL.with_edited(SMALL.small.resized((3, 4, 2, 4, 2)).but(activation="tanh")),
    "no hidden layer": SMALL.with_edited(SMALL.small.resized((1, 1))),
    "sent": sent(PRESETS["underfit"][1].but(epoch=5, row=7)),
    "a regression": sent(trained(Data(name="wave", rows=60), (3,), "relu", epochs=20)),
    "softmax": sent(trained(Data(name="blobs", classes=3, rows=60), (4,), epochs=3)),
}
SQUARED_SOFTMAX = Data(name="blobs", classes=3, rows=60, loss="squared_error")
ALL = WHOLE | {
    "wide": sent(trained(Data(rows=60), (8, 8), epochs=5)),
    "squared softmax": sent(trained(SQUARED_SOFTMAX, (3,), epochs=3)),
}


def test_mazurs_figures_are_shown_to_his_nine_decimals():
    outputs = matrix_titled(scene(MAZUR, "forward", 2), "A(2)")
    assert cells_of(outputs).tolist() == [["0.751365070", "0.772928465"]]
    assert any("from 0.298371109 to 0.291027774" in t for t in texts_in(scene(MAZUR, "update", 1)))
    his = {1: 0.149780716, 2: 0.199561432, 3: 0.249751144, 4: 0.299502287}
    his |= {5: 0.358916480, 6: 0.408666186, 7: 0.511301270, 8: 0.561370121}
    shown = {}
    for layer in (1, 2):
        names, new = (
            cells_of(matrix_titled(scene(MAZUR, "update", layer), t)) for t in ("his", "new")
        )
        shown |= dict(zip(map(plain, names.flat), new.flat, strict=True))
    assert shown == {f"w{number}": f"{value:.9f}" for number, value in his.items()}


def test_mazurs_edges_have_the_names_of_his_weights():
    labels = [label for label in nodes_in(scene(MAZUR, "forward", 1), Label) if label.key]
    weights = {plain(label.words): MAZUR.mazur.weights[int(label.key)] for label in labels}
    assert weights == pytest.approx({f"w{k}": 0.1 + 0.05 * (k + (k > 4)) for k in range(1, 9)})


def test_mazurs_biases_move_only_when_they_are_let_go():
    assert_allclose(stepped(MAZUR).mazur.network.biases, [[0.35, 0.35], [0.6, 0.6]])
    free = MAZUR.but(holds_biases=False)
    biases = [cells_of(matrix_titled(scene(free, "update", k), "new"))[-1] for k in (1, 2)]
    assert np.ravel(biases).tolist() == ["0.345614323", "0.345022873", "0.530750719", "0.619049118"]


def check_equations(drawn, frame=0):
    checked = 0
    for group in nodes_in(drawn, Group):
        parts = group.children
        if group.flow != "line" or len(parts) < 5 or not isinstance(parts[0], Tabular):
            continue
        if work := {"−": np.subtract, "⊙": np.multiply}.get(parts[1].words):
            worked = work(numbers_in(parts[0], frame), numbers_in(parts[2], frame))
            assert_rounds_to(worked, cells_of(parts[4], frame), parts[4].title)
        else:
            check_matrices(parts, frame)
        checked += 1
    return checked


@pytest.mark.parametrize("name", WHOLE)
def test_every_part_of_a_step_comes_out_as_shown(name):
    for part, layer in WHOLE[name].route:
        assert check_equations(scene(WHOLE[name], part, layer))


@pytest.mark.parametrize("state", [SMALL, MAZUR], ids=["small", "Mazur"])
@pytest.mark.parametrize("part", ["forward", "update"])
def test_the_sums_hold_all_through_a_drag(state, part):
    film = scene(state, part, 1, "p0")
    [handle] = [one for one in nodes_in(film, Handle) if one.name == "p0"]
    for frame in range(0, len(handle.values), 5):
        object.__setattr__(handle, "value", handle.values[frame])  # where the hand is
        assert check_equations(film, frame)


@pytest.mark.parametrize("name", ALL)
def test_every_shown_gradient_and_error_signal_is_the_numerical_one(name):
    state = ALL[name].but(holds_biases=False)
    step = step_of(state)
    parameters = step.network.parameters[0]
    up, down = (
        mean_loss(step.network.with_parameters(parameters + nudge), step.x, step.y, step.loss)
        for nudge in np.multiply.outer([1e-5, -1e-5], np.eye(len(parameters)))
    )
    for layer, Wb in enumerate(split_layers((up - down) / 2e-5, step.network.sizes), 1):
        shown = cells_of(matrix_titled(scene(state, "gradients", layer), "gradients"))
        rows, neurons = shown.shape
        assert_rounds_to(np.vstack([Wb[: rows - 1], Wb[-1]])[:, :neurons], shown, layer)
        deltas = cells_of(nodes_in(scene(state, "errors", layer), Tabular)[-1])[0, :neurons]
        assert_rounds_to(Wb[-1, :neurons], deltas, layer)  # a bias's gradient is δ


@pytest.mark.parametrize("name", ODD)
def test_any_network_from_train_goes_through_a_step(name):
    state = sent(ODD[name])
    for part, layer in state.route:
        assert pack(scene(state, part, layer))


def test_next_visits_every_part_of_every_layer_and_begins_again():
    state, seen = SMALL, []
    for _ in range(8):
        seen.append((state.part[0], state.layer))
        state = state.act("next", 0)
    assert seen == list(zip("ffeegguu", [1, 2, 2, 1, 2, 1, 2, 1], strict=True))
    assert state == SMALL


def test_the_network_on_show_is_sent_with_the_chosen_row():
    train = PRESETS["underfit"][1].but(epoch=5, row=7)
    [model] = [saved() for saved in opened(train).saved]
    rows = train.data.task().training
    [answer] = matrix_titled(scene(sent(train), "forward", 2), "A(2)").rows[0]
    assert_rounds_to(model(rows.X[7:8]), words_of(answer), "the output")


def test_a_table_that_has_gone_is_explained():
    data = Data(name="table", table=TableShape(rows=30, inputs=2, classes=2))
    state = SMALL.but(example="sent", sent={"run": {"data": data}})
    assert any("no longer here" in said for said in opened(state).prose)


@pytest.mark.parametrize(("field", "text"), [("x", "1"), ("x", "1 two"), ("y", "2"), ("y", "")])
def test_a_row_that_does_not_fit_is_refused(field, text):
    with pytest.raises(Problem):
        SMALL.small.with_row(field, text)


@pytest.mark.parametrize("text", ["0.5, −2", "0,5; -2", "1/2 -2"])
def test_a_row_is_read_however_it_is_parted(text):
    assert SMALL.small.with_row("x", text).x == (0.5, -2)
