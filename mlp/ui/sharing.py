"""A link to a state, to copy."""

from urllib.parse import urljoin

import streamlit as st

from mlp.exchange.links import write_link
from mlp.lessons.state import State


def show_link(state: State) -> None:
    page = urljoin(st.context.url or "", state.PAGE)
    st.code(f"{page}?s={write_link(state)}", language=None)
