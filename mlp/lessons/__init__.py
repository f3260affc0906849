"""The lessons, in teaching order. Each is a folder of plain Python that knows no host.

state.py says what a lesson can hold, views.py what it shows, and guide.py how it is taught.
"""

from importlib import import_module

from mlp.views.lesson import Lesson

NAMES = (
    "start",
    "architecture",
    "xor",
    "activations",
    "collapse",
    "train",
    "approximate",
    "practice",
)  # fmt: skip

LESSONS: dict[str, Lesson] = {
    name: import_module(f"{__name__}.{name}.views").LESSON for name in NAMES
}
