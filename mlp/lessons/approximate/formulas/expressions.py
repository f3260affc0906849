"""A formula as a tree: what its operations compute, and how they are typeset."""

import math
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from mlp.activations import HIDDEN
from mlp.arrays import Array, Matrix, Vector


class Node(NamedTuple):
    """An operation and its operands. With no operands, it is a number, a constant or a variable."""

    name: str
    operands: tuple["Node", ...] = ()


class Operation(NamedTuple):
    compute: Callable[..., Array]
    latex: str  # with a %s for each operand


def _named(name: str, compute: Callable[..., Array]) -> Operation:
    return Operation(compute, rf"\text{{{name}}}\left(%s\right)")


def _power(base: Vector, exponent: Vector) -> Vector:
    """Below 0 an odd root is real, so x^(2/3) has a value there, though x^(1/2) has none."""
    if exponent.size and np.isfinite(exponent[0]) and (exponent == exponent[0]).all():
        ratio = Fraction(exponent[0]).limit_denominator(99)
        if ratio.denominator % 2 and math.isclose(ratio, exponent[0], rel_tol=1e-14):
            sign = np.where(base < 0, -1 if ratio.numerator % 2 else 1, 1)
            return np.asarray(sign * np.abs(base) ** exponent)
    return np.asarray(base**exponent)


CONSTANTS = {"pi": np.pi, "e": np.e}
FUNCTIONS = {
    "sin": _named("sin", np.sin),
    "cos": _named("cos", np.cos),
    "tan": _named("tan", np.tan),
    "arcsin": _named("arcsin", np.arcsin),
    "arccos": _named("arccos", np.arccos),
    "arctan": _named("arctan", np.arctan),
    "sinh": _named("sinh", np.sinh),
    "cosh": _named("cosh", np.cosh),
    "tanh": _named("tanh", np.tanh),
    "exp": _named("exp", np.exp),
    "ln": _named("ln", np.log),
    "log2": Operation(np.log2, r"\log_{2}\left(%s\right)"),
    "log10": Operation(np.log10, r"\log_{10}\left(%s\right)"),
    "sqrt": Operation(np.sqrt, r"\sqrt{%s}"),
    "cbrt": Operation(np.cbrt, r"\sqrt[3]{%s}"),
    "abs": Operation(np.abs, r"\left|%s\right|"),
    "floor": Operation(np.floor, r"\left\lfloor %s\right\rfloor"),
    "ceil": Operation(np.ceil, r"\left\lceil %s\right\rceil"),
    "sign": _named("sign", np.sign),
    # step(NaN) would be 0, which would hide a place where the formula has no value.
    "step": _named("step", lambda z: np.where(np.isnan(z), z, HIDDEN["step"](z))),
    "relu": _named("relu", HIDDEN["relu"]),
    "sigmoid": _named("sigmoid", HIDDEN["sigmoid"]),
}
PAIR_FUNCTIONS = {
    "min": Operation(np.minimum, r"\text{min}\left(%s,\ %s\right)"),
    "max": Operation(np.maximum, r"\text{max}\left(%s,\ %s\right)"),
}
ARITHMETIC = {
    "add": Operation(np.add, "%s + %s"),
    "subtract": Operation(np.subtract, "%s - %s"),
    "multiply": Operation(np.multiply, "%s %s"),
    "divide": Operation(np.divide, r"\frac{%s}{%s}"),
    "negate": Operation(np.negative, "-%s"),
    "power": Operation(_power, "%s^{%s}"),
}
OPERATIONS = FUNCTIONS | PAIR_FUNCTIONS | ARITHMETIC


def parts(node: Node) -> Iterator[Node]:
    """Yield every part of a tree, each after its operands."""
    for operand in node.operands:
        yield from parts(operand)
    yield node


def evaluate(node: Node, variables: str, X: Matrix) -> Vector:
    """Return a value for each row of X, (rows, variables): NaN or ±∞ where there is none."""
    columns = dict(zip(variables, X.T, strict=True))

    def value(node: Node) -> Vector:
        if node.operands:
            return OPERATIONS[node.name].compute(*map(value, node.operands))
        if node.name in columns:
            return np.array(columns[node.name], dtype=float)
        return np.full(len(X), float(CONSTANTS.get(node.name, node.name)))

    with np.errstate(all="ignore"):
        return value(node)


def latex(node: Node, names: Mapping[str, str]) -> str:
    """Typeset a tree, with these names for its variables, and only the brackets that it needs."""
    if not node.operands:
        return names.get(node.name) or _leaf_latex(node.name)
    shown = [latex(operand, names) for operand in node.operands]
    for place, operand in enumerate(node.operands):
        if _needs_brackets(node.name, place, operand, shown[place]):
            shown[place] = rf"\left({shown[place]}\right)"
    if node.name == "multiply" and (shown[1][0].isdigit() or shown[1].startswith(r"\frac")):
        shown[1] = rf"\cdot {shown[1]}"  # 2 · 3 is not 23, and 2 · ½ is not 2½
    if node.name == "multiply" and shown[1].startswith((r"\text", r"\log")):
        shown[1] = rf"\,{shown[1]}"  # a function's name stands apart from the factor before it
    return OPERATIONS[node.name].latex % tuple(shown)


def _leaf_latex(name: str) -> str:
    if name.isalpha():
        return r"\pi" if name == "pi" else name
    digits, _, exponent = name.partition("e")
    digits = "0" * digits.startswith(".") + digits.removesuffix(".")
    return rf"{digits} \cdot 10^{{{int(exponent)}}}" if exponent else digits


def _needs_brackets(operation: str, place: int, operand: Node, shown: str) -> bool:
    is_sum = operand.name in ("add", "subtract")
    match operation, place:
        case ("power", 0):
            is_closed = operand.name in ("abs", "floor", "ceil") or not operand.operands
            return not is_closed or (not operand.operands and "^" in shown)
        case ("multiply", 0):
            return is_sum
        case ("multiply" | "subtract", 1) | ("negate", 0):
            return is_sum or shown.startswith("-")
        case ("add", 1):
            return shown.startswith("-")
    return False
