"""Practice, from the teacher's link to the student's."""

import re

import pytest
from playwright.sync_api import expect

from mlp.lessons.architecture.state import ArchitectureState
from mlp.lessons.practice.kinds import KINDS
from mlp.lessons.practice.state import PracticeState

SIZES = PracticeState(kinds=("shapes", "parameters"), count=9)


def shown_link(visitor):
    return visitor.page.get_by_text(re.compile(r"^http.*/practice")).first.inner_text().strip()


def follow(visitor, link):
    visitor.page.goto(link)
    visitor.settle()
    return visitor


def test_a_wrong_answer_is_diagnosed_and_its_network_opens_in_the_lesson(visitor):
    visitor.open(SIZES).type_in("1a · Shape of H", "6 x 10")
    expect(visitor.page.get_by_text("That is transposed")).to_be_visible()
    expect(visitor.page.get_by_text("Worked solution", exact=True)).to_have_count(0)
    visitor.type_in("1b · Shape of Y", "10×2")
    expect(visitor.page.get_by_text("(10 × 4) · (4 × 6) → 10 × 6")).to_be_visible()
    visitor.click("Open this network in its lesson", "link")
    assert visitor.state(ArchitectureState).sizes == (4, 6, 2)
    visitor.click("Practice", "link")
    expect(visitor.page.get_by_label("1a · Shape of H")).to_have_value("6 x 10")


@pytest.mark.slow
def test_a_set_goes_from_teacher_to_student_and_back(new_visitor):
    teacher = new_visitor().open(PracticeState(kinds=("parameters", "linear", "xor"), tab="set"))
    teacher.click("XOR's hidden layer", "checkbox")
    expect(teacher.page.get_by_text("This network solves XOR")).to_have_count(0)
    teacher.type_in("How many", 2)
    teacher.click("Questions", "tab")
    teacher.type_in("1 · Parameters", "20")
    teacher.click("Set questions", "tab")

    student = follow(new_visitor(), shown_link(teacher))
    expect(student.page.get_by_label("1 · Parameters")).to_have_value("")
    student.page.get_by_label("1 · Parameters").fill("26")  # and no Enter
    student.click("Next")
    student.click("Any continuous function", "radio")
    student.type_in("2b · Shape of W⁽¹⁾ ⋯ W⁽¹⁰⁾", "<b>**1**</b>")
    student.click("Next")

    follow(teacher, shown_link(student))
    expect(teacher.stage).to_contain_text("1 of 2 right")
    expect(teacher.stage).to_contain_text("Any continuous function  |  <b>**1**</b>")
    expect(teacher.page.get_by_text("not a secure exam")).to_be_visible()
    teacher.click("Question 2")
    expect(teacher.page.get_by_text("needs an activation that is not linear")).to_be_visible()


def test_the_teacher_sees_the_marks_whatever_the_students_language_and_cover(new_visitor):
    done = SIZES.but(tab="results").answered("26", 1, 0)
    student = new_visitor().open(done, lang="es", cover="1")
    expect(student.stage).to_contain_text("Respuestas")
    teacher = follow(new_visitor(), shown_link(student))
    expect(teacher.stage).to_contain_text("1 of 9 right")


def test_a_long_answer_outlasts_next_and_reset_page_keeps_the_set(visitor):
    given = PracticeState(kinds=("parameters",), count=3)
    working = "each of the five hidden neurons has three weights and a bias, " * 2 + "20 + 6 = 26"
    visitor.open(given).page.get_by_label("1 · Parameters").fill(working)
    visitor.click("Next")
    visitor.click("Question 1: right")
    expect(visitor.page.get_by_label("1 · Parameters")).to_have_value(working)
    visitor.click("Reset page")
    assert visitor.state(PracticeState) == given


def test_covering_the_answers_hides_marks_and_solutions(visitor):
    visitor.open(SIZES.answered("26", 1, 0).at(1), cover="1")
    secrets = visitor.page.get_by_text(re.compile(r"✓|20 \+ 6"))
    expect(secrets).to_have_count(0)
    visitor.click("Show answers")
    expect(secrets.last).to_be_visible()


@pytest.mark.slow
def test_every_kind_fits_a_phone_and_a_projector(new_visitor):
    every = PracticeState(kinds=tuple(KINDS), count=len(KINDS))
    phone = new_visitor(viewport={"width": 390, "height": 800}).open(every)
    projector = new_visitor(viewport={"width": 1024, "height": 768}).open(every, projector="1")
    spare = "(e) => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight]"
    for _ in KINDS:
        for visitor in (phone, projector):
            visitor.click("Show the solution")
        assert phone.page.get_by_test_id("stMain").evaluate(spare)[0] == 0
        assert projector.page.get_by_test_id("stMain").evaluate(spare) == [0, 0]
        for visitor in (phone, projector):
            visitor.click("Next")


def test_an_unsolved_question_leads_to_the_view_behind_more_and_back(visitor):
    visitor.open(PracticeState(kinds=("scikit",))).type_in("1a · hidden_layer_sizes", "(9,)")
    expect(visitor.page.get_by_text("12-20-15-10")).to_be_visible()
    visitor.click("Look it up in its lesson", "link")
    assert visitor.state(ArchitectureState) == ArchitectureState(tab="scikit")
    visitor.click("Practice", "link")
    expect(visitor.page.get_by_label("1a · hidden_layer_sizes")).to_have_value("(9,)")


def test_the_exercises_download(visitor):
    visitor.open(PracticeState(tab="coding"))
    for label, name in (("script", "mlp_exercises.py"), ("notebook", "mlp_exercises.ipynb")):
        with visitor.page.expect_download() as download:
            visitor.page.get_by_role("button", name=f"Download the {label}").click()
        assert download.value.suggested_filename == name
        assert "def count_params(sizes):" in download.value.path().read_text("utf-8")
