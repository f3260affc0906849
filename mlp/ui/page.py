"""One lesson's page: its tools, its tabs, and the view that is open."""

from contextlib import nullcontext

from mlp.language import _
from mlp.lessons import LESSONS
from mlp.ui import parts, shell, toolbar, widgets
from mlp.ui.own_table import button
from mlp.views.parts import Bar


def show(name: str) -> None:
    lesson = LESSONS[name]
    visit = shell.enter(lesson)
    state = visit.states[name]
    screen = lesson.screen(state, visit)
    toolbar.show(visit, lesson, screen)
    names = {tab: _(view.name) for tab, view in lesson.views.items()}
    with widgets.tabs(names, lesson.tab(state)) if len(names) > 1 else nullcontext():
        if lesson.view(state).takes_table:
            button.show(visit)
        parts.draw([Bar(screen.controls)] if screen.controls else [])
        parts.draw(screen.body)
