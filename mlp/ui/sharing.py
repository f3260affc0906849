"""The Share menu: a link to a state, to copy or to scan, and what that link leaves out."""

import os
from contextlib import suppress
from functools import lru_cache, partial
from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

import segno
import streamlit as st

from mlp.cli import CLASSROOM_HOST
from mlp.exchange.links import fits_a_link, write_link
from mlp.language import _
from mlp.runs.data import Data
from mlp.states.base import Recipe, State
from mlp.ui import address, files, session, widgets
from mlp.ui.visit import AppVisit
from mlp.views.lesson import Screen

MOST_IN_A_CODE = 2900  # characters; the largest QR code holds 2953
EASY_TO_SCAN = 700  # beyond this, the squares are too fine for the back row


def menu(visit: AppVisit, screen: Screen | None) -> None:
    """`screen` has the networks to offer where a link cannot hold them."""
    widgets.popover(
        _("Share"),
        partial(_panel, visit, screen),
        ":material/qr_code_2:",
        type="tertiary",
        key="share",
    )


def show_link(state: State, for_others: bool = False) -> None:
    """Draw a link to any state, with its QR code.

    With `for_others`, whoever opens it has their own language, and sees the answers.
    """
    preferences = {} if for_others else address.preferences(session.visit())
    link = _link(state.PAGE, preferences | {"s": write_link(state)})
    _to_copy(link)
    _qr_code(link, 240)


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


def _panel(visit: AppVisit, screen: Screen | None) -> None:
    state = visit.states[visit.page]
    left_out = []
    if uses_own_table(state):
        left_out.append(_("The link leaves out your table, so send that separately."))
    if not fits_a_link(state):
        left_out.append(
            _("The link leaves out the weights, edits and training: they are too large for it.")
        )
    link = _link(visit.page, address.query_for(visit, write_link(state)))
    with st.container(horizontal=True, gap="small", key="sharing"):
        _qr_code(link, 520)
        with st.container(width=320):
            if left_out:
                st.warning(" ".join(left_out))
            else:
                st.markdown(_("This link opens the page as it stands."))
            _to_copy(link)
            if left_out and screen:
                files.offer(screen, file_only=True)


def _to_copy(link: str) -> None:
    st.code(link, language=None)
    if is_local(link):
        st.caption(
            _(
                "Only this computer can open this address. For a class, start the playground "
                "with {option}.",
                option="`--classroom`",
            )
        )
    if len(link) > MOST_IN_A_CODE:
        st.caption(_("This link is too long for a QR code, so copy it."))
    elif len(link) > EASY_TO_SCAN:
        st.caption(_("This link is long, so its QR code has to be scanned from close by."))


def _qr_code(link: str, width: int) -> None:
    if len(link) <= MOST_IN_A_CODE:
        with st.container(width=width):
            st.image(_qr_picture(link), width="stretch", alt=_("The link, as a QR code"))


@lru_cache(32)
def _qr_picture(link: str) -> str:
    # Black on white in either theme. Compressed text has no pattern to hide, so one mask does as
    # well as the best of the eight, in a fraction of the time.
    code = segno.make_qr(link, mask=2)
    return code.svg_data_uri(light="white", omitsize=True)
