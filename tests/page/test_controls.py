"""Each kind of control takes its own values, and nothing else that a message may bring."""

from typing import Annotated

import pytest
from pydantic import Field

from mlp.gates import truth
from mlp.lessons import LESSONS
from mlp.lessons.practice.state import PracticeState
from mlp.lessons.start.state import StartState
from mlp.lessons.xor.state import XorState
from mlp.page.writer import MOST_TYPED
from mlp.stage.talk import MOST_EDITS_A_MESSAGE
from mlp.stage.visit import Visit
from mlp.states.base import State
from mlp.views import controls
from mlp.views.lesson import Lesson, View
from mlp.views.parts import Action, Menu
from tests.support.screen import answer_of, at_link, run_again
from tests.support.tab import Tab
from tests.support.talk import Client


class Form(State):
    PAGE = "xor"

    rate: float = 0.1
    size: int = 2
    guess: str = ""
    extras: tuple[int, ...] = ()
    count: int = 5
    on: bool = False
    name: Annotated[str, Field(max_length=5)] = "first"


def every_kind(state, host):
    letters = {1: "one", 2: "two", 3: "three"}
    in_a_menu = [
        controls.toggle("Toggle", state.on, "on"),
        controls.text("Text", state.name, "name"),
    ]
    return [
        controls.amount("Select", [0.1, 0.003], state.rate, "rate"),
        controls.choice("Choice", letters, state.size, "size"),
        controls.radio("Radio", {"a": "A", "b": "B"}, state.guess, "guess"),
        controls.several("Several", letters, state.extras, "extras"),
        controls.whole("Whole", state.count, 1, 2000, "count"),
        Menu("Menu", "", lambda: in_a_menu),
        Action("Twice", lambda state: state.but(count=2 * state.count)),
        Action("Twice", lambda state: state.but(rate=2 * state.rate)),
    ]


VIEW = View(
    "", lambda *given: [], controls=every_kind, explanation=LESSONS["xor"].explanation(XorState())
)
KINDS = ["Select", "Choice", "Radio", "Several", "Whole", "Toggle", "Text"]
HALF_AN_EMOJI = "\ud83d"  # a browser's text may hold it, but UTF-8 cannot


@pytest.fixture
def tab():
    return Tab(Visit(), Form(), {"xor": Lesson(Form, "", "", "", {"": VIEW})})


def field(tab, label):
    node = tab.answer.control(label)
    return node["value"], node.get("problem")


@pytest.mark.parametrize(
    ("label", "sent", "change"),
    [
        ("Select", "0.003", {"rate": 0.003}),
        ("Choice", "3", {"size": 3}),
        ("Radio", "b", {"guess": "b"}),
        ("Several", ["3", "1"], {"extras": (1, 3)}),
        ("Whole", "1", {"count": 1}),
        ("Whole", " 2000 ", {"count": 2000}),
        ("Toggle", True, {"on": True}),
        ("Text", "", {"name": ""}),
        ("Text", "é 🙂", {"name": "é 🙂"}),
    ],
)
def test_a_control_takes_its_values_and_shows_them(tab, label, sent, change):
    tab.send(label, sent)
    assert (tab.state, tab.answer.tree["alerts"]) == (Form(**change), [])
    node = tab.answer.control(label)
    chosen = {key for key, _name, is_chosen in node["options"] if is_chosen}
    if node["options"]:
        assert chosen == (set(sent) if label == "Several" else {sent})
    else:
        assert node["value"] == (sent if label != "Whole" else sent.strip())


@pytest.mark.parametrize("label", KINDS)
@pytest.mark.parametrize(
    "sent",
    [None, 3, 0.003, float("nan"), "unheard of", "9" * 5000, 6 * HALF_AN_EMOJI, {"3": "b"}],
    ids=lambda sent: ascii(sent)[:12],
)
def test_a_malformed_value_is_refused_with_a_sentence(tab, label, sent):
    tab.send(label, sent)
    assert tab.state == Form()
    assert tab.answer.tree["alerts"] or tab.answer.control(label)["problem"]


@pytest.mark.parametrize("label", KINDS)
@pytest.mark.parametrize("sent", [[], ["7"], [["3"]], [{}, None]], ids=str)
def test_a_list_that_names_no_option_changes_nothing(tab, label, sent):
    tab.send(label, sent)
    assert tab.state == Form()


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("0", "the least is 1"), ("2001", "the most is 2000"), ("1 2", "1 2"), ("2.5", "2.5")],
)
def test_a_refused_field_keeps_its_text_and_reason_until_something_else_changes(tab, typed, reason):
    tab.send("Whole", typed)
    refused = field(tab, "Whole")
    assert (refused[0], reason in refused[1], tab.answer.tree["alerts"]) == (typed, True, [])
    tab.draw()
    tab.send("Text", "far too long")
    tab.send("Choice", "2")  # as it was
    assert field(tab, "Whole") == refused
    tab.send("Choice", "3")
    assert (field(tab, "Whole"), field(tab, "Text")) == (("5", None), ("first", None))


def test_typing_the_old_value_again_ends_the_refusal(tab):
    tab.send("Whole", "many")
    tab.send("Whole", "5")
    assert field(tab, "Whole") == ("5", None)


def test_a_flood_of_text_is_not_sent_back_whole(tab):
    tab.send("Text", "x" * 10 * MOST_TYPED)
    assert len(field(tab, "Text")[0]) == MOST_TYPED


def test_two_buttons_of_one_name_do_their_own_work(tab):
    second = tab.answer.inside("controls", "button")[1]
    tab.hear(tab.client.message(tab.answer, ("", second["id"], None)))
    assert tab.state == Form(rate=0.2)


def test_an_edit_is_applied_once_however_often_it_is_repeated(tab):
    first, second = (tab.client.message(tab.answer, ("", "Twice", None)) for _ in range(2))
    second["edits"][:0] = first["edits"]
    for message in (first, first, second, first, second):
        tab.hear(message)
    assert (tab.state.count, tab.answer.header["applied"]) == (20, 2)


def test_the_edits_beyond_a_messages_limit_wait_for_the_next(tab):
    edits = [("", "Whole", str(count + 1)) for count in range(MOST_EDITS_A_MESSAGE + 7)]
    message = tab.client.message(tab.answer, *edits)
    tab.hear(message)
    assert tab.state.count == tab.answer.header["applied"] == MOST_EDITS_A_MESSAGE
    tab.hear(message | {"number": 2, "edits": message["edits"][MOST_EDITS_A_MESSAGE:]})
    assert tab.state.count == len(edits)


@pytest.mark.parametrize("part", ["visit", "client", "number", "edits", "supplied", "films"])
@pytest.mark.parametrize("rubbish", [None, 1.5, [None, {}, [1]]], ids=str)
def test_a_malformed_message_is_ignored(tab, part, rubbish):
    tab.hear(rubbish)
    tab.hear(tab.client.message(tab.answer, ("", "Twice", None)) | {part: rubbish})
    assert tab.state == Form()


@pytest.mark.parametrize(
    "edit", [("", "Thrice", None), ("elsewhere", "Twice", None), ("", ["Twice"], None)], ids=str
)
def test_an_edit_of_something_that_is_not_on_show_is_dropped(tab, edit):
    tab.hear(tab.client.message(tab.answer, edit))
    assert (tab.state, tab.answer.tree["alerts"]) == (Form(), [])


def test_an_edit_meant_for_the_server_before_its_restart_is_not_applied(tab):
    tab.hear(tab.client.message(tab.answer, ("", "Twice", None)) | {"visit": "earlier"})
    assert (tab.state, tab.answer.header["applied"]) == (Form(), 0)


def test_an_edit_meant_for_a_page_long_left_is_dropped_and_not_sent_for_ever():
    tab = Tab(Visit(), StartState())
    edits = ("", "Target", tab.answer.option("Target", "OR")), ("main", "b2", 1.5)
    late = tab.client.message(tab.answer, *edits)
    tab.open(PracticeState())
    tab.open(XorState())
    tab.hear(late)
    assert list(tab.visit.states.values()) == [StartState(), PracticeState(), XorState()]
    assert tab.answer.header["applied"] == 2
    for edit in edits:  # each would have done something here
        before = tab.state
        tab.hear(tab.client.message(tab.answer, edit))
        assert tab.state != before


def test_an_edit_meant_for_the_page_just_left_counts_there_and_only_there():
    app = at_link("start", "")
    answer, visit = answer_of(app), app.session_state["visit"]
    late = Client().message(answer, ("", "Target", answer.option("Target", "OR")))
    run_again(app.switch_page("pages/xor.py"))
    visit.hear(late)
    assert (visit.states["start"].gate, visit.states["xor"]) == (truth.OR, XorState())
