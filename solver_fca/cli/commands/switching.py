from typing import Any

import click

from solver_fca.cli.job import Job
from solver_fca.cli.options import method_option, question, solid_option
from solver_fca.polyadic.switching.question import LISTING_METHODS, switching_batches


@click.command()
@solid_option
@click.option("--witnesses", is_flag=True, help="Show two concepts that give each generator.")
@method_option(LISTING_METHODS)
@question
def switching(job: Job, **options: Any) -> None:
    """List the switching generators: the intersections of two distinct concepts.

    \b
    Example:
      solver-fca switching karate --solid --witnesses
    """
    job.write_batches(switching_batches(job.read(), budget=job.budget, **options))
