"""What the descent lesson shows is right, and can be checked by hand."""

import numpy as np
import pytest

from mlp import Problem
from mlp.lessons.descent import entropy, one_weight, rule, surface, two_weights
from mlp.lessons.descent.landscapes import LANDSCAPES, NIELSEN
from mlp.lessons.descent.state import TURNS, DescentState
from mlp.pictures.scene import Formula, Handle, Line, Tabular, Text
from mlp.stage.packing import pack
from tests.lessons.test_sums_on_screen import assert_rounds_to, check_sum
from tests.support.screen import cells_of, nodes_in, opened, read, words_of

POINTS = [(-2, -3.5), (-1, -1), (1, 2), (2, 2.5)]  # their mean x², λ, is 2.5


def loss_by_hand(w):
    return np.mean([(w * x - y) ** 2 for x, y in POINTS]) / 2


def nudged(loss, at, size=1e-5):
    return [(loss(at + step) - loss(at - step)) / (2 * size) for step in size * np.eye(len(at))]


def frames_of(draw, state, held):
    film = draw(state, held)
    [handle] = [handle for handle in nodes_in(film, Handle) if handle.name == held]
    return [(film, frame, value) for frame, value in enumerate(handle.values)]


def slots(scene, frame):
    texts = [slot for formula in nodes_in(scene, Formula) for slot in formula.slots]
    return [words_of(text, frame).strip("()") for text in texts]


def table_of(scene, frame=0):
    [table] = nodes_in(scene, Tabular)
    return cells_of(table, frame)


@pytest.mark.parametrize("piece", ["loss", "slope"])
def test_the_table_gives_the_loss_and_the_slope_all_through_a_drag(piece):
    state = DescentState(piece=piece).act("w", "1/3")
    for film, frame, w in frames_of(one_weight.scene, state, "w"):
        cells, (total, result) = table_of(film, frame), slots(film, frame)
        x, y, error, part = np.vectorize(read)(cells[1:-1]).T
        assert error == pytest.approx(w * x - y)
        assert part == pytest.approx(error * (error if piece == "loss" else x))
        assert read(total) == read(cells[-1, -1]) == pytest.approx(part.sum())
        if piece == "loss":
            assert_rounds_to([read(total) / 8, loss_by_hand(w)], [result] * 2, w)
        else:
            [slope] = nudged(loss_by_hand, np.array([w]))
            assert [read(total) / 4, slope] == pytest.approx([read(result)] * 2, abs=1e-7)


@pytest.mark.parametrize("held", ["w", "rate"])
def test_one_step_comes_out_as_written(held):
    state = DescentState(piece="step", w=2.37, rate=0.123)
    for film, frame, _ in frames_of(one_weight.scene, state, held):
        *given, before, after = slots(film, frame)
        w, rate, slope, new = map(read, given)
        assert [slope] == pytest.approx(nudged(loss_by_hand, np.array([w])), abs=1e-7)
        assert new == pytest.approx(w - rate * slope)
        assert_rounds_to([loss_by_hand(w), loss_by_hand(new)], [before, after], given)


def test_the_tangent_touches_the_curve_and_is_as_steep():
    scene = one_weight.scene(DescentState(piece="slope", w=3), "")
    tangent = next(line for line in nodes_in(scene, Line) if line.ink == one_weight.SLOPE_INK)
    slope, height = np.polyfit(*tangent.at[0].T, 1)
    assert (slope, 3 * slope + height) == pytest.approx((2.5 * (3 - 1.5), loss_by_hand(3)))


def test_taking_a_step_moves_the_weight_unless_it_would_leave_the_picture():
    assert DescentState(rate=0.2).act("take", 0).w == 0.5
    with pytest.raises(Problem, match="lower rate"):
        DescentState(rate=1).act("take", 0)


@pytest.mark.parametrize("w", [-1, 1.49, 4])
@pytest.mark.parametrize(
    ("rate", "name"),
    [
        *[(0, "Standing still"), (0.03, "Creeping"), (0.2, "Converging"), (0.4, "Converging")],
        *[(0.401, "Overshooting"), (0.799, "Overshooting"), (0.8, "Bouncing")],
        *[(0.801, "Diverging"), (1, "Diverging")],
    ],
)
def test_a_path_overshoots_above_one_over_lambda_and_diverges_above_two(w, rate, name):
    texts = opened(DescentState(piece="path", w=w, rate=rate)).nodes(Text)
    assert [words_of(text) for text in texts if text.look == "figure"] == [name]


def test_no_rate_moves_a_weight_that_starts_at_the_bottom():
    film = one_weight.scene(DescentState(piece="path", w=1.5), "rate")
    [verdict] = [text for text in nodes_in(film, Text) if text.look == "figure"]
    assert set(verdict.words) == {"Standing still"}


@pytest.mark.parametrize("name", LANDSCAPES)
def test_each_runners_shown_slopes_are_those_found_by_nudging(name):
    state = DescentState(tab="two", landscape=name)
    film, loss = two_weights.scene(state, "epoch"), state.land.terrain.loss
    for row, runner in enumerate(two_weights.runners(state), 1):
        for moment in (0, 7, 60):
            at = runner.paths[0, moment]
            assert_rounds_to([loss(at), *nudged(loss, at)], table_of(film, moment)[row, 1:4], at)


@pytest.mark.parametrize("name", LANDSCAPES)
def test_a_frame_of_the_starts_film_is_what_letting_go_there_shows(name):
    state = DescentState(tab="two", landscape=name, start=(0.33, 1.07))
    film = two_weights.scene(state, "start")
    assert len(pack(film)) < 320_000
    for frame in (0, 100, state.start_grid()[1]):
        still = two_weights.scene(state.act("start", frame), "")
        assert (table_of(film, frame) == table_of(still)).all()


def test_a_start_off_the_map_is_brought_to_its_edge():
    assert DescentState().act("start 0", "9").start_place == (4, -1.9)
    with pytest.raises(Problem):
        DescentState().act("start", -1)


def test_the_surfaces_paths_lie_on_it_and_are_left_out_while_covered():
    state = DescentState(tab="surface", landscape="xor")
    ground, *paths = surface.figure(state, with_paths=True)["data"]
    for path in paths:
        heights = state.land.terrain.loss(np.nan_to_num(np.column_stack([path["x"], path["y"]])))
        assert np.nanmax(np.abs(path["z"] - heights)) < 0.02 * ground["z"].max()
    [covered] = opened(state, covered=True).charts.values()
    assert (len(paths), len(covered["data"])) == (3, 1)


@pytest.mark.parametrize(
    ("start", "first", "squared", "crossed"),
    [
        ((0.6, 0.9), "0.8176", ["−1.2831", "−0.9831", "0.0940"], "0.0116"),
        ((2, 2), "0.9820", ["−0.6843", "−0.6843", "0.2028"], "0.0120"),
    ],
)
def test_nielsens_neuron_ends_at_his_figures(start, first, squared, crossed):
    cells = table_of(entropy.scene(DescentState().with_neuron(start), ""))
    assert cells[2, 1:].tolist() == [first, first]
    assert (cells[4:, 1].tolist(), cells[-1, 2]) == (squared, crossed)


def test_the_neurons_first_slopes_are_those_found_by_nudging():
    state = DescentState(neuron_w=3.3, neuron_b=-1.05)
    for film, frame, z in frames_of(entropy.scene, state, "sum")[::6]:
        moved = state.act("sum", z)
        start = np.array([moved.neuron_w, moved.neuron_b])
        assert start.sum() == pytest.approx(z)
        slopes = [nudged(terrain.loss, start)[0] for terrain in NIELSEN.values()]
        assert_rounds_to(slopes, table_of(film, frame)[3, 1:], z)


@pytest.mark.parametrize("gate", ["AND", "OR", "XOR"])
def test_each_correction_adds_up_and_leads_to_the_next_turn(gate):
    film = rule.scene(DescentState(gate=gate), "turn")
    sum_ = next(text for text in nodes_in(film, Text) if text.look == "maths")
    for turn in range(TURNS):
        assert check_sum(words_of(sum_, turn).replace("\xa0", " "))
        cells = table_of(film, turn)[1:]
        for _, now, change, after in cells:
            assert eval((now + change).replace("−", "-").replace("×", "*")) == read(after)
        assert (cells[:, 3] == table_of(film, turn + 1)[1:, 1]).all()


@pytest.mark.parametrize(
    ("gate", "turn", "said"),
    [
        ("AND", 17, "Mistakes so far: 9."),
        ("AND", 18, "It has ended: after 10 mistakes"),
        ("XOR", 8, "Mistakes so far"),
        ("XOR", TURNS, "It never ends"),
    ],
)
def test_the_perceptrons_verdict_waits_for_its_evidence(gate, turn, said):
    assert words_of(
        nodes_in(rule.scene(DescentState(gate=gate, turn=turn), ""), Text)[-1]
    ).startswith(said)
