"""A script that packs every view of every lesson with only the packages that a browser can run.

It prints the words of each view's page and scenes, as JSON.
"""

import json
import sys
import zlib

COMPILED = {"numpy", "pydantic_core", "contourpy"}  # these publish wheels for Pyodide
PURE = {"pydantic", "annotated_types", "typing_extensions", "typing_inspection"}
PURE |= {"cachetools", "lark", "latex2mathml", "markdown_it", "mdurl"}
ALLOWED = {"mlp", *COMPILED, *PURE, *sys.stdlib_module_names}


class Refusal:
    def find_spec(self, name, path, target=None):
        package = name.partition(".")[0]
        if package not in ALLOWED and not package.startswith("_sysconfigdata"):
            raise ModuleNotFoundError(f"A lesson cannot use {package}.", name=name)


class Surroundings:
    """The least that a host must bring."""

    def href(self, page, *where, **how):
        return page

    def tools(self, *given):
        return []

    own_table = shared_link = tools


def main(code):
    from mlp.language import language
    from mlp.lessons import CHAPTER_OF, LESSONS
    from mlp.lessons.train.presets import PRESETS
    from mlp.page import bundle, frame
    from mlp.page.writer import Writer
    from mlp.stage.history import History
    from mlp.stage.packing import pack_page
    from mlp.stage.visit import Visit

    def shown(state):
        visit = Visit(page=state.PAGE, language=code, histories={state.PAGE: History(state)})
        screen = LESSONS[state.PAGE].screen(state, visit)
        screen.offers()
        writer = Writer(visit, LESSONS, Surroundings())
        page = pack_page({"nodes": frame.page(writer, screen, CHAPTER_OF)})
        stills = [still for _stage, still in writer.shown.stages.values()]
        return " ".join(zlib.decompress(one).decode(errors="ignore") for one in (page, *stills))

    language.set(code)
    assert bundle.script()
    assert bundle.supplies(code, "")
    words = {"iris": shown(PRESETS["iris"][1])}
    for page, lesson in LESSONS.items():
        for tab in lesson.views:
            state = lesson.state(tab=tab) if len(lesson.views) > 1 else lesson.state()
            words[f"{page} {tab}"] = shown(state)
    print(json.dumps(words))


if __name__ == "__main__":
    sys.meta_path.insert(0, Refusal())
    main(sys.argv[1])
