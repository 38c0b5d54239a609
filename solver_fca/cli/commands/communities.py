import click

from solver_fca.cli.job import Job
from solver_fca.cli.options import question, refuse_given, work_limit_option
from solver_fca.communities.question import MERGES, find_communities
from solver_fca.communities.result import KINDS


@click.command()
@click.option(
    "--kind",
    "kinds",
    type=click.Choice(list(KINDS), case_sensitive=False),
    multiple=True,
    help="Only rows of this kind. Repeat it for each.",
)
@click.option(
    "--merge",
    type=click.Choice(MERGES, case_sensitive=False),
    default=MERGES[0],
    help="By Louvain's method, or by chains of overlapping cliques.  [default: modularity]",
)
@work_limit_option
@question
def communities(job: Job, kinds: tuple[str, ...], merge: str) -> None:
    """List a graph's communities, and its maximal cliques with their exact stability.

    \b
    Example:
      solver-fca communities karate --kind community
    """
    if kinds and not {"community", "unassigned"} & set(kinds):
        refuse_given("changes only the kinds community and unassigned", "merge")
    job.write(find_communities(job.read(), merge=merge, kinds=kinds or None, budget=job.budget))
