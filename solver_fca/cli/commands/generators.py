from typing import Any

import click

from solver_fca.cli.job import Job
from solver_fca.cli.options import concept_options, method_option, question
from solver_fca.stability.generators import MINIMAL_METHODS, SMALLEST_METHODS, generator_batches


@click.command()
@concept_options
@click.option("--smallest", is_flag=True, help="Only one, with as few objects as possible.")
@method_option(MINIMAL_METHODS, SMALLEST_METHODS)
@question
def generators(job: Job, **options: Any) -> None:
    """List the minimal generators of one concept, by default the top.

    They are the sets of objects that have exactly its intent in common, and from which no object
    can be dropped.

    \b
    Example:
      solver-fca generators karate --attribute 32 --attribute 33
    """
    job.write_batches(generator_batches(job.read(), budget=job.budget, **options))
