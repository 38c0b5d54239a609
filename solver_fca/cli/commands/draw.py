import click

from solver_fca.cli.job import Job, protect_source
from solver_fca.cli.options import (
    limit_options,
    pass_job,
    scheduler_option,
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
    help="An .svg, .png, .pdf or .dot file, or an interactive .html page.",
)
@click.option(
    "--top",
    type=int,
    metavar="K",
    help="Only the K most stable concepts.  "
    f"[default: all, or {DEFAULT_TOP} if there are over {LARGEST_WHOLE}]",
)
@source_options
@limit_options
@work_limit_option
@scheduler_option
@pass_job
def draw(job: Job, target: str, top: int | None) -> None:
    """Draw the concepts as a line diagram, coloured by stability.

    \b
    Example:
      solver-fca draw karate --top 20 -o karate.svg
      solver-fca draw karate -o karate.html
    """
    protect_source(job.settings.source, target)
    kind = diagram.kind_of(target)
    with writing(target) as file:  # opened first, so that a bad -o does not wait for the work
        file.write(diagram.draw(job.read(), top=top, budget=job.budget).render(kind))
