"""Where a visitor stands with the "Your data" dialog."""

from collections.abc import Callable
from dataclasses import dataclass

from mlp.errors import Problem


@dataclass
class Intake:
    page: str = ""  # on which the dialog is open
    count: int = 0  # of the files and pastes so far
    name: str = ""  # of the latest file; empty for pasted cells
    refusal: Problem | None = None

    def open_on(self, page: str) -> None:
        self.page = page

    def attempt(self, step: Callable[[], None]) -> None:
        try:
            step()
            self.refusal = None
        except Problem as problem:
            self.refusal = detached(problem)


def detached(problem: Problem) -> Problem:
    """Return a copy without the traceback, which would keep the file and large arrays alive."""
    return Problem(problem.template, **problem.values)
