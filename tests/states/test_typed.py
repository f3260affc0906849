import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlp import Problem
from mlp.lessons.architecture.state import ArchitectureState
from mlp.states.typed import plain, read_number, read_sizes, read_whole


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


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("10^-3", 0.001), ("10**-3", 0.001), ("10^(−3)", 0.001), ("10^{-3}", 0.001),
        ("10⁻³", 0.001), ("１０＾－３", 0.001), ("1/10^3", 0.001), ("1 E -3", 0.001),
        ("3×10^-1", 0.3), ("3 x 10⁻¹", 0.3), ("2,5·10^-2", 0.025), ("10²", 100), ("-2^2", -4),
        ("¼", 0.25), ("1¼", 1.25), ("−1 ½", -1.5), ("1 1/2", 1.5), ("1/-4", -0.25), ("5 %", 0.05),
        ("0,125", 0.125), ("0'5", 0.5), ("0。5", 0.5), ("1,25", 1.25), ("1234,567", 1234.567),
        ("1 000", 1000), ("1\u202f000,5", 1000.5), ("1,000.5", 1000.5), ("1.000,5", 1000.5),
        ("1,000,000", 1e6), ("1.000.000", 1e6), ("1_000", 1000), ("0.000 001", 1e-6),
        ("1 000/4", 250), ("1.125", 1.125), ("1.000", 1), ("\u200b2", 2),
    ],
)  # fmt: skip
def test_powers_fractions_and_marks_give_the_number_meant(text, number):
    assert read_number(text) == number


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("1,000", "1000 or 1:"),
        ("-12,125", "12125 or 12.125:"),
        ("１，５００", "1500 or 1.5:"),
        ("1 2", "type 12 with no space"),
        ("1, 5", "type 1.5 with no space"),
    ],
)
def test_a_number_with_two_readings_is_asked_about(text, question):
    with pytest.raises(Problem, match=question):
        read_number(text)


@pytest.mark.parametrize(
    "text",
    ["", "nan", "inf", "1/0", "0^-1", "10^999", "9^9^9", "2^1/2", "1/2×10^3", "3*5", "10-3", "--1",
     "0.5 1", "1.2.3", "1,000,00", "²", "3¹⁄₂", "1/2/3", "True", "."],
)  # fmt: skip
def test_what_is_not_one_number_is_refused(text):
    with pytest.raises(Problem, match="is not a number"):
        read_number(text)


@given(st.floats(-1e300, 1e300), st.integers(-(10**6), 10**6))
def test_what_the_stage_sends_or_shows_is_read_back(number, whole):
    assert read_number(number) == number
    for shown in (f"{number:.10g}", *(f"{whole / 1000:.{digits}f}" for digits in range(5))):
        assert read_number(shown) == float(shown)
    assert read_whole(whole) == read_whole(float(whole)) == read_whole(str(whole)) == whole


@pytest.mark.parametrize("text", ["1,000", "1.000", "1 000", "1000.0", "10³", "10^3", "1e3"])
def test_a_mark_in_a_count_separates_thousands(text):
    assert read_whole(text) == 1000


def test_plain_text_keeps_its_powers_and_fractions():
    assert plain("［－１¼，１０²］") == "[-1¼,10²]"


@pytest.mark.parametrize(
    "text",
    [
        "hidden_layer_sizes=(5, 3), max_iter=500",
        "max_iter=500, hidden_layer_sizes = [5,3],",
        "hidden_layer_sizes=5, 3",
        "(5, 3), max_iter=500",
        "MLPClassifier(hidden_layer_sizes=(5, 3), activation='tanh', random_state=1)",
        "clf2 = MLPClassifier(solver='lbfgs', alpha=1e-5,\n   hidden_layer_sizes=(5, 3)).fit(X, y)",
        "MLPRegressor((5, 3), max_iter=500)  # 2 layers",
        "{'alpha': 0.1, 'hidden_layer_sizes': (5, 3), 'max_iter': 500}",
        *(
            "net2 = [5, 3]",
            "sizes (5, 3)",
            "capas ocultas: 5 y 3",
            "camadas = 5 e 3",
            "隱藏層：5和3",
        ),
    ],
)
def test_sizes_are_found_among_other_settings_and_words(text):
    assert ArchitectureState().as_classifier(hidden=text).sizes[1:-1] == (5, 3)


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        *((f"784-1{mark}000-10", (784, 1000, 10)) for mark in ",. "),
        ("784-1,024-10", (784, 1024, 10)), ("[784, 1,024, 10]", (784, 1024, 10)),
        ("784 1.200 10", (784, 1200, 10)), ("1,000", (1000,)), ("784,128,10", (784, 128, 10)),
        ("784 128 100", (784, 128, 100)), ("100,100", (100, 100)), ("(2,100)", (2, 100)),
        ("2,100,1", (2, 100, 1)), ("MLPClassifier(7, max_iter=500)", (7,)), ("()", ()),
    ],
)  # fmt: skip
def test_a_mark_in_sizes_parts_layers_or_thousands_where_only_one_is_likely(text, sizes):
    assert read_sizes(text, 9, 10**9) == sizes


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("784-1,200-10", "1200 or 1-200:"),
        ("784, 1 200, 10", "1200 or 1-200:"),
        ("1,500", "1500 or 1-500:"),
        ("784,1,000,10", "784-1000-10"),
        ("max_iter=500", "does not give hidden_layer_sizes"),
        ("clf2 = MLPClassifier(alpha=1)", "does not give hidden_layer_sizes"),
        ("inputs=2, hidden=3", "several settings"),
        ("hidden_layer_sizes=(5,) * 3, max_iter=500", "not a whole number"),
        ("two layers of 5", "not a whole number"),
        ("2-10²-1", "“10²” is not a whole number"),
    ],
)
def test_sizes_are_never_guessed(text, question):
    with pytest.raises(Problem, match=question):
        read_sizes(text, 9, 10**9)


def test_a_reading_past_the_limit_is_not_offered():
    assert read_sizes("2,100", 9, 128) == (2, 100)


@given(st.text() | st.text("0123456789-,. x[]()/e²٣^¼%'=_"))
def test_any_text_gives_a_finite_value_or_our_own_error(text):
    for read in (read_number, read_whole, lambda text: sum(read_sizes(text, 9, 99))):
        try:
            value = read(text)
        except Problem:
            continue
        assert math.isfinite(value)
