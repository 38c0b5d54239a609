import shlex
from pathlib import Path
from typing import Any

import click

from solver_fca.cli import PROGRAM, tell
from solver_fca.cli.job import Job, require_distinct
from solver_fca.cli.options import (
    concept_options,
    format_option,
    limit_options,
    min_size_option,
    name_filters,
    names_option,
    output_option,
    pass_job,
    reading_options,
    refuse_given,
    scheduler_option,
    solid_option,
)
from solver_fca.crosscheck.check import TOLERANCE, cross_check
from solver_fca.crosscheck.findings import SECONDS_PER_METHOD
from solver_fca.crosscheck.panel import CHECKS
from solver_fca.crosscheck.report import Report


@click.command()
@click.argument("source", required=False)
@click.option("--random", type=int, metavar="N", help="Check N random contexts instead of SOURCE.")
@click.option(
    "--seed",
    type=int,
    default=0,
    metavar="S",
    help="Of --random, or of a large context's sample.  [default: 0]",
)
@click.option(
    "--question",
    "questions",
    type=click.Choice(list(dict.fromkeys(check.name for _, check in CHECKS))),
    multiple=True,
    help="Check only this. Repeat it for several.",
)
@click.option("--against", metavar="FILE", help="Check another program's results instead.")
@click.option("--partial", is_flag=True, help="That file may list only some of them.")
@click.option(
    "--min-support", metavar="N", help="This and the next say what that file should list."
)
@min_size_option
@solid_option
@click.option("--top", type=int, metavar="K", help="As for stability.")
@click.option("--min-log-stability", type=float, metavar="X", help="As for stability.")
@click.option("--extensional", is_flag=True, help="As for stability.")
@concept_options
@names_option("premise", "As for implications.")
@names_option("conclusion", "As for implications.")
@click.option("--max-premise", type=int, metavar="K", help="As for implications.")
@name_filters
@click.option("--kind", metavar="KIND", help="As for rules.")
@click.option("--min-confidence", metavar="C", help="As for rules.")
@click.option("--min-lift", metavar="L", help="As for rules.")
@click.option(
    "--tolerance",
    type=float,
    default=TOLERANCE,
    help=f"How far the floats of --against may be off.  [default: {TOLERANCE:g}]",
)
@click.option(
    "--method-time-limit",
    type=float,
    metavar="SECONDS",
    help=f"For each method on each question.  [default: {SECONDS_PER_METHOD:g}, at most]",
)
@format_option
@output_option
@reading_options
@limit_options
@scheduler_option
@pass_job
def crosscheck(job: Job, questions: tuple[str, ...], **options: Any) -> None:
    """Run every method of every question, and compare their answers one by one.

    An answer that only one engine gave is unchecked. A disagreement (exit status 1) or a crash (3)
    is shrunk to a minimal context, which is saved in the current folder.

    \b
    Example:
      solver-fca crosscheck --random 5 --seed 1
    """
    require_distinct(records=options["against"], output=job.settings.output)
    if options["random"] is not None:
        job.require_no_reading_options("--random")
    if options["against"] is None:
        refuse_given("is for --against", "tolerance")
    else:
        refuse_given(
            "does not apply to --against, which runs only auto", "method_time_limit", "seed"
        )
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
