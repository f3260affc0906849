from itertools import product

import numpy as np
import pytest

import mlp
from mlp.theory import boolean


def rows(inputs):
    return [[int(bit) for bit in f"{row:0{inputs}b}"] for row in range(2**inputs)]


def tables(inputs):
    return product((0, 1), repeat=2**inputs)


@pytest.mark.parametrize("inputs", [1, 2, 3, 4])
def test_every_table_is_reproduced_exactly(inputs):
    seeded = [[0] * 16, [1] * 16, *np.random.default_rng(0).integers(2, size=(300, 16))]
    for table in seeded if inputs == 4 else tables(inputs):
        network = mlp.from_truth_table(table)
        assert len(network.hidden) == 1
        assert network(rows(inputs))[:, 0].tolist() == list(table)


@pytest.mark.parametrize(("inputs", "known"), [(1, 4), (2, 14), (3, 104), (4, 1882)])
def test_one_neuron_does_the_known_number_of_tables(inputs, known):
    found = {table: neuron for table in tables(inputs) if (neuron := boolean.single_neuron(table))}
    assert len(found) == known
    for table, neuron in found.items():
        assert tuple(neuron(rows(inputs))[:, 0]) == table
        assert set(neuron.weights[0].flat) <= set(range(-3, 4))


def test_majority_is_a_plain_vote_but_parity_and_the_multiplexer_need_a_layer():
    assert boolean.single_neuron(boolean.majority(3)).parameters.tolist() == [1, 1, 1, -1.5]
    assert boolean.single_neuron(boolean.parity(2)) is None
    assert boolean.single_neuron(boolean.multiplexer()) is None


def test_the_named_tables_are_the_textbook_ones():
    assert boolean.parity(3).tolist() == [0, 1, 1, 0, 1, 0, 0, 1]
    assert boolean.majority(2).tolist() == [0, 0, 0, 1]
    assert boolean.multiplexer().tolist() == [0, 0, 1, 1, 0, 1, 0, 1]


def test_each_true_row_has_its_own_neuron():
    assert boolean.answering_neurons(mlp.from_truth_table([0, 1, 1, 0])) == [None, 0, 1, None]
    assert boolean.answering_neurons(mlp.from_truth_table([False] * 4)) == [None] * 4


@pytest.mark.parametrize(
    ("outputs", "cause"),
    [([], "has 0"), ([0, 1, 1], "has 3"), ([0, 2], "one is 2"), ([[0, 1], [1, 0]], "shape")],
)
def test_a_bad_table_is_named(outputs, cause):
    with pytest.raises(mlp.Problem, match=cause):
        mlp.from_truth_table(outputs)


def test_five_inputs_are_refused_by_the_exact_test():
    with pytest.raises(mlp.Problem, match="at most 4"):
        boolean.single_neuron(boolean.majority(5))


@pytest.mark.parametrize(("inputs", "separable"), [(2, 14), (3, 104), (4, 1882)])
def test_every_table_beyond_one_neuron_has_two_pairs_of_rows_that_prove_it(inputs, separable):
    X, unproved = np.array(rows(inputs)), 0
    for table in tables(inputs):
        if clash := boolean.clashing_rows(table):
            (a, b), (c, d) = clash
            assert [table[row] for row in (a, b, c, d)] == [1, 1, 0, 0]
            assert (X[a] + X[b]).tolist() == (X[c] + X[d]).tolist()
        else:
            unproved += 1
    assert unproved == separable
