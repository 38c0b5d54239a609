import re
import sys
from itertools import product
from pathlib import Path
from typing import Any

import click

from solver_fca.cli import tell
from solver_fca.cli.families import (
    FAMILY_LIST,
    family_options,
    given_parameters,
)
from solver_fca.cli.job import Job, require_distinct
from solver_fca.cli.options import PATH, format_option, output_option, pass_job, refuse_given
from solver_fca.contexts import AnyContext
from solver_fca.contexts.examples import EXAMPLES
from solver_fca.errors import DisagreementError, InputError, MissingExtraError, SolverError
from solver_fca.experiments.families import FAMILIES, settle
from solver_fca.experiments.figure import check_target, save_figure
from solver_fca.experiments.own import is_own
from solver_fca.experiments.records import CRASHED, FILES, read_records
from solver_fca.experiments.runner import MOST_INSTANCES, run_experiment
from solver_fca.experiments.series import Series, as_recorded, series_of
from solver_fca.experiments.summary import Summary, summarise
from solver_fca.runtime.budget import DEFAULT_MEMORY_LIMIT

_RANGE = re.compile(r"(\d{1,18})(?:(?:\.\.|-)(\d{1,18})(?::([1-9]\d{0,17}))?)?")


def _numbers(_context: click.Context, _option: click.Parameter, text: str | None) -> list[int]:
    numbers: list[int] = []
    for part in [] if text is None else "".join(text.split()).split(","):
        match = _RANGE.fullmatch(part)
        span = match and range(int(match[1]), int(match[2] or match[1]) + 1, int(match[3] or 1))
        if not span:
            raise click.BadParameter(f"{part!r} is no number, nor a range such as 4..20:2.")
        if len(numbers) + len(span) > MOST_INSTANCES:
            raise click.BadParameter(f"there may be at most {MOST_INSTANCES:,}.")
        numbers += span
    return numbers


def _methods(
    _context: click.Context, _option: click.Parameter, lists: tuple[str, ...]
) -> list[str]:
    return [
        name if is_own(name) else name.lower() for name in " ".join(lists).replace(",", " ").split()
    ]


@click.command(epilog=FAMILY_LIST)
@click.argument("subjects", metavar="FAMILY | MODULE:NAME | FILE...", nargs=-1, type=PATH)
@click.option(
    "--sizes",
    callback=_numbers,
    metavar="LIST",
    help="Such as 4,8,16 or 10..40 or, in steps, 10..40:5.  [default: the family's own]",
)
@click.option("--seeds", callback=_numbers, metavar="LIST", help="Such as 0..4.  [default: 0]")
@click.option(
    "--method",
    "--methods",
    "methods",
    multiple=True,
    callback=_methods,
    metavar="NAME",
    help="Run only this; MODULE:NAME is your own. Repeat it, or use commas, for several.",
)
@family_options
@click.option("--records", metavar="FILE", help="Append here, and resume.  [default: FAMILY.jsonl]")
@click.option(
    "--figure", metavar="FILE", help="A .png, .svg or .pdf.  [default: .png, beside the records]"
)
@click.option("--redraw", metavar="RECORDS", help="Run nothing: summarise and draw this file.")
@format_option
@output_option
@click.option(
    "--time-limit",
    "seconds",
    type=float,
    metavar="SECONDS",
    help="For each run.  [default: from 2 to 6, by the number of methods]",
)
@click.option(
    "--memory-limit",
    type=float,
    metavar="GB",
    help=f"For each run.  [default: {DEFAULT_MEMORY_LIMIT:g}]",
)
@click.option(
    "--jobs",
    type=int,
    metavar="N",
    help="Runs at once, on a core each.  [default: one at a time, on all cores]",
)
@click.option("--scheduler", metavar="ADDRESS", help="Spread the runs over this Dask cluster.")
@pass_job
def experiment(
    job: Job,
    subjects: tuple[str, ...],
    sizes: list[int],
    seeds: list[int],
    methods: list[str],
    records: str | None,
    figure: str | None,
    redraw: str | None,
    seconds: float | None,
    **options: Any,
) -> None:
    """Time every method on a family as its size grows, check the answers, and draw a figure.

    With no options it takes about a minute. The same command resumes an interrupted experiment.
    If answers disagree, the exit status is 1. In place of a family, name files to time the methods
    on, or a function of your own from a size to a context.

    \b
    Example:
      solver-fca experiment contranominal --sizes 4,8 --method cbo
      solver-fca experiment cnf-stability
    """
    given = given_parameters(job, options)
    family = _family(subjects, job)
    if any(map(is_own, methods)) or (isinstance(family, str) and is_own(family)):
        sys.path.append(str(Path.cwd()))
    if redraw and records:
        raise InputError("--redraw names the records itself, so --records does not apply")
    if redraw:
        refuse_given("does not apply to --redraw, which runs nothing", "jobs", "scheduler")
        records = redraw
    elif family:
        series = series_of(family, given, job.budget)
        if len(seeds) > 1 and not series.is_seeded:
            raise InputError("several --seeds do not apply: nothing here is left to chance")
        records = records or _default_name(series, given)
    else:
        raise click.UsageError("Missing argument 'FAMILY'.")
    target = figure or str(Path(records).parent / f"{Path(records).stem}.png")
    settings = job.settings
    for subject in subjects if isinstance(family, list) else ():
        require_distinct(source=subject, records=records, figure=target, output=settings.output)
    require_distinct(
        formula=settings.source, records=records, figure=target, output=settings.output
    )
    notes = []
    try:
        check_target(target)
    except MissingExtraError as error:
        if figure or redraw:
            raise
        notes.append(f"there is no figure, which --redraw {records} can make later: {error}")
        target = ""
    if family and not redraw:
        summary = run_experiment(
            family,
            sizes=sizes,
            seeds=seeds or [0],
            methods=methods,
            records=records,
            time_limit=seconds,
            jobs=settings.jobs,
            budget=job.budget,
            **given,
        )
    else:
        wanted = {
            "family": FILES if isinstance(family, list) else family,
            "time_limit": seconds,
            "memory_limit": settings.memory_limit,
        }
        summary = _recalled(records, wanted | as_recorded(given), sizes, seeds, methods)
    job.write(summary)
    job.after_output(lambda: _conclude(summary, notes, records, target))


def _family(subjects: tuple[str, ...], job: Job) -> str | list[AnyContext] | None:
    if len(subjects) == 1 and subjects[0].lower() in FAMILIES:
        return subjects[0].lower()
    if len(subjects) == 1 and is_own(subjects[0]) and not Path(subjects[0]).exists():
        return subjects[0]
    for subject in subjects:
        if subject not in EXAMPLES and not Path(subject).exists():
            raise InputError(
                f"there is no family or file named {subject!r}; the families: {', '.join(FAMILIES)}"
            )
    return [job.read(subject) for subject in subjects] or None


def _default_name(series: Series, given: dict[str, Any]) -> str:
    """Parameters are part of it, so that one experiment's figure does not replace another's."""
    usual = settle(series.name, {}) if series.name in FAMILIES else {}
    words = [
        name if value is True else f"{name}-{value}"
        for name, value in series.recorded.items()
        if name in given and value != usual.get(name)
    ]
    return "-".join([series.name.replace(":", "-"), *words]) + ".jsonl"


def _recalled(
    path: str, wanted: dict[str, Any], sizes: list[int], seeds: list[int], methods: list[str]
) -> Summary:
    records = [
        record
        for record in read_records(path)
        for facts in [record.parameters | record.setup._asdict()]
        if all(value in (None, facts.get(name)) for name, value in wanted.items())
    ]
    instances = product(sizes or {r.size for r in records}, seeds or {r.seed for r in records})
    return summarise(records, set(instances), methods or None)


def _conclude(summary: Summary, notes: list[str], records: str, figure: str) -> None:
    for note in [*notes, *summary.notes, *summary.disagreements]:
        tell(note)
    if figure and summary.runs:
        save_figure(summary, figure)
        tell(f"the records are in {records}, and the figure in {figure}")
    if summary.disagreements:
        raise DisagreementError("the answers do not all agree")
    if summary.runs and all(verdict == CRASHED for _, verdict in summary.runs):
        raise SolverError("every run crashed")
