from typing import Any

import click

from solver_fca.cli.job import Job
from solver_fca.cli.options import (
    Counted,
    combined,
    method_option,
    names_option,
    question,
    scheduler_option,
)
from solver_fca.implications.question import COUNT_IMPLICATIONS, IMPLICATIONS

rule_options = combined(
    names_option("conclusion", "Conclude only these attributes."),
    names_option("premise", "Use only these attributes in premises."),
    click.option(
        "--min-support",
        default="1",
        metavar="N",
        help="Only premises that N objects have, or a share such as 5%. 0 gives the complete set."
        "  [default: 1]",
    ),
    click.option("--max-premise", type=int, metavar="K", help="At most K attributes in a premise."),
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
    job.answer(IMPLICATIONS, **options)
