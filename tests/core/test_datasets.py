import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

import mlp
from mlp.datasets import CLASSIFICATION, REGRESSION, make


@pytest.mark.parametrize("name", [*CLASSIFICATION, *REGRESSION])
def test_the_seed_decides_the_rows(name):
    first, again, other = (make(name, 50, 0.1, seed).X.tolist() for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("name", CLASSIFICATION)
def test_clean_classes_are_equal_in_size_and_apart(name):
    data = make(name, 400)
    held_out = data.test_rows(0.25)
    assert np.bincount(data.y).tolist() == [200, 200]
    assert np.bincount(data.y[held_out]).tolist() == [50, 50]
    neighbours = KNeighborsClassifier(1).fit(data.X[~held_out], data.y[~held_out])
    assert neighbours.score(data.X[held_out], data.y[held_out]) >= 0.95


def test_a_model_scales_as_scikit_learn_does_from_the_rows_it_was_given():
    training, unseen = make("moons", 40), make("moons", 9, seed=1)
    model = mlp.Model.for_data(mlp.Network.random([3, 1]), training, ["xy"])
    scaler = StandardScaler().fit(np.c_[training.X, training.X.prod(axis=1)])
    expected = scaler.transform(np.c_[unseen.X, unseen.X.prod(axis=1)])
    np.testing.assert_allclose(model.features(unseen.X), expected)
