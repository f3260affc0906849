"""Guided steps, held as data: one module for each lesson, each with its STEPS."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Literal

from mlp.lessons.state import State


@dataclass(frozen=True)
class Step:
    """Texts are marked with N_, and short enough for two lines beside the step's buttons."""

    kind: Literal["predict", "try", "see"]  # answers are covered while the class predicts
    text: str
    state: State  # its own, so that it looks the same from the step before and the step after
    check: Callable[[Any], str] | None = None  # state -> what is still wrong, or "" if nothing


def steps_of(page: str) -> tuple[Step, ...]:
    name = f"{__name__}.{page}"
    return tuple(import_module(name).STEPS) if find_spec(name) else ()


def at_step(state: State, number: int) -> State:
    """Go to a step, counted from 1. Step 0 is free play, which leaves the page as it stands."""
    shown = state.replaced_by(steps_of(state.PAGE)[number - 1].state) if number else state
    return shown.but(step=number)
