"""Links hold a recipe and no rows, so the shipped flowers must never change."""

import numpy as np
from sklearn.datasets import load_iris

from mlp.runs.data import Data


def test_iris_is_scikit_learns_but_for_two_rows_that_links_depend_on():
    theirs, ours = load_iris(), Data(name="iris", test=0).task().training
    theirs.data[[34, 37]] = [4.9, 3.1, 1.5, 0.1]  # as Plotly's copy has them
    np.testing.assert_array_equal(ours.X, theirs.data)
    np.testing.assert_array_equal(ours.y, theirs.target)
    assert ours.labels == ("setosa", "versicolor", "virginica")
    assert ours.inputs == ("sepal_length", "sepal_width", "petal_length", "petal_width")
    assert ours.target == "species"
