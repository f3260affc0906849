"""Only a few visitors' long runs are under way at once, which bounds their memory."""

import threading
from time import monotonic

from mlp.ui.visit import Visit

GONE_SECONDS = 10  # a visitor who has not asked for more in this time has left


class Seats:
    """First come, first served. A visitor who changes anything goes to the back."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._queue: dict[str, tuple[int, float]] = {}  # a visit's id: its version, and when seen
        self._lock = threading.Lock()

    def ask(self, visit: Visit) -> bool:
        """Join the queue or keep a place in it, and return whether that place is a seat."""
        now = monotonic()
        with self._lock:
            self._queue = {
                id: (version, seen)
                for id, (version, seen) in self._queue.items()
                if now - seen < GONE_SECONDS and (id != visit.id or version == visit.version)
            }
            self._queue[visit.id] = visit.version, now
        return self.holds(visit)

    def holds(self, visit: Visit) -> bool:
        with self._lock:
            return visit.id in list(self._queue)[: self.count]

    def leave(self, visit: Visit) -> None:
        with self._lock:
            self._queue.pop(visit.id, None)
