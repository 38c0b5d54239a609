"""Split a depth-first search among threads, and give its findings in single-threaded order."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, count, repeat
from typing import Generic, Protocol, Self, TypeVar, cast

from solver_fca.runtime.budget import GIGABYTE, Budget
from solver_fca.runtime.executors import SHARES, spread
from solver_fca.runtime.threads import PATIENCE, Pool

Batch = TypeVar("Batch")
Found = TypeVar("Found", covariant=True)

# About a millisecond, in the units of `Meter`: how long a search runs before it can be split.
SLICE = 1 << 19
# Unread batches may take this much, or a part of the memory limit if that is less, which bounds
# the memory of a streamed listing.
_MOST_BACKLOG = GIGABYTE
_BACKLOG_SHARE = 0.25
_LEAST_BATCH = 8 * SLICE  # bytes, as one is counted, so that threads never run far ahead
_SLICES_ALONE = 4  # a small job ends within them, sooner than threads would repay their start
_SHORT_SLICES = 16  # at first, so that a short job is shared out evenly
_SPLITTING_ROUNDS = 24
_COSTLY_TO_COPY = 1 << 22  # bytes; such a search is split only for a thread that has no part


class Search(Protocol[Found]):
    """A depth-first search that can pause, and give away work."""

    @property
    def finished(self) -> bool: ...

    @property
    def nbytes(self) -> int:
        """The size of its own tables, which splitting it may copy."""

    def advance(self, work: int) -> Found:
        """Go on for about this much work, without the GIL, and return what was found."""

    def split(self) -> Self | None:
        """Give up a last part of what remains, if there is any."""


def explore(search: Search[Batch], budget: Budget) -> Iterator[Batch]:
    """Run a search on `budget.jobs` threads, and yield its findings in single-threaded order."""
    slices = _slices(budget)
    for done in count(1):
        budget.check()
        yield search.advance(next(slices))
        if search.finished:
            return
        if budget.jobs > 1 and (done >= _SLICES_ALONE or budget.tiny_slices):
            break
    with Pool(budget) as pool:
        yield from _Exploration(search, pool, slices).batches()


def _slices(budget: Budget) -> Iterator[int]:
    """The work for each call of `advance`."""
    yield from budget.tiny_slices or [SLICE] * _SHORT_SLICES
    yield from repeat(_usual_slice(budget))


def _usual_slice(budget: Budget) -> int:
    # Longer slices for more threads keep the GIL from becoming the queue that they wait in.
    return SLICE * max(2, budget.jobs)


def explore_anywhere(start: Callable[[Budget], Search[Batch]], budget: Budget) -> Iterator[Batch]:
    """The same, on the budget's cluster if it has one. `start` makes it, and must pickle."""
    if not budget.scheduler:
        return explore(start(budget), budget)
    return chain.from_iterable(spread(_batches_of_share, start, range(SHARES), budget))


def _batches_of_share(
    start: Callable[[Budget], Search[Batch]], share: int, budget: Budget
) -> list[Batch]:
    """Every worker splits the search in the same way, and runs only its own share of the parts."""
    parts = [_Part(start(budget))]
    for _ in range(_SPLITTING_ROUNDS):
        if sum(part.search is not None for part in parts) >= SHARES:
            break
        earlier, parts = parts, []
        for part in earlier:
            parts.append(part)
            if part.search:
                budget.check()
                part.batches.append(part.search.advance(SLICE // 8))
                if part.search.finished:
                    part.search = None
                elif rest := part.search.split():
                    parts.append(_Part(rest))
    mine = parts[len(parts) * share // SHARES : len(parts) * (share + 1) // SHARES]
    del parts, earlier
    for part in mine:
        part.batches.extend(explore(part.search, budget) if part.search else ())
        part.search = None
    return [batch for part in mine for batch in part.batches]


def _nbytes(batch: object) -> int:
    columns = batch if isinstance(batch, tuple) else ()
    return max(sum(getattr(column, "nbytes", 0) for column in columns), _LEAST_BATCH)


@dataclass(eq=False)
class _Part(Generic[Batch]):
    search: Search[Batch] | None  # dropped once it has finished, and its tables with it
    batches: deque[Batch] = field(default_factory=deque)
    running: bool = False


class _Exploration(Generic[Batch]):
    """The parts of a split search, in order. Threads run the earliest parts that are free."""

    def __init__(self, search: Search[Batch], pool: Pool, slices: Iterator[int]) -> None:
        self._pool, self._jobs, self._slices = pool, pool.budget.jobs, slices
        self._room = min(_BACKLOG_SHARE * pool.budget.memory_limit * GIGABYTE, _MOST_BACKLOG)
        self._working = 0
        first = _Part(search)
        self._parts = deque([first])
        self._unfinished = cast(list[_Part[Batch]], pool.unfinished)
        self._unfinished.append(first)
        self._split(first, search)

    def batches(self) -> Generator[Batch, None, None]:
        while self._parts:
            self._pool.check()
            with self._pool.changed:
                self._employ()
                head = self._parts[0]
                ready, head.batches = head.batches, deque()
                if head.search is None:
                    self._parts.popleft()
                elif not ready:
                    self._pool.changed.wait(PATIENCE)
                self._room += sum(map(_nbytes, ready))
            while ready:
                yield ready.popleft()
                self._pool.check()

    def _employ(self) -> None:
        """Start a thread for each part that could run. None of them ever waits for the reader."""
        for _ in range(min(self._jobs - self._working, sum(map(self._may_run, self._unfinished)))):
            self._working += 1
            self._pool.submit(self._work)

    def _work(self) -> None:
        while self._advance():
            self._pool.budget.check()

    def _advance(self) -> bool:
        """Run the earliest free part for one slice, if there is one."""
        with self._pool.changed:
            part = next(filter(self._may_run, self._unfinished), None)
            if part is None or (search := part.search) is None:
                self._working -= 1
                return False
            part.running, work = True, next(self._slices)
        batch = self._pool.run(part, partial(search.advance, work))
        with self._pool.changed:
            part.batches.append(batch)
            self._room -= _nbytes(batch)
            part.running = False
            if search.finished:
                part.search = None
                self._pool.finish(part)
            else:
                self._split(part, search)
            if part is self._parts[0] or self._working < self._jobs:
                self._pool.changed.notify_all()
        return True

    def _may_run(self, part: _Part[Batch]) -> bool:
        starves_reader = part is self._parts[0] and not part.batches
        return not part.running and (self._room > 0 or starves_reader)

    def _split(self, part: _Part[Batch], search: Search[Batch]) -> None:
        """Keep spare parts, so that a thread which finishes one need not wait."""
        held = self._pool.held
        held[part] = max(held.get(part, 0), search.nbytes)
        most = self._jobs * (4 if search.nbytes < _COSTLY_TO_COPY else 1)
        while len(self._unfinished) < most and self._pool.has_room(search.nbytes):
            if not (rest := search.split()):
                return
            later = _Part(rest)
            held[later] = rest.nbytes
            self._parts.insert(self._parts.index(part) + 1, later)
            self._unfinished.insert(self._unfinished.index(part) + 1, later)
