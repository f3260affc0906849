"""The stage: one component that shows scenes and films, and sends back edits."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from mlp.language import _, language
from mlp.pictures.packing import pack, with_length
from mlp.pictures.palette import INKS
from mlp.pictures.scene import Panel
from mlp.pictures.timelines import EPOCH
from mlp.ui import controls, session, turns
from mlp.ui.scripts import joined_modules
from mlp.ui.visit import Cue, StageLine, Update, Visit

Draw = Callable[[str], Panel]  # the held handle's name gives its film; "" gives the still scene
Act = Callable[[Any, str, Any], Any]  # (state, an edit's name, its value) -> the next state


# A component's script travels with every scene, so this one only waits for the real one.
WHEN_INSTALLED = """export default async function (component) {
  (await customElements.whenDefined("mlp-stage")).mount(component);
}"""


def install(page_styles: str) -> None:
    """Send the stage's code, and the page's styles with it. Streamlit sends them only once."""
    script = joined_modules(Path(__file__).parent)
    st.components.v2.component("stage-code", js=script, css=page_styles, isolate_styles=False)(
        key="stage-code", data=_styles().encode()
    )


def show(draw: Draw, act: Act | None = None, name: str = "main") -> None:
    """Show `draw("")`. Edits go to `act`, by default the state's own."""
    visit = session.visit()
    key = f"stage-{visit.page}-{name}"
    line = visit.stages.setdefault(key, StageLine(visit.page))
    line.act = act or (lambda state, edit, value: state.act(edit, value))
    _fragment(key, draw, pack(draw(""), visit.covered))


def play(start: float = 0) -> None:
    """Have the timeline play from this epoch, once its run is ready."""
    session.visit().cue = Cue(EPOCH, start)


def play_button(label: str, update: Update, icon: str = ":material/play_arrow:") -> None:
    """Change the state, then play the timeline from its start."""
    visit = session.visit()

    def change_and_play() -> None:
        if visit.change_or_tell(visit.page, update):
            visit.cue = Cue(EPOCH, 0)

    controls.action(label, change_and_play, icon=icon)


@st.fragment  # asking for a film runs only this, not the page
def _fragment(key: str, draw: Draw, still: bytes) -> None:
    visit = session.visit()
    language.set(visit.language)
    if session.catch_up(visit):
        st.rerun()
    _send(visit, key, draw, still)


@turns.in_turn()
def _send(visit: Visit, key: str, draw: Draw, still: bytes) -> None:
    line = visit.stages[key]
    cue = visit.cue if not visit.busy else None
    wanted = cue.handle if cue else line.film_wanted
    header = {
        "visit": visit.id,
        "client": line.client,
        "answered": line.heard,
        "applied": line.applied,
        "reel": str(visit.version),
        "view": f"{visit.id} {visit.language} {visit.covered}",
        "film": wanted,
        "playFrom": cue.start if cue else None,
        "words": {
            "play": _("Play"),
            "pause": _("Pause"),
            "exact": _("Exact value"),
            "save": _("Save this picture"),
            "choose": _("Move with the arrow keys, and choose with Enter"),
        },
    }
    film = pack(draw(wanted), visit.covered) if wanted else b""
    data = with_length(json.dumps(header).encode()) + with_length(still) + film
    mount = st.components.v2.component("stage", js=WHEN_INSTALLED)
    mount(key=key, data=data, on_message_change=lambda: None)
    line.film_wanted = ""
    if cue:
        visit.cue = None


@cache
def _styles() -> str:
    inks = "".join(
        f"--{name}: {colour}; --{name}-text: color-mix(in srgb, {colour} 62%, var(--ink));"
        for name, colour in INKS.items()
    )
    return f".stage {{{inks}}}\n" + Path(__file__).with_name("stage.css").read_text("utf-8")
