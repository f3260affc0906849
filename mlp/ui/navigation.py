"""The pages, and the addresses that lead from one to another."""

from copy import copy
from functools import cache
from typing import NoReturn
from urllib.parse import urlencode

import streamlit as st

from mlp.exchange.links import write_link
from mlp.language import _, language
from mlp.lessons import LESSONS
from mlp.states.base import State

# A link within the app carries its state under this name. Under "s", it could not be told from an
# old address that the Back button has brought up.
OPEN = "open"


def asked_for() -> st.Page:
    """Return the page that the address asks for."""
    return st.navigation([copy(page) for page in _pages(language.get())], position="hidden")


@cache  # making a page reads the disk; a run marks its page, so each takes copies
def _pages(in_language: str) -> list[st.Page]:
    titles = {page: _(lesson.title) for page, lesson in LESSONS.items()}
    start, *others = titles
    return [
        st.Page(_script(start), title=titles[start], url_path="home", default=True),
        st.Page(_script(start), title=titles[start], visibility="hidden"),  # at /start too
        *(st.Page(_script(name), title=titles[name]) for name in others),
    ]


def href(page: str, language: str, tab: str, state: State | None, step: int) -> str:
    query = {"lang": language, "tab": tab, OPEN: state and write_link(state), "step": step}
    search = urlencode({name: value for name, value in query.items() if value})
    return f"./{page}" + (search and f"?{search}")


def switch_to(state: State, query: dict[str, str]) -> NoReturn:
    st.switch_page(_script(state.PAGE), query_params=query | {OPEN: write_link(state)})


def _script(page: str) -> str:
    return f"pages/{page}.py"
