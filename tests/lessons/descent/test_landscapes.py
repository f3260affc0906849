"""Each landscape shows what its name and its explanation claim."""

import re

import numpy as np
import pytest

from mlp.lessons.descent import two_weights
from mlp.lessons.descent.landscapes import LANDSCAPES
from mlp.lessons.descent.maps import plane_of
from mlp.lessons.descent.race import runners
from mlp.lessons.descent.state import RACE_STEPS, DescentState
from mlp.notation import plain
from mlp.pictures.scene import Text
from tests.support.screen import nodes_in, read


def race(name, **changes):
    return runners(DescentState(landscape=name, **changes))


@pytest.mark.parametrize("name", LANDSCAPES)
def test_each_ring_is_a_minimum_and_nothing_on_the_map_is_below_the_lowest(name):
    land = LANDSCAPES[name]
    assert np.abs(land.terrain.gradient(land.minima)).max() < 1e-4
    around = land.minima[:, np.newaxis] + 0.1 * plane_of(LANDSCAPES["minima"], 2).grid
    assert (land.terrain.loss(around).min(axis=1) > land.terrain.loss(land.minima)).all()
    assert land.terrain.loss(plane_of(land).grid).min() >= land.lowest - 1e-9


def test_in_the_bowl_all_three_reach_the_least_squares_line():
    land = LANDSCAPES["bowl"]
    assert land.minima[0] == pytest.approx(np.polyfit(land.terrain.X[:, 0], land.terrain.y, 1))
    assert all(runner.arrival[0] <= RACE_STEPS for runner in race("bowl"))


def test_in_the_valley_sgd_zigzags_and_crawls_at_any_rate_while_momentum_arrives():
    sgd, momentum, _ = race("valley")
    sideways = np.diff(sgd.paths[0, :10, 0])
    assert (sideways[1:] * sideways[:-1] < 0).all()
    assert momentum.arrival[0] <= RACE_STEPS
    at_every_rate = runners(DescentState(landscape="valley"), rates=np.linspace(0, 1, 501))[0]
    assert at_every_rate.arrival.min() > RACE_STEPS


def test_scaling_cures_the_valley_and_fits_as_well():
    valley, scaled = LANDSCAPES["valley"], LANDSCAPES["scaled"]
    flattest, steepest = valley.terrain.curvatures()
    assert steepest / flattest > 50
    assert scaled.terrain.curvatures() == pytest.approx([1, 1])
    assert scaled.lowest == pytest.approx(valley.lowest)
    assert (scaled.start, scaled.rate) == (valley.start, valley.rate)
    assert race("scaled")[0].arrival[0] < RACE_STEPS / 2
    assert race("scaled", race_rate=1)[0].arrival[0] == 1


@pytest.mark.parametrize("name", ["bowl", "valley", "scaled"])
def test_the_limits_that_are_written_hold_from_both_sides(name):
    state = DescentState(landscape=name)
    note = nodes_in(two_weights.scene(state, ""), Text)[-1].words
    limits = [read(limit) for limit in re.findall(r"/λ = ([\d.]*\d)", plain(note))]
    for optimizer, limit in zip(("sgd", "momentum"), limits, strict=True):
        rates = [0.99 * limit, 1.01 * limit]
        below, above = state.land.terrain.paths(state.start_place, rates, 1500, optimizer)[:, -1]
        assert below == pytest.approx(state.land.minima[0], abs=1e-4)
        assert np.abs(above).max() > 1000


def test_batches_are_right_only_on_average_and_a_lower_rate_calms_them():
    land = LANDSCAPES["noisy"]
    one_epoch, rate = len(land.terrain.X) // land.batch_size, 1e-7  # so low that it hardly moves
    [path] = land.terrain.paths(land.start, rate, one_epoch, "sgd", land.batch_size)
    estimates = -np.diff(path, axis=0) / rate
    assert estimates.mean(axis=0) == pytest.approx(land.terrain.gradient(land.start), rel=1e-4)
    assert estimates.std(axis=0).min() > 1
    usual, lower = (race("noisy", race_rate=rate)[0] for rate in (land.rate, land.rate / 2))
    assert (np.diff(usual.losses[0, -20:]) > 0).sum() > 5
    jitter = [np.diff(runner.paths[0, -20:], axis=0).std() for runner in (usual, lower)]
    assert jitter[1] < 0.6 * jitter[0]


def test_the_start_decides_between_two_minima_of_different_depths():
    land = LANDSCAPES["minima"]
    deep, shallow = land.minima
    assert land.terrain.loss(shallow) > land.terrain.loss(deep) + 0.3
    for start, end in ((land.start, shallow), ((2, 3), deep)):
        for runner in race("minima", start=start):
            assert runner.paths[0, -1] == pytest.approx(end, abs=0.25)


def test_on_xors_terrace_sgd_hardly_moves_while_adam_solves_it():
    terrain = LANDSCAPES["xor"].terrain
    sgd, _, adam = race("xor")
    assert sgd.losses[0, -1] > 0.95 * sgd.losses[0, RACE_STEPS // 2] > 0.9
    assert terrain.networks(adam.paths[0, -1])(terrain.X).round().ravel().tolist() == [0, 1, 1, 0]
