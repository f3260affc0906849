"""The shown numbers, put through the shown formula, give the shown result."""

import re

import numpy as np
import pytest

from mlp import Network
from mlp.lessons.architecture import state as architecture_lesson
from mlp.lessons.architecture.state import ArchitectureState
from mlp.lessons.collapse import merging, rows
from mlp.lessons.collapse import state as collapse_lesson
from mlp.lessons.collapse.state import CollapseState
from mlp.lessons.start.state import StartState
from mlp.lessons.xor import scenes as xor
from mlp.lessons.xor import state as xor_lesson
from mlp.lessons.xor.state import XorState
from mlp.notation import tex
from mlp.pictures.scene import Group, Handle, Tabular, Text
from tests.lessons.architecture.forward import uncut
from tests.support.screen import (
    cells_of,
    matrix_titled,
    nodes_in,
    numbers_in,
    opened,
    read,
    words_of,
)

BY_THE_BOOK = {
    "": lambda z: z,
    "tanh": np.tanh,
    **dict.fromkeys(("σ", tex("σ")), lambda z: (1 + np.tanh(z / 2)) / 2),
    "ReLU": lambda z: np.maximum(z, 0),
    "step": lambda z: 1.0 * (z > 0),
    "softmax": lambda z: np.exp(z) / np.exp(z).sum(axis=1, keepdims=True),
}


def assert_rounds_to(worked, shown, where):
    for value, text in zip(np.ravel(worked), np.ravel(shown), strict=True):
        half_a_unit = 0.5 * 10.0 ** -len(text.partition(".")[2])
        assert abs(value - read(text)) <= half_a_unit * 1.00001, (where, value, text)


def check_matrices(parts, frame):
    """Work from left to right. After each result, go on from the numbers that it shows."""
    value, results = numbers_in(parts[0], frame), 0
    for sign, table in zip(parts[1::2], parts[2::2], strict=True):
        sign, shown = words_of(sign, frame), numbers_in(table, frame)
        if sign in ("@", "×"):
            value = value @ shown
        elif sign == "+":
            value = value + shown
        elif rate := re.fullmatch("− (.*) ×", sign):
            value = value - read(rate[1]) * shown
        else:
            value = value if sign == "=" else BY_THE_BOOK[sign.removesuffix("→").strip()](value)
            assert_rounds_to(value, cells_of(table, frame), table.title)
            value, results = shown, results + 1
    return results


def check_sum(text):
    """Such as "N0 = tanh( 3.00·0 + 3.00·1 − 1.50 ) = 0.91"."""
    _, sum_, result = text.split("=")
    code = sum_.translate(str.maketrans("−·×", "-**"))
    assert_rounds_to(eval(code, dict(BY_THE_BOOK)), result.strip(), text)
    return 1


def check(scene, frame=0):
    """Check each equation that is written out whole, and return how many there were."""
    results = 0
    for group in nodes_in(scene, Group):
        parts = group.children
        if group.flow != "line" or not parts:
            continue
        if all(isinstance(part, Text | Group) for part in nodes_in(parts)):
            text = " ".join(words_of(part, frame) for part in nodes_in(parts, Text))
            if text.count("=") == 2 and "…" not in text:
                results += check_sum(text)
        elif isinstance(parts[0], Tabular) and any(
            getattr(part, "words", "") == "=" for part in parts
        ):
            results += check_matrices(parts, frame)
    return results


def edited(state, **edits):
    for name, value in edits.items():
        state = state.act(name.replace("_", " "), value)
    return state


def trained_looking(sizes, *activations):
    """Weights with no end to their digits, as a file or a paste brings them."""
    return Network.random(sizes, *activations, init="normal", seed=5)


XOR_STATES = [
    *(state for _, state in xor_lesson.PRESETS.values()),
    edited(XorState(), sharpness="0.25"),
    edited(XorState(), sharpness=3, w00=1).act("sharpness", 1),
    edited(XorState(), turn_N0=33, slide_N1=0.14, turn_S=57),
    edited(XorState(), w20="400", b2="-362.125", b0="0.001"),
    edited(xor_lesson.PRESETS["random"][1], keep=0),
    XorState().with_network(trained_looking([2, 2, 1])),
]
ARCHITECTURE_STATES = [
    *(state for name, (_, state) in architecture_lesson.PRESETS.items() if name != "digits"),
    edited(ArchitectureState(), x2="0.001", x3="1/3", p2="0.125", p9="250"),
    ArchitectureState().with_network(trained_looking([3, 4, 3], "relu", "softmax")),
]
COLLAPSE_STATES = [
    *(state for _, state in collapse_lesson.PRESETS.values()),
    edited(CollapseState(), p0="0.25", p6="0.125", p4="0.001"),
    edited(CollapseState(sizes=(3, 4, 2, 2), seed=2), p1="1/3", p25="1234.5"),
    CollapseState().with_network(trained_looking([2, 3, 3, 2], "linear", "linear")),
]


@pytest.mark.parametrize("state", XOR_STATES)
def test_xors_sums_and_matrices_come_out_as_shown(state):
    for point in range(4):
        assert check(xor.explore(state.but(point=point), "")) == len(state.neurons)
    assert check(xor.as_matrices(state, "")) == 2 * len(state.network.weights)


@pytest.mark.parametrize("state", [*XOR_STATES, edited(StartState(), turn_S=33)])
def test_the_weights_in_xors_handles_give_its_table(state):
    scene = opened(state).scenes[0]("")
    handles = {handle.name: read(words_of(handle)) for handle in nodes_in(scene, Handle)}
    network = state.networks(np.array([handles[name] for name in state.names]))
    table = next(table for table in nodes_in(scene, Tabular) if table.look == "table")
    outputs = [words_of(row[-2]) for row in table.rows[1:]]
    assert_rounds_to(network([[0, 0], [0, 1], [1, 0], [1, 1]]), outputs, state)


@pytest.mark.parametrize("state", ARCHITECTURE_STATES)
def test_every_layer_of_a_forward_pass_comes_out_as_shown(state):
    for layer, neurons in enumerate(state.sizes[1:], 1):
        equation, *sums = uncut(state.but(layer=layer), "").children
        assert (check(equation), check(sums)) == (2, neurons)


@pytest.mark.parametrize("state", COLLAPSE_STATES)
def test_every_merge_and_the_five_rows_come_out_as_shown(state):
    for merged in range(1, len(state.sizes) - 1):
        assert check(merging.merge(state.but(merged=merged), "")) == 2
    scene = rows.five_rows(state, "")
    X, W, b = map(numbers_in, nodes_in(scene, Tabular)[:3])
    assert_rounds_to(X @ W + b, cells_of(matrix_titled(scene, "One merged")), state)


@pytest.mark.parametrize(
    ("draw", "state", "held"),
    [
        (xor.explore, XorState(), "turn N0"),
        (xor.explore, XorState(), "sharpness"),
        (xor.explore, XOR_STATES[-1], "w20"),
        (xor.as_matrices, XorState(), "p0"),
        (uncut, ArchitectureState(layer=2), "p9"),
        (uncut, ARCHITECTURE_STATES[-1], "x1"),
        (merging.merge, CollapseState(sizes=(2,) * 11, seed=1, merged=7), "p42"),
    ],
)
def test_the_sums_hold_all_through_a_drag(draw, state, held):
    film = draw(state, held)
    [handle] = [handle for handle in nodes_in(film, Handle) if handle.name == held]
    for frame in range(0, len(handle.values), 5):
        for other in nodes_in(film, Handle):
            if other.name == held:  # the browser shows where the hand is
                object.__setattr__(other, "value", handle.values[frame])
        assert check(film, frame) >= 2


def test_a_quarter_times_minus_two_is_written_as_such():
    scene = merging.merge(edited(CollapseState(), p0="0.25", p1=0, p6=-2, p7="0.25"), "")
    assert cells_of(nodes_in(scene, Tabular)[2])[0].tolist() == ["−0.5000", "0.0625"]
