"""Practice: questions that mark themselves, a link to set them, and two coding exercises."""

from functools import partial

import streamlit as st

from mlp.errors import N_
from mlp.exchange import exercises
from mlp.exchange.links import fits_a_link
from mlp.language import _
from mlp.lessons.practice.kinds import KINDS
from mlp.lessons.practice.question import Choice
from mlp.lessons.practice.state import MOST_QUESTIONS, Attempt, PracticeState
from mlp.pictures import practice
from mlp.ui import controls, navigation, sharing, shell, stage
from mlp.ui.plain_text import as_text

COLOURS = {"right": "green", "wrong": "red", "unreadable": "orange"}

state = shell.enter(PracticeState, N_("Practice: questions that mark themselves"))
covered = shell.answers_covered()
tabs = {
    "questions": _("Questions"),
    "results": _("Results"),
    "set": _("Set questions"),
    "coding": _("Coding exercises"),
}
not_an_exam = _(
    "This is practice, not a secure exam: anyone can see the solutions and change an answer. "
    "There are no accounts, and nothing is stored: the link holds it all."
)


def ask(attempt: Attempt, place: int) -> None:
    name, part, typed, (mark, reason) = attempt
    label = f"{name} · {part.label}"
    answer = partial(PracticeState.answered, index=state.current, part=place)
    if isinstance(part, Choice):
        options = {key: option.words for key, option in part.options.items()}
        controls.radio(label, options, typed, answer)
    else:
        controls.text(label, typed, answer, 360)
    verdict = "&nbsp;"
    if mark != "blank" and not covered:
        verdict = f":{COLOURS[mark]}[**{practice.SIGNS[mark]}**] {as_text(reason)}"
    st.container(key=f"mark-{place}").markdown(verdict)


def questions() -> None:
    question, solved = state.question(state.current), state.shows_solution and not covered
    with st.container(horizontal=True, vertical_alignment="center", key="question-numbers"):
        stage.show(partial(practice.numbers, state, covered), name="numbers")
        controls.button(
            _("Show the solution"), lambda s: s.but(revealed=True), disabled=solved or covered
        )
        controls.button(_("Next"), PracticeState.onward, type="primary")
    asked, picture = st.columns([6, 5], gap="medium")
    with asked:
        st.container(key="question").markdown(as_text(question.text))
        if question.given:
            stage.show(partial(practice.given, question), name="given")
        with st.container(key="parts"):
            for place, attempt in enumerate(state.attempts(state.current)):
                ask(attempt, place)
        if solved:
            label = _("Open this network in its lesson")
            navigation.link(question.lesson(), label, ":material/arrow_forward:")
    with picture:
        stage.show(partial(practice.network, question, solved))


def results() -> None:
    marks, hand_in = st.columns([2, 1], gap="medium")
    with marks:
        stage.show(partial(practice.results, state), name="results")
    with hand_in:
        st.subheader(_("Hand this link to your teacher"), anchor=False)
        if fits_a_link(state.for_teacher()):
            sharing.show_link(state.for_teacher(), for_others=True)
        else:
            numbers = dict.fromkeys(str(index + 1) for index, _part in state.longest_answers())
            advice = _(
                "Your answers are too long for a link. Shorten what you typed in these "
                "questions: {numbers}.",
                numbers=", ".join(numbers),
            )
            st.warning(advice)
        st.caption(not_an_exam)
        controls.button(_("New questions"), PracticeState.next_set, icon=":material/casino:")


def set_questions() -> None:
    settings, share = st.columns([2, 1], gap="medium")
    with settings, st.container():  # straight in a column, the kinds would not wrap
        names = {key: _(kind.name) for key, kind in KINDS.items()}
        controls.several(_("Kinds"), names, state.kinds, lambda s, kinds: s.with_set(kinds=kinds))
        with controls.bar():
            controls.whole(
                _("How many"), state.count, 1, MOST_QUESTIONS, lambda s, n: s.with_set(count=n), 150
            )
            controls.seed(_("Seed"), state.seed, lambda s, seed: s.with_set(seed=seed))
        st.caption(
            _(
                "The kinds take turns, and the seed chooses the numbers. Each answer stays with "
                "its question."
            )
        )
        texts = (as_text(state.question(index).text) for index in range(state.count))
        st.container(height=290).markdown("\n".join(f"1. {text}" for text in texts))
    with share:
        st.subheader(_("Give this link to your class"), anchor=False)
        sharing.show_link(state.cleared())
        st.caption(not_an_exam)


def coding() -> None:
    st.markdown(
        _(
            "Finish two functions, and run the file on your own computer. It checks them and "
            "gives hints. It needs only NumPy, and your code never comes here."
        )
    )
    with controls.bar():
        for label, text, name in (
            (_("Download the script"), exercises.script(), "mlp_exercises.py"),
            (_("Download the notebook"), exercises.as_notebook(), "mlp_exercises.ipynb"),
        ):
            st.download_button(label, text, name, on_click="ignore", icon=":material/download:")
    for place, exercise in zip(st.columns(2, gap="medium"), exercises.EXERCISES, strict=True):
        place.subheader(as_text(exercise.name), anchor=False)
        place.markdown(as_text(_(exercise.task)))
        place.code(exercise.starter, wrap_lines=True)


with controls.tabs(tabs, state.tab):
    views = {"questions": questions, "results": results, "set": set_questions, "coding": coding}
    views[state.tab]()
