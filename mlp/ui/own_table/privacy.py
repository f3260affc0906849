"""Keep uploads off the disk, and in memory no longer than their visitor is here."""

import asyncio
import gc
import threading
import time

from starlette.formparsers import MultiPartParser
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from mlp.ui.own_table.locker import Locker

# Long enough to reconnect, and less than the 120 s after which Streamlit can no longer find a
# session to close, though it holds on to it until the next visitor leaves.
AWAY_SECONDS = 90

MultiPartParser.spool_max_size = 0  # no limit; else uploads over 1 MB pass through a temporary file

_watched: set[str] = set()


def release_uploads() -> None:
    """Drop Streamlit's own copies, which it would keep for as long as the session."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)


def free_on_leaving(locker: Locker) -> None:
    context = get_script_run_ctx()
    if context and runtime.exists() and context.session_id not in _watched:
        _watched.add(context.session_id)
        threading.Thread(target=_watch, args=(context.session_id, locker), daemon=True).start()


def _watch(session_id: str, locker: Locker) -> None:
    server, seen = runtime.get_instance(), time.monotonic()
    while time.monotonic() - seen < AWAY_SECONDS:
        time.sleep(AWAY_SECONDS / 18)
        if server.is_active_session(session_id):
            seen = time.monotonic()
    locker.empty()
    _watched.discard(session_id)
    # The session holds rows too, in what it last drew. Only the server's own thread may close it.
    loop = asyncio.ensure_future(server.stopped).get_loop()
    loop.call_soon_threadsafe(server.close_session, session_id)
    time.sleep(1)
    gc.collect()  # a session refers to itself, and an idle server never collects
