"""The one module that touches st.session_state."""

from typing import Any

import streamlit as st

from mlp.ui.visit import AppVisit

PAGE_KEY = "page"  # of the component that draws the page


def visit() -> AppVisit:
    if "visit" not in st.session_state:
        st.session_state["visit"] = AppVisit()
    found: AppVisit = st.session_state["visit"]
    return found


def widget_value(key: str, default: object = None) -> Any:
    return st.session_state.get(key, default)


def catch_up(visit: AppVisit) -> bool:
    """Apply whatever the visitor has done and we have not yet heard. Return whether there was any.

    Streamlit may cut a run short at any moment, and a callback cut short is never called again.
    Comparing values can be repeated safely, so no change is lost.
    """
    heard = visit.hear((widget_value(PAGE_KEY) or {}).get("message"))
    for binding in visit.bindings.values():
        if binding.page == visit.page:
            heard |= visit.hear_widget(binding, widget_value(binding.key, binding.heard))
    while visit.clicks:
        visit.clicks.popleft()()
        heard = True
    return heard
