"""Random choices that a link can rely on, in every later release."""

import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Python promises that `random()` keeps its sequence for a given seed and seeding version.

    It promises nothing of `choice` or `sample`, nor does NumPy of its Generator's methods. The
    order in which a question makes its draws is part of the link format too.
    """

    def __init__(self, seed: int, kind: str, turn: int, redraws: int) -> None:
        """`turn` counts the earlier questions of this kind, and `redraws` the draws turned down."""
        self._random = random.Random()
        self._random.seed(f"{seed} {kind} {turn} {redraws or ''}".strip(), version=2)
        self.redraws, self.is_classic = redraws, seed == turn == 0

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._random.random() * len(options))]

    def picks(self, options: Sequence[T], count: int) -> list[T]:
        return [self.pick(options) for _ in range(count)]

    def distinct(self, options: Sequence[T], count: int) -> list[T]:
        left = list(options)
        return [left.pop(self.pick(range(len(left)))) for _ in range(count)]

    def classic_or(self, classic: T, drawn: T) -> T:
        """Seed 0 begins with the numbers of the course's own quiz."""
        return classic if self.is_classic else drawn
