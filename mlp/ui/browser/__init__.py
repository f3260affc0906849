"""The talk with the shell's script, which does the little that only a browser can."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import streamlit as st

from mlp.lessons import LESSONS
from mlp.page.bundle import joined_modules
from mlp.ui import session, wording
from mlp.ui.visit import AppVisit

KEY = "browser"
HEARD = ("kept", "stored", "again", "location", "nudge")


def tell(visit: AppVisit, query: Mapping[str, str]) -> None:
    """Hand over the address and each page's history, and ask for the next run if there is work."""
    stored = told("stored")
    has = visit.arrival.weights.union(map(str, stored) if isinstance(stored, list) else ())
    weights = {k: text for one in visit.histories.values() for k, text in one.weights.items()}
    data = {
        "visit": visit.id,
        "run": f"{visit.id} {visit.runs}",
        "page": visit.page,
        "pages": list(LESSONS),
        "query": query,
        "projector": visit.projector,
        "language": visit.language,
        "words": wording.for_streamlit(),
        "histories": {
            page: {"token": history.token, "link": history.link, "weights": list(history.weights)}
            for page, history in visit.histories.items()
        },
        "weights": {digest: weights[digest] for digest in weights.keys() - has},
        "awaitsKept": visit.arrival.awaits_browser,
        "isRestored": visit.arrival.is_restored,
        "busy": visit.busy,
        "asksLocation": visit.asks_location,
    }
    visit.asks_location = False
    script = joined_modules(Path(__file__).parent)
    callbacks: dict[str, Any] = {f"on_{name}_change": lambda: None for name in HEARD}
    mount = st.components.v2.component("browser", js=script, isolate_styles=False)
    mount(key=KEY, data=data, **callbacks)


def asks_for_more(visit: AppVisit) -> bool:
    """Whether the browser began this run only to go on with the last one's work."""
    asked, visit.last_asked = visit.last_asked, told("again")
    return asked != visit.last_asked


def location(visit: AppVisit) -> str:
    """The page's address with no query, or "" until the browser has answered."""
    answer = told("location")
    visit.asks_location = not isinstance(answer, str)
    return answer if isinstance(answer, str) else ""


def told(name: str) -> object:
    return (session.widget_value(KEY) or {}).get(name)
