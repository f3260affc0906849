"""The pages, in teaching order, and links between them."""

from copy import copy
from functools import cache

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from mlp.errors import N_
from mlp.exchange.links import write_link
from mlp.language import _, language
from mlp.lessons.state import State

# A link within the app carries its state under this name. Under "s", it could not be told from an
# old address that the Back button has brought up.
OPEN = "open"
TITLES = {
    "start": N_("Start"),
    "architecture": N_("Architecture"),
    "xor": N_("XOR"),
    "activations": N_("Activations"),
    "collapse": N_("Collapse"),
    "train": N_("Train"),
    "approximate": N_("Approximate"),
    "practice": N_("Practice"),
}


def menu() -> StreamlitPage:
    """Show the menu, and return the page that the address asks for."""
    return st.navigation([copy(page) for page in _pages(language.get())], position="top")


@cache  # making a page reads the disk; a run marks its page, so each takes copies
def _pages(in_language: str) -> list[StreamlitPage]:
    start, *lessons = TITLES
    return [
        st.Page(_script(start), title=_(TITLES[start]), url_path="home", default=True),
        st.Page(_script(start), title=_(TITLES[start]), visibility="hidden"),  # at /start too
        *(st.Page(_script(name), title=_(TITLES[name])) for name in lessons),
    ]


def link(to: str | State, label: str = "", icon: str | None = None) -> None:
    """Link to a page as the visitor left it or, given a state, to that very state."""
    page = to if isinstance(to, str) else to.PAGE
    query = None if isinstance(to, str) else {OPEN: write_link(to)}
    st.page_link(_script(page), label=label or _(TITLES[page]), icon=icon, query_params=query)


def link_to_tab(page: str, tab: str, label: str, icon: str) -> None:
    """Link to one tab of a page, which is otherwise as the visitor left it."""
    st.page_link(_script(page), label=label, icon=icon, query_params={"tab": tab})


def _script(page: str) -> str:
    return f"pages/{page}.py"
