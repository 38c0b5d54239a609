from typing import Any

import click

from solver_fca.cli.job import Job, protect_source, require_distinct
from solver_fca.cli.options import (
    concept_options,
    limit_options,
    pass_job,
    scheduler_option,
    selection_options,
    source_options,
    work_limit_option,
)
from solver_fca.drawing import diagram
from solver_fca.drawing.poset import DEFAULT_TOP, LARGEST_WHOLE
from solver_fca.formats.files import writing


@click.command()
@click.option(
    "-o",
    "--output",
    "target",
    required=True,
    metavar="FILE",
    help="An .svg, .png, .pdf, .tex or .dot file, or an interactive .html page.",
)
@click.option(
    "--top",
    type=int,
    metavar="K",
    help="Only the K most stable concepts.  "
    f"[default: all, or {DEFAULT_TOP} if there are over {LARGEST_WHOLE}]",
)
@click.option("--min-log-stability", type=float, metavar="X", help="Only those that reach X.")
@selection_options
@concept_options
@click.option("--concepts", metavar="FILE", help="Only the intents in this file.")
@click.option("--plain", is_flag=True, help="The textbook diagram, with no colour or caption.")
@source_options
@limit_options
@work_limit_option
@scheduler_option
@pass_job
def draw(job: Job, target: str, **options: Any) -> None:
    """Draw the concepts as a line diagram, coloured by stability.

    \b
    Example:
      solver-fca draw karate --top 20 -o karate.svg
      solver-fca draw karate -o karate.html
    """
    protect_source(job.settings.source, target)
    require_distinct(intents=options["concepts"], output=target)
    kind = diagram.kind_of(target)
    with writing(target) as file:  # opened first, so that a bad -o does not wait for the work
        file.write(diagram.draw(job.read(), budget=job.budget, **options).render(kind))
