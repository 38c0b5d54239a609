import click

from solver_fca.cli.job import Job
from solver_fca.cli.options import question


@click.command()
@question
def info(job: Job) -> None:
    """Show a context's shape, its density and how it was read.

    \b
    Example:
      solver-fca info karate
    """
    context = job.read()
    objects, attributes = context.shape
    size = {"objects": objects, "attributes": attributes, "crosses": context.crosses}
    origin = {label.replace(" ", "_"): fact for label, fact in context.origin.items()}
    job.write_record({**size, "density": context.density, **origin})
