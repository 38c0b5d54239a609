from types import ModuleType
from typing import Any

import click

from solver_fca.cli.commands import Commands
from solver_fca.cli.job import Job
from solver_fca.cli.options import Counted, limit_options, output_option, pass_job, source_options
from solver_fca.encodings.dimacs import dimacs
from solver_fca.encodings.simplify import without_subsumed


def _command(name: str, file: ModuleType) -> click.Command | None:
    counted: Counted | None = getattr(file, "COUNTED", None)
    if counted is None or not counted.question.encoding:
        return None

    example = f"solver-fca encode {name} {counted.example}"

    @click.command(help=f"A model for each of {counted.what}.\n\n\b\nExample:\n  {example}")
    @counted.options
    @click.option("--simplify/--no-simplify", default=True, help="Drop subsumed clauses.")
    @output_option
    @source_options
    @limit_options
    @pass_job
    def command(job: Job, simplify: bool, **options: Any) -> None:
        formula = counted.question.formula(job.read(), budget=job.budget, **options)
        job.write_lines(dimacs(without_subsumed(formula, job.budget) if simplify else formula))

    return command


@click.group(cls=Commands, make=_command)
def encode() -> None:
    """Write DIMACS whose model count is what `count` prints, with a legend.

    \b
    Example:
      solver-fca encode generators karate -o top.cnf
    """
