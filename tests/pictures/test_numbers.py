"""Numbers as text."""

import pytest

from mlp.pictures.numbers import brief, in_full, number, percent
from tests.support.screen import read


@pytest.mark.parametrize(
    ("right", "rows", "text"),
    [
        (29, 30, "96.7%"),
        (1, 3, "33.3%"),
        (1, 16, "6.3%"),
        (19, 20, "95%"),
        (0, 7, "0%"),
        (7, 7, "100%"),
        (49_999, 50_000, "99.9%"),
        (1, 50_000, "0.1%"),
    ],
)
def test_a_share_is_rounded_to_the_nearest_but_all_and_none_mean_just_that(right, rows, text):
    assert percent(right / rows) == text


@pytest.mark.parametrize("digits", [0, 1])
def test_a_percentage_is_on_the_same_side_of_a_threshold_as_its_share(digits):
    for right in range(4001):
        shown = float(percent(right / 4000, 0.95, digits).removesuffix("%"))
        assert (shown >= 95) == (right >= 3800)
        assert shown == pytest.approx(right / 40, abs=10**-digits)


def test_a_half_is_rounded_away_from_zero_as_on_paper():
    halves = (0.125, -0.125, 2.675, 3.005 - 3, -0.001)
    assert [number(value) for value in halves] == ["0.13", "−0.13", "2.68", "0.01", "0.00"]


def test_a_number_in_full_has_all_its_own_digits_and_none_of_the_computers():
    values = [2, -0.125, 0.1 + 0.2, 0.00001, 1e6, -0.0, 1e-30]
    texts = ["2.00", "−0.125", "0.30", "0.00001", "1000000.00", "0.00", "10⁻³⁰"]
    assert in_full(values) == texts


def test_powers_of_ten_are_written_as_in_a_book():
    values = [8.88e-16, -1e-5, 2.5e7, 0.25]
    assert brief(values) == ["8.88\xa0×\xa010⁻¹⁶", "−10⁻⁵", "2.5\xa0×\xa010⁷", "0.25"]
    assert [read(text) for text in brief(values)] == values
