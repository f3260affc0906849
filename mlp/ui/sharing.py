"""The Share menu: a link to a state, to copy or to scan, and what that link leaves out."""

import os
from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

import segno

from mlp.cli import CLASSROOM_HOST
from mlp.exchange.links import fits_a_link, write_link
from mlp.language import _
from mlp.page.writer import Node, Writer, box, menu
from mlp.runs.data import Data
from mlp.states.base import Recipe
from mlp.ui import address, session
from mlp.ui.visit import AppVisit
from mlp.views.parts import Code, Part, Prose, SharedLink

MOST_IN_A_CODE = 2900  # characters; the largest QR code holds 2953
EASY_TO_SCAN = 700  # beyond this, the squares are too fine for the back row


def share_menu(writer: Writer, visit: AppVisit, has_networks: bool) -> Node:
    """A QR code takes time, so it is made only while the menu is open."""

    def hear(is_open: object) -> None:
        visit.shares = is_open is True

    inside = [_panel(writer, visit, has_networks)] if visit.shares else []
    return menu(_("Share"), "share", inside, id=writer.heard_as("share", hear), name="share")


def shared_link(writer: Writer, visit: AppVisit, part: SharedLink) -> list[Node]:
    preferences = {} if part.for_others else address.preferences(visit)
    link = _link(part.state.PAGE, preferences | {"s": write_link(part.state)})
    return [*writer.nodes(_to_copy(link)), *_qr_code(link)]


def _link(page: str, query: dict[str, str]) -> str:
    query.pop("projector", None)  # it suits the teacher's screen, not the class's phones
    root = for_the_class(address.root(session.visit()), os.environ.get(CLASSROOM_HOST))
    return f"{root}/{page}?{urlencode(query)}"


def for_the_class(root: str, classroom_host: str | None) -> str:
    """Swap an address that only this computer can open for the one on the network."""
    if not (classroom_host and is_local(root)):
        return root
    parts = urlsplit(root)
    port = f":{parts.port}" if parts.port else ""
    return parts._replace(netloc=classroom_host + port).geturl()


def is_local(link: str) -> bool:
    host = urlsplit(link).hostname or ""
    with suppress(ValueError):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return host.rpartition(".")[2] == "localhost"


def uses_own_table(recipe: Recipe) -> bool:
    if isinstance(recipe, Data):
        return recipe.table is not None
    return any(uses_own_table(part) for _name, part in recipe if isinstance(part, Recipe))


def _panel(writer: Writer, visit: AppVisit, has_networks: bool) -> Node:
    state = visit.states[visit.page]
    left_out = []
    if uses_own_table(state):
        left_out.append(_("The link leaves out your table, so send that separately."))
    if not fits_a_link(state):
        left_out.append(
            _("The link leaves out the weights, edits and training: they are too large for it.")
        )
    link = _link(visit.page, address.query_for(visit, write_link(state)))
    said = (
        Prose(" ".join(left_out), "warning")
        if left_out
        else Prose(_("This link opens the page as it stands."))
    )
    beside = writer.nodes([said, *_to_copy(link)])
    if left_out and has_networks:
        beside.append(files_button(writer, visit, _("Save the network as a file")))
    return box("sharing", [*_qr_code(link), box("stack", beside)])


def files_button(writer: Writer, visit: AppVisit, label: str) -> Node:
    def open_files() -> None:
        visit.shows_files = True

    return writer.command(label, open_files, icon="folder", opens=True, closes=True)


def _to_copy(link: str) -> list[Part]:
    notes = []
    if is_local(link):
        notes.append(
            _(
                "Only this computer can open this address. For a class, start the playground "
                "with {option}.",
                option="`--classroom`",
            )
        )
    if len(link) > MOST_IN_A_CODE:
        notes.append(_("This link is too long for a QR code, so copy it."))
    elif len(link) > EASY_TO_SCAN:
        notes.append(_("This link is long, so its QR code has to be scanned from close by."))
    return [Code(link, is_python=False), *(Prose(note, "note") for note in notes)]


def _qr_code(link: str) -> list[Node]:
    if len(link) > MOST_IN_A_CODE:
        return []
    return [{"kind": "picture", "source": _qr_picture(link), "label": _("The link, as a QR code")}]


@lru_cache(32)
def _qr_picture(link: str) -> str:
    # Black on white in either theme. Compressed text has no pattern to hide, so one mask does as
    # well as the best of the eight, in a fraction of the time.
    code = segno.make_qr(link, mask=2)
    return code.svg_data_uri(light="white", omitsize=True)
