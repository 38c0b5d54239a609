from typing import Any

import click

from solver_fca.cli.job import Job
from solver_fca.cli.options import concept_options, method_option, question
from solver_fca.stability.methods import METHODS
from solver_fca.stability.question import concept_stability


@click.command()
@click.option("--top", type=int, metavar="K", help="Only the K most stable non-empty concepts.")
@click.option("--extents", is_flag=True, help="List each concept's objects too.")
@click.option("--extensional", is_flag=True, help="Count subsets of the intent instead.")
@concept_options
@method_option(METHODS)
@question
def stability(job: Job, **options: Any) -> None:
    """List the concepts, most stable first.

    A concept's generators are the subsets of its extent that have exactly its intent in common.
    Its stability is their share of all subsets, and its log-stability is -log2(1 - stability).

    \b
    Example:
      solver-fca stability karate --top 10 --extents
    """
    table = concept_stability(job.read(), budget=job.budget, **options)
    job.write(table if options["top"] else table.ranked(budget=job.budget))
