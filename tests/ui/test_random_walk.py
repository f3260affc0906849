"""A seeded walk over every page's widgets, handles and pictures always leaves the lesson drawn."""

import random

import pytest
from streamlit.testing.v1 import AppTest

from mlp.lessons import LESSONS
from mlp.pictures import scene
from mlp.stage import visit as visits
from tests.support.driver import ROOT
from tests.support.screen import assert_draws_its_lesson, nodes_in

STEPS = 80
TYPED = [
    "2-3-1",
    "1",
    "3 1 2",
    "8,8",
    "2-1-2",
    "128",
    "",
    "abc",
    "-1",
    "1e308",
    "0,5",
    "x^2",
    "1/x",
    "(5, 3)",
    "10**9",
    "{0}",
]


def stage_moves(drawn, rng):
    """What a pointer can send: (the handle held, if any; the edit's name; its value)."""
    for node in nodes_in(drawn):
        match node:
            case scene.Handle():
                yield (
                    node.name,
                    node.name,
                    rng.choice([float(rng.choice(node.values)), rng.choice(TYPED)]),
                )
            case scene.Button() | scene.Field() if node.action:
                yield "", node.action, node.value
            case scene.Edges() if node.action:
                yield "", node.action, rng.choice(node.keys)
            case scene.Points() if node.action:
                yield "", node.action, rng.randrange(4)
            case scene.Plot() if node.action:
                stroke = [[rng.uniform(*node.x.span), rng.uniform(*node.y.span)] for _ in range(5)]
                yield "", node.action, stroke if node.sketch else stroke[0]


def widget_moves(app, visit, rng):
    """Functions that each change one widget."""
    for box in [*app.selectbox, *app.radio]:
        yield (
            lambda box=box: (
                box.set_value(rng.choice(box.options))
                if box.type == "radio"
                else box.select_index(rng.randrange(len(box.options)))
            )
        )
    for field in app.text_input:
        yield lambda field=field: field.set_value(rng.choice(TYPED))
    for switch in app.toggle:
        yield lambda switch=switch: switch.set_value(not switch.value)
    yield from (button.click for button in app.button if not button.disabled)


@pytest.mark.parametrize("page", LESSONS)
def test_a_random_walk_always_leaves_the_lesson_drawn(page, monkeypatch):
    rng, drawn, pack = random.Random(page), [], visits.pack
    monkeypatch.setattr(
        visits, "pack", lambda found, covered: drawn.append(found) or pack(found, covered)
    )
    monkeypatch.setattr(
        "mlp.ui.widgets.popover", lambda label, fill, *rest, **look: "key" in look or fill()
    )
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60).run()
    app.switch_page(f"pages/{page}.py").run()
    visit, states = app.session_state["visit"], set()
    tabs = list(LESSONS[page].views)
    for number in range(1, STEPS):
        on_stage = list(stage_moves(drawn[:1], rng))
        roll = rng.random()
        if roll < 0.12 and page != "start":
            visit.change(page, lambda state: state.but(tab=rng.choice(tabs)))
        elif roll < 0.55 and on_stage:
            sort = rng.choice(sorted({name.rstrip("0123456789") for _, name, _ in on_stage}))
            held, name, value = rng.choice([move for move in on_stage if move[1].startswith(sort)])
            edits = [{"number": number, "name": name, "value": value}]
            message = {
                "visit": visit.id,
                "client": "walk",
                "number": number,
                "edits": edits,
                "film": held,
            }
            visit.hear_stage(visit.stages[f"stage-{page}-main"], message)
        else:
            rng.choice(list(widget_moves(app, visit, rng)))()
        drawn.clear()
        app.run()
        assert_draws_its_lesson(app)
        states.add(visit.states[page])
    assert len(states) > STEPS / 8
