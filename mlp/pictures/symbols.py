"""The one notation for matrices, their cells and their shapes."""

from collections.abc import Sequence
from functools import lru_cache

from mlp.notation import tex
from mlp.pictures.numbers import count
from mlp.sizes import parameter_place


@lru_cache(4096)
def symbol(letter: str, *indexes: int, layer: int = 0) -> str:
    """W⁽¹⁾, z₀, w₀₁ or w⁽²⁾₀₁. Indexes past 9 get a comma between them."""
    above = f"^({layer})" if layer else ""
    below = ("," if max(indexes, default=0) > 9 else "").join(map(str, indexes))
    return tex(f"{letter}{above}_{below}" if indexes else letter + above)


def parameter_symbol(
    sizes: Sequence[int], index: int, by_rows: bool = False, with_layer: bool = True
) -> str:
    """The weight or bias at this index of the flat parameters, as w⁽¹⁾₀₂ or b⁽¹⁾₂."""
    layer, source, neuron = parameter_place(sizes, index)
    shown = layer if with_layer else 0
    if source == sizes[layer - 1]:
        return symbol("b", neuron, layer=shown)
    return symbol("w", *((neuron, source) if by_rows else (source, neuron)), layer=shown)


def inputs_symbol(layer: int) -> str:
    """What a layer takes: X, or the outputs of the layer before."""
    return symbol("X") if layer == 1 else symbol("A", layer=layer - 1)


def shape_text(rows: int, columns: int) -> str:
    return f"{count(rows)}\xa0×\xa0{count(columns)}"


def input_symbol(index: int, inputs: int) -> str:
    """One input alone needs no number."""
    return symbol("x", index) if inputs > 1 else symbol("x")
