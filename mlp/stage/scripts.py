"""The stage's JavaScript and CSS, each as one text."""

import re
from functools import cache
from pathlib import Path

from mlp.pictures.palette import INKS


@cache
def joined_modules(folder: Path) -> str:
    """The folder's modules as one, less their imports of each other."""
    modules = [path.read_text("utf-8") for path in sorted(folder.glob("*.js"))]
    return re.sub(r"^import .*;\n", "", "\n".join(modules), flags=re.MULTILINE)


def stage_script() -> str:
    return joined_modules(Path(__file__).parent)


@cache
def stage_styles() -> str:
    inks = "".join(
        f"--{name}: {colour}; --{name}-text: color-mix(in srgb, {colour} 62%, var(--ink));"
        for name, colour in INKS.items()
    )
    return f".stage {{{inks}}}\n" + Path(__file__).with_name("stage.css").read_text("utf-8")
