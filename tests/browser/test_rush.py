"""A class does the same thing at once."""

import pytest

from tests.support import rush
from tests.support.driver import Server


@pytest.mark.slow
def test_a_class_can_reload_again_and_again_with_256_file_descriptors():
    with Server(rush.FEW_FILES) as server:
        assert rush.reloads(server, times=4).descriptors < 256
        assert "Too many open files" not in server.log()


@pytest.mark.slow
@pytest.mark.parametrize("same_file", [True, False])
def test_a_class_uploading_20_mb_at_once_stays_under_600_mb(same_file):
    with Server() as server:
        peaks, previews = rush.uploads(server, same_file)
        assert peaks.megabytes < 600
        assert previews >= (rush.CLASS if same_file else 1)
        assert "Traceback" not in server.log()


@pytest.mark.slow
def test_the_largest_network_trains_on_at_one_rate_after_another(new_visitor):
    visitor = new_visitor(reduced_motion="reduce")
    rush.longer_and_longer(visitor)
    assert visitor.value("Epoch") == 120
