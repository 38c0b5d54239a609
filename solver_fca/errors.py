"""Every error that the package raises on purpose. Each message stands alone as a sentence."""

from collections.abc import Iterable


class FCAError(Exception):
    """The base of the package's errors."""


class InputError(FCAError, ValueError):
    """A file, a name or an argument that cannot be used. The command exits with status 2."""


class FormatError(InputError):
    """A malformed file, with the place where reading stopped."""

    def __init__(self, cause: str, source: str, line: int | None = None) -> None:
        super().__init__(cause, source, line)
        self.cause = cause
        self.source = source
        self.line = line

    def __str__(self) -> str:
        place = self.source if self.line is None else f"{self.source}, line {self.line}"
        return f"{place}: {self.cause}"


class ArgumentError(InputError, TypeError):
    """A library function was given a keyword that it lacks, or a value of the wrong type."""


class MissingAttributeError(InputError, AttributeError):
    """A context was asked for something that it does not have."""


class PositionError(InputError, IndexError):
    """A position is past the end of a result, or a mask has another length."""


class LimitError(FCAError):
    """The job is larger than a limit allows. The command exits with status 3."""


class TimeLimitError(LimitError):
    """The time limit passed before the answer was complete."""


class MemoryLimitError(LimitError):
    """The job would need more memory than the limit allows."""


class CancelledError(FCAError):
    """The budget was cancelled from another thread."""


class ForkedError(FCAError):
    """A half-read listing was continued in a forked process, which has none of its workers."""

    def __str__(self) -> str:
        return "this listing was begun in the process that forked this one; begin it again here"


class TooLargeError(LimitError):
    """The input is beyond what the chosen method can do at all. Another method may do it."""


class MissingExtraError(InputError):
    """An optional dependency is not installed."""

    def __init__(self, package: str, extra: str) -> None:
        super().__init__(package, extra)

    def __str__(self) -> str:
        package, extra = self.args
        return f'{package} is missing; in a clone of solver-fca, run: pip install ".[{extra}]"'


class SolverError(FCAError):
    """A solver crashed, or its answer failed a check. The command exits with status 3."""


class UncheckedError(LimitError):
    """A check compared nothing, so it shows nothing. The command exits with status 3."""


class DisagreementError(FCAError):
    """Methods that should agree do not. The command exits with status 1."""


def suggestion(name: str, known: Iterable[str]) -> str:
    """The end of a message about a misspelt name; empty if no known name is near.

    >>> suggestion("Karat", ["karate", "davis"])
    "; the nearest: 'karate'"
    """
    from difflib import get_close_matches

    spelled = {each.casefold(): each for each in known}
    nearest = [spelled[match] for match in get_close_matches(name.casefold(), spelled)]
    return f"; the nearest: {', '.join(map(repr, nearest))}" if nearest else ""
