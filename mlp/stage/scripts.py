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


@cache
def font_face() -> str:
    import base64

    data = base64.b64encode(Path(__file__).with_name("maths.woff2").read_bytes()).decode()
    source = f"src: url(data:font/woff2;base64,{data}); font-weight: 100 900;"
    only = "unicode-range: U+1D400-1D7FF, U+210E, U+2070-209C, U+B2-B3, U+B9, U+1D62, U+2C7C, U+2E1-2E3, U+1DBB, U+1D40, U+302-303, U+2032;"
    return f"@font-face {{ font-family: Maths; {source} }} @font-face {{ font-family: Symbols; {source} {only} size-adjust: 108% }}"
