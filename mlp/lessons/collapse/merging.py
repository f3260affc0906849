"""The scene in which two layers merge into one."""

from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from mlp.arrays import Array
from mlp.language import _
from mlp.lessons.collapse.state import CollapseState, merge_first
from mlp.network import Network
from mlp.pictures.diagram import Diagram
from mlp.pictures.matrices import Editable, as_row, of_numbers, sign
from mlp.pictures.numbers import decimals_in, digits_for
from mlp.pictures.rounding import agrees, as_shown, fewest_decimals, rounded
from mlp.pictures.scene import Button, Mark, Panel, Plot, Text, column, line, row
from mlp.sizes import count_params, parameter_index


def merge(state: CollapseState, held: str) -> Panel:
    """One step of the merging, with the layers that are still waiting."""
    network, layers, k = state.network, len(state.sizes) - 1, state.merged_layers
    editable = Editable(network, held, whole=digits_for(network.parameters) == 0, digits=1)
    networks = editable.frames()
    so_far, whole = merge_first(networks, k - 1), merge_first(networks, k)
    before, after = ("1" if k == 2 else f"1…{k - 1}"), f"1…{k}"

    # b is one more row of W, so that one product gives both.
    left, right = with_bias(so_far, 0), with_bias(so_far, 1)
    result, digits = _result(with_bias(whole, 0))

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

    products = column(
        line(
            editable.W(1, "W1") if k == 2 else of_numbers(f"W{before}", first[:, :-1]),
            sign("@"),
            editable.W(k, f"W{k}"),
            sign("="),
            of_numbers(f"W{after}", result[:, :-1], key=partial(_merged_cell, after)),
        ),
        line(
            editable.b(1, "b1") if k == 2 else of_numbers(f"b{before}", first[:, -1:]),
            sign("@"),
            of_numbers(f"W{k}", second[:, :-1], answer=False, key=key),
            sign("+"),
            editable.b(k, f"b{k}"),
            sign("="),
            of_numbers(f"b{after}", result[:, -1:]),
        ),
        Text(
            f"(X @ W{before} + b{before}) @ W{k} + b{k}\n"
            f"= X @ (W{before} @ W{k}) + (b{before} @ W{k} + b{k})",
            "code",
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
    waiting = [editable.W(layer, f"W{layer}") for layer in range(k + 1, layers + 1)]
    beside = column(
        *([line(Text(_("Merge up to layer"), "strong"), *stepper)] if layers > 2 else []),
        products,
        line(*waiting, title=_("Still to merge") if waiting else ""),
        Text(_("Drag a shaded number sideways, or click it and type."), "note"),
        grow=1.35,
    )
    return row(
        column(_diagram(networks, _("Before")), _diagram(whole, _("After"), networks, after)),
        beside,
    )


def with_bias(networks: Network, layer: int) -> Array:
    """(frames, inputs + 1, neurons)"""
    return np.concatenate([networks.weights[layer], as_row(networks.biases[layer])], axis=-2)


def _result(values: Array) -> tuple[Array, Array]:
    """Round a product, unless it ends within four decimals. Return it, and each frame's count."""
    digits = np.where(decimals_in(values) <= 4, 4, 3)
    return rounded(values, digits), digits


def operand(values: Array, decimals: ArrayLike, chosen: bool) -> Array:
    """Weights as they were chosen, or a product with no fewer decimals than it had as a result."""
    if chosen:
        return as_shown(values, decimals)
    return rounded(values, np.maximum(decimals, _result(values)[1]))


def _merged_cell(layers: str, i: int, j: int) -> str:
    return f"W{layers}[{i}, {j}]"


def _diagram(networks: Network, when: str, stack: Network | None = None, layers: str = "") -> Panel:
    """With a `stack`, `networks` is what merging its first `layers` has made of it."""
    sizes, answer = networks.sizes, stack is not None
    diagram = Diagram(sizes, across=(0.25, 0.75) if len(sizes) == 2 else (0.05, 0.95))
    edges = diagram.edges(networks, answer=answer)
    marks: list[Mark] = [edges, diagram.nodes(3.4 if max(sizes) < 5 else 2)]
    if stack is not None:  # the layers that still wait keep the keys and names of their cells
        new = [_merged_cell(layers, i, j) for i in range(sizes[0]) for j in range(sizes[1])]
        own = Diagram(stack.sizes).edges(stack)
        first = len(own.keys) - (len(edges.keys) - len(new))
        edges = replace(edges, keys=[*new, *own.keys[first:]], names=[*new, *own.names[first:]])
        marks[:1] = [diagram.edges(None), edges]
    counted = _(
        "layers: {layers}, parameters: {count}", layers=len(sizes) - 1, count=count_params(sizes)
    )
    heading = column(line(Text(when, "strong"), Text(counted, answer=True)), large=True)
    return column(heading, Plot(marks, summary=f"{when}: {counted}", height=0.43, main=answer))
