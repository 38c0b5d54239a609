import click

from solver_fca.cli.job import Job
from solver_fca.cli.options import question, work_limit_option
from solver_fca.communities.question import find_communities
from solver_fca.communities.table import KINDS


@click.command()
@click.option(
    "--kind",
    "kinds",
    type=click.Choice(list(KINDS), case_sensitive=False),
    multiple=True,
    help="Only rows of this kind. Repeat it for each.",
)
@work_limit_option
@question
def communities(job: Job, kinds: tuple[str, ...]) -> None:
    """List a graph's communities, and its maximal cliques with their exact stability.

    \b
    Example:
      solver-fca communities karate --kind community
    """
    job.write(find_communities(job.read(), budget=job.budget).of_kind(*kinds or KINDS))
