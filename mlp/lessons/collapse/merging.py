"""The scene in which two layers merge into one."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from mlp.arrays import Array
from mlp.language import _
from mlp.lessons.collapse.grids import MERGED_INK
from mlp.lessons.collapse.state import CollapseState, merge_first
from mlp.network import Network
from mlp.notation import tex
from mlp.pictures.diagram import Diagram, edge_legend
from mlp.pictures.matrices import Editable, Window, as_row, of_numbers, sign
from mlp.pictures.numbers import decimals_in, digits_for
from mlp.pictures.rounding import agrees, as_shown, fewest_decimals, rounded
from mlp.pictures.scene import (
    Button,
    Formula,
    Group,
    Mark,
    Panel,
    Plot,
    Tabular,
    Text,
    column,
    line,
    row,
)
from mlp.pictures.symbols import symbol
from mlp.sizes import count_params, parameter_index

MOST_ROWS_TWICE = 5


def merge(state: CollapseState, held: str) -> Panel:
    """One step of the merging, with the layers that are still waiting."""
    network, layers, k = state.network, len(state.sizes) - 1, state.merged_layers
    editable = Editable(network, held, whole=digits_for(network.parameters) == 0, digits=1)
    networks = editable.frames()
    so_far, whole = merge_first(networks, k - 1), merge_first(networks, k)

    # b is one more row of W, so that one product gives both.
    left, right = with_bias(so_far, 0), with_bias(so_far, 1)
    result, digits = as_result(with_bias(whole, 0))

    def shown(decimals: ArrayLike) -> tuple[Array, Array]:
        return operand(left, decimals, k == 2), as_shown(right, decimals)

    def suffice(decimals: int) -> Array:
        first, second = shown(decimals)
        product = first @ second[:, :-1]
        product[:, -1] += second[:, -1]
        return agrees(product, result, digits)

    decimals = fewest_decimals(suffice)
    (first, second), editable = shown(decimals), replace(editable, decimals=decimals)

    def key(i: int, j: int) -> str:
        return str(parameter_index(state.sizes, k, i, j))

    # Only whole rows of the left matrix and whole columns of the right one give a cell by hand.
    down, across = window(state.row, "row"), window(state.column, "column")
    if k == 2:
        W_left, b_left = editable.W(1, around=(down, Window())), editable.b(1)
    else:
        W_left = of_numbers(tex("W'"), first[:, :-1], windows=(down, Window()))
        b_left = of_numbers(tex("b'"), first[:, -1:])
    W = of_numbers(tex("W"), result[:, :-1], key=_merged_cell, windows=(down, across))
    b = of_numbers(tex("b"), result[:, -1:], windows=(Window(), across))
    W_again: Panel = sign(symbol("W", layer=k))  # a tall one is written out only once
    if state.sizes[k - 1] <= MOST_ROWS_TWICE:
        W_again = of_numbers(
            symbol("W", layer=k), second[:, :-1], answer=False, key=key, windows=(Window(), across)
        )
    products = column(
        line(
            W_left, sign("×"), editable.W(k, around=(Window(), across)), sign("="), in_merged_ink(W)
        ),
        line(
            b_left,
            sign("×"),
            W_again,
            sign("+"),
            editable.b(k, around=across),
            sign("="),
            in_merged_ink(b),
        ),
        large=2 if state.sizes == (2, 2, 2) else max(state.sizes) <= 3,
    )
    stepper = [
        Button(
            str(n + 1),
            "merged",
            n,
            label=_("Merge up to layer {layer}", layer=n + 1),
            pressed=n + 1 == k,
        )
        for n in range(1, layers)
    ]
    earlier = _("$W'$ and $b'$ are layers 1 to {layer}, merged already.", layer=k - 1)
    choice = line(Text(_("Merge up to layer"), "strong"), *stepper, Text(earlier if k > 2 else ""))
    beside = column(
        *([choice] if layers > 2 else []),
        _identity(k, has_room=max(state.sizes) <= 2),
        products,
        grow=1.42 if max(state.sizes) <= 3 else 3.5,
    )
    return row(
        column(_diagram(networks, _("Before")), _diagram(whole, _("After"), networks)), beside
    )


def _identity(k: int, has_room: bool) -> Panel:
    """Layer k, applied to what the layers before it give, with its brackets multiplied out."""
    W, b = ("W^{(1)}", "b^{(1)}") if k == 2 else (r"W\text{′}", r"b\text{′}")
    W_k, b_k, ink = f"W^{{({k})}}", f"b^{{({k})}}", rf"\textcolor{{{MERGED_INK}}}"
    steps = {
        _("one layer after the other"): Formula(rf"(X {W} + {b}) \, {W_k} + {b_k}"),
        _("multiplied out"): Formula(rf"= X ({ink}{{{W} {W_k}}}) + ({ink}{{{b} {W_k} + {b_k}}})"),
        _("one merged layer"): Formula(rf"= X {ink}{{W}} + {ink}{{b}}"),
    }
    if not has_room:
        return line(*steps.values())
    lines = (line(formula, Text(f"\u2003← {words}", "note")) for words, formula in steps.items())
    return column(*lines, large=True)


def window(around: int, action: str) -> Window:
    """A wide matrix shows two rows or columns at a time, and its ellipses lead to the rest."""
    return Window(around, most=4, width=2, action=action)


def in_merged_ink(matrix: Tabular) -> Tabular:
    rows = [
        [replace(cell, ink=MERGED_INK) if isinstance(cell, Text) else cell for cell in cells]
        for cells in matrix.rows
    ]
    return replace(matrix, rows=rows)


def with_bias(networks: Network, layer: int) -> Array:
    """(frames, inputs + 1, neurons)"""
    return np.concatenate([networks.weights[layer], as_row(networks.biases[layer])], axis=-2)


def as_result(values: Array) -> tuple[Array, Array]:
    """Round a product, unless it ends within four decimals. Return it, and each frame's count."""
    digits = np.where(decimals_in(values) <= 4, 4, 3)
    return rounded(values, digits), digits


def operand(values: Array, decimals: ArrayLike, chosen: bool) -> Array:
    """Weights as they were chosen, or a product with no fewer decimals than it had as a result."""
    if chosen:
        return as_shown(values, decimals)
    return rounded(values, np.maximum(decimals, as_result(values)[1]))


def _merged_cell(i: int, j: int) -> str:
    return symbol("w", i, j)


def _diagram(networks: Network, when: str, stack: Network | None = None) -> Panel:
    """With a `stack`, `networks` is what merging its first layers has made of it."""
    sizes, answer = networks.sizes, stack is not None
    diagram = Diagram(sizes, across=(0.25, 0.75) if len(sizes) == 2 else (0.05, 0.95))
    edges = diagram.edges(networks, answer=answer)
    marks: list[Mark] = [edges, diagram.nodes(3.4 if max(sizes) < 5 else 2)]
    if stack is not None:  # the layers that still wait keep the keys and names of their cells
        new = [_merged_cell(i, j) for i in range(sizes[0]) for j in range(sizes[1])]
        own = Diagram(stack.sizes).edges(stack)
        first = len(own.keys) - (len(edges.keys) - len(new))
        edges = replace(edges, keys=[*new, *own.keys[first:]], names=[*new, *own.names[first:]])
        marks[:1] = [diagram.edges(None), edges]
    counted = _(
        "layers: {layers}, parameters: {count}", layers=len(sizes) - 1, count=count_params(sizes)
    )
    heading = Group([Text(when, "strong"), Text(counted, answer=True)], "heading")
    name = _("The network after merging") if answer else _("The network before merging")
    plot = Plot(
        marks,
        name=name,
        legend=edge_legend(),
        shows_legend=False,
        summary=f"{when}: {counted}",
        height=0.45,
        main=answer,
    )
    return column(heading, plot)
