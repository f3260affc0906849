"""Changes to Streamlit's private parts, each for something that its settings cannot do."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress
from functools import cache
from typing import Any

from starlette.datastructures import FormData
from starlette.formparsers import MultiPartParser
from streamlit import config, runtime
from streamlit.runtime import app_session
from streamlit.runtime.state.safe_session_state import SafeSessionState

UPLOAD_BYTES = 48 * 2**20  # of all uploads that are arriving, or have yet to be read
STALLED_SECONDS = 30

# Community Cloud overrides these two. With fast reruns, a second message would stop the first one's
# run before it had seen its click, and two runs would change one visit at once.
OVERRIDDEN = {"runner.fastReruns": False, "client.showErrorDetails": "none"}


def apply() -> None:
    for option, value in OVERRIDDEN.items():
        if config.get_option(option) != value:
            config.set_option(option, value)
    _apply_once()


@cache
def _apply_once() -> None:
    _hear_every_click()
    _spare_file_descriptors()
    _keep_uploads_off_the_disk()
    _queue_uploads()


def _hear_every_click() -> None:
    """Streamlit drops a message, clicks and all, if another comes before its run has begun."""

    def on_script_will_rerun(self: SafeSessionState, *states: Any, **options: Any) -> None:
        with self._lock:
            self._state.on_script_will_rerun(*states, **options)

    SafeSessionState.on_script_will_rerun = on_script_will_rerun  # type: ignore[method-assign]


def _spare_file_descriptors() -> None:
    """Each session has an event loop for its script, which holds three descriptors even after the
    visitor has left. Our pages never run that loop, so one serves them all."""
    shared = asyncio.new_event_loop()
    begin, close = app_session.AppSession.__init__, app_session._close_script_event_loop

    def with_shared_loop(self: app_session.AppSession, *given: Any, **named: Any) -> None:
        begin(self, *given, **named)
        self._script_event_loop.close()
        self._script_event_loop = shared

    app_session.AppSession.__init__ = with_shared_loop  # type: ignore[method-assign]
    app_session._close_script_event_loop = lambda loop: None if loop is shared else close(loop)
    with suppress(ImportError, ValueError):  # Windows has no such limit; macOS begins at 256
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = 10_000 if hard == resource.RLIM_INFINITY else min(hard, 10_000)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def _keep_uploads_off_the_disk() -> None:
    MultiPartParser.spool_max_size = 0  # no limit; else those over 1 MB go to a temporary file


def _queue_uploads() -> None:
    """An upload waits on the network, where it takes none of our memory, until there is room."""
    parse, arriving = MultiPartParser.parse, dict[MultiPartParser, int]()

    async def parse_in_turn(self: MultiPartParser) -> FormData:
        size = min(int(self.headers.get("content-length", UPLOAD_BYTES)), UPLOAD_BYTES // 2)
        while sum(arriving.values()) + _unread_bytes() + size > UPLOAD_BYTES:
            await asyncio.sleep(0.1)
        arriving[self], self.stream = size, _until_stalled(self.stream)
        try:
            return await parse(self)
        finally:
            del arriving[self]

    MultiPartParser.parse = parse_in_turn  # type: ignore[method-assign]


async def _until_stalled(chunks: AsyncGenerator[bytes]) -> AsyncGenerator[bytes]:
    with suppress(StopAsyncIteration, TimeoutError):
        while True:
            yield await asyncio.wait_for(anext(chunks), STALLED_SECONDS)


def _unread_bytes() -> int:
    """Count the uploads that Streamlit holds, and drop those whose visitors have left."""
    server = runtime.get_instance()
    manager: Any = server.uploaded_file_mgr
    for session_id in list(manager.file_storage):
        if not server.is_active_session(session_id):
            manager.remove_session_files(session_id)
    sessions = list(manager.file_storage.values())
    return sum(len(file.data) for files in sessions for file in list(files.values()))
