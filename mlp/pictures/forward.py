"""A forward pass as a diagram, as matrices and as sums, with each weight lit in all three."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mlp.arrays import Array
from mlp.language import _
from mlp.network import Network, Signals
from mlp.pictures import matrices
from mlp.pictures.diagram import Diagram
from mlp.pictures.matrices import Editable, sign
from mlp.pictures.names import FORMULA_NAMES
from mlp.pictures.numbers import decimals_in, factors, filled, in_full, numbers
from mlp.pictures.rounding import MOST_TERMS, as_shown, worked_by_hand
from mlp.pictures.scene import Formula, Group, Label, Mark, Panel, Plot, Tabular, Text, line
from mlp.pictures.symbols import inputs_symbol, symbol
from mlp.sizes import parameter_index

MOST_SUMS = 8


def formula(layer: int, activation: str, by_rows: bool) -> Formula:
    """One layer's two steps: its sums, and then its activation."""
    W, b, Z, A = (f"{letter}^{{({layer})}}" for letter in "WbZA")
    inputs = "X" if layer == 1 else f"A^{{({layer - 1})}}"
    product = rf"{W} \, {inputs}" if by_rows else rf"{inputs} \, {W}"
    name = r"\sigma" if activation == "sigmoid" else rf"\text{{{FORMULA_NAMES[activation]}}}"
    applied = Z if activation == "linear" else f"{name}({Z})"
    return Formula(rf"{Z} = {product} + {b} \qquad {A} = {applied}")


@dataclass(frozen=True)
class ForwardPass:
    editable: Editable
    X: Array  # (rows, inputs), or with a frame axis while an input is held
    by_rows: bool = False  # a row of W per neuron, and so a column of X per example
    last: int | None = None  # the pass stops at this layer, whose outputs then go into no sum

    @cached_property
    def networks(self) -> Network:
        return self.editable.frames()

    @cached_property
    def _worked(self) -> tuple[Array, list[Signals]]:
        networks, layers = self.networks, slice(self.last)
        *hidden, output = networks.activations[layers]
        so_far = Network(networks.weights[layers], networks.biases[layers], hidden, output)
        return worked_by_hand(so_far, self.X)

    @property
    def decimals(self) -> Array:
        return self._worked[0]

    @property
    def signals(self) -> list[Signals]:
        """As they are shown."""
        return self._worked[1]

    def inputs_of(self, layer: int) -> Array:
        if layer > 1:
            return self.signals[layer - 2].a
        return as_shown(self.X if self.X.ndim == 3 else self.X[np.newaxis], self.decimals)

    def product(self, layer: int, X: Callable[[str], Tabular] | None = None) -> Group:
        """X × W + b = Z → A in numbers. `X` draws the first layer's inputs, given their title."""
        turn, (z, a) = self.by_rows, self.signals[layer - 1]
        title = inputs_symbol(layer)
        given = (
            X(title)
            if X and layer == 1
            else matrices.of_numbers(title, self.inputs_of(layer), None, turn, layer > 1)
        )
        editable = replace(self.editable, decimals=self.decimals)
        W, b = editable.W(layer, transposed=turn), editable.b(layer, transposed=turn)
        activation = self.networks.activations[layer - 1]
        return line(
            *((W, sign("×"), given) if turn else (given, sign("×"), W)),
            *(sign("+"), b, sign("=")),
            matrices.of_numbers(symbol("Z", layer=layer), z, None, turn, least=2),
            sign(f"{FORMULA_NAMES[activation]} →"),
            matrices.of_numbers(symbol("A", layer=layer), a, None, turn, least=2),
        )

    def sums(self, layer: int, row: int) -> list[Panel]:
        """Each neuron's sum, term by term."""
        sizes, x = self.networks.sizes, self.inputs_of(layer)[:, row]
        W, b = (
            as_shown(part[layer - 1][..., :MOST_SUMS], self.decimals)
            for part in (self.networks.weights, self.networks.biases)
        )
        z, inputs = self.signals[layer - 1].z, sizes[layer - 1]
        frames, sums, aligned = len(z), [], decimals_in(z, 2)
        written = range(inputs if inputs <= MOST_TERMS else 4)
        least = decimals_in(self.inputs_of(layer)) if layer > 1 else 0
        given = [factors(in_full(np.broadcast_to(x[:, i], frames), least)) for i in written]
        for j in range(min(sizes[layer], MOST_SUMS)):
            terms = [
                Text(
                    filled(
                        "{w} × {x}",
                        w=in_full(np.broadcast_to(W[:, i, j], frames), signed=i > 0),
                        x=given[i],
                    ),
                    "maths",
                    key=str(parameter_index(sizes, layer, i, j)),
                    answer=layer > 1,
                )
                for i in written
            ]
            rest = [Text("+ …", "maths")] * (inputs > MOST_TERMS)
            bias = Text(
                in_full(b[:, j], signed=True),
                "maths",
                key=str(parameter_index(sizes, layer, inputs, j)),
            )
            total = Text(in_full(z[:, row, j], aligned), "maths", answer=True)
            sums.append(line(sign(f"{symbol('z', j)} ="), *terms, *rest, bias, sign("="), total))
        return list(sums)

    def diagram(self, layer: int, row: int, height: float) -> Plot:
        """Neurons show this row's values as far as the pass has got."""
        sizes = self.networks.sizes
        diagram = Diagram(sizes, most=6)
        roomy = max(diagram.shown) <= 4 and len(sizes) <= 6
        marks: list[Mark] = [
            diagram.edges(self.networks, self.by_rows, action="edge"),
            diagram.nodes(5.4 if roomy else 2),
        ]
        with np.errstate(all="ignore"):
            outputs = [self.X, *(a for z, a in self.networks.trace(self.X))]
        for reached in range(layer + 1) if len(sizes) <= 8 else (layer,):
            values = outputs[reached][..., row, :]
            for neuron, at in enumerate(diagram.places(reached)):
                value = values[..., neuron]
                words = numbers(value) if reached else in_full(as_shown(value, 2))
                marks.append(
                    Label(
                        at,
                        words,
                        "on" if roomy else "right",
                        gap=0.7,
                        strong=reached == layer,
                        answer=reached > 0,
                        asks=True,
                    )
                )
        summary = _(
            "The network, with the values of row {row} up to layer {layer}.", row=row, layer=layer
        )
        return Plot([*marks, *diagram.ellipses()], summary=summary, height=height, main=True)
