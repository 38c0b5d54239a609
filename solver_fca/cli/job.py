"""One run of a command: its source, its budget and its output."""

import os
import stat
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TypeVar

from solver_fca.cli import tell
from solver_fca.cli.progress import ProgressLine
from solver_fca.contexts import AnyContext
from solver_fca.contexts.examples import EXAMPLES, example
from solver_fca.core.listing import Listing
from solver_fca.core.question import Count, Question
from solver_fca.core.spelling import encoded
from solver_fca.errors import InputError
from solver_fca.formats import read
from solver_fca.formats.document import Options
from solver_fca.formats.files import STDOUT, writing
from solver_fca.formats.results import WRITERS, format_for
from solver_fca.formats.results.writer import Facts, Writer
from solver_fca.integers import to_decimal
from solver_fca.runtime import executors
from solver_fca.runtime.alarm import alarm
from solver_fca.runtime.budget import Budget

Answer = TypeVar("Answer", bound=Count | Listing[Any])


class Settings(NamedTuple):
    """The shared options. A command that lacks one has its default."""

    source: str | None = None
    read_as: str | None = None
    encoding: str = "utf-8"
    header: bool | None = None
    scale: bool = False
    column_scales: dict[str, str] | None = None
    sheet: str | None = None
    axes: list[str] | None = None
    where: dict[str | int, object] | None = None
    one_mode: bool = False
    format: str | None = None
    output: str = "-"
    time_limit: float | None = None
    memory_limit: float | None = None
    jobs: int | None = None
    work_limit: float | None = None
    scheduler: str | None = None
    verbose: bool = False


@dataclass
class Job:
    """What a command's body works with. `running` makes one."""

    settings: Settings
    budget: Budget
    _writer: Writer
    _stream: BinaryIO
    _progress: ProgressLine
    _afterwards: ExitStack
    method: str = ""  # the one that answered
    rows: int | None = None  # that have been listed

    def read(self, source: str | None = None) -> AnyContext:
        """The context that `source` or SOURCE names. A file wins over an example of its name."""
        source, settings = source or self.settings.source, self.settings
        assert source is not None, "the command has no SOURCE"
        options = self.reading_options()
        if source in EXAMPLES and (Path(source).is_dir() or not Path(source).exists()):
            self.require_no_reading_options(f"the built-in example {source}")
            return example(source)
        context = read(source, read_as=settings.read_as, budget=self.budget, **vars(options))
        if warning := context.origin.get("warning"):
            tell(f"{source}: {warning}")
        return context

    def reading_options(self) -> Options:
        given = self.settings
        scale, rows = given.column_scales or given.scale, (given.axes, given.where)
        return Options(given.encoding, given.header, scale, given.sheet, *rows, given.one_mode)

    def require_no_reading_options(self, source: str) -> None:
        if self.settings.read_as:
            raise InputError(f"--read-as does not apply to {source}")
        self.reading_options().allow_only([], source)

    def require_use_of_work_limit(self, method: str, *users: str) -> None:
        users = users or ("auto", "direct", "iceberg")
        if self.settings.work_limit is not None and method not in users:
            raise InputError(
                f"--work-limit is for {', '.join(users)}; --time-limit bounds {method}"
            )

    def answer(self, question: Question[Any, Any], **options: Any) -> None:
        """Put the question to the context that SOURCE names, and write the answer."""
        answer = question.ask(self.read(), budget=self.budget, **options)
        if isinstance(answer, Count):
            self._credit(answer)
            self.write_text(to_decimal(answer) + "\n")  # a line of CSV and of JSON too
        elif isinstance(answer, Listing):
            self.write(answer)
        else:
            self.write_batches(answer)

    def _credit(self, answer: Answer) -> Answer:
        self.method = answer.method
        if isinstance(answer, Listing):
            self.rows = (self.rows or 0) + len(answer)
        return answer

    def write(self, listing: Listing[Any]) -> None:
        self._credit(listing)
        self.budget.begin("writing", len(listing))
        for text, rows in self._writer.listings([listing]):
            self.write_text(text)
            self.budget.advance(rows)

    def write_batches(self, batches: Generator[Listing[Any], None, None]) -> None:
        """Write a listing while it is being found. A failure to write stops the search."""
        with closing(batches):
            for text, _ in self._writer.listings(map(self._credit, batches)):
                self.write_text(text)
                self.budget.check()

    def write_record(self, facts: Facts) -> None:
        self.write_text(self._writer.record(facts))

    def write_lines(self, lines: Iterable[str]) -> None:
        lines = self.budget.watching(lines)
        while text := "".join(islice(lines, 1000)):
            self.write_text(text)

    def hide_progress(self) -> None:
        self._progress.close()

    def after_output(self, conclude: Callable[[], None]) -> None:
        """Call this once the output is in place, so that an error from it loses no result."""
        self._afterwards.callback(conclude)

    def write_text(self, text: str) -> None:
        # A pipe too may end on the terminal, where a progress line would overwrite results.
        if not stat.S_ISREG(os.fstat(self._stream.fileno()).st_mode):
            self._progress.close()
        self._stream.write(encoded(text))
        self._stream.flush()


@contextmanager
def running(settings: Settings) -> Iterator[Job]:
    """Start the clock and open the output, so that a bad -o is reported before any long work."""
    progress = ProgressLine()
    budget = Budget(
        settings.time_limit,
        settings.memory_limit,
        settings.jobs,
        on_progress=progress.update,
        work_limit=settings.work_limit,
        scheduler=settings.scheduler,
    )
    writer_type = WRITERS[settings.format or format_for(settings.output)]
    afterwards = ExitStack()
    protect_source(settings.source, settings.output)
    with alarm(budget), writing(settings.output) as stream, closing(progress):
        if settings.scheduler:
            executors.check_cluster(settings.scheduler)
        columns = os.get_terminal_size(stream.fileno()).columns if stream.isatty() else None
        writer = writer_type(columns)
        yield (job := Job(settings, budget, writer, stream, progress, afterwards))
    for note in budget.notes:
        tell(note)
    if job.rows == 0:
        tell("the listing is empty: nothing in the context meets these conditions")
    if settings.verbose:
        tell(f"answered by the method {job.method}")
    for label, count in budget.statistics.items():
        tell(f"{label}: {count:,}")
    if settings.scheduler and not budget.statistics[executors.CLUSTER_TASKS]:
        tell("no part of this job can be spread over a cluster, so it ran on this machine")
    if writer.note:
        tell(writer.note)
    afterwards.close()


def protect_source(source: str | None, output: str) -> None:
    if source is None:
        return
    with suppress(OSError):  # what is missing cannot be overwritten
        read = os.fstat(0) if source == "-" else Path(source).stat()
        written = os.fstat(STDOUT) if output == "-" else Path(output).stat()
        if stat.S_ISREG(read.st_mode) and os.path.samestat(read, written):
            raise InputError(f"the output would overwrite the source, {source}; name another file")


def require_distinct(**files: str | None) -> None:
    """Refuse one file in two roles, where writing one would destroy the other."""
    roles: dict[Path, str] = {}
    for role, name in files.items():
        if name and name != "-" and (other := roles.setdefault(Path(name).resolve(), role)) != role:
            raise InputError(f"{name} cannot be both the {other} and the {role}")
