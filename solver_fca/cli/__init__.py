"""The `solver-fca` command: parse, call the library, print."""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Sequence

from solver_fca.errors import DisagreementError, InputError, LimitError, SolverError

PROGRAM = "solver-fca"
DONE, DISAGREED, BAD_INPUT, LIMIT_REACHED, OUR_FAULT, INTERRUPTED = 0, 1, 2, 3, 4, 130


_ENDINGS = "SIGTERM", "SIGHUP", "SIGQUIT"


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status. A failure is one line on standard error."""
    # Importing numpy starts a thread for each core, for linear algebra that no command does.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if arguments is None:
        # The process is ours. Searching the modules for garbage, while they load and again at the
        # exit, would take a sixth of a small job's time.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
    # Unwinding, unlike the default, removes a half-written output file. What nohup has chosen to
    # ignore stays ignored.
    endings = [getattr(signal, name) for name in _ENDINGS if hasattr(signal, name)]
    endings = [number for number in endings if signal.getsignal(number) == signal.SIG_DFL]
    for number in endings:
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        return _run(list(sys.argv[1:] if arguments is None else arguments))
    except BrokenPipeError:
        return DONE  # the reader, such as `head`, has all that it wants
    except KeyboardInterrupt:
        return _fail("interrupted", INTERRUPTED)
    except DisagreementError as error:
        return _fail(str(error), DISAGREED)
    except (LimitError, SolverError) as error:
        return _fail(str(error), LIMIT_REACHED)
    except MemoryError:
        return _fail("the machine ran out of memory", LIMIT_REACHED)
    except InputError as error:
        return _fail(str(error), BAD_INPUT)
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
        return _fail(cause, BAD_INPUT)
    except Exception as error:  # Python's own status for it would say that methods disagree
        return _fail(f"an internal error, which is worth reporting: {_placed(error)}", OUR_FAULT)
    finally:
        for number in endings:
            signal.signal(number, signal.SIG_DFL)


def tell(message: str) -> None:
    """Print one line on standard error. Control characters, which input may bring, are escaped."""
    line = "".join(char if char.isprintable() else repr(char)[1:-1] for char in message)
    print(f"{PROGRAM}: {line}", file=sys.stderr)


def _fail(message: str, status: int) -> int:
    tell(message)
    return status


def _placed(error: Exception) -> str:
    import traceback

    last = traceback.extract_tb(error.__traceback__)[-1]
    return f"{error!r} in {last.filename}, line {last.lineno}"


def _run(arguments: list[str]) -> int:
    # Imported here, so that Ctrl-C during start-up is handled like any other.
    import click

    from solver_fca.cli.commands import root

    if "_SOLVER_FCA_COMPLETE" in os.environ:  # a shell asks for completions
        root.main(arguments, PROGRAM)
    # Not `root.main`, which gives Ctrl-C and a closed pipe the status of methods that disagree.
    try:
        with root.make_context(PROGRAM, arguments) as invocation:
            root.invoke(invocation)
    except click.exceptions.Exit as finished:
        return finished.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return BAD_INPUT
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else PROGRAM
        return _fail(f"{' '.join(error.format_message().split())} See '{command} -h'.", BAD_INPUT)
    return DONE
