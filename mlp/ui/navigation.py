"""The pages, in teaching order, and links between them."""

from copy import copy
from functools import cache

import streamlit as st

from mlp.exchange.links import write_link
from mlp.language import _, language
from mlp.lessons import LESSONS
from mlp.states.base import State

# A link within the app carries its state under this name. Under "s", it could not be told from an
# old address that the Back button has brought up.
OPEN = "open"


def menu() -> st.Page:
    """Show the menu, and return the page that the address asks for."""
    return st.navigation([copy(page) for page in _pages(language.get())], position="top")


@cache  # making a page reads the disk; a run marks its page, so each takes copies
def _pages(in_language: str) -> list[st.Page]:
    titles = {page: _(lesson.title) for page, lesson in LESSONS.items()}
    start, *others = titles
    return [
        st.Page(_script(start), title=titles[start], url_path="home", default=True),
        st.Page(_script(start), title=titles[start], visibility="hidden"),  # at /start too
        *(st.Page(_script(name), title=titles[name]) for name in others),
    ]


def link(
    page: str, label: str = "", icon: str | None = None, tab: str = "", state: State | None = None
) -> None:
    """Link to a page as the visitor left it, to one of its tabs, or to that very state."""
    query = {"tab": tab, OPEN: write_link(state) if state else ""}
    st.page_link(
        _script(page), label=label or _(LESSONS[page].title), icon=icon,
        query_params={name: value for name, value in query.items() if value},
    )  # fmt: skip


def _script(page: str) -> str:
    return f"pages/{page}.py"
