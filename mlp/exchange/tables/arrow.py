"""Arrow, which works on whole columns of text at once. It ships without type hints."""

from typing import Any, TypeAlias

import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.compute as pc  # type: ignore[import-untyped]

__all__ = ["Cells", "blank_out", "pa", "pc"]

Cells: TypeAlias = Any  # an Arrow array of strings


def blank_out(cells: Cells, words: frozenset[str]) -> Cells:
    """Replace these words with nulls."""
    found = pc.is_in(cells, pa.array(list(words)))
    return pc.if_else(found, None, cells) if pc.any(found).as_py() else cells
