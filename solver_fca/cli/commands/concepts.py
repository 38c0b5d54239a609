from typing import Any

import click

from solver_fca.cli.job import Job
from solver_fca.cli.options import method_option, question, size_options
from solver_fca.enumeration import LISTING_METHODS, concept_batches


@click.command()
@size_options
@method_option(LISTING_METHODS)
@question
def concepts(job: Job, **options: Any) -> None:
    """List the concepts, as they are found.

    \b
    Example:
      solver-fca concepts karate --min-support 5
    """
    job.write_batches(concept_batches(job.read(), budget=job.budget, **options))
