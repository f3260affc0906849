"""Where a visitor stands with the "Your data" dialog."""

from collections.abc import Callable
from dataclasses import dataclass

from mlp.errors import Problem


@dataclass
class Intake:
    page: str = ""  # on which the dialog is open
    count: int = 0  # of the files and pastes so far
    refusal: Problem | None = None

    def open_on(self, page: str) -> None:
        self.page = page

    def attempt(self, step: Callable[[], None]) -> None:
        try:
            step()
            self.refusal = None
        except Problem as problem:  # a copy, since its traceback would keep the file alive
            self.refusal = Problem(problem.template, **problem.values)
