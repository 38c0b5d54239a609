"""A line of progress on standard error, for a person who has been kept waiting."""

import sys
import threading
import time
from typing import TYPE_CHECKING

from solver_fca.runtime.budget import Progress

if TYPE_CHECKING:
    from rich.live import Live

PATIENCE = 0.5  # seconds; a shorter job shows nothing, and does not pay for importing rich


class ProgressLine:
    """Appears on a terminal once the job has run for a while, and leaves no trace when closed."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._waiting = sys.stderr is not None and sys.stderr.isatty()
        self._live: Live | None = None
        # Re-entrant, because the time limit's signal checks the budget from within any code.
        self._lock = threading.RLock()

    def update(self, progress: Progress) -> None:
        """A budget's `on_progress`. Once shown, the line redraws itself from `progress`."""
        if self._waiting and time.monotonic() - self._started > PATIENCE:
            with self._lock:
                if self._waiting:
                    self._waiting = False
                    self._show(progress)

    def close(self) -> None:
        """Erase the line, for good."""
        with self._lock:
            self._waiting = False
            if self._live:
                self._live.stop()
                self._live = None

    def _show(self, progress: Progress) -> None:
        from rich.console import Console
        from rich.live import Live
        from rich.spinner import Spinner
        from rich.text import Text

        spinner = Spinner("dots")

        def draw() -> Spinner:
            spinner.update(text=Text(describe(progress, time.monotonic() - self._started)))
            return spinner

        self._live = Live(
            get_renderable=draw,
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            refresh_per_second=8,
        )
        self._live.start(refresh=True)


def describe(progress: Progress, seconds: float) -> str:
    """
    >>> describe(Progress("writing", 1000, 4000), 2.2)
    'writing: 1,000 of 4,000 (2 s)'
    """
    done = f": {progress.done:,}" if progress.done or progress.total else ""
    total = f" of {progress.total:,}" if progress.total else ""
    return f"{progress.stage or 'working'}{done}{total} ({seconds:.0f} s)"
