import numpy as np
import pytest

import mlp
from mlp.lessons.collapse import state as collapse
from mlp.lessons.collapse.state import CollapseState


def test_2_1_2_flattens_the_plane_and_2_3_2_does_not():
    narrow, wide = (
        mlp.collapse(collapse.PRESETS[name][1].network)[0] for name in ("narrow", "wide")
    )
    assert (np.linalg.matrix_rank(narrow), np.linalg.matrix_rank(wide)) == (1, 2)


def test_the_blend_runs_from_no_activation_to_the_whole_one():
    state = collapse.CollapseState()
    (W1, W2), (b1, b2), X = state.network.weights, state.network.biases, state.X
    none, whole = collapse.blended(state.network, X, "tanh", [0, 1])
    np.testing.assert_allclose(none, (X @ W1 + b1) @ W2 + b2)
    np.testing.assert_allclose(whole, np.tanh(X @ W1 + b1) @ W2 + b2)


def test_new_weights_can_be_drawn_after_the_last_seed():
    assert CollapseState(seed=999_999).redrawn().seed == 0


def test_collapse_keeps_edited_weights_while_other_sizes_are_looked_at():
    edited = CollapseState().act("p0", 7)
    wider = edited.typed("2-3-2").act("p1", 0.25)
    back = wider.replaced_by(collapse.PRESETS["wide"][1]).typed("2-2-2")
    assert back.network.weights[0].tolist() == [[7, 2], [-1, 1]]
    assert back.typed("2-3-2").network.parameters.tolist() == wider.network.parameters.tolist()
    assert 7 not in back.redrawn().typed("2-1-2").typed("2-2-2").network.parameters


def test_new_initial_weights_for_training_leave_collapses_edited_matrices_alone():
    assert CollapseState().act("p0", 7).reseeded().network.weights[0].tolist() == [[7, 2], [-1, 1]]


@pytest.mark.parametrize("activation", ["tanh", "relu"])
@pytest.mark.parametrize("blend", [0, 0.6, 1])
@pytest.mark.parametrize("sizes", [(2, 2, 2), (2,) * 11, (3, 8, 1, 4)])
def test_an_ordinary_network_gives_the_blend(activation, blend, sizes):
    network = CollapseState(sizes=sizes, seed=1).act("p0", 300).network
    X = np.random.default_rng(0).uniform(-2, 2, (50, sizes[0]))
    [wanted] = collapse.blended(network, X, activation, blend)
    found = collapse.blend_as_network(network, activation, blend)(X)
    np.testing.assert_allclose(found, wanted, atol=1e-5 * np.abs(wanted).max())
