"""Answers as people type them."""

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
     "（１０，６）", "10、6", "H = (10, 6)", "H.shape: (10, 6).", " (10; 6) ", "(10, 6,)",
     "shape (10,6)", "The shape of H is (10, 6)", "H tiene forma 10x6", "o formato é (10; 6)",
     "H的形狀為（10，6）", "torch.Size([10, 6])", "H.shape == (10, 6)", "10 rows, 6 columns",
     "10 filas y 6 columnas", "6 colunas e 10 linhas", "cols=6, rows=10", "10列6欄", "6欄10列"],
)  # fmt: skip
def test_a_shape_is_read_however_it_is_typed(text):
    assert read_shapes(text) == (10, 6)


@pytest.mark.parametrize(
    "text",
    ["[(4, 8), (8, 1)]", "4x8, 8x1", "4×8 8×1", "(4,8) and (8,1)", "(4,8) y (8,1)",
     "W1 = (4, 8), W2 = (8, 1)", "W1: 4x8 W2: 8x1", "W1 (4,8) W2 (8,1)",
     "W(1) = 4x8, W^(2) = 8x1", "𝑊⁽¹⁾: 4\xa0×\xa08, 𝑊⁽²⁾: 8\xa0×\xa01",
     "layer 1: (4, 8), layer 2: (8, 1)", "第1層4×8，第2層8×1", "(4,8)和(8,1)"],
)  # fmt: skip
def test_several_shapes_are_read_in_order(text):
    assert read_shapes(text) == (4, 8, 8, 1)


@pytest.mark.parametrize(
    "text",
    ["10", "10.6", "(-10, 6)", "1, 2, 3", "(4, 8, 8), (1)", "ten", "()", "10行6列", "(6, 10).T",
     "(6, 10) transposed", "not (10, 6)", "(10², 6)"],
)  # fmt: skip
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
        ("¼", [0.25]), ("−1¼", [-1.25]), ("1 ¼", [1.25]), ("1 1/2", [1.5]), ("1 1/2", [1, 0.5]),
        ("1½; 0", [1.5, 0]), ("1 1/2, 0", [1.5, 0]), ("1,250", [1.25]), ("25e-2", [0.25]),
        ("y is minus 2", [-2]), ("y vale menos 0,5", [-0.5]), ("答案是負2", [-2]),
        ("h1 = 0 and h2 = 1.5", [0, 1.5]), ("0 y 1,5", [0, 1.5]), ("0 e 1", [0, 1]),
        ("0和1", [0, 1]),
    ],
)  # fmt: skip
def test_a_comma_is_a_decimal_mark_or_a_separator_as_the_count_requires(text, numbers):
    assert list(read_numbers(len(numbers), text)) == numbers


@pytest.mark.parametrize(
    "text",
    [
        "1",
        "1, 2, 3",
        "0,5,1",
        "nan 1",
        "1/0 2",
        "1e999 1",
        "relu(-1, 2)",
        "1 and 2 and a half",
        "2點5",
    ],
)
def test_two_numbers_are_never_guessed_from_something_else(text):
    with pytest.raises(Problem):
        read_numbers(2, text)


@pytest.mark.parametrize(
    "text",
    ["26", "26.", "２６", "26 parameters", "26個", "20 + 6 = 26", "26,0", "total: 26",
     "26 in total", "Hay 26 parámetros.", "26 parâmetros no total", "共26個參數",
     "參數：26", "26 = 20 + 6",
     "26 (weights and biases)", "20 weights + 6 biases = 26", "W1: 20, W2: 6, total: 26"],
)  # fmt: skip
def test_a_count_may_come_with_its_sum_or_its_noun(text):
    assert read_count(text) == (26,)


@pytest.mark.parametrize(
    "text", ["2 6", "20 + 6", "2x100", "20 weights and 6 biases", "2 mil", "2千", "total"]
)
def test_a_count_is_never_guessed_from_something_else(text):
    with pytest.raises(Problem, match="number"):
        read_count(text)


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
        try:
            numbers = read(text)
        except Problem:
            continue
        assert all(abs(number) < float("inf") for number in numbers)
