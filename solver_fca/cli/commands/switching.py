from typing import Any

import click

from solver_fca.cli.job import Job
from solver_fca.cli.options import Counted, method_option, question, solid_option
from solver_fca.polyadic.question import COUNT_SWITCHING, SWITCHING

COUNTED = Counted(COUNT_SWITCHING, "the switching generators", "karate --solid", solid_option)


@click.command()
@solid_option
@click.option("--witnesses", is_flag=True, help="Show two concepts that give each generator.")
@method_option(SWITCHING)
@question
def switching(job: Job, **options: Any) -> None:
    """List the switching generators: the intersections of two distinct concepts.

    \b
    Example:
      solver-fca switching karate --solid --witnesses
    """
    job.answer(SWITCHING, **options)
