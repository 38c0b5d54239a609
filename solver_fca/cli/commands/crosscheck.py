import shlex
from pathlib import Path
from typing import Any

import click

from solver_fca.cli import PROGRAM, tell
from solver_fca.cli.job import Job, require_distinct
from solver_fca.cli.options import (
    format_option,
    limit_options,
    output_option,
    pass_job,
    reading_options,
    refuse_given,
    scheduler_option,
)
from solver_fca.crosscheck.check import SECONDS_PER_METHOD, TOLERANCE, cross_check
from solver_fca.crosscheck.panel import CHECKS
from solver_fca.crosscheck.report import Report


@click.command()
@click.argument("source", required=False)
@click.option("--random", type=int, metavar="N", help="Check N random contexts instead of SOURCE.")
@click.option("--seed", type=int, default=0, metavar="S", help="Of --random.  [default: 0]")
@click.option(
    "--question",
    "questions",
    type=click.Choice(list(dict.fromkeys(check.name for _, check in CHECKS))),
    multiple=True,
    help="Check only this. Repeat it for several.",
)
@click.option("--against", metavar="FILE", help="Check another program's CSV or JSON Lines too.")
@click.option(
    "--tolerance",
    type=float,
    default=TOLERANCE,
    help=f"How far the floats of --against may be off.  [default: {TOLERANCE:g}]",
)
@click.option(
    "--method-time-limit",
    type=float,
    default=SECONDS_PER_METHOD,
    metavar="SECONDS",
    help=f"For each method on each question.  [default: {SECONDS_PER_METHOD:g}]",
)
@format_option
@output_option
@reading_options
@limit_options
@scheduler_option
@pass_job
def crosscheck(job: Job, questions: tuple[str, ...], **options: Any) -> None:
    """Run every method of every question, and compare their answers one by one.

    An answer that only one method gave is unchecked. A disagreement (exit status 1) or a crash (3)
    is shrunk to a minimal context, which is saved in the current folder.

    \b
    Example:
      solver-fca crosscheck --random 5 --seed 1
    """
    require_distinct(records=options["against"], output=job.settings.output)
    if options["random"] is None:
        refuse_given("is for --random", "seed")
    else:
        job.require_no_reading_options("--random")
    if options["against"] is None:
        refuse_given("is for --against", "tolerance")
    elif not questions:
        refuse_given("is for a --question; --against runs no other method", "method_time_limit")
    context = None if job.settings.source is None else job.read()
    report = cross_check(context, questions=questions or None, budget=job.budget, **options)
    job.write(report)
    job.after_output(lambda: _conclude(report))


def _conclude(report: Report) -> None:
    for note in report.notes:
        tell(note)
    for failure in report.failures:
        tell(str(failure))
        if failure.is_shrunk:
            path = failure.save(Path())
            replay = [PROGRAM, "crosscheck", str(path), "--question", failure.question]
            tell(f"to replay it: {shlex.join(replay)}")
    report.require_agreement()
