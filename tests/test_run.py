"""The set-up script, with made-up Pythons in place of real ones."""

import runpy
import shutil
import subprocess
import sys

import pytest

from tests.support.driver import ROOT

TOO_OLD = "#!/bin/sh\nexit 1\n"


@pytest.fixture
def folder(tmp_path):
    shutil.copy(ROOT / "run.py", tmp_path)
    (tmp_path / "requirements.txt").write_text("")
    return tmp_path


def put_program(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


def test_an_old_python_gets_a_sentence_and_leaves_nothing_behind(folder, monkeypatch):
    put_program(folder / "old" / "python3", TOO_OLD)
    monkeypatch.setattr(sys, "executable", str(folder / "old" / "python3"))
    monkeypatch.setenv("PATH", str(folder / "old"))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or newer"):
        runpy.run_path(str(folder / "run.py"))["set_up"]()
    assert not (folder / ".venv").exists()


@pytest.mark.slow
def test_an_environment_that_an_old_python_left_is_replaced(folder):
    put_program(folder / ".venv" / "bin" / "python", TOO_OLD)
    subprocess.run([sys.executable, folder / "run.py", "--set-up-only"], check=True)
    assert subprocess.call([folder / ".venv" / "bin" / "python", "-m", "pip", "--version"]) == 0
