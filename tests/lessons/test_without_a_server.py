"""Lessons and their page need only NumPy, pydantic, contourpy and a few packages of pure Python."""

import json
import subprocess
import sys

import pytest

from mlp.lessons import LESSONS
from tests.support.driver import ROOT


@pytest.mark.parametrize(("code", "epoch"), [("en", "Epoch"), ("es", "Época")])
def test_every_view_is_packed_where_no_other_package_can_be_imported(code, epoch):
    command = [sys.executable, "-m", "tests.lessons.without_a_server", code]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    words = json.loads(done.stdout)
    assert len(words) > sum(len(lesson.views) for lesson in LESSONS.values())
    assert epoch in words["train train"]
    assert "versicolor" in words["iris"]
