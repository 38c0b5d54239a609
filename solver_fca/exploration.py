"""Split a depth-first search among threads, and give its findings in single-threaded order."""

import threading
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Generic, Protocol, Self, TypeVar

from solver_fca.budget import Budget
from solver_fca.threads import PATIENCE, Crew

Batch = TypeVar("Batch")
Found = TypeVar("Found", covariant=True)

# About a millisecond, in the units of `Meter`: how long a search runs before it can be split.
SLICE = 1 << 19
# How many batches may wait for the reader. This bounds the memory of a streamed listing.
BACKLOG = 512
_SPLITTING_ROUNDS = 24


class Search(Protocol[Found]):
    """A depth-first search that can pause, and give away work."""

    @property
    def finished(self) -> bool: ...

    def advance(self, work: int) -> Found:
        """Go on for about this much work, without the GIL, and return what was found."""

    def split(self) -> Self | None:
        """Give up a last part of what remains, if there is any."""


def explore(search: Search[Batch], budget: Budget) -> Iterator[Batch]:
    """Run a search on `budget.jobs` threads, and yield its findings in single-threaded order."""
    if budget.share.total > 1:
        yield from _explore_share(search, budget)
        return
    # A small job ends with its first slice, and never starts a thread.
    while True:
        budget.check()
        yield search.advance(SLICE)
        if search.finished:
            return
        if budget.jobs > 1:
            break
    yield from _Exploration(search, budget).batches()


def _explore_share(search: Search[Batch], budget: Budget) -> Iterator[Batch]:
    """Every process splits the search in the same way, and runs only its own share of the parts."""
    parts = [_Part(search)]
    for _ in range(_SPLITTING_ROUNDS):
        if sum(not part.finished for part in parts) >= budget.share.total:
            break
        earlier, parts = parts, []
        for part in earlier:
            parts.append(part)
            if not part.finished:
                budget.check()
                part.batches.append(part.search.advance(SLICE // 8))
                part.finished = part.search.finished
                if rest := part.search.split():
                    parts.append(_Part(rest))
    for index in budget.share.of(len(parts)):
        yield from parts[index].batches
        if not parts[index].finished:
            yield from explore(parts[index].search, budget.with_share())


@dataclass(eq=False)
class _Part(Generic[Batch]):
    search: Search[Batch]
    batches: deque[Batch] = field(default_factory=deque)
    running: bool = False
    finished: bool = False


class _Exploration(Generic[Batch]):
    """The parts of a split search, in order. Threads run the earliest parts that are free."""

    def __init__(self, search: Search[Batch], budget: Budget) -> None:
        self._crew = Crew(budget)
        self._jobs = budget.jobs
        self._parts = deque([_Part(search)])
        self._unfinished = list(self._parts)
        self._backlog = 0
        self._changed = threading.Condition()
        self._share(self._parts[0])

    def batches(self) -> Iterator[Batch]:
        # The reader searches too whenever it has nothing to read.
        try:
            self._crew.start(self._work, self._jobs - 1)
            while self._parts:
                yield from self._ready()
                self._crew.run(self._step)
                if self._crew.errors:
                    raise self._crew.errors[0]
        finally:
            self._crew.budget.cancel()
            with self._changed:
                self._changed.notify_all()
            self._crew.dismiss()

    def _ready(self) -> Iterator[Batch]:
        while self._parts:
            with self._changed:
                head = self._parts[0]
                if not head.batches:
                    if not head.finished:
                        return
                    self._parts.popleft()
                    continue
                self._backlog -= 1
                self._changed.notify()
            self._crew.budget.check()
            yield head.batches.popleft()

    def _work(self) -> None:
        while self._unfinished:
            self._step()

    def _step(self) -> None:
        """Advance one part by one slice, or wait for something to change."""
        with self._changed:
            self._crew.budget.check()
            part = next(filter(self._may_run, self._unfinished), None)
            if part is None:
                if self._unfinished:
                    self._changed.wait(PATIENCE)
                return
            part.running = True
        # Longer slices for more threads keep the GIL from becoming the queue that they wait in.
        batch = part.search.advance(SLICE * max(1, self._jobs // 2))
        with self._changed:
            part.batches.append(batch)
            self._backlog += 1
            part.running, part.finished = False, part.search.finished
            if part.finished:
                self._unfinished.remove(part)
            else:
                self._share(part)
            self._changed.notify_all()

    def _may_run(self, part: _Part[Batch]) -> bool:
        starves_reader = part is self._parts[0] and not part.batches
        return not part.running and (self._backlog < BACKLOG or starves_reader)

    def _share(self, part: _Part[Batch]) -> None:
        """Split until there are spare parts, so that a thread which finishes one need not wait."""
        while len(self._unfinished) < 4 * self._jobs and (rest := part.search.split()):
            later = _Part(rest)
            self._parts.insert(self._parts.index(part) + 1, later)
            self._unfinished.insert(self._unfinished.index(part) + 1, later)
