"""A state as text for the address: the format's version, a dot, and compressed JSON in base64."""

import base64
import re
import zlib
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import from_json

from mlp.errors import Problem
from mlp.lessons.state import State, as_problem

VERSION = 2
PARTIAL = "p"  # follows the version in a link that could not hold the whole state
MOST_CHARACTERS = 6000  # proxies commonly refuse an address over 8 KB
MOST_UNPACKED_BYTES = 200_000

S = TypeVar("S", bound=State)


def write_link(state: State) -> str:
    """A state too large to fit loses its weights and edits, and the link records the loss."""
    return (
        _pack(state)
        or _pack(state.for_link(), PARTIAL)
        or _pack(type(state)(), PARTIAL)  # whatever a page forgets to leave out, this fits
    )


def is_partial(token: str) -> bool:
    return PARTIAL in token.partition(".")[0]


def fits_a_link(state: State) -> bool:
    return bool(_pack(state))


def read_link(kind: type[S], token: str) -> S:
    if len(token) > MOST_CHARACTERS:
        raise Problem("This link is longer than any that the playground makes.")
    damaged = Problem("This link has been cut short or altered.")
    # The full stop or bracket that follows a link in a message may cling on.
    parts = re.fullmatch(rf"([0-9]{{1,3}}){PARTIAL}?\.([\w-]*)[.,;) ]*", token, re.ASCII)
    if not parts:
        raise damaged
    if int(parts[1]) > VERSION:
        raise Problem("This link was made by a newer version of the playground.")
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(base64.urlsafe_b64decode(parts[2] + "=="), MOST_UNPACKED_BYTES)
        fields = from_json(text)
    except (ValueError, zlib.error):
        raise damaged from None
    # zlib's checksum comes at its very end.
    if not (int(parts[1]) and unpacker.eof and isinstance(fields, dict)):
        raise damaged
    return read_fields(kind, fields, int(parts[1]))


def read_fields(kind: type[S], fields: dict[str, Any], version: int) -> S:
    try:
        return kind.model_validate(kind.migrated(fields, version))
    except ValidationError as error:
        if error.errors()[0]["type"] == "extra_forbidden":
            raise Problem("This link belongs to another page.") from None
        raise as_problem(error) from None


def _pack(state: State, mark: str = "") -> str:
    """Return "" for a state that `read_link` would find too long, packed or unpacked."""
    text = state.model_dump_json(exclude_defaults=True).encode()
    if len(text) >= MOST_UNPACKED_BYTES:
        return ""
    body = base64.urlsafe_b64encode(zlib.compress(text)).decode().rstrip("=")
    token = f"{VERSION}{mark}.{body}"
    return token if len(token) <= MOST_CHARACTERS else ""
