"""Answers as people type them."""

from contextlib import suppress
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlp.errors import Problem
from mlp.lessons.practice.reading import read_count, read_layers, read_numbers, read_shapes

READERS = [read_count, read_layers, read_shapes, *(partial(read_numbers, n) for n in (1, 2, 4))]


@pytest.mark.parametrize(
    "text",
    ["(10,6)", "10 x 6", "10×6", "10X6", "[10, 6]", "10 6", "10*6", "10 by 6", "10 por 6",
     "（１０，６）", "10、6", "H = (10, 6)", "H.shape: (10, 6).", " (10; 6) ", "(10, 6,)"],
)  # fmt: skip
def test_a_shape_is_read_however_it_is_typed(text):
    assert read_shapes(text) == (10, 6)


@pytest.mark.parametrize(
    "text",
    ["[(4, 8), (8, 1)]", "4x8, 8x1", "4×8 8×1", "(4,8) and (8,1)", "(4,8) y (8,1)",
     "W1 = (4, 8), W2 = (8, 1)", "W1: 4x8 W2: 8x1"],
)  # fmt: skip
def test_several_shapes_are_read_in_order(text):
    assert read_shapes(text) == (4, 8, 8, 1)


@pytest.mark.parametrize(
    "text", ["10", "10.6", "(-10, 6)", "1, 2, 3", "(4, 8, 8), (1)", "ten", "()"]
)
def test_what_is_no_shape_is_refused(text):
    with pytest.raises(Problem, match="shape"):
        read_shapes(text)


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("0,75", [0.75]), ("y = −0.75", [-0.75]), ("- 3 / 4", [-0.75]), ("[[.75]]", [0.75]),
        ("0,5 1,5", [0.5, 1.5]), ("0,5; 1,5", [0.5, 1.5]), ("(0,5, 0)", [0.5, 0]),
        ("0,5", [0, 5]), ("1,-2", [1, -2]), ("0.5,1.5", [0.5, 1.5]), ("1 -2", [1, -2]),
        ("np.array([1., 0.])", [1, 0]), ("1,2;3,4", [1, 2, 3, 4]), ("[[1 2] [3 4]]", [1, 2, 3, 4]),
    ],
)  # fmt: skip
def test_a_comma_is_a_decimal_mark_or_a_separator_as_the_count_requires(text, numbers):
    assert list(read_numbers(len(numbers), text)) == numbers


@pytest.mark.parametrize("text", ["1", "1, 2, 3", "0,5,1", "nan 1", "1/0 2", "1e999 1"])
def test_two_numbers_are_never_guessed_from_something_else(text):
    with pytest.raises(Problem):
        read_numbers(2, text)


@pytest.mark.parametrize(
    "text", ["26", "26.", "２６", "26 parameters", "26個", "20 + 6 = 26", "26,0"]
)
def test_a_count_may_come_with_its_sum_or_its_noun(text):
    assert read_count(text) == (26,)


@given(
    st.lists(st.integers(-99, 99).map(lambda n: n / 4), min_size=1, max_size=4),
    st.sampled_from([" ", "; ", ";", ", "]),
    st.sampled_from(".,"),
    st.sampled_from("-−"),
    st.sampled_from(["{}", "({})", "[{}]", "h = [{}]"]),
)
def test_numbers_survive_every_way_of_writing_them(numbers, between, point, minus, around):
    text = between.join(f"{n:g}".replace(".", point).replace("-", minus) for n in numbers)
    assert list(read_numbers(len(numbers), around.format(text))) == numbers


@settings(max_examples=600)
@given(st.text(max_size=80) | st.text("0123456789 ,.;()[]x×-−+/=e_²½٣{}", max_size=80))
def test_any_text_gives_finite_numbers_or_a_sentence(text):
    for read in READERS:
        with suppress(Problem):
            assert all(abs(number) < float("inf") for number in read(text))
