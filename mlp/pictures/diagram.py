"""A network as neurons and edges. A wide layer shows its first few neurons and an ellipsis."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from mlp.arrays import Array, Matrix
from mlp.language import _
from mlp.network import Network
from mlp.pictures.scene import Button, Edges, Label, Mark, Points, Span
from mlp.pictures.symbols import parameter_symbol
from mlp.sizes import parameter_index


@dataclass(frozen=True)
class Diagram:
    """Places on a plot whose axes run from 0 to 1."""

    sizes: Sequence[int]
    across: Span = (0.08, 0.92)
    up: Span = (0.02, 0.98)
    most: int = 8  # neurons drawn in one layer

    @cached_property
    def shown(self) -> list[int]:
        return [size if size <= self.most else self.most - 1 for size in self.sizes]

    @cached_property
    def xs(self) -> list[float]:
        return list(np.linspace(*self.across, len(self.sizes)))

    @cached_property
    def spacing(self) -> float:
        return (self.up[1] - self.up[0]) / max(min(max(self.sizes), self.most), 2)

    def places(self, layer: int) -> Matrix:
        """The drawn neurons of a layer, from the top: (shown, 2)."""
        return self._slots[layer][: self.shown[layer]]

    def edges(
        self,
        network: Network | None,
        by_rows: bool = False,
        picked: str = "",
        action: str = "",
        answer: bool = False,
    ) -> Edges:
        """Each edge's key is its parameter's index, and its name is that of its matrix cell."""
        ends, indexes, keys, names = _wiring(replace(self, sizes=tuple(self.sizes)), by_rows)
        if network is None:
            return Edges(ends, None)
        weights = network.parameters[..., indexes]
        return Edges(ends, weights, keys, names, picked=picked, action=action, answer=answer)

    def edge_labels(self, edges: Edges, words: Sequence[str]) -> list[Mark]:
        """A layer's labels stand in one column, where its edges are evenly spaced.

        With n neurons on the narrower side, that is n / (n + 1) of the way from that side.
        """
        marks: list[Mark] = []
        for key, name, (source, end) in zip(edges.keys, words, np.asarray(edges.at), strict=True):
            layer = self.xs.index(end[0])
            before, after = self.shown[layer - 1 : layer + 1]
            share = before / (before + 1) if after > before else 1 / (after + 1)
            marks.append(Label(source + share * (end - source), name, key=key))
        return marks

    def nodes(self, size: float) -> Points:
        return Points(
            np.vstack([self.places(layer) for layer in range(len(self.sizes))]), "node", size=size
        )

    def ellipses(self) -> list[Mark]:
        return [
            Label(self._slots[layer][-1], "• • •", strong=True)
            for layer, size in enumerate(self.sizes)
            if size > self.most
        ]

    def size_buttons(self, layers: Sequence[int], height: float) -> list[Mark]:
        """− and + side by side for each of these layers. They send the layer's number."""
        marks: list[Mark] = []
        for layer in layers:
            x = self.xs[layer]
            more = _("Add a neuron to layer {layer}", layer=layer)
            fewer = _("Remove a neuron from layer {layer}", layer=layer)
            marks += [
                Button("−", "fewer", layer, label=fewer, at=(x, height), side="left"),
                Button("+", "more", layer, label=more, at=(x, height), side="right"),
            ]
        return marks

    @cached_property
    def _slots(self) -> list[Matrix]:
        middle, counts = sum(self.up) / 2, [min(size, self.most) for size in self.sizes]
        return [
            np.array([(x, middle + self.spacing * ((count - 1) / 2 - k)) for k in range(count)])
            for x, count in zip(self.xs, counts, strict=True)
        ]


@lru_cache(64)
def _wiring(diagram: Diagram, by_rows: bool) -> tuple[Array, Array, list[str], list[str]]:
    """Each edge's two ends, parameter, key and name. No weight changes these."""
    sizes, ends, indexes = diagram.sizes, [], []
    for layer in range(1, len(sizes)):
        for source, start in enumerate(diagram.places(layer - 1)):
            for neuron, end in enumerate(diagram.places(layer)):
                ends.append((start, end))
                indexes.append(parameter_index(sizes, layer, source, neuron))
    names = [parameter_symbol(sizes, index, by_rows) for index in indexes]
    return np.array(ends), np.array(indexes), list(map(str, indexes)), names


def described(sizes: Sequence[int]) -> str:
    """A diagram in words, for those who cannot see it."""
    return _(
        "A fully connected network with layers of {sizes} neurons.",
        sizes=", ".join(map(str, sizes)),
    )


def layer_choice(layers: Iterable[int], chosen: int) -> list[Button]:
    return [
        Button(str(k), "layer", k, label=_("Layer {layer}", layer=k), pressed=k == chosen)
        for k in layers
    ]


def layer_buttons() -> list[Button]:
    return [
        Button("−", "layers", -1, label=_("Remove a hidden layer")),
        Button("+", "layers", 1, label=_("Add a hidden layer")),
    ]
