"""The network file that a visitor has brought, once read. Its bytes are not kept."""

from dataclasses import dataclass

from mlp.errors import Problem
from mlp.exchange.network_files import read_network
from mlp.exchange.saved_data import read_data
from mlp.model import Model
from mlp.runs.data import Data
from mlp.ui.uploads.intake import detached


@dataclass(frozen=True)
class NetworkFile:
    count: int = 0  # of the files so far
    name: str = ""
    model: Model | None = None
    data: Data | None = None
    problem: Problem | None = None

    def replaced_by(self, name: str, content: bytes) -> "NetworkFile":
        try:
            return NetworkFile(self.count + 1, name, read_network(content), read_data(content))
        except Problem as problem:
            return NetworkFile(self.count + 1, name, problem=detached(problem))
