"""The guided steps, which take the heading's place so that the picture stays on screen."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from mlp.errors import N_, Problem
from mlp.language import _, worded
from mlp.stage.visit import Visit
from mlp.states.base import State
from mlp.ui import widgets
from mlp.views.lesson import Lesson, Step
from mlp.views.plain_text import as_text

KINDS = {
    "predict": N_("Predict"),
    "try": N_("Try"),
    "see": N_("See why"),
    "recap": N_("What you learned"),
}


def offer(visit: Visit, lesson: Lesson) -> None:
    if lesson.steps:
        widgets.action(
            _("Guide me"), partial(visit.go_to_step, lesson, 1), icon=":material/school:",
            shortcut="PageDown" if visit.projector else None, type="primary", key="guide",
        )  # fmt: skip


def show(visit: Visit, lesson: Lesson, step: Step) -> None:
    """Draw the step and its buttons."""
    number, count = visit.states[visit.page].step, len(lesson.steps)
    with st.container(gap=None, key="step"):
        st.markdown(f"**{number}/{count} · {_(KINDS[step.kind])}** {as_text(_(step.text))}")
        if step.check:
            st.container(gap=None, key="verdict").markdown(_verdict(visit, step.check))
    for key, label, icon, shortcut, by in (
        ("back", _("Previous step"), ":material/chevron_left:", "PageUp", -1),
        ("next", _("Next step"), ":material/chevron_right:", "PageDown", 1),
    ):
        widgets.action(
            label, partial(_move, visit, lesson, by), icon=icon, shortcut=shortcut,
            key=f"step-{key}", disabled=not 1 <= number + by <= count,
            type="primary" if by > 0 else "secondary",
        )  # fmt: skip
    widgets.action(_("Free play"), partial(visit.go_to_step, lesson, 0), key="free-play")


def _verdict(visit: Visit, check: Callable[[State], str]) -> str:
    if visit.covered:  # a verdict quotes the result
        return "?"
    try:
        wrong = _("Still working…") if visit.busy else check(visit.states[visit.page])
    except Problem as problem:
        wrong = worded(problem)
    return f"✗ {as_text(wrong)}" if wrong else ":green[**✓ " + _("Done!") + "**]"


def _move(visit: Visit, lesson: Lesson, by: int) -> None:
    """From wherever the page has got to, since a clicker may be quicker than the page."""
    number = visit.states[lesson.state.PAGE].step + by
    visit.go_to_step(lesson, min(max(number, 1), len(lesson.steps)))
