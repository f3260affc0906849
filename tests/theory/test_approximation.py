from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mlp
from mlp.activations import HIDDEN
from mlp.theory import funahashi, norms
from mlp.theory.approximation import approximations
from mlp.theory.funahashi import Terms

X, DENSE = norms.grids([(-1, 1)])


def wave(x):
    return np.sin(2 * np.pi * x)


def runge(x):
    return 1 / (1 + 25 * x**2)


def worst(network, f, dense=DENSE):
    return np.abs(network(dense) - f(dense)).max()


def up_to(neurons, x, y, activation="sigmoid"):
    return list(islice(approximations(x, y, activation), neurons))


@pytest.mark.parametrize("rows", [101, 200, 2000])
@pytest.mark.parametrize(
    ("f", "limits"),
    [
        (wave, {5: 0.05, 8: 0.005, 20: 0.002}),
        (runge, {5: 0.02, 20: 0.002}),
        (lambda x: np.tanh(8 * x - 2), {2: 0.001}),
        (np.abs, {20: 0.02}),
    ],
)
def test_a_few_sigmoids_meet_the_targets(f, limits, rows):
    x = np.linspace(-1, 1, rows)
    networks = up_to(max(limits), x, f(x))
    for neurons, limit in limits.items():
        assert worst(networks[neurons - 1], f) <= limit


@pytest.mark.parametrize(
    ("f", "neurons"),
    [
        (lambda x: 3 / (1 + np.exp(1 + 7 * x)), 1),
        (lambda x: np.tanh(10 * x + 3) - np.tanh(10 * x - 3), 2),
        (lambda x: 500 - np.tanh(13 * x + 6), 2),
        (lambda x: np.tanh(6 * x + 4) - 2 * np.tanh(9 * x) + np.tanh(5 * x - 3), 4),
    ],
)
def test_a_sum_of_sigmoids_is_found_with_just_that_many(f, neurons):
    assert worst(mlp.approximate(X, f(X), neurons), f) < 0.001


@pytest.mark.parametrize("activation", HIDDEN)
@pytest.mark.parametrize(("inputs", "outputs"), [(1, 1), (2, 1), (1, 2), (3, 2)])
def test_one_more_neuron_keeps_the_theorems_form_and_never_raises_l2(activation, inputs, outputs):
    rng = np.random.default_rng(0)
    points = rng.normal(size=(60, inputs))
    y = np.abs(points @ rng.normal(size=(inputs, outputs)) - 0.3) * [1, 30][:outputs]
    networks = up_to(200 if inputs == outputs else 12, points, y, activation)
    for neurons, network in enumerate(networks, 1):
        assert network.sizes == [inputs, neurons, outputs]
        assert network.activations == (activation, "linear")
        assert not network.biases[1].any()
    l2 = [np.sqrt(np.mean((network(points) - y) ** 2)) for network in networks]
    assert np.diff(l2).max() < 1e-12


@pytest.mark.slow
@settings(max_examples=6)
@given(st.lists(st.floats(-1, 1), min_size=4, max_size=4), st.floats(0, 6))
def test_forty_sigmoids_follow_any_sum_of_slow_waves(heights, phase):
    def f(x):
        return sum(height * np.sin(2.5 * k * x + phase) for k, height in enumerate(heights, 1))

    assert worst(mlp.approximate(X, f(X), 40), f) < 0.002


@pytest.mark.parametrize(
    ("middle", "radius", "offset", "scale"),
    [(1e6, 1, 1e6, 1), (0, 1e-9, 0, 1e-200), (-40, 1e8, -5, 1e200)],
)
def test_interval_offset_and_scale_do_not_matter(middle, radius, offset, scale):
    network = mlp.approximate(middle + radius * X, offset + scale * wave(X))
    assert np.abs((network(middle + radius * DENSE) - offset) / scale - wave(DENSE)).max() < 0.002


@pytest.mark.parametrize(
    ("f", "rows", "limit"),
    [(wave, 11, 0.002), (lambda x: x**3 - x, 9, 0.002), (lambda x: np.cos(4 * x - 1), 10, 0.01)],
)
def test_a_smooth_function_is_followed_between_a_few_rows(f, rows, limit):
    x = np.linspace(-1, 1, rows)
    assert worst(mlp.approximate(x, f(x), 20), f) < limit


def test_two_sigmoids_are_found_from_a_few_rows():
    x = np.linspace(-1, 1, 21)
    assert worst(mlp.approximate(x, np.tanh(8 * x - 2), 2), lambda x: np.tanh(8 * x - 2)) < 0.001


@pytest.mark.parametrize(
    ("rows", "inputs", "limit"), [(50, 1, 0.15), (300, 1, 0.06), (150, 2, 0.15), (6000, 1, 0.02)]
)
def test_spare_neurons_are_not_spent_on_noise(rows, inputs, limit):
    """A fit that followed the noise would be 0.2 from f, or more."""
    rng = np.random.default_rng(1)
    points, between = rng.uniform(-1, 1, (rows, inputs)), rng.uniform(-1, 1, (2000, inputs))
    y = np.sin(3 * points).sum(axis=1) + 0.2 * rng.normal(size=rows)
    misses = mlp.approximate(points, y, 40)(between)[:, 0] - np.sin(3 * between).sum(axis=1)
    assert np.sqrt(np.mean(misses**2)) < limit


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("inputs", [1, 2])
def test_more_neurons_than_rows_pass_through_any_values(inputs, seed):
    rng = np.random.default_rng(seed)
    points, y = norms.grid([(-1, 1)] * inputs, 9 if inputs == 1 else 3), rng.normal(size=(9, 1))
    assert mlp.approximate(points, y, 20)(points) == pytest.approx(y, abs=0.01)


def test_three_sigmoids_give_xor():
    corners, xor = norms.grid([(0, 1)] * 2, 2), [0, 1, 1, 0]
    assert mlp.approximate(corners, xor, 3)(corners)[:, 0] == pytest.approx(xor, abs=0.001)


def test_many_rows_are_all_fitted_and_one_more_neuron_never_raises_their_l2():
    points = np.random.default_rng(0).uniform(-1, 1, (8000, 2))
    y = np.sin(2 * points[:, :1]) * points[:, 1:]
    l2 = [norms.measure(network, points, y).l2 for network in up_to(24, points, y)]
    assert np.diff(l2).max() < 1e-12
    assert l2[-1] < 0.001


@pytest.mark.parametrize("offset", [99, -1e6])
def test_the_neuron_that_carries_an_offset_also_follows_the_function(offset):
    assert worst(mlp.approximate(X, X + offset, 2), lambda x: x + offset) < 0.001
    assert worst(mlp.approximate(X, wave(X) + offset, 5), lambda x: wave(x) + offset) < 0.1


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


def test_a_jump_keeps_half_its_height_as_error_while_l1_falls():
    errors = [norms.measure(fit, DENSE, DENSE > 0.137) for fit in up_to(30, X, X > 0.137)]
    assert all(0.43 < error.maximum < 0.65 for error in errors[1:])
    assert errors[-1].l1 < 0.003


@pytest.mark.parametrize("f", [wave, runge, np.abs, np.sign])
def test_terms_stay_drawable_and_a_printed_table_gives_the_curve(f):
    for network in up_to(25, X, f(X)):
        C, W, theta = Terms.of(network).rounded(6)
        by_hand = C[:, 0] * (1 + np.tanh((W[:, 0] * X - theta) / 2)) / 2
        assert np.abs(by_hand).max() <= 4 * np.ptp(f(X))
        assert np.abs(by_hand.sum(axis=1) - network(X)[:, 0]).max() < 5e-4
        assert np.abs(funahashi.terms(network, X)[..., 0] - by_hand).max() < 5e-4


@pytest.mark.parametrize("periods", [300, 400, 800, 1200, 2400, 4800])
def test_no_wave_keeps_step_with_the_grids(periods):
    for rows in (*norms.grids([(0, periods)]), *norms.grids([(0, periods)] * 2)):
        assert np.ptp(wave(rows[:, 0])) > 1.8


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
    zero = Terms(np.zeros((1, 1)), np.ones((1, 1)), np.zeros(1)).network("sigmoid")
    assert norms.measure(zero, DENSE, DENSE) == pytest.approx((1, 1 / 2, 3**-0.5), abs=1e-3)


def test_a_stack_of_bumps_is_scored_by_how_much_of_the_target_it_gives():
    target = (np.tanh(10 * DENSE + 5) - np.tanh(10 * DENSE - 5)) / 2
    C = np.multiply.outer([1, 0.5, 0, -1], [[1], [-1]])
    bumps = Terms(C, np.array([[20], [20]]), np.array([-10, 10])).network("sigmoid")
    assert norms.score(bumps, DENSE, target) == pytest.approx([100, 50, 0, 0])


def test_the_fewest_neurons_meet_epsilon_and_no_fewer_do():
    def sweep(activation):
        return [norms.measure(fit, DENSE, wave(DENSE)) for fit in up_to(9, X, wave(X), activation)]

    found = norms.fewest_neurons(sweep("sigmoid"), 0.01)
    errors = [worst(mlp.approximate(X, wave(X), N), wave) for N in range(1, found + 1)]
    assert errors[-1] <= 0.01 < min(errors[:-1])
    assert norms.fewest_neurons(sweep("linear"), 0.5) is None


def test_a_sigmoid_output_follows_f_only_between_zero_and_one():
    *_, inside = islice(funahashi.with_sigmoid_output(X, 0.5 + 0.4 * wave(X), "sigmoid"), 15)
    assert worst(inside, lambda x: 0.5 + 0.4 * wave(x)) < 0.005
    *_, outside = islice(funahashi.with_sigmoid_output(X, 2 * wave(X), "sigmoid"), 15)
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
