import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlp import Problem
from mlp.lessons.architecture import ArchitectureState
from mlp.lessons.typed import read_number, read_sizes, read_whole


@pytest.mark.parametrize(
    "text",
    ["2-3-1", "[2, 3, 1]", "2 3 1", "2，3，1", "２－３－１", " (2,3,1,) ", "2 → 3 → 1",
     "2x3x1", "2–3–1", "2、3、1", "sizes = [2,3,1]", "2->3->1", "2\t3\t1"],
)  # fmt: skip
def test_sizes_are_read_as_people_type_them(text):
    assert ArchitectureState.of((5, 5)).typed(text).sizes == (2, 3, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2--1", "missing or negative"),
        ("0", "0 neurons"),
        ("abc", "“abc” is not a whole number"),
        ("2-2.5-1", "“2.5” is not a whole number"),
        ("-".join("2" * 1000), "1000 layers"),
        ("2-" + "9" * 5000, "at most 1000000000"),
        ("3", "at least two sizes"),
        ("", "at least two sizes"),
    ],
    ids=lambda text: text[:12],
)
def test_bad_sizes_get_a_sentence_that_names_the_cause(text, cause):
    with pytest.raises(Problem, match=cause):
        ArchitectureState().typed(text)


@pytest.mark.parametrize("text", ["-0.75", "−0,75", "-3/4", "-7.5e-1", "－０．７５", " - .75 "])
def test_a_number_is_read_as_people_type_it(text):
    assert read_number(text) == -0.75


def test_a_mark_in_a_count_separates_thousands():
    assert [read_whole(text) for text in ("1,000", "1.000", "1 000", "1000.0", 1000.0)] == [
        1000
    ] * 5


@given(st.text() | st.text("0123456789-,. x[]()/e²٣"))
def test_any_text_gives_a_value_or_our_own_error(text):
    for read in (read_number, read_whole, lambda text: read_sizes(text, 9, 99)):
        with contextlib.suppress(Problem):
            assert read(text) is not None
