"""A lecture hall on one server. `python -m benchmarks.load --help` lists the scenarios."""

import argparse
import asyncio
import random
import threading
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import numpy as np
import psutil

from benchmarks.driver import Server, Visitor, chromium
from benchmarks.student import Student
from mlp.lessons.activations import ActivationsState
from mlp.lessons.approximate import ApproximateState
from mlp.lessons.approximate_targets import Target
from mlp.lessons.architecture import ArchitectureState
from mlp.lessons.collapse import CollapseState
from mlp.lessons.data import MOST_ROWS, Data
from mlp.lessons.plans import MOST_SECONDS, Leg, estimated_seconds
from mlp.lessons.practice.state import PracticeState
from mlp.lessons.state import State
from mlp.lessons.train import Setup, TrainState
from mlp.lessons.train_presets import trained
from mlp.lessons.xor import ORDER, StartState, XorState

MOST_STUDENTS, MOST_MINUTES = 400, 15
GREEDY = 5


@dataclass
class Record:
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: list[str] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)

    async def time(self, name: str, student: Student, action: Awaitable[None]) -> None:
        """Time an action to its first answer. Then let the page finish any work, as it would."""
        start = time.monotonic()
        await action
        self.seconds[name].append(time.monotonic() - start)
        while student.busy:
            await student.ask_for_more()


def own_states(rng: random.Random) -> list[State]:
    """A state of each page that no other student has, so that no cache can answer for it."""
    seed = rng.randrange(1, 900_000)
    weights = tuple(round(rng.uniform(-5, 5), 2) for _ in ORDER)
    return [
        XorState(parameters=weights),
        TrainState(setup=Setup(seed=seed)),
        ActivationsState(seed=seed),
        ArchitectureState(seed=seed, tab="forward"),
        CollapseState(seed=seed),
        StartState(parameters=weights[:3]),
        PracticeState(seed=seed),
        ApproximateState(curve=Target(formulas=(f"sin({1 + seed / 200_000:.5f}x)",))),
    ]


async def drag(student: Student, rng: random.Random, record: Record) -> None:
    page = student.page
    handle = {"xor": rng.choice(ORDER), "train": "epoch", "activations": "epoch"}.get(page, "p1")
    value = (
        rng.choice([10, 20, 40, 100, 200]) if handle == "epoch" else round(rng.uniform(-5, 5), 1)
    )
    if not student.has_timeline:
        await record.time(f"grab on {page}", student, student.grab(handle))
        student.has_timeline = handle == "epoch"
    await asyncio.sleep(0.7)
    await record.time(f"release on {page}", student, student.edit(handle, value))


async def change_setting(student: Student, rng: random.Random, record: Record) -> None:
    label, options = {
        "xor": ("Target", ("AND", "OR", "XOR", "NAND", "NOR", "XNOR")),
        "train": ("Learning rate", ("0.01", "0.03", "0.1")),
        "activations": ("Data", ("Circle", "Moons", "Spiral", "Blobs", "XOR: quadrants")),
        "architecture": ("Start from", ("3-5-1", "2-4-3-1", "4-8-8-1")),
    }[student.page]
    student.has_timeline &= label == "Learning rate"  # which waits for the next press of Train
    await record.time(
        f"setting on {student.page}", student, student.select(label, rng.choice(options))
    )


async def train(student: Student, rng: random.Random, record: Record) -> None:
    await record.time(f"train on {student.page}", student, student.click("New initial weights"))
    student.has_timeline = student.header["film"] == "epoch"  # it comes with the answer, to play


async def work(student: Student, number: int, record: Record, end: float) -> None:
    """Every 5 s: drag, change a setting or, on a page that trains, train."""
    rng = random.Random(number)
    await asyncio.sleep(rng.uniform(0, 10))
    await record.time("arrive", student, student.open(own_states(rng)[number % 4]))
    actions = [drag, change_setting, *([train] if student.page in ("train", "activations") else [])]
    await every(5, rng, end, lambda: rng.choice(actions)(student, rng, record))


async def browse(student: Student, number: int, record: Record, end: float) -> None:
    rng = random.Random(number)

    async def open_a_page() -> None:
        state = rng.choice(own_states(rng))
        await record.time(f"open {state.PAGE}", student, student.open(state))

    await every(10, rng, end, open_a_page)


async def be_greedy(student: Student, number: int, record: Record, end: float) -> None:
    """Ask for the most training that is allowed, every 15 s: in big steps, or in tiny ones."""
    data, hidden, batch = (
        (Data(rows=MOST_ROWS), (128,) * 8, 0) if number % 2 else (Data(), (8, 8), 1)
    )
    an_epoch = estimated_seconds(data.sizes(hidden), data.rows, (Leg(epochs=1, batch=batch),))
    largest = trained(data, hidden, epochs=int(MOST_SECONDS / an_epoch), batch=batch)
    for attempt in range(1000):
        await student.open(largest.but(setup=largest.setup.but(seed=1000 * number + attempt)))
        impatient = time.monotonic() + 15
        while student.busy and time.monotonic() < impatient:
            await student.ask_for_more()
        if time.monotonic() > end:
            return


async def every(
    seconds: float, rng: random.Random, end: float, act: Callable[[], Awaitable[None]]
) -> None:
    """Keep to the timetable however slow the answers are, so that a slow server gets no rest."""
    due = time.monotonic() + rng.uniform(0, seconds)
    while due < end and time.monotonic() < end:
        await asyncio.sleep(due - time.monotonic())
        await act()
        due += seconds * rng.uniform(0.5, 1.5)


Part = Callable[[Student, int, Record, float], Awaitable[None]]


async def hall(server: Server, parts: list[Part], record: Record, seconds: float) -> None:
    end, process = time.monotonic() + seconds, psutil.Process(server.process.pid)

    async def attend(number: int, part: Part) -> None:
        student = Student(server.url)
        try:
            await part(student, number, record, end)
        except Exception as error:
            record.errors.append(repr(error))
        finally:
            await student.close()

    everyone = asyncio.gather(*(attend(number, part) for number, part in enumerate(parts)))
    while not everyone.done():
        record.megabytes.append(process.memory_info().rss / 1e6)
        await asyncio.wait([everyone], timeout=1)


@contextmanager
def real_browser(server: Server, record: Record) -> Iterator[None]:
    """One student in Chromium, who drags a weight every 5 s."""
    ready, done = threading.Event(), threading.Event()

    def attend() -> None:
        try:
            with chromium() as browser:
                visitor, way = Visitor(browser, server.url).open("xor"), -1
                ready.set()
                while not done.wait(5):
                    start, way = time.monotonic(), -way
                    visitor.drag("w00", 15 * way)
                    record.seconds["a whole drag in Chromium"].append(time.monotonic() - start)
        except Exception as error:
            record.errors.append(repr(error))
            ready.set()

    thread = threading.Thread(target=attend)
    thread.start()
    ready.wait()
    try:
        yield
    finally:
        done.set()
        thread.join()


def warm_up(server: Server) -> list[str]:
    """Open each page once, as a teacher does. Return the files that the train page needed."""
    with chromium() as browser:
        visitor, files = Visitor(browser, server.url), []
        visitor.page.on(
            "response",
            lambda response: files.append(urlsplit(response.url).path) if response.ok else None,
        )
        visitor.open("train")
        needed = [path for path in files if path.startswith("/static/")]
        for state in own_states(random.Random(-1)):
            visitor.open(state)
    return needed


def run(scenario: str, students: int, minutes: float) -> None:
    record = Record()
    with Server() as server:
        files = warm_up(server)
        link = TrainState(setup=Setup(seed=4242))

        async def follow_link(student: Student, number: int, record: Record, end: float) -> None:
            await record.time(
                "open the link", student, student.open(link, files if scenario == "link" else ())
            )

        parts: list[Part] = [
            {"work": work, "greedy": work, "browse": browse}.get(scenario, follow_link)
        ] * students
        if scenario == "greedy":
            parts[:GREEDY] = [be_greedy] * GREEDY
        with real_browser(server, record):
            process, start = psutil.Process(server.process.pid), time.monotonic()
            process.cpu_percent()
            asyncio.run(hall(server, parts, record, 60 * minutes))
            took, cpu = time.monotonic() - start, process.cpu_percent()
        record.errors += ["a traceback in the server's log"] * server.log().count("Traceback")

    print(f"\n{scenario}: {students} students for {took:.0f} s, server at {cpu:.0f}% of a core")
    counted = [s for name, found in record.seconds.items() if name != "arrive" for s in found]
    for name, found in [*sorted(record.seconds.items()), ("ALL but arriving", counted)]:
        median, most, worst = 1000 * np.percentile(found, [50, 95, 100])
        print(
            f"  {name:26} {len(found):5} median {median:5.0f}  95% {most:5.0f}  top {worst:5.0f} ms"
        )
    fifths = ", ".join(
        f"{part.max():.0f}" for part in np.array_split(record.megabytes, 5) if part.size
    )
    print(
        f"  peak MB in each fifth of the run: {fifths}; errors: {len(record.errors)}",
        *set(record.errors),
    )


SCENARIOS = {
    "work": "each drags, changes a setting or trains every 5 s",
    "browse": "each opens a page every 10 s",
    "link": "all open the teacher's link at once, with nothing in the browser's cache",
    "link-cached": "the same, from browsers that have been here before",
    "greedy": "as work, while five ask for the largest training again and again",
}


def main() -> None:
    parser = argparse.ArgumentParser(
        epilog="; ".join(f"{name}: {what}" for name, what in SCENARIOS.items())
    )
    parser.add_argument("scenarios", nargs="+", choices=SCENARIOS)
    parser.add_argument("--students", type=int, default=100)
    parser.add_argument("--minutes", type=float, default=2)
    options = parser.parse_args()
    for scenario in options.scenarios:
        run(scenario, min(options.students, MOST_STUDENTS), min(options.minutes, MOST_MINUTES))


if __name__ == "__main__":
    main()
