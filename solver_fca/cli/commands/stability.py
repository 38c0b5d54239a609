from typing import Any

import click

from solver_fca.cli import tell
from solver_fca.cli.job import Job, require_distinct
from solver_fca.cli.options import (
    concept_options,
    method_option,
    question,
    scheduler_option,
    selection_options,
    work_limit_option,
)
from solver_fca.stability.indices import INDICES
from solver_fca.stability.question import STABILITY, concept_stability
from solver_fca.stability.request import SAMPLES


@click.command()
@click.option("--top", type=int, metavar="K", help="Only the K most stable non-empty concepts.")
@click.option("--min-log-stability", type=float, metavar="X", help="Only those that reach X.")
@selection_options
@concept_options
@click.option("--concepts", metavar="FILE", help="Only the intents in this file.")
@click.option("--exact", is_flag=True, help="Count every listed row, or exit with status 3.")
@click.option("--extents", is_flag=True, help="List each concept's objects too.")
@click.option("--delta", is_flag=True, help="List the fewest objects lost by gaining an attribute.")
@click.option(
    "--target", metavar="NAME", help="Add this attribute's share and lift in each extent."
)
@click.option(
    "--index",
    "indices",
    type=click.Choice(list(INDICES), case_sensitive=False),
    multiple=True,
    help="Add this measure. Repeat it for each.",
)
@click.option("--extensional", is_flag=True, help="Count subsets of the intent instead.")
@click.option(
    "--robustness",
    type=float,
    default=0.5,
    metavar="P",
    help="Keep each object with probability P, not 0.5.",
)
@method_option(STABILITY)
@click.option("--samples", type=int, metavar="N", help=f"For monte-carlo.  [default: {SAMPLES}]")
@click.option("--seed", type=int, metavar="S", help="For monte-carlo.  [default: 0]")
@work_limit_option
@scheduler_option
@question
def stability(job: Job, **options: Any) -> None:
    """List the concepts, most stable first.

    A concept's generators are the subsets of its extent that have exactly its intent in common.
    Its stability is their share of all subsets, and its log-stability is -log2(1 - stability).
    A selection needs no lattice; a count beyond the work limit is given as certified bounds.

    \b
    Example:
      solver-fca stability karate --top 10 --extents
    """
    require_distinct(intents=options["concepts"], output=job.settings.output)
    if options["top"] is None and options["min_log_stability"] is None:
        job.require_use_of_work_limit(options["method"])
    table = concept_stability(job.read(), budget=job.budget, **options).ranked(budget=job.budget)
    job.write(table)
    if caveat := table.caveat():
        job.after_output(lambda: tell(caveat))
