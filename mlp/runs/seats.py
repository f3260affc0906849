"""Only a few visitors' long runs go on at once, and they take turns with those who wait."""

import threading
from dataclasses import dataclass
from time import monotonic

GONE_SECONDS = 10  # a visitor who has not asked for more in this time has left
AWAY_SECONDS = 1  # and one who has not asked in this time holds nobody up
SMALL = 2**21  # bytes; such work never waits for memory


@dataclass
class Place:
    """One visitor's, in the queue."""

    nbytes: int
    seen: float
    has_room: bool = False  # its memory is counted, from its first seat until it leaves
    seated_at: float | None = None
    is_served: bool = False  # it has had a slice in this seat
    work: object = None  # held here, so that no cache can lose it between two slices


class Seats:
    """A seat is lent for `lease` seconds. Then, if anyone waits, its holder goes to the back,
    and keeps what has been done. Work that has begun stays within `budget` bytes."""

    def __init__(self, count: int, lease: float, budget: int) -> None:
        self.count, self.lease, self.budget = count, lease, budget
        self._queue: dict[str, Place] = {}
        self._lock = threading.Lock()

    def join(self, visitor: str, nbytes: int) -> Place:
        with self._lock:
            place = self._queue.setdefault(visitor, Place(nbytes, monotonic()))
            if nbytes > max(place.nbytes, SMALL):  # other work, which must find room again
                place.has_room, place.seated_at = False, None
            place.nbytes = nbytes
            return place

    def is_seated(self, visitor: str) -> bool:
        """Asking also shows that the visitor is still there."""
        with self._lock:
            if visitor not in self._queue:
                return False
            self._queue[visitor].seen = now = monotonic()
            self._move_on(now)
            return self._queue[visitor].seated_at is not None

    def leave(self, visitor: str) -> None:
        with self._lock:
            self._queue.pop(visitor, None)

    def _move_on(self, now: float) -> None:
        self._queue = {id: p for id, p in self._queue.items() if now - p.seen < GONE_SECONDS}
        used = sum(place.nbytes for place in self._queue.values() if place.has_room)
        seated = {id: place for id, place in self._queue.items() if place.seated_at is not None}
        overdue = [id for id, place in seated.items() if self._is_overdue(place, now)]
        for id, place in list(self._queue.items()):
            fits = place.has_room or place.nbytes <= max(self.budget - used, SMALL) or not used
            if place.seated_at is not None or now - place.seen > AWAY_SECONDS or not fits:
                continue
            if len(seated) == self.count:
                if not overdue:
                    return
                self._queue[overdue[0]] = self._queue.pop(overdue[0])  # to the back
                seated.pop(overdue.pop(0)).seated_at = None
            used += 0 if place.has_room else place.nbytes
            place.has_room, place.seated_at, place.is_served = True, now, False
            seated[id] = place

    def _is_overdue(self, place: Place, now: float) -> bool:
        has_had_its_chance = place.is_served or now - place.seen > AWAY_SECONDS
        return has_had_its_chance and now - (place.seated_at or now) > self.lease
