"""The browser's end of the talk with a page, as in mlp/stage/talk.js and unpack.js."""

import html
import json
import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from mlp.notation import plain

Node = dict[str, Any]


def parts_of(data: bytes) -> Iterator[bytes]:
    """Each part starts with its length."""
    while data:
        end = 4 + int.from_bytes(data[:4], "little")
        yield data[4:end]
        data = data[end:]


def tree_of(packed: bytes) -> Node:
    tree: Node = json.loads(next(parts_of(zlib.decompress(packed))))
    return tree


def as_read(markup: str) -> str:
    """The text that a browser shows for some prose or code."""
    return html.unescape(re.sub("<.*?>", "", markup)).strip()


def within(nodes: Sequence[Node]) -> list[Node]:
    """These nodes and all that they hold, with every menu open."""
    return [found for node in nodes for found in (node, *within(node.get("children", ())))]


@dataclass
class Answer:
    header: dict[str, Any]
    tree: Node
    scenes: list[bytes]  # each stage's still scene and then its film, packed

    @classmethod
    def read(cls, data: bytes) -> Self:
        header, tree, *scenes = parts_of(data)
        return cls(json.loads(header), tree_of(tree), scenes)

    @property
    def films(self) -> dict[str, str]:
        """For each stage, the handle whose film has come, or ""."""
        return dict(self.header["films"])

    @property
    def warnings(self) -> list[str]:
        """Those in the view's body."""
        return [one["html"] for one in self.inside("body", "prose") if one["look"] == "warning"]

    def of(self, *kinds: str) -> list[Node]:
        return [node for node in within(self.tree["nodes"]) if node["kind"] in kinds]

    def inside(self, name: str, *kinds: str) -> list[Node]:
        """What the boxes with this class hold: everything, or only these kinds."""
        boxes = [box for box in self.of("box") if name in box["name"].split()]
        found = [node for box in boxes for node in within(box["children"])]
        return [node for node in found if not kinds or node["kind"] in kinds]

    def control(self, label: str) -> Node:
        """The first button, list or field with this name, in plain letters."""
        for node in within(self.tree["nodes"]):
            if "id" in node and plain(node["label"]) == label:
                return node
        raise LookupError(f"The page has no control named {label}.")

    def option(self, label: str, name: str) -> str:
        """What the browser sends when this option is chosen."""
        options = self.control(label)["options"]
        return str({plain(said): key for key, said, _is_chosen in options}[name])


@dataclass
class Client:
    """Numbers its messages and edits."""

    supplied: str = ""  # the language in which it has its supplies
    messages: int = 0
    edits: int = 0

    def message(
        self, last: Answer, *edits: tuple[str, str, object], films: Mapping[str, str] | None = None
    ) -> dict[str, Any]:
        """Each edit is a stage's name (or "" for a control), its own name and a value."""
        page = last.header["page"]
        numbered = [
            {"number": number, "page": page, "stage": stage, "name": name, "value": value}
            for number, (stage, name, value) in enumerate(edits, self.edits + 1)
        ]
        self.messages, self.edits = self.messages + 1, self.edits + len(edits)
        return {
            "visit": last.header["visit"],
            "client": "test",
            "number": self.messages,
            "edits": numbered,
            "supplied": self.supplied,
            "films": dict.fromkeys(last.films, "") | dict(films or {}),
        }
