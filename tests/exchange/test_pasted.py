import sys
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from mlp import Network, Problem
from mlp.exchange.pasted import read_matrices


def lists(arrays):
    return [array.tolist() for array in arrays]


def in_turn(template, Ws, bs):
    return "\n".join(template.format(i=i, W=W, b=bs[i]) for i, W in enumerate(Ws))


# Each takes the weights and biases as scikit-learn holds them, and has NumPy print them.
STYLES = {
    "two prints": lambda W, b: f"{W}\n{b}",
    "biases first": lambda W, b: f"{b}\n{W}",
    "named": lambda W, b: f"coefs_: {W}\r\nintercepts_: {b}\r\n",
    "one name": lambda W, b: f"coefs_ = {W}\n{b}",
    "the other name": lambda W, b: f"{W}\nintercepts_ = {b}",
    "a tuple": lambda W, b: f"{(W, b)}",
    "a list": lambda W, b: f"{[W, b]}",
    "pairs": lambda W, b: f"{list(zip(W, b, strict=True))}",
    "a dict": lambda W, b: f"{ {'biases': b, 'weights': W} }",
    "float32": lambda W, b: f"{[w.astype('f') for w in W]} {[v.astype('f') for v in b]}",
    "plain lists": lambda W, b: f"{lists(W)}\n{lists(b)}",
    "NumPy scalars": lambda W, b: f"{[[list(row) for row in w] for w in W]} {list(map(list, b))}",
    "no commas": lambda W, b: in_turn("{W}\n{b}", W, b),
    "subscripts": lambda W, b: in_turn("coefs_[{i}] =\n{W}\nintercepts_[{i}] = {b}", W, b),
    "headings": lambda W, b: in_turn("Layer {i} weights (2, 3):\n{W}\nLayer {i} bias:\n{b}", W, b),
    "code": lambda W, b: in_turn("W{i} = np.{W!r}  # layer {i}\nb{i} = np.{b!r}", W, b),
    "Python prompt": lambda W, b: (
        f">>> X = [[0, 1],\n...      [1, 0]]\n>>> clf.fit(X, [0, 1])\nMLPClassifier(max_iter=5)\n"
        f">>> clf.coefs_\n{W}\n>>> print(clf.intercepts_)\n{b}\n>>> "
    ),
    "IPython": lambda W, b: (
        f"In [7]: m.coefs_\nOut[7]: \n{W}\n\nIn [8]: m.intercepts_\nOut[8]: {b}"
    ),
    "rows": lambda W, b: f"{[w.T for w in W]}\n{b}",
    "an array a neuron": lambda W, b: f"{[list(w.T) for w in W]}\n{b}",
    "rows and columns": lambda W, b: f"{[w.T for w in W]}\n{[v[:, None] for v in b]}",
    "columns and rows": lambda W, b: f"{[v[:, None] for v in b]}\n{[w.T for w in W]}",
    "columns in turn": lambda W, b: in_turn("{W.T}\n{b}", W, [v[:, None] for v in b]),
    "named columns": lambda W, b: in_turn("W = {W.T}\nb = {b}", W, [v[:, None] for v in b]),
}


def matches(reading, network):
    found = reading.model.network
    return found.sizes == network.sizes and np.allclose(
        found.parameters, network.parameters, rtol=0, atol=1e-6
    )


@pytest.mark.parametrize("style", STYLES)
@settings(max_examples=30)
@given(sizes=st.lists(st.integers(1, 4), min_size=2, max_size=5))
def test_what_numpy_prints_is_read_back(style, sizes):
    network = Network.random(sizes, init="normal")
    readings = read_matrices(STYLES[style](network.weights, network.biases))
    assert any(matches(reading, network) for reading in readings)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("sizes", [[2, 3, 1], [3, 5, 2], [4, 12, 3, 3]], ids=str)
def test_shapes_that_fit_one_way_need_no_question(style, sizes):
    network = Network.random(sizes, init="normal")
    [reading] = read_matrices(STYLES[style](network.weights, network.biases))
    assert matches(reading, network)


def test_a_row_per_neuron_without_biases_is_transposed():
    [reading] = read_matrices(
        "[array([[ 0.35452913,  1.30599676],\n [-1.32388753,  0.84053059],\n"
        " [-1.34443344, -1.26416169]]), array([[-0.21518588, -0.43982342, -0.21412566]])]"
    )
    network = reading.model.network
    assert (reading.convention, reading.has_biases, network.sizes) == ("row", False, [2, 3, 1])
    assert_array_equal(network.weights[0][0], [0.35452913, -1.32388753, -1.34443344])
    assert not network.biases[0].any()


def test_square_matrices_give_both_readings():
    column, row = read_matrices(
        "[array([[.15, .25], [.2, .3]]), array([[.4, .5], [.45, .55]])]\n"
        "[array([.35, .35]), array([.6, .6])]",
        hidden="sigmoid",
    )
    assert (column.convention, row.convention) == ("column", "row")
    assert_allclose(column.model([0.05, 0.1]), [[0.751365070, 0.772928465]])  # Mazur's example
    assert_array_equal(row.model.network.weights[0], [[0.15, 0.2], [0.25, 0.3]])


def test_an_unnamed_column_may_be_a_layer_or_a_bias():
    column, row = read_matrices("[[1 2] [3 4]]\n[[5] [6]]")
    assert (column.model.network.sizes, column.has_biases) == ([2, 2, 1], False)
    assert (row.model.network.sizes, row.has_biases) == ([2, 2], True)


def test_a_network_typed_from_a_book_solves_xor():
    text = "W = [[1, 1], [1, 1]], c = [0, −1], w = [1, −2], b = 0"
    [reading] = read_matrices(text, "relu", "linear")
    assert_array_equal(reading.model([[0, 0], [0, 1], [1, 0], [1, 1]]).ravel(), [0, 1, 1, 0])


@pytest.mark.parametrize("name", ["b1 =", "Bias:", "intercept ="])
def test_a_bias_without_brackets_is_kept(name):
    [reading] = read_matrices(f"W = [[1], [2]]\n{name} -0.5")
    assert_array_equal(reading.model.network.parameters, [1, 2, -0.5])


def test_weights_typed_at_a_prompt_are_kept():
    [reading] = read_matrices(
        ">>> W = np.array([[1e-3, 2.],  # first\n...   [3, 4], [5, +6]])\n>>> b = [7, 8]"
    )
    assert_array_equal(reading.model.network.parameters, [0.001, 2, 3, 4, 5, 6, 7, 8])


def test_a_printed_shape_and_dtype_are_not_numbers():
    [reading] = read_matrices("[array([[1., 2.]], shape=(1, 2), dtype=float32)] [array([3., 4.])]")
    assert_array_equal(reading.model.network.parameters, [1, 2, 3, 4])


@pytest.mark.parametrize("show", [str, repr])
@pytest.mark.parametrize("sizes", [[40, 40, 1], [600, 2, 1]], ids=str)
def test_shortened_output_is_refused_and_the_advice_works(show, sizes):
    network = Network.random(sizes)
    with pytest.raises(Problem, match=r"set_printoptions\(threshold=sys.maxsize\)"):
        read_matrices(">>> weights\n" + "\n".join(map(show, network.weights)))
    with np.printoptions(threshold=sys.maxsize):
        text = "\n".join(map(show, network.weights + network.biases))
    assert matches(read_matrices(text)[0], network)


REFUSED = {
    "no matrix": "hello",
    "outside square brackets": "[[1, 2]]\n0.5 0.25",
    "do not match": "[array([[1, 2], [3, 4]]), array([[1",
    "left behind": "[1, 2], [3, 4]]",
    "length 1 and 2": "[[1, 2], [3]]",
    "hold nan": "[[1, nan]]",
    "hold 1e999": "[[1e999]]",
    "hold 1.2.3": "[[1.2.3]]",
    "hold print": "[[print(1)]]",
    "with a point": "[[0,5 1,5]]",
    "comma is out of place": "W = [[1], [2]]\nb = 0,5",
    "X looks like data": "W = [[1, 2, 3], [4, 5, 6]]\nX = np.array([[1, 2]])",
    "both numbers and lists": "[[1, 2], 3]",
    "empty": "[[]]",
    "only the biases": "intercepts_ = [array([1, 2]), array([3])]",
    "flat lists": "[1, 2]",
    r"\(1, 2\), \(3, 3\) do not fit": f"[[1, 2]] {np.eye(3)}",
    r"Biases of shapes \(3,\)": "[[1, 2]] [1, 2, 3]",
    "8 deep": "[" * 100_000,
    "12 layers": "W = [[1]]\n" * 12,
    "100 lists": "[1]" * 101,
    "more matrices": "[" + "[[1]]" * 101 + "]",
    "250000 weights": "[[" + "1 " * 250_001 + "]]",
    "characters": " " * 6_000_001,
}


@pytest.mark.parametrize("reason", REFUSED)
def test_bad_text_is_refused_with_the_cause(reason):
    with pytest.raises(Problem, match=reason):
        read_matrices(REFUSED[reason])


PIECES = [*"[]()\n ,#=:.-e{}", "1", "2.5", "[1]", "[[1, 2]]", "[[1], [2]]", "array(", "...", ">>> "]
PIECES += ["W", "b", "b = 1", "coefs_", "dtype=f", "shape=(", "Out[1]:", "\n... ", "٣", "\0"]
NESTED = st.recursive(st.integers(0, 9), lambda inner: st.lists(inner, min_size=1, max_size=3))
NAMED = st.builds("{} {}\n".format, st.sampled_from(["", "W =", "b ="]), NESTED)


@settings(max_examples=500)
@given(st.text() | st.lists(st.sampled_from(PIECES) | NAMED, max_size=12).map("".join))
def test_any_text_gives_networks_or_a_problem(text):
    with suppress(Problem):
        assert read_matrices(text)
