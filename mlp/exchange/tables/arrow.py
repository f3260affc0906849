"""Arrow, which works on whole columns of text at once. It ships without type hints."""

from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.compute as pc  # type: ignore[import-untyped]

__all__ = ["Cells", "has_character", "pa", "pc"]

Cells: TypeAlias = Any  # an Arrow array of strings


def has_character(cells: Cells, character: str) -> bool:
    """Look for an ASCII character in the array's one block of text, far quicker than by cell."""
    *_, text = cells.buffers()
    return ord(character) in np.frombuffer(text, np.uint8)
