from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlp.errors import Problem
from mlp.exchange.network_files import read_network
from mlp.exchange.opening import OtherNames, nameless
from mlp.exchange.pasted import read_paste
from mlp.exchange.saved_data import read_data, write_with_data
from mlp.lessons import LESSONS
from mlp.lessons.activations.state import ActivationsState
from mlp.lessons.architecture.state import ArchitectureState
from mlp.lessons.collapse.state import CollapseState
from mlp.lessons.start.state import StartState
from mlp.lessons.train.state import TrainState
from mlp.lessons.xor.state import XorState
from mlp.model import Model, Scaling
from mlp.network import Network
from mlp.runs.data import NAMES, Data

RAW = np.random.default_rng(0).normal(size=(20, 2)) * 30
REGRESSION = TrainState().with_data(Data(name="hills"))


def opened(state, *more, **named):
    return LESSONS[state.PAGE].opened(state, *more, **named)


def activations_for(state, outputs):
    return LESSONS[state.PAGE].opener.activations(state, outputs)


def scaled(sizes, hidden="tanh", output="sigmoid", seed=0):
    rng = np.random.default_rng(seed)
    model = Model.plain(Network.random(sizes, hidden, output, "normal", seed))
    inputs, outputs = (
        Scaling(rng.normal(size=size) * 10, rng.uniform(0.1, 50, size))
        for size in (sizes[0], sizes[-1])
    )
    model = replace(model, scaling=inputs)
    return replace(model, target_scaling=outputs) if output == "linear" else model


def model_on(state):
    if isinstance(state, TrainState):
        task = state.data.task()
        return task.model(state.setup.plan(task).start)
    return state.model


@pytest.mark.parametrize(
    ("state", "shape"),
    [
        (StartState(), ([2, 1],)),
        (XorState(), ([2, 2, 1], "relu", "linear")),
        (ArchitectureState(), ([2, 5, 4, 3], "leaky_relu", "softmax")),
        (ArchitectureState(), ([2, 2], "tanh", "linear")),
        (CollapseState(), ([2, 3, 2], "linear", "linear")),
        (TrainState(), ([2, 6, 1],)),
        (REGRESSION, ([2, 6, 1], "relu", "linear")),
    ],
)
@given(seed=st.integers(0, 10**6))
def test_a_page_predicts_what_the_file_did_from_raw_values(state, shape, seed):
    model = scaled(*shape, seed=seed)
    np.testing.assert_allclose(model_on(opened(state, model))(RAW), model(RAW), atol=1e-8)


@pytest.mark.parametrize("name", NAMES)
def test_a_file_from_train_brings_its_data_and_its_very_weights(name):
    data = Data(noise=0.2, seed=4, extras=("sin_y", "x2")).named(name)
    model = data.task().model(data.network((3,), "relu", "normal", 1))
    file = write_with_data(model, data)
    state = opened(TrainState(), read_network(file), read_data(file))
    assert state.data == data
    assert state.setup.weights == tuple(model.network.parameters)
    assert state.setup.segments == ()


def test_train_takes_over_the_extra_inputs():
    model = replace(scaled([3, 2, 1]), inputs=("x", "y"), extras=("xy",))
    np.testing.assert_allclose(model_on(opened(TrainState(), model))(RAW), model(RAW), atol=1e-9)


IRIS = TrainState().with_data(Data().named("iris"))
ON_IRIS = IRIS.data.task().model(IRIS.data.network((3,), "tanh", "normal", 1))


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ({"inputs": tuple("abcd")}, "trained on .a, b, c, d., but .* has .sepal_length, "),
        ({"labels": ("cat", "dog", "hen")}, "trained on .cat, dog, hen., but .* has .setosa, "),
        ({"target": "colour"}, "trained on .colour., but .* has .species"),
    ],
)
def test_a_network_from_other_columns_opens_only_once_its_names_are_given_up(names, cause):
    model = replace(ON_IRIS, **names)
    with pytest.raises(OtherNames, match=cause):
        opened(IRIS, model)
    assert opened(IRIS, nameless(model)).setup.weights == tuple(model.network.parameters)


def test_capitals_and_spaces_do_not_make_a_name_another():
    inputs = tuple(name.replace("_", " ").title() for name in ON_IRIS.inputs)
    assert opened(IRIS, replace(ON_IRIS, inputs=inputs)) == opened(IRIS, ON_IRIS)


@pytest.mark.parametrize(
    ("state", "sizes", "activations"),
    [
        (ArchitectureState(), [4, 5, 3], ("tanh", "softmax")),
        (CollapseState(), [2, 3, 1], ("linear", "linear")),
        (REGRESSION, [2, 3, 1], ("tanh", "linear")),
        (IRIS.with_activation("relu"), [4, 5, 3], ("relu", "softmax")),
        (XorState(hidden="step", output="step"), [2, 2, 1], ("step", "step")),
    ],
)
def test_a_paste_opens_with_the_activations_that_suit_the_page(state, sizes, activations):
    network = Network.random(sizes)
    text, usual = f"{network.weights}\n{network.biases}", partial(activations_for, state)
    [reading] = read_paste(text, usual=usual).readings
    assert model_on(opened(state, reading.model)).network.activations == activations


def test_damaged_data_in_a_file_is_refused():
    file = write_with_data(scaled([2, 1]), Data(rows=321)).replace(b": 321", b": -1")
    with pytest.raises(Problem, match="data"):
        read_data(file)


@pytest.mark.parametrize(
    ("state", "model", "cause"),
    [
        (StartState(), scaled([2, 2, 1]), "only these sizes: 2-1"),
        (XorState(), scaled([8, 1]), "is 8-1"),  # nine parameters, as 2-2-1 has
        (CollapseState(), scaled([2, 2, 2]), "all linear"),
        (CollapseState(), scaled([2, 2, 2], "linear"), "must end in linear"),
        (CollapseState(), scaled([2, 9, 2], "linear", "linear"), "10 layers of 8"),
        (TrainState(), scaled([2, 2, 1], "step"), "step activation"),
        (TrainState(), scaled([4, 2, 1]), "4 → 1.*2 → 1"),
        (REGRESSION, scaled([2, 2, 1]), "must end in linear"),
        (TrainState(), replace(scaled([2, 1]), labels=("1", "0")), "order 1, 0"),
        (XorState(), replace(scaled([2, 1], output="tanh"), labels=("a", "b")), "output of 0"),
        (ActivationsState(), scaled([2, 4, 1]), "its own networks"),
        (XorState(), replace(scaled([3, 1]), inputs=("a", "b"), extras=("xy",)), "a·b"),
        (
            XorState(),
            replace(scaled([2, 1]), target_scaling=Scaling(RAW[0, :1], np.ones(1))),
            "after sigmoid",
        ),
        (XorState(), replace(scaled([2, 1]), scaling=Scaling(RAW[0], np.full(2, 1e-9))), "beyond"),
        (
            XorState(),
            replace(scaled([2, 1]), scaling=Scaling(RAW[0], np.full(2, 5e-324))),
            "beyond",
        ),
    ],
)
def test_a_network_that_does_not_fit_is_refused_with_the_cause(state, model, cause):
    with pytest.raises(Problem, match=cause):
        opened(state, model)
