"""Samples, work limits and the memory budget of visitors' own tables."""

import gc
from types import SimpleNamespace

import numpy as np
import pytest

from mlp.datasets import Dataset
from mlp.errors import Problem
from mlp.lessons.activations import ActivationsState
from mlp.lessons.cache import SHARED
from mlp.lessons.data import Data
from mlp.lessons.own_tables import OwnTable, telling_axes, with_table
from mlp.lessons.picks import Picks
from mlp.lessons.runs import pursue
from mlp.lessons.train import TrainState
from mlp.lessons.train_presets import trained
from mlp.ui.own_table import drafts
from mlp.ui.own_table import locker as lockers
from mlp.ui.own_table.locker import MB, Locker

SMALL = "a,b,class\n" + "".join(f"{k * k}.5,{k % 5}.25,{'xy'[k % 2]}\n" for k in range(20))


def table(rows, inputs=2, seed=0):
    X = np.random.default_rng(seed).normal(size=(rows, inputs))
    y = np.arange(rows) == rows - 1  # one row alone is of the second class
    data = Dataset(X, y.astype(int), ("a", "b"), tuple(map(str, range(inputs))))
    return OwnTable.of(data, "", Picks())


def weighing(megabytes):
    return lambda: SimpleNamespace(nbytes=megabytes * MB)


@pytest.fixture(autouse=True)
def no_earlier_visitors():
    gc.collect()


@pytest.mark.parametrize(("rows", "inputs", "kept"), [(200_000, 2, 50_000), (4000, 500, 2000)])
def test_a_sample_keeps_even_the_rarest_class(rows, inputs, kept):
    own = table(rows, inputs)
    assert (len(own.data), own.all_rows, own.data.y.sum()) == (kept, rows, 1)


def test_the_slice_opens_on_the_inputs_that_decide_the_target():
    X = np.random.default_rng(0).normal(size=(300, 6))
    assert telling_axes(Dataset(X, X[:, 2] - X[:, 5], (), tuple("abcdef"))) == (2, 5)


@pytest.mark.parametrize(
    "state",
    [trained(Data(), (64, 64), epochs=10_000), ActivationsState(hidden=(64,), epochs=10_000)],
)
def test_a_large_table_lowers_the_epochs_to_the_work_limit(state):
    after, epochs = with_table(state, table(50_000))
    assert after.data.name == "table"
    assert 0 < epochs < 10_000


def test_runs_on_a_table_stay_out_of_the_shared_cache(monkeypatch):
    own, locker = table(30), Locker()
    state, _ = with_table(TrainState(), own)
    monkeypatch.setattr(SHARED, "get", None)
    assert pursue(state.setup.plan(state.data.task_on(lambda: own.data, locker))).progress == 1
    assert locker.nbytes > 0


def test_a_table_is_found_only_by_its_own_rows_and_its_own_visitor():
    locker, own = Locker(), table(30)
    locker.keep(own)
    assert locker.find(Data().named("table", own.shape)) is own
    assert locker.find(Data().named("table", table(30, seed=1).shape)) is None
    assert locker.find(Data().named("table", own.shape.but(inputs=3))) is None
    assert Locker().find(Data().named("table", own.shape)) is None


def test_past_the_budget_an_upload_is_refused_and_the_previous_one_stays():
    first, second = Locker(), Locker()
    drafts.take_in(second, "old", SMALL, None)
    with first.reserving(lockers.BUDGET - MB), pytest.raises(Problem, match="no room"):
        drafts.take_in(second, "new", SMALL, None)
    assert second.draft.name == "old"
    drafts.take_in(second, "new", SMALL, None)
    assert second.draft.name == "new"


def test_results_in_use_are_kept_however_large_and_old_ones_are_dropped():
    locker = Locker()
    kept = [locker.get(key, weighing(50)) for key in "abc"]
    assert all(locker.get(key, None) is one for key, one in zip("abc", kept, strict=True))
    locker.note_run(2)
    locker.get("d", weighing(1))
    assert locker.nbytes == MB


def test_an_idle_visitors_results_make_room_for_another(monkeypatch):
    idle, active = Locker(), Locker()
    idle.get("run", weighing(200))
    with pytest.raises(Problem, match="no room"):
        active.get("run", weighing(200))
    monkeypatch.setattr(lockers, "IDLE_SECONDS", -1)
    active.get("run", weighing(200))
    assert (idle.nbytes, active.nbytes) == (0, 200 * MB)


def test_asking_for_a_header_brings_back_one_that_looked_like_a_note():
    locker = Locker()
    drafts.take_in(locker, "", "Time:,Speed\n1.5,2\n2.5,7\n4.5,3\n9.5,8\n", None)
    drafts.read_again(locker, has_header=True)
    assert (locker.draft.columns, len(locker.draft.table.frame)) == (["Time:", "Speed"], 4)
