from typing import Any

import click

from solver_fca.cli.job import Job
from solver_fca.cli.options import (
    Counted,
    combined,
    method_option,
    question,
    ranking_options,
    side_options,
)
from solver_fca.rules.question import COUNT_RULES, MEASURES, RULES, rule_batches
from solver_fca.rules.request import KINDS

rule_options = combined(
    click.option(
        "--kind",
        type=click.Choice(KINDS, case_sensitive=False),
        default=KINDS[0],
        help="proper, the default, keeps a rule only if every smaller premise does worse.",
    ),
    click.option(
        "--min-support",
        metavar="N",
        help="Objects with both sides, or a share such as 5%.  [default: 1%, or more if slow]",
    ),
    click.option("--min-confidence", metavar="C", help="Such as 90% or 0.9.  [default: 80%]"),
    click.option("--min-lift", metavar="L", help="Such as 1.5."),
    side_options,
)
COUNTED = Counted(COUNT_RULES, "the association rules", "karate --min-support 4", rule_options)


@click.command()
@rule_options
@ranking_options(MEASURES)
@method_option(RULES)
@question
def rules(job: Job, **options: Any) -> None:
    """List association rules: most objects with the premise have the conclusion too.

    The confidence is that share. The lift is how many times as common the conclusion is among those
    objects as among all.

    \b
    Example:
      solver-fca rules karate --min-support 4 --top 10
    """
    job.write_batches(rule_batches(job.read(), budget=job.budget, **options)[0])
