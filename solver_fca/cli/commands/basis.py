import click

from solver_fca.cli.job import Job
from solver_fca.cli.options import method_option, question
from solver_fca.implications.question import BASIS


@click.command()
@method_option(BASIS)
@question
def basis(job: Job, method: str) -> None:
    """List the canonical basis: the fewest implications from which all valid ones follow.

    \b
    Example:
      solver-fca basis karate
    """
    job.answer(BASIS, method=method)
