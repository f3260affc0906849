"""Long work is done a slice at a time, and heavy work waits its turn."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from time import monotonic
from typing import Protocol, TypeVar

from mlp.lessons.data import Data, Task
from mlp.lessons.runs import Plan, Timeline, pursue
from mlp.ui import session, turns

LIGHT_SECONDS = 0.25  # work that is estimated at less than this is done at once
SLICE_SECONDS, LONG_WAIT = 0.1, 1.0

_heavy = threading.Lock()  # one heavy slice at a time leaves the rest of the server to the others


class Progressing(Protocol):
    @property
    def progress(self) -> float: ...


P = TypeVar("P", bound=Progressing)


def task(data: Data) -> Task:
    visit = session.visit()
    own = visit.locker.find(data)
    if own is None:
        return data.task()
    visit.locker.note_run(visit.runs)
    return data.task_on(lambda: own.data, visit.locker)


def follow(plans: Sequence[Plan]) -> list[Timeline]:
    """Return each run as far as it has got. The page runs again until all are finished."""
    runs = advance(
        lambda deadline: [pursue(plan, deadline) for plan in plans],
        sum(plan.seconds for plan in plans),
    )
    return [replace(run, waiting=is_waiting()) for run in runs]


def advance(pursuit: Callable[[float], list[P]], seconds: float) -> list[P]:
    """Give `pursuit` a deadline to work to. `seconds` is what all of its work should take."""
    visit = session.visit()
    if seconds < LIGHT_SECONDS:
        results = pursuit(monotonic() + 2 * LIGHT_SECONDS)
    elif not _finished(results := pursuit(0)):
        turns.step_aside()
        # Say at once that it has begun. After that, a longer wait spares the server redrawing.
        visit.waiting = not _heavy.acquire(timeout=LONG_WAIT if visit.was_busy else SLICE_SECONDS)
        if not visit.waiting:
            try:
                results = pursuit(monotonic() + SLICE_SECONDS)
            finally:
                _heavy.release()
    visit.busy |= not _finished(results)
    return results


def is_waiting() -> bool:
    return session.visit().waiting


def _finished(results: Sequence[Progressing]) -> bool:
    return all(result.progress == 1 for result in results)
