"""The approximation lesson's state, and what its pictures say."""

import math
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlp import Problem
from mlp.exchange.links import fits_a_link, read_link, write_link
from mlp.lessons.approximate import CONDITIONS, ApproximateState
from mlp.lessons.approximate_fits import Search, Training
from mlp.lessons.approximate_hand import GOOD_SCORE, SHAPES, Handiwork
from mlp.lessons.approximate_targets import CURVES, PATHS, SURFACES, Target
from mlp.pictures import approximate, by_hand, fit_surfaces, truth_tables
from mlp.pictures.fit_plots import Frames, terms_plot
from mlp.pictures.packing import pack

WAVE, BLANK = CURVES["wave"][1], CURVES["drawn"][1]
X = np.linspace(-1, 1, 1001)[:, np.newaxis]


def under(condition, neurons):
    return ApproximateState(tab="conditions", condition=condition, curve=WAVE, neurons=neurons)


def errors(state):
    return state.experiment.fits[state.neurons].errors


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        *((text, (-2, 3)) for text in ["[-2, 3]", "-2,3", "−2 3", "(-2; 3)", "-2..3", "-2 to 3"]),
        ("［－２，３］", (-2, 3)),
        ("[0, 2π]", (0, 2 * math.pi)),
        ("0,5; 1,5", (0.5, 1.5)),
        ("0,5 1,5", (0.5, 1.5)),
        ("-pi/2, sqrt(4)", (-math.pi / 2, 2)),
    ],
)
def test_an_interval_is_read_as_people_type_it(text, ends):
    assert WAVE.on(text).box == [ends]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("3, 1", "smaller"), ("1", "two ends"), ("0, x", "two ends"), ("0, 1e9", "too large")],
)
def test_a_bad_interval_is_named(text, cause):
    with pytest.raises(Problem, match=cause):
        WAVE.on(text)


@given(st.text(alphabet="0123456789-.,; []()toπe/x", max_size=12))
def test_any_text_gives_an_interval_or_a_problem(text):
    with suppress(Problem):
        assert WAVE.on(text).low < WAVE.on(text).high


def test_a_formula_may_be_typed_before_the_interval_that_suits_it():
    state = ApproximateState(curve=WAVE.typed("ln x"), neurons=20)
    with pytest.raises(Problem, match="x = -1"):
        state.model([[0]])
    assert state.with_target(state.curve.on("1, 3")).model([[2]]) == pytest.approx(
        math.log(2), abs=1e-3
    )


def test_a_stroke_replaces_only_what_it_covers_and_its_last_pass_wins():
    drawn = BLANK.drawn_over([[0, 0], [1, 1], [0.5, -0.5], [0.3, -0.5]])
    assert drawn(np.array([[-0.5], [0.2], [0.4], [0.8]]))[:, 0] == pytest.approx(
        [0, 0.2, -0.5, 0.4]
    )


@pytest.mark.parametrize("stroke", ["abc", None, 3, [], [[1, 2, 3]], [[0, 0], [1]], [[0, None]]])
def test_a_stroke_that_is_not_points_is_refused(stroke):
    with pytest.raises(Problem):
        ApproximateState(curve=BLANK).act("draw", stroke)


def test_the_wildest_drawing_survives_a_link():
    scribble = np.column_stack([X, np.random.default_rng(0).normal(size=len(X))])
    state = ApproximateState(curve=BLANK).act("draw", scribble.tolist())
    assert fits_a_link(state)
    assert read_link(ApproximateState, write_link(state)) == state


@pytest.mark.parametrize("neurons", [1, 12, 200])
@pytest.mark.parametrize(("low", "high"), [(-1, 1), (1000, 1002)])
def test_the_printed_table_put_into_the_formula_gives_the_curve(neurons, low, high):
    state = ApproximateState(tab="table", curve=WAVE.but(low=low, high=high), neurons=neurons)
    lines = by_hand.listing(state, covered=False).replace("−", "-").splitlines()[2:-1]
    C, W, theta = np.array([line.split("|")[2:5] for line in lines], dtype=float).T
    x = np.linspace(low, high, 77)[:, np.newaxis]
    assert len(C) == neurons
    by_formula = (C * (1 + np.tanh((W * x - theta) / 2)) / 2).sum(axis=1)
    assert by_formula == pytest.approx(state.model(x)[:, 0], abs=1e-3)


def test_the_drawn_terms_add_up_to_the_function():
    *strokes, reach, _ = terms_plot(Frames(ApproximateState(curve=WAVE, neurons=20), ""), 1).marks
    points = np.vstack([stroke.at[0] for stroke in strokes if stroke.look == "thin"])
    lines = [part[~np.isnan(part[:, 0])] for part in np.split(points, 20)]
    total = float(reach.words[0]) * sum(np.interp(X, *line.T) for line in lines)
    assert total == pytest.approx(np.sin(2 * np.pi * X), abs=0.05)


def test_each_condition_does_what_its_text_says():
    assert errors(under("linear", 200)).maximum == pytest.approx(errors(under("linear", 1)).maximum)
    few, many = under("jump", 20), under("jump", 200)
    assert errors(many).maximum == pytest.approx(many.experiment.jump / 2, rel=0.2)
    assert errors(many).l1 < errors(few).l1 / 3
    assert np.abs(under("outside", 30).model(X + 2) - np.sin(2 * np.pi * X)).max() > 0.9
    assert under("sigmoid", 30).model(X).min() > 0
    assert errors(under("relu", 100)).maximum < 0.01


def test_training_in_slices_learns_a_parabola():
    state = ApproximateState(curve=CURVES["parabola"][1])
    training = Training(state.experiment.fits, 10, 0)
    assert training.advance(0).so_far()[0] == 0
    epochs, fit = training.advance().so_far()
    assert epochs == 3000
    assert fit.network(3 * X) == pytest.approx(9 * X**2, abs=0.2)


@pytest.mark.parametrize(
    ("shape", "numbers"),
    [
        ("bump", (1, 20, -6, -1, 20, 6)),
        ("bumps", (1.25, 16, -10.5, -1.25, 16, -5.5, -0.75, 16, 5.5, 0.75, 16, 10.5)),
        (
            "skyline",
            (0.55, 30, -23, -0.55, 30, -15.5, 1.4, 30, -4, -1.4, 30, 4, 1, 30, 16, -1, 30, 22.5),
        ),
    ],
)
def test_each_shape_starts_unbuilt_and_can_be_built_within_the_sliders_range(shape, numbers):
    start, built = Handiwork().started(shape), Handiwork(shape=shape, numbers=numbers)
    assert start.score(start.network) < GOOD_SCORE <= built.score(built.network)


AWKWARD = [
    Target(formulas=("0",)),
    Target(formulas=("1e11 + x",)),
    Target(formulas=("1e-200 x",)),
    Target(formulas=("sqrt(1 - x^2)",)),
    Target(formulas=("e^(20x)",)),
    Target(formulas=("x",), low=999_999.999, high=1e6),
]


@pytest.mark.parametrize("curve", [*AWKWARD, *(target for _, target in CURVES.values())])
def test_every_scene_of_a_curve_can_be_drawn(curve):
    state = ApproximateState(curve=curve)
    for held in ("", "epsilon"):
        assert pack(approximate.fit(state, held))
    assert pack(by_hand.one_place(state.but(tab="table"), "x"))
    for condition in CONDITIONS:
        assert pack(approximate.condition(state.but(tab="conditions", condition=condition), ""))


def test_the_other_galleries_can_be_drawn():
    for key in SURFACES:
        assert len(fit_surfaces.surfaces(ApproximateState(tab="surface").picked(key))) == 3
    for key in PATHS:
        assert pack(approximate.path(ApproximateState(tab="path").picked(key), ""))
    for key in SHAPES:
        assert pack(by_hand.shape(Handiwork().started(key), "θ2"))


@settings(max_examples=60)
@given(st.sampled_from([4, 8, 16]).flatmap(lambda n: st.tuples(*[st.integers(0, 1)] * n)))
def test_any_truth_table_is_drawn_and_its_model_gives_it(table):
    state = ApproximateState(tab="boolean", table=table)
    rows = [[int(bit) for bit in f"{row:0{state.inputs}b}"] for row in range(len(table))]
    assert state.model.predict(rows).tolist() == [str(bit) for bit in table]
    assert pack(truth_tables.scene(state, ""))


def test_the_search_stops_at_the_first_n_within_epsilon_and_goes_on_for_a_smaller_one():
    fits = ApproximateState(curve=Target(formulas=("|x - 0.1|",))).experiment.fits
    assert len(Search(fits, 0.1).advance().fits.swept) < 40
    assert fits.charted[-1] == 200
    *before, last = (errors.maximum for errors in Search(fits, 0.002).advance().fits.swept)
    assert last <= 0.002 < min(before)
    assert len(Search(fits, 1e-9).advance().fits.swept) == 200
