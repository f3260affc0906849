"""The practice page's views: questions, their results, a link to set them, and two exercises."""

from functools import partial

from mlp.errors import N_
from mlp.exchange.links import fits_a_link
from mlp.language import _
from mlp.lessons.practice import exercises, explanations, scenes
from mlp.lessons.practice.kinds import KINDS
from mlp.lessons.practice.question import Blank, Choice, Question
from mlp.lessons.practice.state import MOST_QUESTIONS, PracticeState
from mlp.views import controls
from mlp.views.host import Host
from mlp.views.lesson import Lesson, View
from mlp.views.parts import (
    Action,
    Bar,
    Box,
    Code,
    Columns,
    Download,
    PageLink,
    Part,
    Prose,
    SharedLink,
    Stage,
)
from mlp.views.plain_text import as_text

NOT_AN_EXAM = N_(
    "This is practice, not a secure exam: anyone can see the solutions and change an answer. "
    "There are no accounts, and nothing is stored: the link holds it all."
)


def _format(part: Blank | Choice) -> list[Part]:
    if isinstance(part, Choice) or not part.example:
        return []
    return [Prose(_("Type it like this: {example}", example=f"`{part.example}`"), "note")]


def _blanks(state: PracticeState, covered: bool) -> list[Part]:
    """A field or a choice for each part of the question, with its mark or format beneath."""
    parts: list[Part] = []
    for place, (name, part, typed, (mark, reason)) in enumerate(state.attempts(state.current)):
        label = f"{name} · {part.label}"
        answer = partial(PracticeState.answered, index=state.current, part=place)
        if isinstance(part, Choice):
            options = {key: option.words for key, option in part.options.items()}
            parts.append(controls.radio(label, options, typed, answer))
        else:
            parts.append(controls.text(label, typed, answer, 360))
        verdict = Prose(
            f"**{scenes.SIGNS[mark]}** {as_text(reason)}", ink=scenes.MARK_INKS.get(mark, "")
        )
        beneath = _format(part) if mark == "blank" or covered else [verdict]
        parts.append(Box(beneath, f"mark-{place}"))
    return parts


def _questions(state: PracticeState, work: None, host: Host) -> list[Part]:
    question, solved = state.question(state.current), state.shows_solution and not host.covered
    top: list[Part] = [
        Stage(partial(scenes.numbers, state, host.covered), name="numbers"),
        Action(
            _("Show the solution"), lambda s: s.but(revealed=True), disabled=solved or host.covered
        ),
        Action(_("Next"), PracticeState.onward, primary=True),
    ]
    asked: list[Part] = [Box([Prose(question.text)], "question")]
    if question.table or (question.given and not question.picture):
        asked.append(Stage(partial(scenes.given, question), name="given"))
    asked.append(Box(_blanks(state, host.covered), "parts"))
    # Leaving a field is what sends it, so Check has nothing more to do.
    check = [Action(_("Check"), lambda state: state)] if question.blanks else []
    asked.append(Bar([*check, _to_lesson(state, question, solved)]))
    picture = Stage(partial(scenes.picture, question, solved))
    is_needed = question.picture and not question.table
    shown: list[Part] = [Box([picture], "asked-about" if is_needed else "")]
    if solved:
        shown.append(Stage(partial(scenes.solution, question), name="solution"))
    return [Bar(top, "question-numbers"), Columns([asked, shown], (6, 5))]


def _to_lesson(state: PracticeState, question: Question, solved: bool) -> PageLink:
    if not solved:  # without the question's numbers, which would give the answer away
        kind = KINDS[state.places[state.current].kind]
        return PageLink(kind.page, _("Look it up in its lesson"), tab=kind.tab)
    page, made = question.lesson
    if question.fits_lesson:
        return PageLink(page, _("Open this network in its lesson"), made=made)
    return PageLink(page, _("See this idea in its lesson"), made=made)


def _hand_in(state: PracticeState) -> Part:
    if fits_a_link(state.for_teacher()):
        return SharedLink(state.for_teacher(), for_others=True)
    numbers = dict.fromkeys(str(index + 1) for index, _part in state.longest_answers())
    advice = _(
        "Your answers are too long for a link. Shorten what you typed in these questions: "
        "{numbers}.",
        numbers=", ".join(numbers),
    )
    return Prose(advice, "warning")


def _new_questions(state: PracticeState, host: Host) -> list[Part]:
    return [Action(_("New questions"), PracticeState.next_set, icon="casino")]


def _results(state: PracticeState, work: None, host: Host) -> list[Part]:
    beside = [
        Prose(_("Hand this link to your teacher"), "heading"),
        _hand_in(state),
        Prose(_(NOT_AN_EXAM), "note"),
    ]
    return [Columns([[Stage(partial(scenes.results, state), name="results")], beside], (2, 1))]


def _set(state: PracticeState, work: None, host: Host) -> list[Part]:
    names = {key: _(kind.name) for key, kind in KINDS.items()}
    numbers = [
        controls.whole(
            _("How many"), state.count, 1, MOST_QUESTIONS, lambda s, n: s.with_set(count=n), 150
        ),
        controls.seed(_("Seed"), state.seed, lambda s, seed: s.with_set(seed=seed)),
    ]
    rule = _(
        "The kinds take turns, and the seed chooses the numbers. Each answer stays with its "
        "question."
    )
    texts = (f"1. {state.question(index).text}" for index in range(state.count))
    settings: list[Part] = [
        controls.several(_("Kinds"), names, state.kinds, PracticeState.with_kinds),
        Bar(numbers),
        Prose(rule, "note"),
        Box([Prose("\n".join(texts))], height=260, framed=True),
    ]
    share: list[Part] = [
        Prose(_("Give this link to your class"), "heading"),
        SharedLink(state.cleared()),
        Prose(_(NOT_AN_EXAM), "note"),
    ]
    return [Columns([[Box(settings)], share], (2, 1))]


def _downloads(state: PracticeState, host: Host) -> list[Part]:
    return [
        Download(_("Download the script"), "mlp_exercises.py", exercises.script()),
        Download(_("Download the notebook"), "mlp_exercises.ipynb", exercises.as_notebook()),
    ]


def _coding(state: PracticeState, work: None, host: Host) -> list[Part]:
    columns: list[list[Part]] = [
        [
            Prose(f"`{exercise.name}`", "heading"),
            Prose(as_text(_(exercise.task))),
            Code(exercise.starter, wraps=True),
        ]
        for exercise in exercises.EXERCISES
    ]
    example = f"$ python mlp_exercises.py\nforward: {_('You forgot the bias b1.')}\n"
    example += f"count_params: {_('All checks pass. Well done!')}"
    hints: list[Part] = [
        Prose(_("What a check looks like"), "heading"),
        Code(example, is_python=False),
    ]
    return [Columns(columns), *hints]


LESSON = Lesson(
    PracticeState,
    title=N_("Practice"),
    heading=N_("Can you work it out yourself?"),
    about=N_("Questions without end, marked at once."),
    views={
        "questions": View(N_("Questions"), _questions, explanation=explanations.QUESTIONS),
        "results": View(
            N_("Results"), _results, explanation=explanations.RESULTS, controls=_new_questions
        ),
        "coding": View(
            N_("Coding exercises"), _coding, explanation=explanations.CODING, controls=_downloads
        ),
        "set": View(N_("Set questions"), _set, explanation=explanations.SET, more=True),
    },
)
