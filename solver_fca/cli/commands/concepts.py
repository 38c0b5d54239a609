from typing import Any

import click

from solver_fca.cli.job import Job
from solver_fca.cli.options import (
    Counted,
    method_option,
    question,
    scheduler_option,
    selection_options,
)
from solver_fca.lattice.question import CONCEPTS, COUNT_CONCEPTS

COUNTED = Counted(
    COUNT_CONCEPTS, "the concepts", "karate --min-support 10%", selection_options, scheduler_option
)


@click.command()
@selection_options
@method_option(CONCEPTS)
@question
def concepts(job: Job, **options: Any) -> None:
    """List the concepts, as they are found.

    \b
    Example:
      solver-fca concepts karate --min-support 5
    """
    job.answer(CONCEPTS, **options)
