"""All that the server remembers of one visitor. Every change of state goes through `change`."""

import secrets
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mlp.errors import Problem
from mlp.exchange.history import History
from mlp.lessons.own_tables import OwnTable, with_table
from mlp.lessons.state import State
from mlp.ui.arrival import Arrival
from mlp.ui.network_file import NetworkFile
from mlp.ui.own_table.intake import Intake
from mlp.ui.own_table.locker import Locker
from mlp.ui.workload import Workload

MOST_EDITS_A_MESSAGE = 200

Update = Callable[[Any], Any]  # state -> state


class Cue(NamedTuple):
    """Asks the stage to play a timeline once, from this value."""

    handle: str
    start: float


@dataclass
class Binding:
    """Ties a widget to the state. A change from elsewhere gives the widget a new key, so that a
    value still on its way from the old one cannot undo that change."""

    page: str
    name: str
    generation: int
    shown: object  # the state's value when the widget was last drawn
    heard: object  # the widget's own last value
    update: Callable[[Any, Any], Any]  # (state, the widget's value) -> state
    explains_itself: bool  # it shows its problem beside itself, and keeps what was typed
    answered: bool = False  # the visitor has just changed it
    problem: Problem | None = None

    @property
    def key(self) -> str:
        return f"{self.name} {self.generation}"


@dataclass
class StageLine:
    """Where the talk with one stage stands. See player.js for the other end."""

    page: str
    act: Callable[[Any, str, Any], Any] = lambda state, name, value: state
    client: str = ""
    heard: int = 0
    applied: int = 0
    film_wanted: str = ""


@dataclass
class Visit:
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    page: str = ""
    language: str = "en"
    names_language: bool = False  # the address did, so it goes on doing so
    projector: bool = False
    covered: bool = False

    histories: dict[str, History] = field(default_factory=dict)  # by page
    version: int = 0  # counts changes, so that a film can tell whether it is still true
    arrival: Arrival = field(default_factory=Arrival)

    bindings: dict[str, Binding] = field(default_factory=dict)
    buttons: set[str] = field(default_factory=set)
    stages: dict[str, StageLine] = field(default_factory=dict)
    clicks: deque[Callable[[], object]] = field(default_factory=deque)
    problems: list[Problem] = field(default_factory=list)
    afterwards: list[Callable[[], None]] = field(default_factory=list)  # to draw after the page
    cue: Cue | None = None
    workload: Workload = field(default_factory=Workload)
    results: list[float] = field(default_factory=list)  # what the page's training has come to
    last_asked: object = None  # the browser's latest request to go on
    runs: int = 0
    asks_location: bool = False  # a link is on show, and the browser has yet to say where we are
    locker: Locker = field(default_factory=Locker)
    network_file: NetworkFile = field(default_factory=NetworkFile)
    intake: Intake = field(default_factory=Intake)

    @property
    def states(self) -> dict[str, State]:
        return {page: history.present for page, history in self.histories.items()}

    @property
    def busy(self) -> bool:
        return self.workload.busy

    def change(self, page: str, update: Update) -> Problem | None:
        """Apply a pure update. If it is refused, the state stays as it was."""
        history = self.histories[page]
        try:
            after = update(history.present)
        except Problem as problem:
            return problem
        if after != history.present:
            history.go(after)
            self.version += 1
        return None

    def change_or_tell(self, page: str, update: Update) -> bool:
        """Return whether the update was taken."""
        if problem := self.change(page, update):
            self.problems.append(problem)
        return problem is None

    def on_table(self, state: State, own: OwnTable) -> State:
        """Return the state with this table as its data, and tell of any epochs given up for it."""
        after, epochs = with_table(state, own)
        if epochs:
            self.problems.append(
                Problem("To suit this table, the epochs are now {epochs}.", epochs=epochs)
            )
        return after

    def travel(self, page: str, step: Callable[[History], None]) -> None:
        """Undo or redo."""
        try:
            step(self.histories[page])
        except Problem as problem:
            self.problems.append(problem)
        self.version += 1

    def prefer(self, **preferences: object) -> None:
        """Set the language, projector mode or the cover."""
        vars(self).update(preferences)

    def hear_widget(self, binding: Binding, value: object) -> bool:
        if value == binding.heard or self.arrival.awaits_browser:
            return False
        binding.heard, binding.answered = value, True
        binding.problem = self.change(binding.page, lambda state: binding.update(state, value))
        if binding.problem and not binding.explains_itself:
            self.problems.append(binding.problem)
        return True

    def hear_stage(self, line: StageLine, message: Any) -> bool:
        """Apply the message's new edits, in order, and return whether there were any."""
        match message:
            case {
                "visit": self.id,
                "client": str(client),
                "number": int(number),
                "film": str(film),
                "edits": list(edits),
            }:
                if client != line.client:
                    line.client, line.heard, line.applied = client, 0, 0
            case _:  # none yet, or one meant for the server as it was before a restart
                return False
        if number <= line.heard or self.arrival.awaits_browser:
            return False
        line.heard, line.film_wanted, before = number, film, line.applied
        for edit in edits[:MOST_EDITS_A_MESSAGE]:
            match edit:
                case {"number": int(count), "name": str(name), "value": value} if (
                    count > line.applied
                ):
                    line.applied = count
                    self.change_or_tell(line.page, lambda state: line.act(state, name, value))
        return line.applied > before
