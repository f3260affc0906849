"""The tiny network's sums can be checked by hand, and its gradients against a numerical slope."""

import math

import numpy as np
import pytest

from mlp.lessons.backprop.chain import chain_rule
from mlp.lessons.backprop.passes import two_passes
from mlp.lessons.backprop.state import LAST_MOMENT, BackpropState
from mlp.notation import plain
from mlp.pictures.scene import Button, Edges, Handle, Label, Tabular, Text
from mlp.stage.packing import pack
from tests.lessons.test_sums_on_screen import assert_rounds_to
from tests.support.screen import cells_of, nodes_in, read, texts_in, unpacked, words_of

WEIGHTS = [BackpropState().tiny, (-3, 3, -3), (0, 0, 0), (1 / 3, -0.125, 2 / 7), (0.05, 2.95, 1)]
STATES = [BackpropState(tiny=tiny, outputs=count) for tiny in WEIGHTS for count in (1, 2)]


def sigmoid(z):
    return 1 / (1 + math.exp(-z))


def loss(weights):
    first, *others = weights
    return sum((w * sigmoid(first * 1.5) - 1) ** 2 / 2 for w in others)


def numerical_slope(weights, k):
    nudge = 1e-6 * (np.arange(len(weights)) == k)
    return (loss(weights + nudge) - loss(weights - nudge)) / 2e-6


def by_hand(text):
    code = plain(text.replace("²", "**2").replace("½", "0.5")).translate(str.maketrans("−×", "-*"))
    return eval(code, {"σ": sigmoid})


def sums_at(state, moment):
    texts = texts_in(two_passes(state.but(moment=moment), ""))
    return [text.split(" = ") for text in texts if text.count(" = ") == 2]


@pytest.mark.parametrize("state", STATES)
def test_every_sum_of_the_two_passes_comes_out_as_shown(state):
    for moment in range(1, LAST_MOMENT + 1):
        assert sums_at(state, moment)
        for name, worked, result in sums_at(state, moment):
            assert_rounds_to(by_hand(worked), result, name)


@pytest.mark.parametrize("state", STATES)
def test_the_backward_pass_ends_at_the_numerical_gradients(state):
    weights = state.tiny[: state.outputs + 1]
    shown = [result for _, _, result in sums_at(state, LAST_MOMENT)]
    assert_rounds_to([numerical_slope(weights, k) for k in range(len(weights))], shown, state)


def test_a_number_appears_only_when_the_pass_reaches_it():
    film = two_passes(BackpropState(), "moment")
    [time] = nodes_in(film, Handle)
    labels = [label for label in nodes_in(film, Label) if label.answer]
    frames = np.flatnonzero(time.values % 1 == 0)
    counts = [sum(bool(words_of(label, frame)) for label in labels) for frame in frames]
    assert counts == [0, 1, 2, 3, 4, 5, 7, 9, 11]


@pytest.mark.parametrize("picked", range(3))
@pytest.mark.parametrize("state", STATES)
def test_the_paths_give_the_numerical_gradient_all_through_a_drag(state, picked):
    state = state.but(picked=picked)
    film, k = chain_rule(state, "weight"), state.shown_weight
    [table], weights = nodes_in(film, Tabular), list(state.tiny[: state.outputs + 1])
    paths = state.outputs if k == 0 else 1
    for frame, weights[k] in enumerate(nodes_in(film, Handle)[0].values):
        rows = cells_of(table, frame)[1:]
        for *slopes, product in rows[:paths]:
            assert_rounds_to(by_hand(" ".join(slopes)), product[2:], slopes)
        gradient = rows[-1, -1][2:]
        assert_rounds_to(sum(read(row[-1][2:]) for row in rows[:paths]), gradient, rows)
        assert_rounds_to(numerical_slope(weights, k), gradient, weights)


@pytest.mark.parametrize("state", STATES)
def test_a_nudge_moves_the_loss_by_what_is_measured_and_a_small_one_as_predicted(state):
    film, weights = chain_rule(state, "nudge"), state.tiny[: state.outputs + 1]
    for frame, nudge in enumerate(nodes_in(film, Handle)[1].values):
        lines = [words_of(text, frame).split(" = ") for text in nodes_in(film, Text)[-3::2]]
        for worked, result in lines:
            assert_rounds_to(by_hand(worked), result, worked)
        predicted, measured = (read(result) for _, result in lines)
        true = loss([weights[0] + nudge, *weights[1:]]) - loss(weights)
        assert measured == pytest.approx(true, abs=1.01e-4)
        assert abs(nudge) > 0.01 or predicted == pytest.approx(measured, abs=3e-4)


def test_each_weight_can_be_picked_on_its_edge_and_by_a_button():
    scene = chain_rule(BackpropState(outputs=2), "")
    [edges] = [one for one in nodes_in(scene, Edges) if one.action]
    for key, button in zip(edges.keys, nodes_in(scene, Button), strict=True):
        state = BackpropState(outputs=2)
        assert state.act(edges.action, key) == state.act(button.action, button.value)


@pytest.mark.parametrize("draw", [two_passes, chain_rule])
def test_covered_gradients_are_not_sent(draw):
    state = BackpropState(moment=LAST_MOMENT)
    gradient = sums_at(state, LAST_MOMENT)[0][-1]
    assert gradient in unpacked(pack(draw(state, "")))[0]
    assert gradient not in unpacked(pack(draw(state, ""), covered=True))[0]
