"""Every program that a page shows is run here, and must print what the page says it prints."""

import builtins
import contextlib
import inspect
import io
import re
import warnings

import numpy as np
import pytest

from mlp import textbook
from mlp.exchange.links import write_link
from mlp.lessons.architecture import scikit
from mlp.lessons.architecture import state as architecture
from mlp.lessons.xor import state as xor
from mlp.pictures.forward import formula
from mlp.pictures.scene import Tabular
from tests.lessons.architecture.forward import uncut
from tests.support.screen import answer_of, at_link
from tests.support.talk import as_read

SMALL = [state for _, state in architecture.PRESETS.values() if state.sizes[0] < 100]
EVERY_ACTIVATION = architecture.ArchitectureState.of(
    (2, 3, 3, 3, 3, 3), activations=("leaky_relu", "step", "linear", "relu", "softmax")
)


def code_on(state):
    """Each listing, as its Copy button gives it."""
    listings = answer_of(at_link(state.PAGE, write_link(state))).inside("body", "code")
    return [as_read("\n".join(one["lines"])) for one in listings]


def import_all_but_mlp(name, *arguments):
    """A student who has only the website cannot import the playground."""
    if name.partition(".")[0] == "mlp":
        raise ModuleNotFoundError(name)
    return __import__(name, *arguments)


def output_of(program):
    with (
        contextlib.redirect_stdout(io.StringIO()) as printed,
        warnings.catch_warnings(action="ignore"),
    ):
        exec(program, {"__builtins__": vars(builtins) | {"__import__": import_all_but_mlp}})
    return printed.getvalue().strip()


def numbers_in(text):
    return [float(found) for found in re.findall(r"-?\d+\.?\d*(?:e-?\d+)?", text.replace("−", "-"))]


@pytest.mark.parametrize("state", [*SMALL, EVERY_ACTIVATION], ids=lambda state: str(state.sizes))
@pytest.mark.parametrize(
    ("code", "convention"), [("numpy", "columns"), ("numpy", "rows"), ("layers", "rows")]
)
def test_architecture_code_prints_the_pages_numbers(state, code, convention):
    program, promised = code_on(state.but(tab="code", code=code, convention=convention))
    assert output_of(program) == promised
    assert ("W @ A" in program) == (code == "numpy" and convention == "rows")
    last = state.but(
        layer=len(state.sizes) - 1, convention=convention if code == "numpy" else "columns"
    )
    outputs = uncut(last, "").children[0].children[-1]
    assert isinstance(outputs, Tabular)
    drawn = [numbers_in(cell.words[0])[0] for row in outputs.rows for cell in row]
    np.testing.assert_allclose(numbers_in(promised), drawn, atol=0.0051)


def test_the_shown_code_is_the_textbooks():
    program, _ = code_on(EVERY_ACTIVATION.but(tab="code", code="numpy", convention="columns"))
    for name in (*EVERY_ACTIVATION.network.activations, "forward"):
        assert inspect.getsource(getattr(textbook, name)) in program


@pytest.mark.parametrize("preset", xor.PRESETS)
def test_xor_code_prints_the_pages_numbers(preset):
    promised, program = code_on(xor.PRESETS[preset][1].but(tab="matrices"))
    assert output_of(program) == promised


@pytest.mark.parametrize(
    ("hidden", "features", "classes"), [("(5, 3)", 4, 2), ("(2)", 2, 3), ("()", 3, 10)]
)
def test_scikit_learn_builds_the_shapes_that_the_page_lists(hidden, features, classes):
    state = architecture.ArchitectureState(tab="scikit").as_classifier(hidden, features, classes)
    [program] = code_on(state)
    rows = scikit.scene(state, "").children[-1].rows[1:]
    listed = ["[" + ", ".join(row[column].words for row in rows) + "]" for column in (1, 2)]
    assert output_of(program).splitlines() == listed


@pytest.mark.parametrize("by_rows", [False, True])
def test_a_layers_formula_gives_its_values(by_rows):
    state = architecture.ArchitectureState()
    W, b, X = state.network.weights[0], state.network.biases[0], state.X
    names = {"W1": W.T, "b1": b[:, None], "X": X.T} if by_rows else {"W1": W, "b1": b, "X": X}
    code = formula(1, "tanh", by_rows).tex.replace("^{(1)}", "1").replace(r"\text{tanh}", "tanh")
    exec(code.replace(r"\,", "@").replace(r"\qquad", ";"), {"tanh": np.tanh}, names)
    np.testing.assert_allclose(
        names["A1"].T if by_rows else names["A1"], state.network.trace(X)[0].a
    )
