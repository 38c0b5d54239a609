import click

from solver_fca.cli.job import Job
from solver_fca.cli.options import question
from solver_fca.stability import concept_stability


@click.command()
@click.option("--top", type=int, metavar="K", help="Only the K most stable non-empty concepts.")
@click.option("--extents", is_flag=True, help="List each concept's objects too.")
@click.option("--extensional", is_flag=True, help="Count subsets of the intent instead.")
@question
def stability(job: Job, top: int | None, extents: bool, extensional: bool) -> None:
    """List the concepts, most stable first.

    A concept's generators are the subsets of its extent that have exactly its intent in common.
    Its stability is their share of all subsets, and its log-stability is -log2(1 - stability).

    \b
    Example:
      solver-fca stability karate --top 10 --extents
    """
    table = concept_stability(
        job.read(), top=top, extents=extents, extensional=extensional, budget=job.budget
    )
    job.write(table if top else table.ranked())
