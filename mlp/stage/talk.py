"""The talk with one stage: its edits come in, and scenes go out. player.js is the other end."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from mlp.language import _
from mlp.stage.packing import with_length
from mlp.views.parts import Stage

MOST_EDITS_A_MESSAGE = 200


@dataclass
class StageLine:
    """Where the talk with one stage stands."""

    page: str
    stage: Stage  # as it was last shown
    client: str = ""
    heard: int = 0
    applied: int = 0
    film_wanted: str = ""

    def new_edits(self, message: Any, visit_id: str) -> Iterator[tuple[str, Any]]:
        """Yield the name and value of each edit not yet applied. Messages repeat the edits."""
        match message:
            case {
                "visit": str(meant_for),
                "client": str(client),
                "number": int(number),
                "film": str(film),
                "edits": list(edits),
            } if meant_for == visit_id:
                if client != self.client:
                    self.client, self.heard, self.applied = client, 0, 0
            case _:  # none yet, or one meant for the server as it was before a restart
                return
        if number <= self.heard:
            return
        self.heard, self.film_wanted = number, film
        for edit in edits[:MOST_EDITS_A_MESSAGE]:
            match edit:
                case {"number": int(n), "name": str(name), "value": value} if n > self.applied:
                    self.applied = n
                    yield name, value

    def reply(self, header: dict[str, Any], still: bytes, film: bytes) -> bytes:
        """unpack.js reads this, and schema.d.ts explains the header."""
        words = {
            "play": _("Play"),
            "pause": _("Pause"),
            "exact": _("Exact value"),
            "save": _("Save this picture"),
            "choose": _("Move with the arrow keys, and choose with Enter"),
        }
        own = {"client": self.client, "answered": self.heard, "applied": self.applied}
        text = json.dumps(header | own | {"words": words})
        return with_length(text.encode()) + with_length(still) + film
