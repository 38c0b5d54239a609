from typing import Any

import click

from solver_fca.cli.job import Job
from solver_fca.cli.options import (
    Counted,
    combined,
    method_option,
    question,
    ranking_options,
    scheduler_option,
    side_options,
)
from solver_fca.implications.question import (
    COUNT_IMPLICATIONS,
    IMPLICATIONS,
    MEASURES,
    implication_batches,
)

rule_options = combined(
    side_options,
    click.option(
        "--min-support",
        default="1",
        metavar="N",
        help="Only premises that N objects have, or a share such as 5%. 0 gives the complete set."
        "  [default: 1]",
    ),
)
shortest_option = click.option(
    "--shortest", is_flag=True, help="Only one smallest premise for each conclusion."
)
COUNTED = Counted(
    COUNT_IMPLICATIONS,
    "the proper implications",
    "karate --conclusion 33",
    rule_options,
    combined(shortest_option, scheduler_option),
)


@click.command()
@rule_options
@shortest_option
@ranking_options(MEASURES)
@method_option(IMPLICATIONS)
@scheduler_option
@question
def implications(job: Job, **options: Any) -> None:
    """List the proper implications, as they are found.

    Every object that has a rule's premise has its conclusion, and no smaller premise would do.

    \b
    Example:
      solver-fca implications karate --conclusion 33 --min-support 3
    """
    job.write_batches(implication_batches(job.read(), budget=job.budget, **options)[0])
