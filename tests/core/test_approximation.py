import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mlp
from mlp import funahashi, norms
from mlp.activations import HIDDEN
from mlp.funahashi import Table

X, DENSE = norms.grids([(-1, 1)])


def wave(x):
    return np.sin(2 * np.pi * x)


def runge(x):
    return 1 / (1 + 25 * x**2)


def worst(network, f, dense=DENSE):
    return np.abs(network(dense) - f(dense)).max()


@pytest.mark.parametrize("rows", [101, 200, 801, 2000])
@pytest.mark.parametrize(("f", "limit"), [(wave, 0.002), (runge, 0.002), (np.abs, 0.02)])
def test_twenty_sigmoids_meet_the_targets(f, limit, rows):
    x = np.linspace(-1, 1, rows)
    assert worst(mlp.approximate(x, f(x)), f) <= limit


@given(st.lists(st.floats(-1, 1), min_size=4, max_size=4), st.floats(0, 6))
def test_forty_sigmoids_follow_any_sum_of_slow_waves(heights, phase):
    def f(x):
        return sum(height * np.sin(2.5 * k * x + phase) for k, height in enumerate(heights, 1))

    assert worst(mlp.approximate(X, f(X), 40), f) < 0.002


@pytest.mark.parametrize("activation", HIDDEN)
@pytest.mark.parametrize("neurons", [1, 2, 3, 200])
@pytest.mark.parametrize(("inputs", "outputs"), [(1, 1), (2, 1), (1, 2), (3, 2)])
def test_the_network_has_the_theorems_form(activation, neurons, inputs, outputs):
    rng = np.random.default_rng(0)
    points, y = rng.normal(size=(30, inputs)), rng.normal(size=(30, outputs))
    network = mlp.approximate(points, y, neurons, activation)
    assert network.sizes == [inputs, neurons, outputs]
    assert network.activations == (activation, "linear")
    assert not network.biases[1].any()


@pytest.mark.parametrize(("middle", "radius"), [(1e6, 1), (0, 1e-9), (-40, 1e8)])
@pytest.mark.parametrize(("offset", "scale"), [(1e6, 1), (0, 1e-200), (-5, 1e200)])
def test_interval_offset_and_scale_do_not_matter(middle, radius, offset, scale):
    network = mlp.approximate(middle + radius * X, offset + scale * wave(X))
    assert np.abs((network(middle + radius * DENSE) - offset) / scale - wave(DENSE)).max() < 0.002


def test_rows_may_be_unsorted_and_repeated():
    x = np.random.default_rng(0).choice(np.linspace(-1, 1, 300), 2000)
    assert worst(mlp.approximate(x, runge(x)), runge) < 0.002


@pytest.mark.parametrize("activation", HIDDEN)
def test_a_constant_or_a_single_place_gives_the_mean(activation):
    assert mlp.approximate(X, 0 * X + 7, 5, activation)(DENSE) == pytest.approx(7)
    assert mlp.approximate([3, 3], [1, 2], 5, activation)([3]) == pytest.approx(1.5)


@pytest.mark.parametrize("neurons", [1, 2, 20, 200])
def test_linear_neurons_give_the_best_line_however_many(neurons):
    line = np.polyval(np.polyfit(X[:, 0], np.exp(X[:, 0]), 1), DENSE)
    assert mlp.approximate(X, np.exp(X), neurons, "linear")(DENSE) == pytest.approx(line)


@pytest.mark.parametrize(
    ("activation", "limit"),
    [("tanh", 1e-4), ("relu", 0.002), ("leaky_relu", 0.002), ("step", 0.07)],
)
def test_the_other_activations_close_in(activation, limit):
    assert worst(mlp.approximate(X, wave(X), 100, activation), wave) < limit


@pytest.mark.parametrize("place", [0, 0.137, -0.6181])
def test_a_jump_keeps_half_its_height_as_error_while_l1_falls(place):
    fits = [mlp.approximate(X, place < X, neurons) for neurons in (5, 10, 25, 60, 200)]
    errors = [norms.measure(fit, DENSE, place < DENSE) for fit in fits]
    assert all(0.43 < error.maximum < 0.62 for error in errors)
    assert (np.diff([error.l1 for error in errors[:-1]]) < 0).all()
    assert errors[-1].l1 < errors[0].l1 / 20


@pytest.mark.parametrize("f", [wave, runge, np.abs, np.sign])
def test_terms_stay_drawable_and_a_printed_table_gives_the_curve(f):
    for neurons in [*range(1, 25), 60, 200]:
        network = mlp.approximate(X, f(X), neurons)
        C, W, theta = Table.of(network).rounded(6)
        by_hand = C[:, 0] * (1 + np.tanh((W[:, 0] * X - theta) / 2)) / 2
        assert np.abs(by_hand).max() < 15
        assert np.abs(by_hand.sum(axis=1) - network(X)[:, 0]).max() < 5e-4
        assert np.abs(funahashi.terms(network, X)[..., 0] - by_hand).max() < 5e-4


def test_an_interval_far_from_zero_needs_more_digits():
    near, far = (
        funahashi.digits_needed(mlp.approximate(X + shift, wave(X)), X + shift, 1e-3)
        for shift in (0, 1e4)
    )
    assert near <= 6 < far < 12


def test_two_inputs_give_a_surface():
    def hill(points):
        return np.exp(-4 * (points**2).sum(axis=1, keepdims=True))

    fit, dense = norms.grids([(-1, 1), (-0.5, 1)])
    assert worst(mlp.approximate(fit, hill(fit), 100), hill, dense) < 0.01


def test_two_outputs_give_a_curve_in_the_plane():
    def circle(t):
        return np.hstack([np.cos(np.pi * t), np.sin(np.pi * t)])

    assert worst(mlp.approximate(X, circle(X)), circle) < 0.001


def test_the_norms_of_x_are_those_of_calculus():
    zero = Table(np.zeros((1, 1)), np.ones((1, 1)), np.zeros(1)).network("sigmoid")
    assert norms.measure(zero, DENSE, DENSE) == pytest.approx((1, 1 / 2, 3**-0.5), abs=1e-3)


def test_a_stack_of_bumps_is_scored_by_how_much_of_the_target_it_gives():
    target = (np.tanh(10 * DENSE + 5) - np.tanh(10 * DENSE - 5)) / 2
    C = np.multiply.outer([1, 0.5, 0, -1], [[1], [-1]])
    bumps = Table(C, np.array([[20], [20]]), np.array([-10, 10])).network("sigmoid")
    assert norms.score(bumps, DENSE, target) == pytest.approx([100, 50, 0, 0])


def test_the_fewest_neurons_meet_epsilon_and_no_fewer_do():
    def sweep(activation):
        for N in range(1, 41):
            yield norms.measure(mlp.approximate(X, wave(X), N, activation), DENSE, wave(DENSE))

    found = norms.fewest_neurons(sweep("sigmoid"), 0.01)
    errors = [worst(mlp.approximate(X, wave(X), N), wave) for N in range(1, found + 1)]
    assert errors[-1] <= 0.01 < min(errors[:-1])
    assert norms.fewest_neurons(sweep("linear"), 0.5) is None


def test_a_sigmoid_output_follows_f_only_between_zero_and_one():
    inside = funahashi.with_sigmoid_output(X, 0.5 + 0.4 * wave(X), 30, "sigmoid")
    assert worst(inside, lambda x: 0.5 + 0.4 * wave(x)) < 0.005
    outside = funahashi.with_sigmoid_output(X, 2 * wave(X), 30, "sigmoid")
    assert worst(outside, lambda x: 2 * wave(x)) == pytest.approx(2, abs=0.02)


def test_the_trained_rival_learns_in_the_functions_own_units():
    rival = (
        funahashi.Rival(50 + 10 * X, 300 + 100 * X**2, 10, "sigmoid", seed=0).train(1000).network
    )
    assert np.abs(rival(50 + 10 * X) - 300 - 100 * X**2).max() < 5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([1, 2], [1]), "2 rows"),
        (([], []), "not empty"),
        (([1, 2], [1, np.nan]), "missing"),
        (([1, 2], [1, 2], 0), "whole number"),
        (([1, 2], [1, 2], 2.5), "whole number"),
        (([1, 2], [1, 2], 2, "softmax"), "one of"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    with pytest.raises(mlp.Problem, match=cause):
        mlp.approximate(*arguments)
