"""Turn a scene into the bytes that the stage unpacks: JSON, then the arrays it points into."""

from dataclasses import is_dataclass
from typing import Any

import numpy as np
from isal import isal_zlib  # zlib's format, at five times its speed
from pydantic_core import to_json

from mlp.arrays import Array
from mlp.language import _
from mlp.pictures.scene import Axis, Field, Handle, Label, Panel, Plot, Text

POSITIONS = ("at", "track", "along")
STEPS_ACROSS = 2048  # positions are rounded to this many steps a plot, which compresses well
FARTHEST = 1000 * STEPS_ACROSS
PLAIN = {str, int, float, bool, type(None)}
COVER = "?"


def pack(scene: Panel, covered: bool = False) -> bytes:
    """Covered answers are left out here, so they never reach the browser."""
    packer = _Packer(covered)
    tree = to_json(packer.node(scene))
    return isal_zlib.compress(with_length(tree + b" " * ((4 - len(tree)) % 8)) + packer.arrays, 1)


def with_length(part: bytes) -> bytes:
    return len(part).to_bytes(4, "little") + part


class _Packer:
    def __init__(self, covered: bool) -> None:
        self.covered = covered
        self.arrays = bytearray()
        self.corner, self.extent = np.zeros(2), np.ones(2)  # of the plot being packed

    def node(self, node: Any) -> Any:
        if isinstance(node, np.ndarray | np.generic):
            return self.array(node)
        if isinstance(node, list | tuple):
            return node if node and isinstance(node[0], str) else [self.node(n) for n in node]
        if not is_dataclass(node):
            return node
        fields: dict[str, Any] = vars(node) | {"kind": type(node).__name__.lower()}
        if self.covered and fields.get("answer"):
            if not isinstance(node, Text | Label):
                return {"kind": "covered"}
            fields |= {"words": COVER, "ink": "ink"}
        if isinstance(node, Axis):
            low, high = map(float, node.span)
            ticks = [[float(at - low) / (high - low), words] for at, words in node.ticks]
            return {"span": [low, high], "label": node.label, "ticks": ticks}
        if isinstance(node, Plot):
            self.corner, far = np.array([node.x.span, node.y.span], dtype=float).T
            self.extent = far - self.corner
            if self.covered:
                fields["summary"] = _("A picture whose answers are covered.")
        elif isinstance(node, Field):
            fields["values"] = (node.values.clip(-1, 1) * 63.9).astype(np.int8)
        elif isinstance(node, Handle):  # exact, because these numbers come back as edits
            fields["values"] = self.array(np.asarray(node.values, float), "f8")
            fields["value"] = self.array(np.asarray(node.value, float), "f8")
        for name in POSITIONS:
            if fields.get(name) is not None:
                steps = np.rint((fields[name] - self.corner) * (STEPS_ACROSS / self.extent))
                fields[name] = steps.clip(-FARTHEST, FARTHEST) / STEPS_ACROSS
        return {name: it if type(it) in PLAIN else self.node(it) for name, it in fields.items()}

    def array(self, values: Array | np.generic, dtype: str = "") -> Any:
        if not dtype and values.ndim == 0:
            return values.item()
        dtype = dtype or ("f4" if values.dtype.kind == "f" else "i1")
        self.arrays += bytes(-len(self.arrays) % 8)  # a typed array must start on a boundary
        start = len(self.arrays)
        self.arrays += values.astype("<" + dtype, copy=False).tobytes()
        return {"dtype": dtype, "shape": values.shape, "start": start}
