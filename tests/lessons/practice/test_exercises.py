"""The downloaded exercises, run as a student would run them."""

import json
import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest

from mlp.lessons.practice import exercises, self_check

PASSED = "All checks pass"
RIGHT = {
    "h": "np.tanh(X @ W1 + b1)",
    "p": "1 / (1 + np.exp(-(h @ W2 + b2)))",
    "total": "sum(m * n + n for m, n in zip(sizes, sizes[1:]))",
}


def filled(source, **lines):
    for name, code in lines.items():
        assert source.count(f"    {name} = ...\n") == 1
        source = source.replace(f"    {name} = ...\n", f"    {name} = {code}\n")
    return source


def notebook_code():
    cells = json.loads(exercises.as_notebook())["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")


@pytest.fixture
def run(tmp_path):
    def run(source):
        """With the playground out of reach, as on a student's computer."""
        (tmp_path / "mlp.py").write_text("raise ImportError")
        (tmp_path / "work.py").write_text(source, "utf-8")
        command = [sys.executable, "work.py"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run


@pytest.mark.parametrize("download", [exercises.script, notebook_code])
def test_unfinished_work_gets_a_hint_and_right_work_passes(run, download):
    assert run(download()).count("Not finished yet") == 2
    assert run(filled(download(), **RIGHT)).count(PASSED) == 2
    assert "forgot the bias b1" in run(filled(download(), **RIGHT | {"h": "np.tanh(X @ W1)"}))


@pytest.mark.parametrize(
    ("name", "code", "hint"),
    [
        ("h", "X @ W1 + b1", "missing its activation, tanh"),
        ("h", "np.tanh(X @ W1.T + b1)", "no transposing"),
        ("h", "np.tanh(W1 @ X + b1)", "shapes do not fit"),
        ("h", "np.tanh(X * W1 + b1)", "* stands where @ should"),
        ("h", "np.maximum(X @ W1 + b1, 0)", "right shape but the wrong numbers"),
        ("p", "h @ W2 + b2", "missing its activation, sigmoid"),
        ("p", "1 / (1 + np.exp(h @ W2 + b2))", "Check the sign"),
        ("p", "1 / (1 + np.exp(-h @ W2 + b2))", "use brackets"),
        ("p", "sigmoid(h @ W2 + b2)", "no sigmoid"),
        ("p", "'a half'", "yours gives a half"),
        ("p", "np.sigmoid(h @ W2 + b2)", "no sigmoid"),
        ("h", "tanh(X @ W1 + b1)", "Use np.tanh"),
        ("h", "np.tanh(x @ W1 + b1)", "name's spelling"),
        ("h", "np.tanh(X @ W1 + ...)", "Not finished yet"),
        ("total", "total + 1", "gets a value before"),
        ("p", "...", "Not finished yet"),
        ("total", "sum(m * n for m, n in zip(sizes, sizes[1:]))", "forgot the biases"),
        ("total", "sum(m * n for m, n in zip(sizes, sizes[1:])) + sum(sizes)", "input as a layer"),
        ("total", "(sizes[0] + 1) * sizes[1] + (sizes[1] + 1) * sizes[2]", "any number of layers"),
        ("total", "sum(sizes[k] * sizes[k + 1] for k in range(len(sizes)))", "loop over zip"),
        ("total", "(sizes[0] + 1) * sizes[1]", "return inside the loop"),
        ("total", "26", "it should give 161, but it gives 26"),
    ],
)
def test_a_typical_mistake_gets_its_own_hint(capsys, name, code, hint):
    exec(filled(exercises.script(), **RIGHT | {name: code}), {"__name__": "__main__"})
    printed = capsys.readouterr().out
    assert "Any of these" not in printed
    assert ("no sigmoid" in printed) == (hint == "no sigmoid")
    assert hint in printed
    assert printed.count(PASSED) == 1  # the other exercise


@pytest.mark.parametrize("exercise", exercises.EXERCISES, ids=lambda exercise: exercise.name)
def test_in_the_first_case_each_mistake_has_a_result_of_its_own(exercise):
    for result in exercise.checks()["cases"][0]["results"]:
        values = [result["right"], *(value for value, _ in result["slips"])]
        for one, other in combinations(values, 2):
            assert np.shape(one) != np.shape(other) or not np.allclose(one, other, atol=1e-3)


def test_a_result_that_several_mistakes_give_names_them_all(capsys):
    def count_params(sizes):
        return 3 * 5 + 5 if sizes == [3, 5, 1] else 161

    self_check.check(count_params, {"name": "count_params", **exercises.EXERCISES[1].checks()})
    printed = capsys.readouterr().out
    assert "forgot the biases" in printed
    assert "inside the loop" in printed
