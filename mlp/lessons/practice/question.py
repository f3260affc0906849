"""A question, and how an answer to it is marked. Its texts are in the visitor's language."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mlp.arrays import Array
from mlp.errors import Problem
from mlp.language import _, worded
from mlp.lessons.practice.reading import Numbers
from mlp.lessons.state import State
from mlp.network import Network

Slip = tuple[ArrayLike, str]  # what a common mistake gives, and what to say about it


class Verdict(NamedTuple):
    mark: Literal["blank", "right", "wrong", "unreadable"]
    reason: str = ""


@dataclass(frozen=True)
class Blank:
    """A part of a question whose answer is typed."""

    label: str
    read: Callable[[str], Numbers]
    right: ArrayLike
    slips: Sequence[Slip]

    def judge(self, typed: str) -> Verdict:
        if not typed.strip():
            return Verdict("blank")
        try:
            answer = self.read(typed)
        except Problem as problem:
            return Verdict("unreadable", worded(problem))
        if _same(answer, self.right):
            return Verdict("right", _("Right."))
        reasons = (reason for value, reason in self.slips if _same(answer, value))
        return Verdict("wrong", next(reasons, _("Not yet. Try again, or see the worked solution.")))


class Option(NamedTuple):
    words: str
    objection: str = ""  # the right option has none


@dataclass(frozen=True)
class Choice:
    """A part whose answer is an option's key, which is the same in every language."""

    label: str
    options: Mapping[str, Option]

    def judge(self, key: str) -> Verdict:
        if key not in self.options:
            return Verdict("blank")
        objection = self.options[key].objection
        return Verdict("wrong", objection) if objection else Verdict("right", _("Right."))


@dataclass(frozen=True)
class Question:
    text: str
    parts: Sequence[Blank | Choice]
    sizes: Sequence[int]
    working: Sequence[str]  # the solution's sums, a line each
    moral: str  # the solution's rule, in words
    lesson: Callable[[], State]  # opens this very network; made only when it is shown
    network: Network | None = None  # where its numbers matter, and not only its sizes
    given: Mapping[str, Array] = field(default_factory=dict)  # matrices, by name


def written(values: ArrayLike) -> str:
    """Numbers for the working: 0.75, [1, −2] or [[1, 2], [3, 4]]."""
    array = np.asarray(values)
    if array.ndim:
        return f"[{', '.join(map(written, array))}]"
    return f"{float(array):zg}".replace("-", "−")


def _same(answer: Numbers, expected: ArrayLike) -> bool:
    """The questions' numbers are all multiples of a quarter, which floats hold exactly."""
    return np.array_equal(answer, np.ravel(expected))
