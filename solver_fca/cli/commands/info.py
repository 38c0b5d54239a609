import click

from solver_fca.cli.job import Job
from solver_fca.cli.options import question

_AXES = {2: ["objects", "attributes"], 3: ["objects", "attributes", "conditions"]}


@click.command()
@question
def info(job: Job) -> None:
    """Show a context's shape, its density and how it was read.

    \b
    Example:
      solver-fca info karate
    """
    context = job.read()
    shape = context.shape
    labels = _AXES.get(len(shape)) or [f"axis_{number + 1}" for number in range(len(shape))]
    size = {**dict(zip(labels, shape, strict=True)), "crosses": context.crosses}
    origin = {label.replace(" ", "_"): fact for label, fact in context.origin.items()}
    job.write_record({**size, "density": context.density, **origin})
