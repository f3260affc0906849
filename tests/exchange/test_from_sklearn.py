import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from mlp import Network, Problem
from mlp.exchange.scikit_learn import from_sklearn, model_from_sklearn

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

X = np.random.default_rng(0).normal([3, -2, 7], [1, 4, 0], (40, 3))
NAMES = np.array(["pear", "apple", "fig"])[np.arange(40) % 3]
TASKS = {
    "two classes": (MLPClassifier, X[:, 0] > 3),
    "three classes": (MLPClassifier, NAMES),
    "several labels a row": (MLPClassifier, X[:, :2] > [3, -2]),
    "a number": (MLPRegressor, X[:, 0] * X[:, 1]),
    "two numbers": (MLPRegressor, X[:, :2] ** 2),
}
SCALERS = [None, {}, {"with_mean": False}, {"with_std": False}]


@pytest.mark.parametrize("scaler", SCALERS, ids=str)
@pytest.mark.parametrize("activation", ["identity", "logistic", "tanh", "relu"])
@pytest.mark.parametrize(("estimator", "y"), TASKS.values(), ids=TASKS)
def test_the_result_agrees_with_scikit_learn(estimator, y, activation, scaler):
    theirs = estimator(hidden_layer_sizes=(5, 3), activation=activation, max_iter=3, random_state=0)
    if scaler is not None:
        theirs = make_pipeline(StandardScaler(**scaler), theirs)
    ours = from_sklearn(theirs.fit(X, y))(X)
    expected = theirs.predict_proba(X) if estimator is MLPClassifier else theirs.predict(X)
    assert_allclose(ours, expected.reshape(40, -1)[:, -ours.shape[1] :], rtol=0, atol=1e-12)


def test_a_bare_estimator_gives_a_network_with_its_own_copy_of_the_weights():
    theirs = MLPClassifier(2, max_iter=3).fit(X, NAMES)
    network = from_sklearn(theirs)
    assert isinstance(network, Network)
    assert network.sizes == [3, 2, 3]
    assert_array_equal(network.weights[0], theirs.coefs_[0])
    assert not np.shares_memory(network.weights[0], theirs.coefs_[0])


def test_a_model_keeps_the_names_of_columns_and_labels():
    table = pd.DataFrame(X, columns=["c", "a", "b"])
    bare = MLPClassifier(4, max_iter=3, random_state=0)
    for theirs in (bare, make_pipeline(StandardScaler(), "passthrough", bare)):
        model = model_from_sklearn(theirs.fit(table, NAMES))
        assert model.inputs == ("c", "a", "b")
        assert_array_equal(model.predict(X), theirs.predict(table))


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (MLPClassifier, "not been fitted"),
        (lambda: make_pipeline(StandardScaler(), MLPRegressor()), "not been fitted"),
        (lambda: make_pipeline(MinMaxScaler(), MLPRegressor()), "MinMaxScaler"),
        (StandardScaler, "must be an MLPClassifier"),
        (lambda: X, "ndarray"),
        (lambda: MLPRegressor(loss="poisson", max_iter=1).fit(X, X[:, 2]), "no exp activation"),
        (lambda: MLPClassifier(max_iter=1).fit(X, np.zeros(40)), "one class"),
    ],
)
def test_other_things_are_refused_with_the_reason(make, reason):
    with pytest.raises(Problem, match=reason):
        from_sklearn(make())


def test_the_converter_does_not_import_scikit_learn(pytestconfig):
    code = "import sys, mlp.exchange.scikit_learn; sys.exit('sklearn' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=pytestconfig.rootpath, check=True)
