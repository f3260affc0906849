"""Arrow, which works on whole columns of text at once. It ships without type hints."""

from typing import Any, TypeAlias

import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.compute as pc  # type: ignore[import-untyped]

__all__ = ["Cells", "pa", "pc"]

Cells: TypeAlias = Any  # an Arrow array of strings
