from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from numpy import cos, e, exp, pi, sin, sqrt

from mlp import Problem
from mlp.lessons.approximate.formulas import Formula
from mlp.lessons.approximate.formulas.expressions import FUNCTIONS, PAIR_FUNCTIONS
from mlp.lessons.approximate.formulas.notation import as_first_read
from mlp.lessons.approximate.targets import GALLERIES, Target
from mlp.notation import plain
from mlp.stage.mathml import as_mathml

x = np.linspace(0.05, 1.95, 20)
K = [(-1, 1)]

SPELLINGS = [
    (
        x**2,
        ["x^2", "x**2", "x²", "X^2", "y = x^2", "f(x)=x*x", "y = f(x) = x·x", "ｘ＾２", "x^{2}"],
    ),
    (x / 2, ["0,5x", ".5 x", "x÷2", "½x", "5e-1x", "1/2x", "max(0,5; 0)x", "max(0, (0,5x))"]),
    (
        sin(2 * pi * x),
        ["sin(2πx)", "sen(2 pi x)", "np.sin(2*np.pi*x)", "sin2πx", "ｓｉｎ（２πｘ）"],
    ),
    (sin(2 * x) * cos(x) + 1, ["sin 2x cos x + 1", "sin(2x)cos(x)+1"]),
    (sin(x) ** 2, ["sin²x", "sin^2(x)", "sin(x)^2", "sin^2 x"]),
    (sin(x**2), ["sin x^2", "sin x²"]),
    (sin(x) / x, ["sin x / x"]),
    (exp(-x), ["e^-x", "e^−x", "exp(–x)", "e⁻ˣ"]),
    (exp(-(x**2)), ["e^-x^2", "e^-x²"]),
    (-(x**2), ["-x^2"]),
    (2 ** (x**2), ["2^x^2"]),
    (x**2 * sin(x), ["x^2sin(x)", "x²sinx"]),
    (2 * e - x, ["2e-x"]),
    (2 * sqrt(x), ["2√x", "√(4x)", "sqrt 4x"]),
    (abs(abs(x) - 1), ["||x|-1|", "|1-|x||", "abs(x-1)"]),
    (2 * x * abs(x - 1), ["2|x||x-1|", "|2x|*|1-x|"]),
    (abs(sin(abs(x - 1))), ["|sin|x-1||"]),
    ((x + 1) * (x - 1), ["(x+1)(x-1)", "[x+1][x-1]"]),
    (np.log10(x) + np.log(x), ["log10(x) + log x", "log10 x + ln(x)"]),
    (1.0 * (x > 1), ["step(x-1)", "floor(x)", "(1+sign(x-1))/2"]),
    (
        np.clip(x, 1, 1.5),
        ["min(max(1,x),1.5)", "max(1; min(x; 1,5))", "max(min(1.5,2),1)-relu(1.5-max(x,1))"],
    ),
    (0 * x + 3, ["3"]),
    (x / 4, ["¼x", "x¼"]),
    (1.5 * x, ["1½x", "1 ½ x", "max(0,1½)x"]),
    (exp(-2 * x), ["e^(-2x)", "e⁻²ˣ"]),
    (x * exp(-2), ["e^(-2)x", "e⁻²x", "e^-2*x"]),
    (x**2 * (x + 1) / 2, ["x^2(x+1)/2", "x^2/2 (x+1)"]),
    (exp(-x) / (1 + x), ["e^-x/(1+x)"]),
    (np.cbrt(x - 1) ** 2, ["(x-1)^(2/3)", "(x-1)^⅔", "∛(x-1)^2"]),
    (1 / np.cbrt(x - 1), ["(x-1)^(-1/3)"]),
]


@pytest.mark.parametrize(("text", "expected"), [(t, y) for y, texts in SPELLINGS for t in texts])
def test_a_formula_is_read_as_a_student_means_it(text, expected):
    assert Formula.read(text)(x) == pytest.approx(expected)


@pytest.mark.parametrize("text", ["x = cos(t)", "y=cos t", "x(t) = cos(t)", "f₁(t) = cos(t)"])
def test_an_output_of_a_path_may_be_named(text):
    assert Formula.read(text, "t")(x) == pytest.approx(cos(x))


@pytest.mark.parametrize(
    ("text", "in_version_1"),
    [
        ("e^-2x", exp(-2) * x),
        ("y = 2^3x + e^-0,5 x²", 8 * x + exp(-0.5) * x**2),
        ("e^-2|x - 1|", exp(-2) * abs(x - 1)),
        ("(1/2)^2x", x / 4),
        ("e^xπ", exp(x) * pi),
        ("e^-x²/2", exp(-(x**2)) / 2),
        ("e^-(x-1)^2/2", exp(-((x - 1) ** 2)) / 2),
        ("max(x^1/2, 0)", x / 2),
        ("√2x", sqrt(2) * x),
        ("1,500x", 1.5 * x),
        ("log2x", np.log2(x)),
        ("log₃(x)", np.log(3 * x)),
    ],
)
def test_a_formula_with_two_likely_readings_is_asked_about(text, in_version_1):
    with pytest.raises(Problem, match=r"not clear|may"):
        Formula.read(text)
    assert Formula.read(as_first_read(text))(x) == pytest.approx(in_version_1)


def test_two_variables_take_a_column_each():
    assert Formula.read("f(x, y) = x²y - y", "xy")([[2, 3], [0, 1]]).tolist() == [9, -1]


@pytest.mark.parametrize(
    "text",
    [
        *("x0^2x1 - x1", "x₀²x₁ − x₁", "f(x0, x1) = x_0^2 x_1 - x_1", "y = x1(X0^2 - 1)"),
        *("max(x0,0)^2 x1 - x1", "x^2 x1 - y", "𝑥₀²𝑥₁ − 𝑥₁"),
    ],
)
def test_two_inputs_may_be_numbered(text):
    assert Formula.read(text, "xy")([[2, 3], [0, 1]]).tolist() == [9, -1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("e^x0x1", r"“e\^x0x1”"),
        ("x0 2", "“x0” and “2”"),
        ("x2", "“x” and “2”"),
        ("x10", "“x” and “10”"),
        ("x0 + t", "only: x0, x1"),
    ],
)
def test_a_refusal_calls_the_inputs_by_their_numbers(text, cause):
    with pytest.raises(Problem, match=cause):
        Formula.read(text, "xy")


def typeset(latex):
    """The formula's characters as the browser gets them. TeX that was not understood fails."""
    root = ElementTree.fromstring(as_mathml(latex, False))
    for element in root.iter():
        wanted = {"mfrac": 2, "msup": 2, "msub": 2, "mroot": 2, "msubsup": 3}
        assert len(element) == wanted.get(element.tag.partition("}")[2], len(element))
    said = "".join(plain("".join(root.itertext())).split())
    assert not set(said) & set("\\{}^_#")
    return said


@pytest.mark.parametrize(
    "target",
    [
        *(target for gallery in GALLERIES.values() for _, target in gallery.values()),
        *(Target(formulas=(f"x {name}(x/2)^2",)) for name in FUNCTIONS),
        *(Target(formulas=(f"2{name}(x, -1e-3)",)) for name in PAIR_FUNCTIONS),
        *(Target(formulas=(text,)) for _, texts in SPELLINGS for text in texts),
    ],
)
def test_every_function_and_spelling_becomes_mathml(target):
    assert target.drawing or typeset(target.latex).startswith("f(")


@pytest.mark.parametrize(
    ("target", "said"),
    [
        (Target(formulas=("x y^2 - .5",), variables="xy"), "f(x0,x1)=x0x12−0.5"),
        (Target(formulas=("floor(x) + |2. x|",)), "f(x)=⌊x⌋+|2x|"),
        (Target(formulas=("sen πt", "log2(t)"), variables="t"), "f(t)=(sin(πt),log2(t))"),
    ],
)
def test_the_typeset_echo_has_the_formulas_own_characters(target, said):
    assert typeset(target.latex) == said


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("sen 2πx", r"\text{sin}\left(2 \pi x\right)"),
        ("1/(1+25x²)", r"\frac{1}{1 + 25 x^{2}}"),
        ("e^-|x|", r"e^{-\left|x\right|}"),
        ("x-(x-1)", r"x - \left(x - 1\right)"),
        ("(-x)^2", r"\left(-x\right)^{2}"),
        ("(x^2)^3", r"\left(x^{2}\right)^{3}"),
        ("2*3^x*-1", r"2 \cdot 3^{x} \left(-1\right)"),
        ("1e-3^x", r"\left(1 \cdot 10^{-3}\right)^{x}"),
    ],
)
def test_the_echo_shows_how_the_formula_was_read(text, latex):
    assert Formula.read(text).latex == latex


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "Type a formula"),
        ("9^9^9^9", "too large"),
        ("x + 1/0", "undefined"),
        ("x+" * 100 + "x", "limit is 200"),
        ("(" * 30 + "x" + ")" * 30, "nested"),
        ("-" * 150 + "x", "nested"),
        ("sin(x", "never closes"),
        ("x)", "never opened"),
        ("x +", "ends too soon"),
        ("x + * 2", "out of place"),
        ("x2", "missing between"),
        ("gamma(x)", "“gamma” is not a name"),
        ("__import__('os')", "not a name"),
        ("x!", "cannot contain “!”"),
        ("x + y", "uses y"),
        ("x = 2", "cannot contain “=”"),
        ("max(0,5,x)", "two values"),
        ("max(x)", "two values"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Problem, match=cause):
        Formula.read(text)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("1/(x-0.3)", "0.3"),
        ("1/(x-0.31234)^2", "0.31234"),
        ("(x-0.31234)^-2", "0.31234"),
        ("1/(x^2-0.5)", "-0.70711"),
        ("ln|3x^2-1|", "-0.57735"),
        ("1/√|x^2-0.5|", "-0.70711"),
        ("tan(2x)", "-0.7854"),
        ("1/x", "0"),
        ("√x", "-1"),
        ("x^(3/2)", "-1"),
        ("(x-0.31234)^(-1/3)", "0.31234"),
        ("step(√x)", "-1"),
    ],
)
def test_a_place_with_no_finite_value_is_named(text, place):
    with pytest.raises(Problem) as refusal:
        Formula.read(text).require_finite(K)
    assert refusal.value.values["place"] == f"x = {place}"


@given(st.floats(-1, 1), st.sampled_from(["1/(%s)", "1/(%s)^2", "ln|%s|", "1/sin(%s)"]))
def test_a_pole_is_found_wherever_it_lies(pole, shape):
    with pytest.raises(Problem) as refusal:
        Formula.read(shape % f"x - {pole!r}").require_finite(K)
    assert float(refusal.value.values["place"][4:]) == pytest.approx(pole, abs=1e-5)


@pytest.mark.parametrize("text", ["1/(x-0.3)", "1/(x²+y²-0.51)", "1/((x-0.3)²+(y-0.1)²)"])
def test_poles_are_found_in_the_plane(text):
    with pytest.raises(Problem, match=r"x0 = .*, x1 = "):
        Formula.read(text, "xy").require_finite(K * 2)


@pytest.mark.parametrize(
    "text",
    [
        *("1/(x²+1e-9)", "tan(1.57x)", "1/(x-1.001)", "√(1-x²)", "1/(floor(3x)+0.5)", "|x|^(1/2)"),
        *("1/(1+e^(-2000x))", "1/e^(50x)", "ln(x+1.0001)", "(x+1)^x²", "x²"),
    ],
)
def test_a_steep_but_finite_function_passes(text):
    Formula.read(text).require_finite(K)


def combine(smaller):
    """Build (text, values, binding strength), with brackets only where precedence needs them."""

    def wrapped(part, strength):
        return part[0] if part[2] >= strength else f"({part[0]})"

    def unary(form, part):
        return form[0] % part[0], form[1](part[1]), 4

    def binary(form, left, right):
        sign, compute, strength, left_needs, right_needs = form
        text = wrapped(left, left_needs) + sign + wrapped(right, right_needs)
        with np.errstate(all="ignore"):
            values = compute(left[1], right[1])
        assume(np.isfinite(values).all())
        return text, values, strength

    functions = [("sin(%s)", sin), ("cos(%s)", cos), ("|%s|", abs)]
    functions += [("tanh(%s)", np.tanh), ("floor(%s)", np.floor), ("(-(%s))", np.negative)]
    signs = [("+", np.add, 1, 1, 2), (" − ", np.subtract, 1, 1, 2), ("*", np.multiply, 2, 2, 3)]
    signs += [("/", np.divide, 2, 2, 3), ("^", np.power, 3, 4, 3), ("**", np.power, 3, 4, 3)]
    signs += [("", np.multiply, 2, 2, 5)]
    return st.builds(unary, st.sampled_from(functions), smaller) | st.builds(
        binary, st.sampled_from(signs), smaller, smaller
    )


LEAVES = [("x", x), ("π", pi), ("2", 2), ("0,5", 0.5), ("1.25", 1.25)]


@settings(max_examples=300)
@given(
    st.recursive(st.sampled_from([(t, y + 0 * x, 4) for t, y in LEAVES]), combine, max_leaves=10)
)
def test_generated_formulas_agree_with_numpy(formula):
    text, expected, _ = formula
    assert Formula.read(as_first_read(text))(x) == pytest.approx(expected)
    assert typeset(Formula.read(as_first_read(text)).latex)


PIECES = [*"xye012.,;()|+-*/^√²= ", "sin", "max(", "ln", "tan", "pi", "1e9"]


@settings(max_examples=500)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_gives_a_formula_or_a_problem(text):
    try:
        formula = Formula.read(text)
        formula.require_finite(K)
    except Problem:
        return
    assert np.isfinite(formula(np.linspace(-1, 1, 5))).all()
    assert typeset(formula.latex)
