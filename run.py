"""Set up a private Python environment, if that is still to do, and start the playground in it.

    python run.py [--classroom] [--port N]

Old versions of Python 3 can run this file too, so that they can find a newer one, or ask for one.
"""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
REQUIREMENTS, INSTALLED = ROOT / "requirements.txt", ENVIRONMENT / "app-installed"
CANDIDATES = [sys.executable, *(f"python3.{minor}" for minor in range(11, 20))]


def is_new_enough(python: str) -> bool:
    check = [python, "-c", "import sys; sys.exit(sys.version_info < (3, 11))"]
    return bool(shutil.which(python)) and subprocess.call(check, stderr=subprocess.DEVNULL) == 0


def make_environment() -> None:
    python = next(filter(is_new_enough, CANDIDATES), None)
    if python is None:
        sys.exit(
            f"MLP Playground needs Python 3.11 or newer, but this is {sys.version.split()[0]}. "
            "Install a newer one from python.org, and try again."
        )
    if subprocess.call([python, "-m", "venv", "--clear", str(ENVIRONMENT)]):
        sys.exit("Python could not make an environment, for the reason above.")


def set_up() -> None:
    """An attempt that fails leaves nothing that the next one relies on."""
    if not (INSTALLED.exists() and is_new_enough(str(PYTHON))):
        make_environment()
    elif INSTALLED.read_bytes() == REQUIREMENTS.read_bytes():
        return
    print("Installing what the playground needs. This takes a minute or two.", flush=True)
    if subprocess.call([str(PYTHON), "-m", "pip", "install", "--quiet", "-r", str(REQUIREMENTS)]):
        sys.exit("The packages could not be installed, for the reason above.")
    INSTALLED.write_bytes(REQUIREMENTS.read_bytes())


def main() -> None:
    set_up()
    if sys.argv[1:] != ["--set-up-only"]:
        sys.exit(subprocess.call([str(PYTHON), "-m", "mlp.cli", *sys.argv[1:]], cwd=str(ROOT)))


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
