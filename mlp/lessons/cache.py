"""Results kept between runs of a page, within a budget of bytes."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, Protocol, TypeVar

from cachetools import LRUCache


class Sized(Protocol):
    @property
    def nbytes(self) -> int:
        """The most memory that it will come to hold."""


T = TypeVar("T", bound=Sized)


class Cache:
    def __init__(self, budget: int) -> None:
        # An entry larger than the budget pushes out all others, but is still kept while in use.
        self._entries: LRUCache[Hashable, Any] = LRUCache(
            budget, lambda entry: min(entry.nbytes, budget)
        )
        self._lock = threading.RLock()

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            entry: T | None = self._entries.get(key)
        if entry is None:
            made = make()
            with self._lock:
                entry = self._entries.setdefault(key, made)
        return entry


SHARED = Cache(96 * 2**20)  # only for what follows from a link: never a visitor's own table
