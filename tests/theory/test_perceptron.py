"""The perceptron rule, against Novikoff's bound and scikit-learn."""

import numpy as np
import pytest
from sklearn.linear_model import Perceptron

from mlp.datasets import CORNERS
from mlp.gates import truth
from mlp.theory.perceptron import perceptron, perceptron_rule


def bound(X, y, w):
    """(R/γ)², where γ is the margin of the separating weights w. The bias is the last of them."""
    inputs = np.column_stack([X, np.ones(len(X))])
    margin = ((2 * y - 1) * (inputs @ w)).min() / np.linalg.norm(w)
    assert margin > 0
    return (np.linalg.norm(inputs, axis=1).max() / margin) ** 2


def separable(seed):
    rng = np.random.default_rng(seed)
    X, w = rng.uniform(-1, 1, (30, 2)), rng.normal(size=3) * [1, 1, 0.3]
    z = (X @ w[:2] + w[2]) / np.linalg.norm(w)
    return X[np.abs(z) > 0.15], 1 * (z[np.abs(z) > 0.15] > 0), w


@pytest.mark.parametrize("gate", range(16))
def test_it_ends_on_every_gate_but_the_two_that_need_two_lines(gate):
    y = truth.outputs_of(gate)
    turns = perceptron_rule(CORNERS, y, 200)
    assert (turns.ends_at is None) == (turns.loop is not None) == (gate in truth.NEED_TWO_LINES)
    if turns.ends_at is not None:
        assert (perceptron(turns.parameters[turns.ends_at])(CORNERS)[:, 0] == y).all()


@pytest.mark.parametrize(
    ("X", "y", "w"),
    [(CORNERS, np.array([0, 0, 0, 1]), np.array([2, 2, -3])), *map(separable, range(8))],
)
def test_it_makes_no_more_mistakes_than_the_bound(X, y, w):
    turns = perceptron_rule(X, y, 20 * len(X), rate=0.3)
    assert turns.ends_at is not None
    assert 0 < np.count_nonzero(turns.errors) <= bound(X, y, w)


@pytest.mark.parametrize("seed", range(4))
def test_it_finds_scikit_learns_weights(seed):
    X, y, _ = separable(seed)
    order = np.argsort(-y)  # at z = 0 the two agree only on a point of class 1
    theirs = Perceptron(shuffle=False, max_iter=5, tol=None).fit(X[order], y[order])
    ours = perceptron_rule(X[order], y[order], 5 * len(X)).parameters[-1]
    assert ours == pytest.approx([*theirs.coef_[0], *theirs.intercept_])
