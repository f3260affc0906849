"""Where a visitor's tables are kept, with all that is worked out from them, under one budget."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakSet

from mlp.errors import Problem
from mlp.lessons.cache import T
from mlp.lessons.data import Data
from mlp.lessons.own_tables import OwnTable

if TYPE_CHECKING:  # it loads pandas
    from mlp.ui.own_table.drafts import Draft

MB = 2**20
BUDGET = 320 * MB  # for all visitors; the app and its shared cache take 300 MB more
MOST_TABLES = 3  # a visitor's latest, so that undo and the other pages still find theirs
OLD_RESULTS = 24 * MB  # a visitor may keep, beyond those that their page is using
IDLE_SECONDS = 30

_lock = threading.RLock()
_lockers: WeakSet["Locker"] = WeakSet()


class Result(NamedTuple):
    value: Any
    run: int  # of the page, when it was last wanted


class Locker:
    """One visitor's. It is also their tables' cache, which never drops what their page is using:
    a run that was dropped between two slices of training would never end."""

    def __init__(self) -> None:
        self.draft: Draft | None = None
        self.tables: dict[str, OwnTable] = {}  # by fingerprint, with the latest last
        self._results: dict[Hashable, Result] = {}  # with the latest last
        self._reserved, self._run, self._seen = 0, 0, monotonic()
        with _lock:
            _lockers.add(self)

    @property
    def nbytes(self) -> int:
        held = [*self.tables.values(), *(result.value for result in self._results.values())]
        draft = self.draft
        return self._reserved + (draft.nbytes if draft else 0) + sum(part.nbytes for part in held)

    @property
    def latest(self) -> OwnTable | None:
        return next(reversed(self.tables.values()), None)

    def find(self, data: Data) -> OwnTable | None:
        own = self.tables.get(data.table.fingerprint) if data.table else None
        return own if own and own.shape.is_same_table(data.shape) else None

    def keep(self, own: OwnTable) -> None:
        with self.reserving(own.nbytes), _lock:
            self.tables.pop(own.shape.fingerprint, None)
            self.tables[own.shape.fingerprint] = own
            self.tables = dict(list(self.tables.items())[-MOST_TABLES:])

    def empty(self) -> None:
        with _lock:
            self.draft, self.tables, self._results = None, {}, {}

    @contextmanager
    def reserving(self, nbytes: int) -> Iterator[None]:
        """Count this much more against the budget for a while, or refuse."""
        with _lock:
            _make_room(nbytes)
            self._reserved += nbytes
        try:
            yield
        finally:
            with _lock:
                self._reserved -= nbytes

    def note_run(self, run: int) -> None:
        self._run, self._seen = run, monotonic()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._results

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        with _lock:
            if found := self._results.pop(key, None):
                self._results[key] = found._replace(run=self._run)
        if found:
            kept: T = found.value
            return kept
        made = make()
        with _lock:
            self.drop_old_results(OLD_RESULTS)
            _make_room(made.nbytes)
            self._results[key] = Result(made, self._run)
        return made

    def drop_old_results(self, allowance: int) -> None:
        is_idle = monotonic() - self._seen > IDLE_SECONDS
        for key, result in reversed(list(self._results.items())):
            if is_idle or result.run < self._run - 1:  # this run may not have asked for it yet
                allowance -= result.value.nbytes
                if allowance < 0:
                    del self._results[key]


def bytes_in_use() -> int:
    with _lock:
        return sum(locker.nbytes for locker in _lockers)


def _make_room(nbytes: int) -> None:
    if bytes_in_use() + nbytes <= BUDGET:
        return
    for locker in _lockers:
        locker.drop_old_results(0)
    if bytes_in_use() + nbytes > BUDGET:
        raise Problem(
            "The server's {limit} MB for visitors' tables has no room for this, "
            "so try a smaller table or come back in a few minutes.",
            limit=BUDGET // MB,
        )
