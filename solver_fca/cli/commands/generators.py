from typing import Any

import click

from solver_fca.cli.job import Job
from solver_fca.cli.options import (
    Counted,
    concept_options,
    method_option,
    question,
    work_limit_option,
)
from solver_fca.stability.generators import COUNT_GENERATORS, GENERATORS

COUNTED = Counted(
    COUNT_GENERATORS,
    "all the generators of one concept, by default the top",
    "karate --attribute 5",
    concept_options,
    work_limit_option,
)


@click.command()
@concept_options
@click.option("--smallest", is_flag=True, help="Only one, with as few objects as possible.")
@method_option(GENERATORS)
@question
def generators(job: Job, **options: Any) -> None:
    """List the minimal generators of one concept, by default the top.

    They are the sets of objects that have exactly its intent in common, and from which no object
    can be dropped.

    \b
    Example:
      solver-fca generators karate --attribute 32 --attribute 33
    """
    job.answer(GENERATORS, **options)
