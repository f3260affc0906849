"""What the XOR, activations and collapse pages claim is true of their networks."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mlp
from mlp.datasets import CORNERS
from mlp.gates import truth
from mlp.gates.planes import plane_of
from mlp.lessons.activations import folds
from mlp.lessons.activations import state as activations
from mlp.lessons.collapse import state as collapse
from mlp.lessons.collapse.state import CollapseState
from mlp.lessons.xor import state as xor
from mlp.pictures.surveys import survey
from mlp.runs.plan_runs import timeline_of

weights = st.floats(-50, 50)


def finished(state):
    return [timeline_of(plan) for plan in state.plans(state.data.task(), state.entrants())]


def test_the_xor_presets_score_as_the_lesson_says():
    scores = {name: state.score for name, (_, state) in xor.PRESETS.items() if name != "random"}
    assert scores == {"tanh": 4, "sigmoid": 4, "step": 4, "goodfellow": 4, "zeros": 0, "alone": 3}


@given(st.tuples(weights, weights, weights))
def test_one_neuron_never_scores_four_on_xor(parameters):
    assert xor.XorState(parameters=parameters).score < 4


def test_an_output_within_a_thousandth_of_one_half_earns_no_mark():
    assert truth.marks(np.array([0.4995, 0.5011, 0.5009, 0.9]), truth.XOR).tolist() == [0, 1, 0, -1]


def test_gates_have_their_usual_truth_tables():
    x0, x1 = CORNERS.T.astype(bool)
    usual = {
        "AND": x0 & x1,
        "OR": x0 | x1,
        "NOR": ~(x0 | x1),
        "XNOR": x0 == x1,
        "NOT x0": ~x0,
        "x1": x1,
        "x0 AND NOT x1": x0 & ~x1,
        "x1 OR NOT x0": x1 | ~x0,
    }
    assert {name: truth.GATES[truth.gate_of(on)] for name, on in usual.items()} == {
        name: name for name in usual
    }


def test_a_flat_field_has_no_boundary():
    state = xor.XorState(parameters=(1e-4, 1e-4, -1e-4))
    plane = plane_of(state, "S")
    _, boundary = plane.decision(
        survey(state.networks(np.array([state.parameters])), plane.grid)[0]
    )
    assert np.isnan(boundary.at).all()


def test_sharpness_scales_everything_and_can_be_taken_back():
    sharp = xor.XorState().act("sharpness", 10)
    np.testing.assert_allclose(
        sharp.network.trace(CORNERS)[0].a, [[-1, 1], [1, 1], [1, 1], [1, -1]]
    )
    assert sharp.act("sharpness", 1) == xor.XorState()


def test_the_output_line_of_goodfellows_network_lies_at_one_half():
    state = xor.PRESETS["goodfellow"][1]
    w, b, _ = state.line("S")
    assert w @ [0.5, 0] + b == 0


@pytest.mark.parametrize(("third", "regions"), [(-1, 7), (0, 6)])
def test_three_lines_make_the_published_number_of_regions(third, regions):
    assert (
        folds.count_regions(np.array([[1.0, 0, 1], [0, 1, 1]]), np.array([0, 0, third])) == regions
    )


def test_lines_in_general_position_meet_zaslavskys_bound():
    rng = np.random.default_rng(0)
    found = [folds.count_regions(rng.normal(size=(2, D)), rng.normal(size=D)) for D in range(1, 6)]
    assert found == [folds.most_regions(D) for D in range(1, 6)] == [2, 4, 7, 11, 16]


def test_a_bounded_plot_has_as_many_regions_as_patterns_of_signs():
    rng = np.random.default_rng(3)
    W, b = rng.normal(size=(2, 5)), rng.normal(size=5)
    grid = np.stack(np.meshgrid(*[np.linspace(-1, 1, 600)] * 2), -1).reshape(-1, 2)
    patterns = np.unique((grid @ W + b > 0) @ 2 ** np.arange(5))
    assert folds.count_regions(W, b, np.array([[-1, -1], [1, 1]])) == len(patterns) < 16


def test_the_three_activations_start_from_the_same_weights():
    first, *others = (
        run.networks[0].parameters.tolist() for run in finished(activations.ActivationsState())
    )
    assert others == [first, first]


def test_a_relu_that_is_off_on_every_row_is_dead():
    net = mlp.Network([[[1, 1]], [[1], [1]]], [[-5, 0], [0]], "relu")
    [shares] = activations.flat_shares(net, np.array([[-1.0], [1], [2], [3]]))
    assert shares.tolist() == [1, 0.25]
    assert activations.is_stuck(shares, "relu").tolist() == [True, False]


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


def test_xor_keeps_edited_weights_while_a_preset_is_looked_at():
    edited = xor.XorState(hidden="sigmoid").act("b0", -1.25)
    alone = edited.replaced_by(xor.PRESETS["alone"][1]).act("b", 2)
    back = alone.replaced_by(dict(alone.starts().values())["Your own 2-2-1"])
    assert not back.differs_in_substance(edited)
    assert dict(back.starts().values())["Your own one neuron"].parameters == (3, 3, 2)


def test_a_dragged_line_leaves_weights_of_two_decimals():
    state = xor.XorState().act("turn N0", 33).act("slide N1", 0.14)
    assert state.parameters == tuple(round(weight, 2) for weight in state.parameters)
    assert np.degrees(np.arctan2(*state.network.weights[0][::-1, 0])) == pytest.approx(33, abs=0.1)


@pytest.mark.parametrize("epoch", [3, 20, 100, 1000])
def test_kept_weights_give_the_table_that_descent_showed(epoch):
    state = xor.PRESETS["random"][1].but(epoch=epoch)
    shown = timeline_of(state.descent()).moment(epoch)(CORNERS)[0]
    assert state.act("keep", 0).network(CORNERS).round(2).tolist() == shown.round(2).tolist()


@pytest.mark.parametrize("activation", ["tanh", "relu"])
@pytest.mark.parametrize("blend", [0, 0.6, 1])
@pytest.mark.parametrize("sizes", [(2, 2, 2), (2,) * 11, (3, 8, 1, 4)])
def test_an_ordinary_network_gives_the_blend(activation, blend, sizes):
    network = CollapseState(sizes=sizes, seed=1).act("p0", 300).network
    X = np.random.default_rng(0).uniform(-2, 2, (50, sizes[0]))
    [wanted] = collapse.blended(network, X, activation, blend)
    found = collapse.blend_as_network(network, activation, blend)(X)
    np.testing.assert_allclose(found, wanted, atol=1e-5 * np.abs(wanted).max())
