"""The app, with little patience for absent visitors, and a report of what it holds."""

import gc
import json
import os
import sys
import threading
import time
from pathlib import Path

import pandas as pd
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.uploaded_file_manager import UploadedFileRec

from mlp import cli
from mlp.datasets import Dataset
from mlp.model import Model
from mlp.ui import privacy
from mlp.ui.uploads import store

temporary_files = []


def is_secret(thing):
    if type(thing) is pd.DataFrame:
        return "secret" in thing.columns
    return type(thing) in (Dataset, Model) and "secret" in getattr(thing, "inputs", ())


def held():
    """Garbage counts too, until something else collects it."""
    things = gc.get_objects()
    sessions = [thing for thing in things if type(thing) is AppSession]
    return {
        "rows": any(map(is_secret, things)),
        "uploads": sum(type(thing) is UploadedFileRec for thing in things),
        "temporary_files": len(temporary_files),
        "script_loops": len({session._script_event_loop for session in sessions}),
        "counted": store.bytes_in_use(),
    }


def keep_reporting():
    """Deleting the report asks for a new one."""
    report = Path(os.environ["REPORT"])
    report.touch()
    while True:
        if not report.exists():
            report.with_suffix(".new").write_text(json.dumps(held()))
            report.with_suffix(".new").replace(report)
        time.sleep(0.1)


def ask(report):
    """Called by the test, which gave the server this path as REPORT."""
    report.unlink(missing_ok=True)
    for _ in range(300):
        if report.exists():
            break
        time.sleep(0.1)
    return json.loads(report.read_text())


def note_temporary_file(event, arguments):
    if event == "open" and sys._getframe(1).f_globals.get("__name__") == "tempfile":
        temporary_files.append(arguments[0])


if __name__ == "__main__":
    privacy.AWAY_SECONDS = 2
    sys.addaudithook(note_temporary_file)
    threading.Thread(target=keep_reporting, daemon=True).start()
    cli.main()
