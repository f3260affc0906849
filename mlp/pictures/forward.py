"""A forward pass as a diagram, as matrices and as sums, with each weight lit in all three."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mlp.arrays import Array
from mlp.language import _
from mlp.network import Network, Signals
from mlp.pictures import matrices
from mlp.pictures.diagram import Diagram
from mlp.pictures.matrices import Editable, sign
from mlp.pictures.names import FORMULA_NAMES
from mlp.pictures.numbers import bracketed, filled, numbers
from mlp.pictures.scene import Group, Label, Mark, Panel, Plot, Table, Text, line
from mlp.sizes import parameter_index

MOST_NEURONS, MOST_TERMS = 8, 8


def formula(layer: int, activation: str, by_rows: bool) -> str:
    """One layer, as the code has it."""
    inputs = "X" if layer == 1 else f"A{layer - 1}"
    product = f"W{layer} @ {inputs}" if by_rows else f"{inputs} @ W{layer}"
    applied = f"{activation}(Z{layer})" if activation != "linear" else f"Z{layer}"
    return f"Z{layer} = {product} + b{layer};  A{layer} = {applied}"


@dataclass(frozen=True)
class ForwardPass:
    editable: Editable
    X: Array  # (rows, inputs), or with a frame axis while an input is held
    by_rows: bool = False  # a row of W per neuron, and so a column of X per example

    @cached_property
    def networks(self) -> Network:
        return self.editable.frames()

    @cached_property
    def signals(self) -> list[Signals]:
        with np.errstate(all="ignore"):
            return self.networks.trace(self.X)

    def inputs_of(self, layer: int) -> Array:
        return self.X if layer == 1 else self.signals[layer - 2].a

    def product(self, layer: int, X: Callable[[str], Table] | None = None) -> Group:
        """X @ W + b = Z → A in numbers. `X` draws the first layer's inputs, given their title."""
        turn, (z, a) = self.by_rows, self.signals[layer - 1]
        rows, inputs, neurons = z.shape[-2], *self.networks.sizes[layer - 1 : layer + 1]

        def titled(name: str, *shape: int) -> str:
            return f"{name} {shape[::-1] if turn else shape}"

        title = titled("X" if layer == 1 else f"A{layer - 1}", rows, inputs)
        given = (
            X(title)
            if X and layer == 1
            else matrices.of_numbers(title, self.inputs_of(layer), None, turn, layer > 1)
        )
        W = self.editable.W(layer, titled(f"W{layer}", inputs, neurons), turn)
        b = self.editable.b(layer, titled(f"b{layer}", *([1] * turn), neurons), turn)
        activation = self.networks.activations[layer - 1]
        return line(
            *((W, sign("@"), given) if turn else (given, sign("@"), W)),
            *(sign("+"), b, sign("=")),
            matrices.of_numbers(titled(f"Z{layer}", rows, neurons), z, 2, turn),
            sign(f"{FORMULA_NAMES[activation]} →"),
            matrices.of_numbers(titled(f"A{layer}", rows, neurons), a, 2, turn),
        )

    def sums(self, layer: int, row: int) -> list[Panel]:
        """Each neuron's sum, term by term."""
        sizes, x = self.networks.sizes, self.inputs_of(layer)[..., row, :]
        W, b = self.networks.weights[layer - 1], self.networks.biases[layer - 1]
        z, inputs = self.signals[layer - 1].z[:, row], sizes[layer - 1]
        frames, sums = len(z), []
        for j in range(min(sizes[layer], MOST_NEURONS)):
            terms = [
                Text(
                    filled(
                        "{w}·{x}",
                        w=numbers(np.broadcast_to(W[:, i, j], frames), signed=i > 0),
                        x=bracketed(np.broadcast_to(x[..., i], frames)),
                    ),
                    key=str(parameter_index(sizes, layer, i, j)),
                    answer=layer > 1,
                )
                for i in range(inputs if inputs <= MOST_TERMS else 4)
            ]
            rest = [Text("+ …")] * (inputs > MOST_TERMS)
            bias = Text(
                numbers(b[:, j], signed=True), key=str(parameter_index(sizes, layer, inputs, j))
            )
            total = Text(numbers(z[:, j]), "strong", answer=True)
            sums.append(line(Text(f"z{j} =", "strong"), *terms, *rest, bias, Text("="), total))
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
        for reached in range(layer + 1) if len(sizes) <= 8 else (layer,):
            values = self.inputs_of(reached + 1)[..., row, :]
            for neuron, at in enumerate(diagram.places(reached)):
                words = numbers(values[..., neuron])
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
