"""Streamlit takes a component's JavaScript as one module."""

import re
from functools import cache
from pathlib import Path


@cache
def joined_modules(folder: Path) -> str:
    """The folder's modules, less their imports of each other."""
    modules = [path.read_text("utf-8") for path in sorted(folder.glob("*.js"))]
    return re.sub(r"^import .*;\n", "", "\n".join(modules), flags=re.MULTILINE)
