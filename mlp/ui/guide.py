"""The guided steps, which take the heading's place so that the picture stays on screen."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mlp.errors import N_
from mlp.language import _
from mlp.lessons.guides import Step, at_step, steps_of
from mlp.lessons.state import State
from mlp.ui import controls
from mlp.ui.plain_text import as_text
from mlp.ui.visit import Visit

KINDS = {"predict": N_("Predict"), "try": N_("Try"), "see": N_("See why")}


def current_step(visit: Visit) -> Step | None:
    steps, number = steps_of(visit.page), visit.states[visit.page].step
    return steps[number - 1] if 0 < number <= len(steps) else None


def offer(visit: Visit) -> None:
    if steps_of(visit.page):
        controls.action(
            _("Guide me"), partial(_go, visit, visit.page, 1), icon=":material/school:",
            shortcut="PageDown" if visit.projector else None, type="primary", key="guide",
        )  # fmt: skip


def show(visit: Visit, step: Step) -> None:
    """Draw the step and its buttons."""
    page = visit.page
    number, count = visit.states[page].step, len(steps_of(page))
    with st.container(gap=None, key="step"):
        st.markdown(f"**{number}/{count} · {_(KINDS[step.kind])}** {as_text(_(step.text))}")
        if step.check:
            place = st.container(gap=None, key="verdict")
            visit.afterwards.append(partial(_judge, visit, step.check, place))
    for key, label, icon, shortcut, by in (
        ("back", _("Previous step"), ":material/chevron_left:", "PageUp", -1),
        ("next", _("Next step"), ":material/chevron_right:", "PageDown", 1),
    ):
        controls.action(
            label, partial(_move, visit, page, by), icon=icon, shortcut=shortcut, key=f"step-{key}",
            disabled=not 1 <= number + by <= count, type="primary" if by > 0 else "secondary",
        )  # fmt: skip
    controls.action(_("Free play"), partial(_go, visit, page, 0), key="free-play")


def _judge(visit: Visit, check: Callable[[State], str], place: DeltaGenerator) -> None:
    """Say whether the task is done. This comes after the page, whose training it may need."""
    if visit.covered:  # a verdict quotes the result
        place.markdown("?")
        return
    wrong = _("Still working…") if visit.busy else check(visit.states[visit.page])
    place.markdown(f"✗ {as_text(wrong)}" if wrong else ":green[**✓ " + _("Done!") + "**]")


def _move(visit: Visit, page: str, by: int) -> None:
    _go(visit, page, min(max(visit.states[page].step + by, 1), len(steps_of(page))))


def _go(visit: Visit, page: str, number: int) -> None:
    visit.change_or_tell(page, partial(at_step, number=number))
    visit.prefer(covered=number > 0 and steps_of(page)[number - 1].kind == "predict")
