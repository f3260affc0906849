"""Results kept between runs of a page, within a budget of bytes."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, Protocol, TypeVar
from weakref import WeakValueDictionary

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
        self._alive = WeakValueDictionary[Hashable, Any]()  # even if pushed out
        self._lock = threading.RLock()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._alive

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            entry: T | None = self._alive.get(key)
        made = make() if entry is None else entry
        with self._lock:
            kept: T = self._alive.setdefault(key, made)
            self._entries[key] = kept
        return kept


SHARED = Cache(96 * 2**20)  # only for what follows from a link: never a visitor's own table


class Store(Protocol):
    """Where results are kept: the shared cache or, for a visitor's table, their own."""

    def __contains__(self, key: Hashable) -> bool: ...

    def get(self, key: Hashable, make: Callable[[], T]) -> T: ...
