import click

from solver_fca.cli.job import Job
from solver_fca.cli.options import min_support_option, question
from solver_fca.lattice import concept_batches


@click.command()
@min_support_option
@question
def concepts(job: Job, min_support: str) -> None:
    """List the concepts, as they are found.

    \b
    Example:
      solver-fca concepts karate --min-support 5 -o concepts.csv
    """
    job.write_batches(concept_batches(job.read(), min_support=min_support, budget=job.budget))
