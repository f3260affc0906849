"""Run a page without a browser, and read what it shows as a student would."""

import re
import zlib
from dataclasses import dataclass, field, is_dataclass

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from benchmarks.driver import ROOT
from mlp.exchange.links import write_link
from mlp.lessons.runs import pursue
from mlp.pictures.scene import Handle, Table, Text
from mlp.ui import controls, files, stage, work


@dataclass
class Screen:
    app: AppTest = None
    scenes: list = field(default_factory=list)  # each is draw(held)
    charts: dict = field(default_factory=dict)  # Plotly figures, by title
    saved: list = field(default_factory=list)  # the models that Files offers, each a function

    def nodes(self, kind=object):
        return nodes_in([draw("") for draw in self.scenes], kind)

    @property
    def prose(self):
        """The words around the stage."""
        app = self.app
        parts = [*app.markdown, *app.caption, *app.code, *app.info, *app.warning, *app.success]
        chosen = [box.options[box.index] for box in app.selectbox if box.index is not None]
        return [part.value for part in parts] + chosen + list(self.charts)


def opened(state, covered=False):
    """The page at this state, with all its work done."""
    screen = Screen()

    def offer_runs(runs, epoch, names=()):
        screen.saved += [lambda run=run: run.task.model(run.moment(epoch)[0]) for run in runs]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stage, "show", lambda draw, *rest, **more: screen.scenes.append(draw))
        patch.setattr(
            controls, "chart", lambda title, figure, *rest: screen.charts.update({title: figure})
        )
        patch.setattr(files, "offer", lambda model: screen.saved.append(model))
        patch.setattr(files, "offer_one_of", lambda models: screen.saved.extend(models.values()))
        patch.setattr(files, "offer_runs", offer_runs)
        patch.setattr(work, "follow", lambda plans: [pursue(plan) for plan in plans])
        patch.setattr(work, "advance", lambda jobs, seconds: [job.advance() for job in jobs])
        screen.app = at_link(state.PAGE, write_link(state), covered)
    assert not screen.app.exception, screen.app.exception[0].stack_trace
    return screen


def at_link(page, token, covered=False):
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60)
    app.switch_page(f"pages/{page}.py")
    app.query_params.update({"s": token} | ({"cover": "1"} if covered else {}))
    return app.run()


def assert_draws_its_lesson(app):
    """A page that gives up shows a warning in its lesson's place. Few states may cause that."""
    assert not app.exception, app.exception[0].stack_trace
    visit = app.session_state["visit"]
    state, warnings = visit.states[visit.page], [warning.value for warning in app.warning]
    if cause := cause_for_refusal(state):
        assert any(cause in warning for warning in warnings), (state, warnings)
        return
    stages = [one for one in app.get("bidi_component") if one.proto.component_name == "stage"]
    others = [*app.get("plotly_chart"), *app.code, *app.info, *app.text_area]
    assert stages or others or state.PAGE == "practice", (state, warnings)
    assert not warnings or state.PAGE == "practice", (state, warnings)  # there it is advice


def cause_for_refusal(state):
    """Words of the warning that this state must get, if it has nothing to draw."""
    match state.PAGE, state.tab:
        case "xor", "descent" if "step" in state.network.activations:
            return "gradient is 0"
        case "architecture", "forward" | "code" if not state.can_run:
            return "numbers need at most"
        case "train", "backprop" if state.example == "own" and (
            max(state.setup.sizes) > 4 or len(state.setup.hidden) > 3
        ):
            return "To fit on a screen"
    return ""


def unpacked(packed):
    """A scene's tree as text, less the names of films, which are hashes; and its arrays."""
    data = zlib.decompress(packed)
    end = 4 + int.from_bytes(data[:4], "little")
    return re.sub('"reel":"[^"]*"', "", data[4:end].decode()).strip(), data[end:]


def nodes_in(node, kind=object):
    found = []
    if is_dataclass(node):
        found, node = [node] * isinstance(node, kind), list(vars(node).values())
    if isinstance(node, list | tuple):
        for child in node:
            if not isinstance(child, str):
                found += nodes_in(child, kind)
    return found


def words_of(node, frame=0):
    """What the stage writes for a text or a handle. tests/browser checks the handle's part."""
    if isinstance(node, Handle):
        value, digits = (in_frame(np.ravel(part), frame) for part in (node.value, node.digits))
        fixed, short = f"{value:.{digits}f}", float(f"{value:.10g}")
        is_cut = float(fixed) != short and abs(short - value) <= 1e-15 * abs(value)
        return repr(short) if is_cut else fixed
    return in_frame(node.words, frame) if isinstance(node.words, list) else node.words


def in_frame(values, frame):
    return values[min(frame, len(values) - 1)]


def read(text):
    return float(text.replace("−", "-"))


def cells_of(table, frame=0):
    return np.array([[words_of(cell, frame) for cell in row] for row in table.rows])


def numbers_in(table, frame=0):
    return np.vectorize(read)(cells_of(table, frame))


def matrix_titled(scene, title):
    """The last matrix whose title begins so."""
    return [table for table in nodes_in(scene, Table) if table.title.startswith(title)][-1]


def texts_in(scene):
    return [words_of(text) for text in nodes_in(scene, Text)]
