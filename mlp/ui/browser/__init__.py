"""The talk with the shell's script, which does the little that only a browser can."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import streamlit as st

from mlp.errors import Problem
from mlp.exchange.history import History
from mlp.language import _
from mlp.lessons.pages import STATES
from mlp.ui import session
from mlp.ui.scripts import joined_modules
from mlp.ui.visit import Visit

KEY = "browser"
HEARD = ("kept", "stored", "again", "location", "nudge")


def tell(visit: Visit, query: Mapping[str, str], preferences: Mapping[str, str]) -> None:
    """Hand over the address and each page's history, and ask for the next run if there is work."""
    visit.runs += 1
    stored = _told("stored")
    has = visit.arrival.weights.union(map(str, stored) if isinstance(stored, list) else ())
    weights = {k: text for one in visit.histories.values() for k, text in one.weights.items()}
    data = {
        "visit": visit.id,
        "run": f"{visit.id} {visit.runs}",
        "page": visit.page,
        "pages": list(STATES),
        "query": query,
        "preferences": preferences,
        "language": visit.language,
        "waiting": _("Waiting for the server… Your work is kept."),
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


def take_back_kept_work(visit: Visit) -> None:
    """The browser offers it again after every run, until it hears that it has been taken."""
    arrival = visit.arrival
    match _told("kept"):
        case {"histories": dict(tokens), "weights": dict(weights), "followsLink": bool(follows)}:
            if arrival.is_restored:
                return
        case _:
            return
    texts = {digest: text for digest, text in weights.items() if isinstance(text, str)}
    for page in STATES.keys() & tokens.keys():
        try:
            kept = History.read(STATES[page], str(tokens[page]), texts)
        except Problem as problem:
            visit.problems.append(problem)
            continue
        now = visit.histories.get(page)
        visit.histories[page] = arrival.rejoin(kept, now, follows) if now else kept
    arrival.is_restored, arrival.weights = True, frozenset(texts)
    visit.version += 1
    if arrival.lacks_weights(visit.histories):
        visit.problems.append(
            Problem(
                "The work was too large for this link, so some weights, training or answers are "
                "missing. For a network, ask its sender for the file, and open that under Files."
            )
        )


def asks_for_more(visit: Visit) -> bool:
    """Whether the browser began this run only to go on with the last one's work."""
    asked, visit.last_asked = visit.last_asked, _told("again")
    return asked != visit.last_asked


def location(visit: Visit) -> str:
    """The page's address with no query, or "" until the browser has answered."""
    told = _told("location")
    visit.asks_location = not isinstance(told, str)
    return told if isinstance(told, str) else ""


def _told(name: str) -> object:
    return (session.widget_value(KEY) or {}).get(name)
