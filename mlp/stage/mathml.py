"""A formula's TeX as MathML, which browsers set themselves."""

import html
import re
from functools import lru_cache

from latex2mathml.converter import convert

from mlp.notation import italic


@lru_cache(1024)
def as_mathml(tex: str, is_large: bool) -> str:
    """Each # becomes an empty slot, and each colour one of the palette's inks."""
    mathml = convert(tex.replace("#", r"\text{#}"))
    mathml = mathml.replace('display="inline"', f'displaystyle="{str(is_large).lower()}"')
    mathml = mathml.replace("<mtext>#</mtext>", '<mtext class="slot"></mtext>')
    mathml = re.sub(r'mathcolor="(\w+)"', r'style="color: var(--\1-text)"', mathml)
    return re.sub(r"<mi>([^<]+)</mi>", _symbol, mathml)


def _symbol(identifier: re.Match[str]) -> str:
    """Letters become the very characters that mlp.notation writes, so the glossary finds both."""
    name = html.unescape(identifier[1])
    return f"<mi>{html.escape(italic(name))}</mi>" if len(name) == 1 else identifier[0]
