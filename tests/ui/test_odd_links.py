"""A page draws whatever odd link its reader accepts."""

import random

import pytest

from mlp.exchange.links import write_link
from mlp.lessons import LESSONS
from tests.exchange.test_links import ODD, wandered
from tests.support.screen import assert_draws_its_lesson, at_link


@pytest.mark.parametrize("page", LESSONS)
@pytest.mark.parametrize("seed", range(12))
def test_a_page_draws_whatever_odd_link_is_accepted(page, seed):
    state = wandered(page, random.Random(seed), ODD, 40)
    app = at_link(page, write_link(state))
    assert_draws_its_lesson(app)
    assert app.session_state["visit"].states[page] == state
