"""The docs' links open."""

import re

import pytest
from playwright.sync_api import expect

from mlp.lessons import LESSONS
from tests.support.driver import ROOT


@pytest.mark.slow
def test_each_link_of_the_lesson_plan_opens_its_lesson(visitor):
    plan = (ROOT / "docs" / "teaching.md").read_text("utf-8")
    links = re.findall(r"^\[\w+\]: http://localhost:8501(/(\w+)\S+)$", plan, re.MULTILINE)
    assert {page for path, page in links} == set(LESSONS)
    for path, page in links:
        visitor.page.goto(visitor.url + path)
        visitor.settle()
        assert visitor.page.title().startswith(LESSONS[page].title)
        expect(visitor.alerts).to_have_count(0)
        expect(visitor.page.locator(".page")).to_have_attribute("data-projector", "")
        if page != "practice":
            expect(visitor.page.locator(".step")).to_contain_text("1/")
