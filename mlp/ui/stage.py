"""The stage, as a Streamlit component."""

import streamlit as st

from mlp.language import language
from mlp.runs import turns
from mlp.stage import scripts
from mlp.ui import session
from mlp.ui.visit import AppVisit
from mlp.views.parts import Stage

# A component's script travels with every scene, so this one only waits for the real one.
WHEN_INSTALLED = """export default async function (component) {
  (await customElements.whenDefined("mlp-stage")).mount(component);
}"""


def install(page_styles: str) -> None:
    """Send the stage's code, and the page's styles with it. Streamlit sends them only once."""
    mount = st.components.v2.component(
        "stage-code",
        js=scripts.stage_script(),
        css=page_styles + scripts.font_face(),
        isolate_styles=False,
    )
    mount(key="stage-code", data=scripts.stage_styles().encode())


def show(stage: Stage) -> None:
    visit = session.visit()
    key = f"stage-{visit.page}-{stage.name}"
    _fragment(key, visit.put_on(key, stage))


@st.fragment  # asking for a film runs only this, not the page
def _fragment(key: str, still: bytes) -> None:
    visit = session.visit()
    language.set(visit.language)
    if session.catch_up(visit):
        st.rerun()
    _send(visit, key, still)


@turns.in_turn()
def _send(visit: AppVisit, key: str, still: bytes) -> None:
    line = visit.stages[key]
    mount = st.components.v2.component("stage", js=WHEN_INSTALLED)
    mount(key=key, data=visit.answer_stage(line, still), on_message_change=lambda: None)
    visit.answered_stage(line)
