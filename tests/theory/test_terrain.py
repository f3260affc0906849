"""Paths down a loss, against the laws that they must obey."""

import numpy as np
import pytest

import mlp
from mlp import Network
from mlp.theory.terrain import FAR, Terrain

X = np.random.default_rng(0).normal(1, 2, (30, 1))
LINE = Terrain(Network([[[0]]], [[0]], output="linear"), (0, 1), X, 2 * X[:, 0] - 1)
WITH_ONES = np.column_stack([X, np.ones(30)])
CURVATURES = np.linalg.eigvalsh(WITH_ONES.T @ WITH_ONES / 30)


def test_a_lines_curvatures_are_the_eigenvalues_of_its_inputs_mean_products():
    assert LINE.curvatures() == pytest.approx(CURVATURES)


@pytest.mark.parametrize(("optimizer", "limit"), [("sgd", 2), ("momentum", 2 + 2 * 0.9)])
def test_descent_converges_just_below_its_limit_and_diverges_just_above(optimizer, limit):
    rates = np.array([0.995, 1.005]) * limit / CURVATURES[-1]
    below, above = LINE.paths([0, 0], rates, 3000, optimizer)[:, -1]
    assert below == pytest.approx([2, -1], abs=1e-6)
    assert np.abs(above).max() > FAR


def test_adams_first_step_is_the_rate_for_every_weight_whatever_its_slope():
    starts = np.array([[2.05, -1], [-40, 3], [2, -9], [-1, 9]])
    paths = LINE.paths(starts, 0.25, 1, "adam")
    assert paths[:, 1] - starts == pytest.approx(-0.25 * np.sign(LINE.gradient(starts)), abs=1e-4)


@pytest.mark.parametrize("optimizer", ["sgd", "momentum", "adam"])
@pytest.mark.parametrize("batch_size", [None, 10])
def test_each_of_many_paths_ends_where_the_trainer_does(optimizer, batch_size):
    starts, rates = [[0, 0], [3, 1]], [0.02, 0.1]
    paths = LINE.paths(starts, rates, 12, optimizer, batch_size)
    for start, rate, path in zip(starts, rates, paths, strict=True):
        network, epochs = LINE.networks(start)[0], 4 if batch_size else 12
        run = mlp.train(network, X, LINE.y, epochs, optimizer, rate, batch_size, dtype=np.float64)
        assert path[-1] == pytest.approx(run.network.parameters)


def test_a_held_bias_takes_no_part():
    held = Terrain(Network([[[0]]], [[5]], output="linear"), (0,), X, LINE.y)
    [best] = np.linalg.lstsq(X, LINE.y - 5)[0]
    assert held.paths([0], 0.1, 100)[0, -1, 0] == pytest.approx(best)


def test_a_path_that_would_overflow_stops_with_finite_numbers():
    assert np.isfinite(LINE.loss(LINE.paths([0, 0], 1000, 500, "momentum"))).all()
