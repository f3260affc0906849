"""The questions, their marks and their links. Expected answers come from plain NumPy."""

import hashlib
from functools import reduce

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neural_network import MLPClassifier

from mlp.errors import Problem
from mlp.exchange.links import fits_a_link, read_link, write_link
from mlp.lessons.practice.question import Blank
from mlp.lessons.practice.state import KINDS, PracticeState

seeds = st.integers(0, 999_999)


def question(kind, seed=0):
    return PracticeState(kinds=(kind,), seed=seed).question(0)


def marks(asked, *answers):
    return {part.judge(str(a)).mark for part, a in zip(asked.parts, answers, strict=True)}


def matrices(sizes):
    return [np.ones((sizes[k], sizes[k + 1])) for k in range(len(sizes) - 1)]


def test_seed_0_begins_with_the_courses_quiz():
    assert marks(question("shapes"), "(10,6)", "10×2") == {"right"}
    assert marks(question("parameters"), 26) == {"right"}
    assert marks(question("pairs"), [(4, 8), (8, 8), (8, 1)]) == {"right"}
    assert len(question("linear").sizes) == 11


def test_a_link_asks_what_it_always_has():
    """If this fails, links that teachers have handed out have changed: add a new kind instead."""
    state = read_link(PracticeState, "1.eJyrVkrOL80rUbIyMtdRKk5NTQGyDIxMagFedgcc")
    assert state.question(1).sizes == [6, 4, 3]
    assert state.question(7).given["W1"].tolist() == [[-2, 1], [-3, 3]]
    rights = [
        (np.ravel(part.right) + 0.0).tolist() if isinstance(part, Blank) else [*part.options]
        for index in range(state.count)
        for part in state.question(index).parts
    ]
    assert hashlib.sha256(repr(rights).encode()).hexdigest()[:16] == "f948f4b8964d1331"


@given(seeds)
def test_shapes_and_counts_are_those_of_real_arrays(seed):
    asked = question("shapes", seed)
    W1, W2 = matrices(asked.sizes)
    X = np.ones((asked.lesson().rows, len(W1)))
    assert f"X has shape {X.shape}" in asked.text
    assert marks(asked, (X @ W1).shape, (X @ W1 @ W2).shape) == {"right"}
    asked = question("parameters", seed)
    assert marks(asked, sum(W.size + W[0].size for W in matrices(asked.sizes))) == {"right"}
    asked = question("pairs", seed)
    assert marks(asked, [W.shape for W in matrices(asked.sizes)]) == {"right"}
    asked = question("convention", seed)
    assert marks(asked, [W.T.shape for W in matrices(asked.sizes)]) == {"right"}
    asked = question("linear", seed)
    assert marks(asked, "one", reduce(np.matmul, matrices(asked.sizes)).shape) == {"right"}


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("seed", range(6))
def test_scikit_learn_builds_the_sizes_that_are_marked_right(seed):
    asked = question("scikit", seed)
    *_, features, _, _, classes, _ = asked.text.split()
    hidden = tuple(asked.sizes[1:-1])
    X, y = np.ones((20, int(features))), np.arange(20) % int(classes)
    coefs = MLPClassifier(hidden, max_iter=1).fit(X, y).coefs_
    assert marks(asked, hidden, [len(coefs[0]), *(W.shape[1] for W in coefs)]) == {"right"}


@given(seeds)
def test_sums_by_hand_follow_from_the_matrices_shown(seed):
    asked = question("forward", seed)
    x, W1, b1, W2, b2 = asked.given.values()
    h = np.maximum(x @ W1 + b1, 0)
    assert marks(asked, h, str(h @ W2 + b2).replace(".", ",").replace(",]", "]")) == {"right"}
    assert "activation" in asked.parts[0].judge(str(x @ W1 + b1)).reason
    assert np.array_equal(asked.lesson().network(asked.lesson().X), [h @ W2 + b2])

    asked = question("collapse", seed)
    W1, b1, W2, b2 = asked.given.values()
    assert marks(asked, W1 @ W2, b1 @ W2 + b2) == {"right"}
    assert "W1 comes first" in asked.parts[0].judge(str(W2 @ W1)).reason
    assert np.array_equal(asked.lesson().network.weights, [W1, W2])

    asked = question("xor", seed)
    x, W1, b1 = asked.given.values()
    assert marks(asked, "moves", (x @ W1 + b1 > 0) * 1) == {"right"}
    assert asked.lesson().network([[0, 0], [0, 1], [1, 0], [1, 1]]).T.tolist() == [[0, 1, 1, 0]]


@pytest.mark.parametrize(
    ("kind", "answer", "cause"),
    [
        ("shapes", "6x10", "transposed"),
        ("shapes", "4x6", "shape of the weights"),
        ("parameters", "20", "forgot the biases"),
        ("parameters", "29", "input as a layer"),
        ("parameters", "22", "each neuron, not for each layer"),
        ("parameters", "1000", "worked solution"),
        ("pairs", "8x4 8x8 1x8", "transposed"),
        ("pairs", "4x4 4x8 8x8 8x1", "input as a layer"),
        ("linear", "curves", "still linear"),
    ],
)
def test_a_wrong_answer_is_diagnosed(kind, answer, cause):
    mark, reason = question(kind).parts[0].judge(answer)
    assert mark == "wrong"
    assert cause in reason


@pytest.mark.parametrize("kind", KINDS)
@given(seed=seeds)
def test_each_solution_links_to_a_lesson_with_the_same_sizes(kind, seed):
    asked = question(kind, seed)
    lesson = asked.lesson()
    assert read_link(type(lesson), write_link(lesson)).network.sizes == list(asked.sizes)


def test_the_class_gets_no_answers_and_the_teacher_gets_them_marked_afresh():
    done = PracticeState().answered("26", 1, 0).answered("6x10", 0, 0).but(revealed=True)
    assert read_link(PracticeState, write_link(done.for_class())) == PracticeState()
    handed = read_link(PracticeState, write_link(done.for_teacher()))
    assert [handed.mark(index) for index in range(3)] == ["wrong", "right", "blank"]
    assert handed.but(seed=1).mark(1) == "wrong"


def test_the_solution_waits_for_every_part():
    state = PracticeState().answered("10x6", 0, 0)
    assert not state.shows_solution
    assert not state.answered("what?", 0, 1).shows_solution
    assert state.answered("1x1", 0, 1).shows_solution


def test_the_longest_answers_allowed_fit_a_link():
    rng = np.random.default_rng(0)
    answers = [["".join(map(chr, rng.integers(1, 127, 50))) for _ in "ab"] for _ in range(30)]
    state = PracticeState(count=30, answers=answers)
    assert fits_a_link(state)
    with pytest.raises(Problem, match="too long"):
        state.answered("7" * 51, 0, 0)


@pytest.mark.parametrize(
    "change",
    [
        {"kinds": ()},
        {"kinds": ("riddles",)},
        {"count": 31},
        {"current": 9},
        {"answers": [["1" * 81]]},
    ],
)
def test_a_set_past_the_limits_is_refused(change):
    with pytest.raises(Problem):
        PracticeState().but(**change)
