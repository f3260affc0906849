"""Looking at something else, or changing a detail, never wipes what was made by hand."""

import numpy as np
import pytest

from mlp import Network
from mlp.exchange.links import write_link
from mlp.lessons import LESSONS
from mlp.lessons.approximate.state import ApproximateState
from mlp.lessons.architecture import state as architecture
from mlp.lessons.architecture.state import ArchitectureState
from mlp.lessons.collapse.state import CollapseState
from mlp.lessons.train import controls, menus
from mlp.lessons.train import overview as train
from mlp.lessons.train import scores as train_scores
from mlp.lessons.train.presets import PRESETS, trained
from mlp.lessons.train.state import TrainState
from mlp.lessons.xor.state import XorState
from mlp.pictures.scene import Button, Line, Plot, Points, Text
from mlp.runs.data import Data
from mlp.runs.plan_runs import timeline_of
from mlp.runs.plans import total_epochs
from mlp.stage.packing import pack
from tests.support.screen import PatientHost, at_step, nodes_in

SMALL = trained(Data(name="spiral", rows=100), (3,), epochs=30)
EDITED = SMALL.act("epoch", 10).act("p2", 5).act("train", 0)
DRAWN = SMALL.act("paint", 0).act("point", [4.5, 4.5]).act("paint", 1).act("point", [-4, 4])


def run_of(state, setup=None):
    setup = setup or state.setup
    return timeline_of(setup.plan(setup.data.task(), state.epoch))


def on_show(state, kind, scene=train.main):
    pinned = state.shown_pin and run_of(state, state.shown_pin)
    drawn = scene(state, run_of(state), pinned, "")
    assert pack(drawn)
    return [node for node in nodes_in(drawn) if isinstance(node, kind)]


def words(state, scene=train.main):
    return " ".join(str(text.words) for text in on_show(state, Text | Button, scene))


def data_list(state):
    return menus.data(state, PatientHost())[0].options


def changed(state, **data):
    return state.with_data(state.data.but(**data))


THERE_AND_BACK = {
    "a neuron": lambda s: s.act("more", 1).act("fewer", 1),
    "a layer": lambda s: s.act("layers", 1).act("layers", -1),
    "other data": lambda s: s.act("data", "iris").typed("5").typed("3").act("data", "spiral"),
    "the same thumbnail": lambda s: s.act("data", "spiral"),
    "classes": lambda s: changed(changed(s, classes=4), classes=2),
    "an extra input": lambda s: s.act("extra", "xy").act("extra", "xy"),
    "an activation": lambda s: s.with_activation("relu").with_activation("tanh"),
    "the test share": lambda s: changed(changed(s, test=0.5), test=0.2),
}


@pytest.mark.parametrize("look", THERE_AND_BACK)
@pytest.mark.parametrize("state", [EDITED, DRAWN], ids=["edits", "points"])
def test_a_run_and_its_points_come_back(state, look):
    back = THERE_AND_BACK[look](state)
    assert back.setup == state.setup
    assert write_link(back) == write_link(state)  # what was put aside stays out of links


def test_points_of_a_class_that_goes_wait_for_it():
    three = changed(SMALL, classes=3).act("paint", 2).act("point", [4.5, 4.5])
    two = changed(three, classes=2)
    assert set(two.data.task().training.y) == {0, 1}
    assert changed(two, classes=3).data == three.data


def test_points_come_back_after_a_preset():
    assert (
        DRAWN.replaced_by(PRESETS["iris"][1]).act("data", "spiral").data.added == DRAWN.data.added
    )


@pytest.mark.parametrize(
    "look",
    [
        lambda s: s.act("more", 1).act("fewer", 1),
        lambda s: s.act("fewer", 0).act("more", 0),
        lambda s: s.act("layers", -1).typed("2-3-1"),
        lambda s: s.replaced_by(architecture.PRESETS["4-8-8-1"][1]).typed("2-3-1"),
    ],
)
def test_architectures_edited_weights_and_inputs_come_back(look):
    back = look(ArchitectureState().act("p1", 7).act("x0", 0.25))
    assert (back.network.parameters[1], back.X[0, 0]) == (7, 0.25)


def test_an_opened_network_stays_on_show_when_the_test_share_changes():
    network = Network.random([2, 5, 1], seed=9)
    state = changed(SMALL.starting_from(network), test=0.5)
    assert run_of(state).moment(state.epoch)[0].parameters.tolist() == network.parameters.tolist()


@pytest.mark.parametrize(
    "untrained", [SMALL.act("reset", 0), SMALL.starting_from(Network.random([2, 5, 1]))]
)
def test_new_data_trains_after_a_reset_or_an_opened_network_too(untrained):
    state = untrained.act("data", "moons")
    assert (total_epochs(state.setup.segments), state.epoch) == (30, None)


def test_a_click_does_nothing_until_a_pen_is_down():
    assert EDITED.act("point", [4.5, 4.5]) == EDITED
    drawn = EDITED.act("pen", "add").act("point", [4.5, 4.5])
    assert drawn.data.task().training.X[-1].tolist() == [4.5, 4.5]
    assert drawn.setup.segments == EDITED.setup.segments
    assert drawn.act("pen", "erase").act("point", [4.51, 4.5]).setup == EDITED.setup


def test_every_added_point_is_drawn_among_2000_and_only_drawn_ones_are_erased():
    def drawn(state):
        main = [mark for mark in on_show(state, Points) if mark.look in ("solid", "hollow")]
        return {tuple(at) for mark in main if mark.classes is not None for at in mark.at.tolist()}

    state = changed(SMALL, rows=2000).act("pen", "add")
    before, added = drawn(state), [(k / 4, 1.0) for k in range(-10, 10)]
    for point in added:
        state = state.act("point", list(point))
    assert drawn(state) == before | set(added)
    state = state.act("pen", "erase")
    for count, place in enumerate(state.data.task().training.X[100:1500:200].tolist(), 1):
        state = state.act("point", place)
        assert len(before | set(added)) - len(drawn(state)) == count


def test_an_empty_plane_learns_what_is_drawn_on_it_and_is_kept():
    state = TrainState().act("clear", 0)
    assert len(state.data.task().training) == 0
    assert "blank" not in data_list(TrainState())
    for label, place in [(0, [-3, -3]), (0, [3, 3]), (1, [-3, 3]), (1, [3, -3])]:
        state = state.act("paint", label).act("point", place)
    assert run_of(state).training.accuracy[-1] == 1
    elsewhere = state.act("data", "moons")
    assert data_list(elsewhere)["blank"] == "Your drawing"
    assert elsewhere.act("data", "blank").data == state.data
    assert state.act("clear", 0).data.added == ()


def test_the_rate_is_not_blamed_for_what_an_edit_did():
    state = SMALL.act("p9", 300).act("p10", -300)
    assert run_of(state).training.loss[-1] > 10 * run_of(state).training.loss[0]
    assert "rate" not in words(state) + words(state.act("step", 0))


def test_a_run_that_diverged_offers_a_newly_chosen_rate_from_its_start():
    state = PRESETS["diverge"][1]
    assert "Train again from the start" in words(state.but(settings=state.settings.but(rate=0.1)))


def test_a_tenth_of_the_rate_keeps_the_earlier_run_and_the_edits():
    good = trained(Data(name="hills"), (8, 8), optimizer="sgd", rate=0.1, epochs=50).act("p0", 2)
    bad = good.but(settings=good.settings.but(rate=3)).act("train", 0)
    assert "Try a tenth of the rate" in words(bad)
    cured = bad.act("lower", 0, reached=int(run_of(bad).epochs[-1]))
    assert [(segment.rate, segment.edits) for segment in cured.setup.segments] == [
        (0.1, ()),
        (0.3, ((0, 2),)),
    ]


@pytest.mark.parametrize("scene", [train.main, train_scores.scores])
def test_a_run_says_which_settings_it_has_not_had_and_can_take_them(scene):
    state = SMALL.but(settings=SMALL.settings.but(rate=0.1, l2=0.3))
    assert "This run still has rate 0.03, L2 penalty 0." in words(state, scene)
    again = state.act("again", 0)
    assert again.setup.segments == (state.settings,)
    assert "still has" not in words(again, scene)


def test_a_pin_names_both_its_curves_and_its_moment_and_waits_out_a_regression():
    pinned = SMALL.act("pin", 0).act("data", "moons")
    said = words(pinned, train_scores.scores)
    chart = on_show(pinned, Plot, train_scores.scores)[0]
    curves = [mark for mark in nodes_in(chart, Line) if mark.answer]
    assert len(curves) == len(chart.legend) == 4
    assert "Pinned: accuracy of 2-3-1 on Spiral, at epoch 30." in said
    assert "Pinned" not in words(pinned.act("data", "hills"))
    assert "Pinned" in words(pinned.act("data", "hills").act("data", "circle"))


def test_xors_four_points_are_all_trained_on_whatever_the_test_share():
    task = PRESETS["overfit"][1].act("data", "xor_points").data.task()
    assert np.array_equal(task.training.y, [0, 1, 1, 0])


def test_guided_steps_put_work_aside_too():
    assert at_step(DRAWN, 1).act("data", "spiral").data.added == DRAWN.data.added
    drawn = ApproximateState().picked("drawn").act("draw", [[-1, 0], [0, 1], [1, 0]])
    assert at_step(drawn, 4).picked("drawn").curve == drawn.curve


def through_everything_given(state):
    """Look at every preset and every guided step, twice."""
    lesson = LESSONS[state.PAGE]
    for _ in range(2):
        above = lesson.view(state).controls(state, PatientHost())
        for presets in [one for one in above if getattr(one, "label", "") == "Start from"]:
            for key in [key for key in presets.options if not key.startswith("own")]:
                state = presets.update(state, key)
        for number in range(1, len(lesson.steps) + 1):
            state = at_step(state, number)
        state = at_step(state, 0).but(tab=lesson.state().tab)
    return state


def test_no_preset_or_guided_step_takes_the_place_of_work_by_hand():
    run = TrainState().act("paint", 0).act("point", [4.5, 4.5]).act("p0", 25).act("train", 0)
    back = through_everything_given(run).replaced_by(TrainState())
    assert back.act("data", "moons").act("data", "spiral").setup == run.setup
    for sizes in ("2-3-1", "2-2-1"):
        back = through_everything_given(ArchitectureState().typed(sizes).act("p0", 7))
        assert back.typed("2-9-1").typed(sizes).network.parameters[0] == 7
    back = through_everything_given(CollapseState().act("p0", 7))
    assert back.typed("2-7-2").typed("2-2-2").network.parameters[0] == 7
    xor = XorState().act("b0", -1.25)
    assert through_everything_given(xor).starts()["own 9"][1] == xor


def test_what_came_back_and_was_then_cleared_stays_cleared():
    back = EDITED.act("data", "moons").act("data", "spiral").act("reset", 0)
    assert back.act("data", "moons").act("data", "spiral").setup == SMALL.setup


def test_a_pin_stays_beside_a_preset_unless_it_came_with_one():
    def chosen(state, key):
        return controls.for_overview(state, PatientHost())[0].update(state, key)

    assert chosen(SMALL.act("pin", 0), "classes").pinned == SMALL.setup
    assert chosen(chosen(SMALL, "cure"), "classes").pinned is None
