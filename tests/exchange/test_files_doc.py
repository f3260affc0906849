"""The examples in docs/files.md run as they stand, in a fresh process."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_examples_print_what_their_comments_say(tmp_path):
    page = (ROOT / "docs" / "files.md").read_text("utf-8")
    code = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    promised = re.findall(r"^print\(.*\)  # (.*)$", code, re.MULTILINE)
    program = f"import sys; sys.path[:0] = {[str(ROOT), str(tmp_path)]}\n{code}"
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert len(promised) >= 5
    assert printed.splitlines() == promised
