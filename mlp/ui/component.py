"""The page, as one Streamlit component."""

import streamlit as st

from mlp.language import language
from mlp.page import bundle
from mlp.runs import turns
from mlp.ui import session
from mlp.ui.visit import AppVisit

# A component's script travels with every answer, so this one only waits for the real one.
WHEN_INSTALLED = """export default async function (component) {
  (await customElements.whenDefined("mlp-page")).mount(component);
}"""


def supply(visit: AppVisit, styles: str) -> None:
    """Send the page's script and all that it needs, until the browser says that it has them."""
    place = st.empty()
    if visit.talk.supplied != visit.language:
        mount = st.components.v2.component("supplies", js=bundle.script(), isolate_styles=False)
        with place:
            mount(key="supplies", data=bundle.supplies(visit.language, styles))


@st.fragment  # asking for a film runs only this, not the page
def show() -> None:
    visit = session.visit()
    language.set(visit.language)
    if session.catch_up(visit):
        st.rerun()
    with turns.in_turn():
        mount = st.components.v2.component("page", js=WHEN_INSTALLED)
        mount(key=session.PAGE_KEY, data=visit.answer(), on_message_change=lambda: None)
        visit.answered()
