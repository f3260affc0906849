"""On Train and Approximate too, the shown numbers give the shown result."""

import numpy as np
import pytest

from mlp.lessons.approximate.state import ApproximateState
from mlp.lessons.train.presets import PRESETS
from mlp.pictures.scene import Tabular
from tests.lessons.test_sums_on_screen import assert_rounds_to
from tests.lessons.train.test_confusion import counts_in
from tests.support.screen import opened, read, words_of


@pytest.mark.parametrize(("column", "counted"), [(1, "training"), (2, "validation")])
def test_the_confusion_matrix_gives_the_accuracy_beside_it(column, counted):
    screen = opened(PRESETS["iris"][1].but(tab="scores", epoch=5, counted=counted))
    rows = {words_of(row[0]): row for table in screen.nodes(Tabular) for row in table.rows}
    counts, accuracy = np.array(counts_in(screen.nodes())), words_of(rows["Accuracy"][column])
    assert_rounds_to(100 * counts.trace() / counts.sum(), accuracy[:-1], counted)


@pytest.mark.parametrize("neurons", [2, 5, 20])
def test_the_theorems_table_gives_its_terms_and_their_sum(neurons):
    state = ApproximateState(tab="table", shows_numbers=True, neurons=neurons)
    [listing] = [said for said in opened(state).prose if said.startswith("|𝑖|")]
    *rows, total = (line.strip("|").split("|") for line in listing.splitlines()[2:])
    C, W, theta, terms = np.array([[read(cell) for cell in row[1:]] for row in rows]).T
    worked = C * (1 + np.tanh((W * state.x - theta) / 2)) / 2
    assert terms == pytest.approx(worked, abs=1e-4, rel=1e-4)
    assert read(total[-1].strip("*")) == pytest.approx(terms.sum(), abs=1e-3)
