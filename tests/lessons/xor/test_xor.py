import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlp.datasets import CORNERS
from mlp.gates import truth
from mlp.gates.planes import plane_of
from mlp.lessons.xor import state as xor
from mlp.pictures.surveys import survey
from mlp.runs.plan_runs import timeline_of

weights = st.floats(-50, 50)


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
