"""The rows of one recipe of data, ready to train on."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

from mlp.arrays import Array
from mlp.datasets import Dataset
from mlp.errors import Problem
from mlp.model import Model
from mlp.network import Network
from mlp.runs.cache import Store


@dataclass(frozen=True, eq=False)
class Task:
    """Training rows, test rows, and how they are fed to a network."""

    key: Hashable
    training: Dataset
    test: Dataset
    blank: Model  # the scaling and the names, around no network in particular
    extent: Array  # (2, inputs): the least and the greatest of each input
    cache: Store
    sample: tuple[Dataset, Dataset] | None = None
    is_own: bool = False  # a visitor's table, whose names are theirs

    @property
    def shown(self) -> tuple[Dataset, Dataset]:
        """As many of the training rows, and of the test rows, as a picture has room for."""
        return self.sample or (self.training, self.test)

    def require_rows(self) -> None:
        if not len(self.training):
            raise Problem("There are no points yet. Draw some, or choose other data.")

    def model(self, network: Network) -> Model:
        return replace(self.blank, network=network)

    @property
    def nbytes(self) -> int:
        return 4096 + sum(
            part.X.nbytes + part.y.nbytes for part in (self.training, self.test, *self.shown)
        )
