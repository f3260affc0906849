"""Keep uploads in memory no longer than their visitor is here."""

import asyncio
import gc
import threading
import time
from collections.abc import Callable

from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from mlp.ui.visit import AppVisit

# Long enough to reconnect, and less than the 120 s after which Streamlit can no longer find a
# session to close, though it holds on to it until the next visitor leaves.
AWAY_SECONDS = 90

_watched: set[str] = set()


def release_uploads() -> None:
    """Drop Streamlit's own copies, which it would keep for as long as the session."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)


def free_on_leaving(visit: AppVisit) -> None:
    context = get_script_run_ctx()
    if not context or not runtime.exists() or context.session_id in _watched:
        return
    if session := runtime.get_instance().get_app_session(context.session_id):
        _watched.add(session.id)
        # Rows are also held by the controls and stages that were last drawn. Closing is not
        # enough, since Streamlit keeps the last session that it served.
        clears = [visit.store.empty, visit.stages.clear, visit.bindings.clear]
        clears += [session.session_state.clear, context.fragment_storage.clear]
        threading.Thread(target=_watch, args=(session.id, clears), daemon=True).start()


def _watch(session_id: str, clears: list[Callable[[], None]]) -> None:
    server, seen = runtime.get_instance(), time.monotonic()
    while time.monotonic() - seen < AWAY_SECONDS:
        time.sleep(AWAY_SECONDS / 18)
        if server.is_active_session(session_id):
            seen = time.monotonic()
    loop = asyncio.ensure_future(server.stopped).get_loop()  # only its thread may close a session
    loop.call_soon_threadsafe(server.close_session, session_id)
    while clears:
        clears.pop()()
    _watched.discard(session_id)
    time.sleep(1)
    gc.collect()  # a visit refers to itself, and an idle server never collects
