"""Every Python example in the manual runs as it stands, in a fresh process."""

import re
import subprocess
import sys

import pytest

from tests.support.driver import ROOT

# The example in architecture.md is a lesson, which a browser test adds to the app.
PAGES = [
    page
    for page in sorted([ROOT / "README.md", *(ROOT / "docs").glob("*.md")])
    if "```python" in page.read_text("utf-8") and page.name != "architecture.md"
]
A_PATH = r"`((?:mlp|tests|docs|benchmarks)/[\w./]*)`"
TREES = "girth,height,kind\n" + "".join(f"{k}.5,{k % 7}.25,{'ab'[k % 2]}\n" for k in range(12))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run_and_print_what_their_comments_say(page, tmp_path):
    (tmp_path / "trees.csv").write_text(TREES)
    code = "\n".join(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
    program = f"import sys; sys.path[:0] = {[str(ROOT), str(tmp_path)]}\n{code}"
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    if page.name == "files.md":
        promised = re.findall(r"^print\(.*\)  # (.*)$", code, re.MULTILINE)
        assert printed.splitlines() == promised != []
    if page.name == "core.md":
        assert re.search(r"\b[2-6]\d of 100 solved XOR", printed)


def test_every_file_that_the_manual_names_is_there():
    named = {
        path
        for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
        for path in re.findall(
            r"`((?:mlp|tests|docs|benchmarks)/[\w./]*)`", page.read_text("utf-8")
        )
    }
    assert len(named) > 20
    assert [path for path in named if not (ROOT / path).exists()] == []
