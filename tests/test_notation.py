"""Maths within a line, against strings written by hand."""

import pytest

from mlp.language import _
from mlp.notation import italic, plain, tex, typeset


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("x", "𝑥"),
        ("w_01", "𝑤₀₁"),
        ("w_10,3", "𝑤₁₀,₃"),
        ("W^(2)", "𝑊⁽²⁾"),
        ("w^(2)_01", "𝑤⁽²⁾₀₁"),
        ("W^(l-1)", "𝑊⁽ˡ⁻¹⁾"),
        ("W_ij", "𝑊ᵢⱼ"),
        ("W^T", "𝑊ᵀ"),
        ("x_0^2", "𝑥₀²"),
        ("10^-16", "10⁻¹⁶"),
        ("e^-z", "𝑒⁻ᶻ"),
        ("σ(z)", "𝜎(𝑧)"),
        ("φ'(z)", "𝜑′(𝑧)"),
        ("θ_i", "𝜃ᵢ"),
        ("f\u0303", "𝑓\u0303"),
        ("h", "ℎ"),
        ("Δw", "Δ𝑤"),
        ("tanh(x)", "tanh(𝑥)"),
        ("2*x-1", "2·𝑥−1"),
        ("(x_0,x_1)", "(𝑥₀,𝑥₁)"),
        ("N={count}", "𝑁={count}"),
    ],
)
def test_maths_is_set_as_in_a_book(source, expected):
    assert tex(source) == expected


def test_only_short_maths_is_kept_on_one_line():
    assert tex("sin x_0") == "sin\xa0𝑥₀"
    assert tex("z = w_0 x_0 + w_1 x_1 + w_2 x_2 + b") == "𝑧 = 𝑤₀ 𝑥₀ + 𝑤₁ 𝑥₁ + 𝑤₂ 𝑥₂ + 𝑏"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a weight, $w_0$, and a bias, $b$", "a weight, 𝑤₀, and a bias, 𝑏"),
        ("a well-known x_0", "a well-known x_0"),
        ("it costs $5", "it costs $5"),
    ],
)
def test_only_what_is_between_dollars_is_set(text, expected):
    assert typeset(text) == expected


def test_a_value_is_filled_in_after_the_maths_is_set():
    assert _("$N = {count}$ in {name}", count="a-1", name="$x$") == "𝑁\xa0=\xa0a-1 in $x$"


@pytest.mark.parametrize("character", "0+ Δ∑ж中")
def test_what_has_no_italic_stays_upright(character):
    assert italic(character) == character


@pytest.mark.parametrize(
    ("text", "expected"),
    [("𝑤₀₁", "w01"), ("Neurons\xa0𝑁", "Neurons N"), ("𝜃ᵢ", "θi"), ("ℎ", "h"), ("½ m²", "½ m²")],
)
def test_typeset_letters_can_be_said_plainly(text, expected):
    assert plain(text) == expected
