"""A class does the same thing at once. Run it with `python -m benchmarks.rush`."""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple

import psutil

from benchmarks.driver import Server, Visitor, chromium
from benchmarks.student import Student
from benchmarks.tables import memory_in_use, text_table
from mlp.lessons.data import Data
from mlp.lessons.train import TrainState
from mlp.lessons.train_presets import trained
from mlp.lessons.xor import XorState

CLASS = 30
FEW_FILES = ("bash", "-c", 'ulimit -n 256 && exec "$@"', "-", sys.executable, "-m", "mlp.cli")


class Peaks(NamedTuple):
    megabytes: float
    descriptors: int
    seconds: float


def all_at_once(server: Server, act: Callable[[Student], Awaitable[None]]) -> Peaks:
    process, start = psutil.Process(server.process.pid), time.monotonic()

    async def watch() -> Peaks:
        students = [Student(server.url) for _ in range(CLASS)]
        everyone, memory, descriptors = asyncio.gather(*map(act, students)), 0, 0
        try:
            while not everyone.done():
                memory = max(memory, memory_in_use(process))
                descriptors = max(descriptors, process.num_fds())
                await asyncio.wait([everyone], timeout=0.02)
            await everyone
        finally:
            await asyncio.gather(*(student.close() for student in students))
        return Peaks(memory / 1e6, descriptors, time.monotonic() - start)

    return asyncio.run(watch())


def reloads(server: Server, times: int = 6) -> Peaks:
    async def reload(student: Student) -> None:
        for _ in range(times):
            await student.open(XorState())

    return all_at_once(server, reload)


def uploads(server: Server, same_file: bool) -> tuple[Peaks, int]:
    """Each brings 20 MB. Also return how many had a preview, and not the word to come back."""
    table, previews = text_table(200_000, 12, 6), []

    async def upload(student: Student) -> None:
        await student.open(TrainState())
        await student.click("Your data")
        own = table if same_file else b"%x%b" % (id(student), table)
        await student.upload("Upload a CSV, TSV, text or xlsx file", own)
        previews.append("Use this table" in student.widgets)
        assert previews[-1] or any("no room" in alert for alert in student.alerts)

    return all_at_once(server, upload), sum(previews)


def longer_and_longer(visitor: Visitor) -> list[float]:
    """Change the rate of the largest network and train on, three times. Return the seconds."""
    visitor.open(trained(Data(name="spiral", rows=500), (128,) * 8, epochs=30, rate=0.003))
    seconds = []
    for rate in ("0.001", "0.003", "0.001"):
        visitor.select("Learning rate", rate)
        start = time.monotonic()
        visitor.click("Train 30 epochs")
        seconds.append(time.monotonic() - start)
    return seconds


def main() -> None:
    with Server(FEW_FILES) as server:
        print(f"{CLASS} students reload 6 times, with 256 descriptors:", reloads(server))
    for same_file, what in ((True, "the same file"), (False, "a file each")):
        with Server() as server:
            print(f"{CLASS} upload 20 MB, {what}; peaks and previews:", *uploads(server, same_file))
    with Server() as server, chromium() as browser:
        seconds = longer_and_longer(Visitor(browser, server.url, reduced_motion="reduce"))
        print("8 × 128, 30 more epochs at a new rate:", *(f"{one:.2f} s" for one in seconds))


if __name__ == "__main__":
    main()
