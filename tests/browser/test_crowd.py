"""Several visitors at once: heavy work waits its turn, and holds nobody else up."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from mlp.exchange.links import write_link
from mlp.lessons.train.presets import trained
from mlp.runs.data import Data
from tests.support.driver import Server
from tests.support.student import Student

LONG = trained(Data(name="spiral", rows=10_000), (64, 64), epochs=3000)


def long_run(seed):
    return LONG.but(setup=LONG.setup.but(seed=seed))


@pytest.mark.slow
def test_a_third_long_run_waits_with_a_notice_until_another_visitor_leaves(new_visitor):
    with Server() as server, ThreadPoolExecutor(1) as thread:
        seated, leave = threading.Event(), threading.Event()

        async def take_both_seats():
            students = [Student(server.url) for _ in range(2)]
            for seed, student in enumerate(students):
                await student.open(long_run(seed))
            seated.set()
            while not leave.is_set():
                await asyncio.gather(*(student.ask_for_more() for student in students))
                await asyncio.sleep(1)
            for student in students:
                await student.close()

        others = thread.submit(asyncio.run, take_both_seats())
        try:
            assert seated.wait(30)
            third = new_visitor(server.url)
            third.page.goto(f"{server.url}/train?s={write_link(long_run(2))}")
            expect(third.stage).to_contain_text("waits its turn: 0% done", timeout=30_000)

            light = new_visitor(server.url).open("xor")
            light.type_exact("w00", 1.5)
            assert light.value("w00") == 1.5
            expect(third.stage).to_contain_text("waits its turn: 0% done")
        finally:
            leave.set()
        others.result()
        expect(third.stage).to_contain_text("Training:", timeout=30_000)
