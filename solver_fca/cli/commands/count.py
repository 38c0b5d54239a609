from types import ModuleType
from typing import Any

import click

from solver_fca.cli.commands import Commands
from solver_fca.cli.job import Job
from solver_fca.cli.options import Counted, method_option, question


def _command(name: str, file: ModuleType) -> click.Command | None:
    counted: Counted | None = getattr(file, "COUNTED", None)
    if counted is None:
        return None

    @click.command(
        help=f"Count {counted.what}.\n\n\b\nExample:\n  solver-fca count {name} {counted.example}"
    )
    @counted.options
    @counted.counting_options
    @method_option(counted.question)
    @question
    def command(job: Job, **options: Any) -> None:
        job.require_use_of_work_limit(options["method"])
        job.answer(counted.question, **options)

    return command


@click.group(cls=Commands, make=_command)
def count() -> None:
    """Print one exact integer, without storing what is counted.

    \b
    Example:
      solver-fca count concepts karate
    """
