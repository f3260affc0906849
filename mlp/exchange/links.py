"""A state as text for the address: the format's version, a dot, and compressed JSON in base64."""

import base64
import zlib
from typing import TypeVar

from pydantic import ValidationError

from mlp.errors import Problem
from mlp.lessons.state import State, as_problem

VERSION = 1
MOST_CHARACTERS = 6000  # proxies commonly refuse an address over 8 KB
MOST_UNPACKED_BYTES = 200_000

S = TypeVar("S", bound=State)


def write_link(state: State) -> str:
    """A state too large to fit loses its largest part."""
    token = _pack(state)
    return token if len(token) <= MOST_CHARACTERS else _pack(state.for_link())


def fits_a_link(state: State) -> bool:
    return len(_pack(state)) <= MOST_CHARACTERS


def read_link(kind: type[S], token: str) -> S:
    if len(token) > MOST_CHARACTERS:
        raise Problem("This link is longer than any that the playground makes.")
    version, _, body = token.rstrip(".,;) ").partition(".")  # a message's full stop may cling on
    if version.isdecimal() and len(version) < 4 and int(version) > VERSION:
        raise Problem("This link was made by a newer version of the playground.")
    damaged = Problem("This link has been cut short or altered.")
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(base64.urlsafe_b64decode(body + "=="), MOST_UNPACKED_BYTES)
    except (ValueError, zlib.error):
        raise damaged from None
    if version != str(VERSION) or not unpacker.eof:  # zlib's checksum comes at its very end
        raise damaged
    try:
        return kind.model_validate_json(text)
    except ValidationError as error:
        if error.errors()[0]["type"] == "extra_forbidden":
            raise Problem("This link belongs to another page.") from None
        raise as_problem(error) from None


def _pack(state: State) -> str:
    text = state.model_dump_json(exclude_defaults=True)
    body = base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")
    return f"{VERSION}.{body}"
