import click

from solver_fca.cli import tell
from solver_fca.cli.job import Job
from solver_fca.cli.options import method_option, question
from solver_fca.factors.question import FACTORS, boolean_factors


@click.command()
@click.option(
    "--coverage",
    default="100%",
    metavar="SHARE",
    help="Stop at this share of the crosses, such as 90%.",
)
@method_option(FACTORS)
@click.option(
    "--work-limit",
    type=float,
    metavar="STEPS",
    help="For proving the minimum; a billion take about a second.  [default: 1e10]",
)
@question
def factors(job: Job, coverage: str, method: str) -> None:
    """List the fewest concepts that together cover every cross.

    \b
    Example:
      solver-fca factors living-beings
    """
    job.require_use_of_work_limit(method, "auto")
    table = boolean_factors(job.read(), coverage=coverage, method=method, budget=job.budget)
    job.write(table)
    if not table.is_minimum:
        bound = f"; at least {table.lower_bound:,} are needed" * bool(table.lower_bound)
        job.after_output(
            lambda: tell(f"{len(table):,} factors are not proved to be the fewest{bound}")
        )
