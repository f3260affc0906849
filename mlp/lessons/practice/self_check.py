"""The checker. It compares what a function returns with right answers and with common mistakes."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np


def matches(found: Any, expected: Any) -> bool:
    try:
        found, expected = np.asarray(found, dtype=float), np.asarray(expected, dtype=float)
    except (TypeError, ValueError):
        return False
    return found.shape == expected.shape and np.allclose(found, expected, rtol=0, atol=1e-5)


def hint(function: Callable[..., Any], case: dict[str, Any], words: dict[str, Any]) -> str:
    """Return what is wrong in this case, or "" if nothing is."""
    copied = np.array if case["arrays"] else list
    try:
        returned = function(*map(copied, case["arguments"]))
    except Exception as error:
        message = f"{type(error).__name__}: {error}"
        advice = (text for pattern, text in words["errors"] if re.search(pattern, message))
        return f"{message}\n  {next(advice, '')}".strip()
    results = returned if isinstance(returned, tuple | list) else [returned]
    if any(result is None or result is ... for result in results):
        return str(words["unfinished"])
    if len(results) != len(case["results"]):
        return str(words["returns"])
    for found, expected in zip(results, case["results"], strict=True):
        if not matches(found, expected["right"]):
            hints = [text for value, text in expected["slips"] if matches(found, value)]
            if len(hints) > 1:
                return "\n  - ".join([words["several"], *hints])
            shape = getattr(found, "shape", ())
            general = expected["otherwise" if shape == np.shape(expected["right"]) else "misshapen"]
            return str(hints[0] if hints else general.replace("{found}", str(shape or found)))
    return ""


def check(function: Callable[..., Any], exercise: dict[str, Any]) -> None:
    hints = (hint(function, case, exercise["words"]) for case in exercise["cases"])
    print(f"{exercise['name']}: {next(filter(None, hints), exercise['words']['passed'])}")
