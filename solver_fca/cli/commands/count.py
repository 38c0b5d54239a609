import click

from solver_fca.cli.job import Job
from solver_fca.cli.options import min_support_option, question
from solver_fca.lattice import count_concepts


@click.group()
def count() -> None:
    """Print one exact integer, without storing what is counted.

    \b
    Example:
      solver-fca count concepts karate
    """


@count.command()
@min_support_option
@question
def concepts(job: Job, min_support: str) -> None:
    """Count the concepts.

    \b
    Example:
      solver-fca count concepts karate --min-support 10%
    """
    job.write_count(count_concepts(job.read(), min_support=min_support, budget=job.budget))
