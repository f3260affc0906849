"""A state as text for the address: the format's version, a dot, and compressed JSON in base64."""

import base64
import re
import zlib
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import from_json

from mlp.errors import Problem
from mlp.states.base import State, as_problem

VERSION = 2
PARTIAL = "p"  # follows the version in a link that could not hold the whole state
MOST_CHARACTERS = 6000  # proxies commonly refuse an address over 8 KB
MOST_UNPACKED_BYTES = 200_000

S = TypeVar("S", bound=State)

# The full stop or bracket that follows a link in a message may cling on.
_TOKEN = re.compile(rf"([0-9]{{1,3}})(?:{PARTIAL}[0-9a-f]*)?\.([\w-]*)[.,;) ]*", re.ASCII)


def write_link(state: State) -> str:
    """A state too large to fit loses its weights and edits, and the link records the loss."""
    whole = _as_json(state)
    mark = f"{PARTIAL}{zlib.crc32(whole):x}"  # it tells two large networks' links apart
    return (
        _if_it_fits(whole)
        or _if_it_fits(_as_json(state.for_link()), mark)
        or as_token(b"{}", mark)  # whatever a page forgets to leave out, this fits
    )


def is_partial(token: str) -> bool:
    return PARTIAL in token.partition(".")[0]


def fits_a_link(state: State) -> bool:
    return bool(_if_it_fits(_as_json(state)))


def read_link(kind: type[S], token: str) -> S:
    if len(token) > MOST_CHARACTERS:
        raise Problem("This link is longer than any that the playground makes.")
    return read_fields(kind, *read_token(token, MOST_UNPACKED_BYTES))


def as_token(text: bytes, mark: str = "") -> str:
    return f"{VERSION}{mark}.{base64.urlsafe_b64encode(zlib.compress(text)).decode().rstrip('=')}"


def read_token(token: str, most_bytes: int) -> tuple[dict[str, Any], int]:
    """Return the JSON object, and the format's version."""
    damaged = Problem("This link has been cut short or altered.")
    if not (parts := _TOKEN.fullmatch(token)):
        raise damaged
    version, unpacker = int(parts[1]), zlib.decompressobj()
    if version > VERSION:
        raise Problem("This link was made by a newer version of the playground.")
    try:
        text = unpacker.decompress(base64.urlsafe_b64decode(parts[2] + "=="), most_bytes)
        fields = from_json(text)
    except (ValueError, zlib.error):
        raise damaged from None
    if not (version and isinstance(fields, dict) and unpacker.eof):  # zlib ends with a checksum
        raise damaged
    return fields, version


def read_fields(kind: type[S], fields: dict[str, Any], version: int) -> S:
    try:
        return kind.model_validate(kind.migrated(fields, version))
    except ValidationError as error:
        if error.errors()[0]["type"] == "extra_forbidden":
            raise Problem("This link belongs to another page.") from None
        raise as_problem(error) from None


def _as_json(state: State) -> bytes:
    return state.model_dump_json(exclude_defaults=True, exclude={"aside"}).encode()


def _if_it_fits(text: bytes, mark: str = "") -> str:
    """Return "" for a state that `read_link` would find too long, packed or unpacked."""
    token = as_token(text, mark) if len(text) < MOST_UNPACKED_BYTES else ""
    return token if len(token) <= MOST_CHARACTERS else ""
