"""Long work is done a slice at a time, and heavy work waits its turn."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from time import monotonic
from typing import Protocol, TypeVar

from mlp.lessons.approximate_fits import Search
from mlp.lessons.data import Data
from mlp.lessons.jobs import Job
from mlp.lessons.runs import Plan, Timeline, pursue
from mlp.lessons.tasks import Task
from mlp.ui import session, turns
from mlp.ui.seats import Seats
from mlp.ui.visit import Visit

LIGHT_SECONDS = 0.25  # work that is estimated at less than this is done at once
LONG_SECONDS = 5  # longer work has seats of its own, so that it cannot hold up the shorter
FIRST_SLICE, LATER_SLICE = 0.03, 0.1  # seconds; the first is short, so that a click is answered
SHORT_WAIT, LONG_WAIT = 1, 5  # before the page says that it is waiting, and after

_seats = {False: Seats(3), True: Seats(2)}  # by whether the work is long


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
    runs = _share_time(
        lambda deadline: [pursue(plan, deadline) for plan in plans],
        sum(plan.seconds for plan in plans),
    )
    return [replace(run, waiting=is_waiting()) for run in runs]


def advance(jobs: Sequence[Job | Search], seconds: float) -> None:
    """Take these further. The page runs again until all are finished."""
    _share_time(lambda deadline: [job.advance(deadline) for job in jobs], seconds)


def _share_time(pursuit: Callable[[float], list[P]], seconds: float) -> list[P]:
    """Give `pursuit` a deadline to work to. `seconds` is what all of its work should take."""
    visit = session.visit()
    if seconds < LIGHT_SECONDS:
        results = pursuit(monotonic() + 2 * LIGHT_SECONDS)
    elif not _finished(results := pursuit(0)):
        is_seated = _seats[seconds > LONG_SECONDS].ask(visit)
        # Others go first, but after one long wait it gets a slice however busy they are.
        visit.waiting = not is_seated or (turns.others_wait() and not visit.waiting)
        if not visit.waiting:
            results = pursuit(monotonic() + (LATER_SLICE if visit.goes_on else FIRST_SLICE))
    visit.busy |= not _finished(results)
    return results


def wait_for_a_lull(visit: Visit) -> None:
    """Hold back a run that only goes on with heavy work, until the server has time for it."""

    def is_time() -> bool:
        has_acted = session.catch_up(session.visit())  # Streamlit can also end the run here
        is_seated = any(seats.holds(visit) for seats in _seats.values())
        return has_acted or (is_seated and not turns.others_wait())

    turns.wait_until(is_time, LONG_WAIT if visit.waiting else SHORT_WAIT)


def give_up_seat(visit: Visit) -> None:
    visit.waiting = False
    for seats in _seats.values():
        seats.leave(visit)


def is_waiting() -> bool:
    return session.visit().waiting


def _finished(results: Sequence[Progressing]) -> bool:
    return all(result.progress == 1 for result in results)
