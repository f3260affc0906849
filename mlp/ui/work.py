"""What a page asks for that may take long. The page runs again until all of it is finished."""

from collections.abc import Sequence
from dataclasses import replace

from mlp.lessons.data import Data
from mlp.lessons.runs import Plan, PlanRun, Timeline
from mlp.lessons.tasks import Task
from mlp.ui import session, turns
from mlp.ui.visit import Visit
from mlp.ui.workload import Pausable

SHORT_WAIT, LONG_WAIT = 1, 5  # seconds, before the page says that it is waiting, and after


def task(data: Data) -> Task:
    locker = session.visit().locker
    own = locker.find(data)
    return data.task() if own is None else data.task_on(lambda: own.data, locker.results)


def follow(plans: Sequence[Plan]) -> list[Timeline]:
    """Return each run as far as it has got."""
    runs = [PlanRun.of(plan) for plan in plans]
    advance(runs, sum(plan.seconds for plan in plans))
    # Asked for again, they are newer in the cache than their own moments, and so outlast them.
    timelines = [PlanRun.of(plan).timeline for plan in plans]
    session.visit().results += [float(run.training.loss[-1]) for run in timelines]
    return [replace(run, waiting=is_waiting()) for run in timelines]


def advance(jobs: Sequence[Pausable], seconds: float) -> None:
    """Take these further. `seconds` is what all of their work should take."""
    session.visit().workload.advance(jobs, seconds)


def is_waiting() -> bool:
    return session.visit().workload.waiting


def wait_for_a_lull(visit: Visit) -> None:
    """Hold back a run that only goes on with heavy work, until the server has time for it."""

    def is_time() -> bool:
        has_acted = session.catch_up(session.visit())  # Streamlit can also end the run here
        return has_acted or visit.workload.is_its_turn()

    turns.wait_until(is_time, LONG_WAIT if visit.workload.waiting else SHORT_WAIT)
