from typing import Any

import click

from solver_fca.cli.job import Job
from solver_fca.cli.options import (
    method_option,
    question,
    rule_options,
    scheduler_option,
    shortest_option,
)
from solver_fca.implications.methods import METHODS, SHORTEST_METHODS
from solver_fca.implications.question import implication_batches


@click.command()
@rule_options
@shortest_option
@method_option(METHODS, SHORTEST_METHODS)
@scheduler_option
@question
def implications(job: Job, **options: Any) -> None:
    """List the proper implications, as they are found.

    Every object that has a rule's premise has its conclusion, and no smaller premise would do.

    \b
    Example:
      solver-fca implications karate --conclusion 33 --min-support 3
    """
    job.write_batches(implication_batches(job.read(), budget=job.budget, **options))
