"""Prose and code as HTML. Whatever was in the text itself is escaped."""

import html
import keyword
import tokenize
from contextlib import suppress
from functools import lru_cache
from io import StringIO

from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("zero").enable(
    ["emphasis", "backticks", "escape", "entity", "list", "table"]
)
_COLOURS = {tokenize.NUMBER: "value", tokenize.STRING: "value", tokenize.COMMENT: "comment"}


@lru_cache(512)
def from_markdown(text: str) -> str:
    return str(_MARKDOWN.render(text))


def from_code(code: str, is_python: bool) -> list[str]:
    """One text for each line."""
    lines = code.rstrip("\n").split("\n")
    return [_coloured(line) if is_python else html.escape(line) for line in lines]


@lru_cache(2048)  # an edit changes one line of a listing
def _coloured(line: str) -> str:
    if line.lstrip().startswith('"""'):
        return f'<span class="comment">{html.escape(line)}</span>'
    pieces, end = [], 0
    with suppress(tokenize.TokenError):  # a line alone may leave a bracket open, or close one
        for token in tokenize.generate_tokens(StringIO(line).readline):
            colour = "keyword" if keyword.iskeyword(token.string) else _COLOURS.get(token.type)
            if colour:
                pieces.append(html.escape(line[end : token.start[1]]))
                pieces.append(f'<span class="{colour}">{html.escape(token.string)}</span>')
                end = token.end[1]
    return "".join(pieces) + html.escape(line[end:])
